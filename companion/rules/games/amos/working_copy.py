"""The working copy of a game while one action is applied."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import TypeVar

from ...engine.working_copy import WorkingCopy
from ...text.message import Message, Refusal, Seat, msg
from ...text.words import Words
from .items import phrase
from .state import Fight, Forfeit, Handover, Offer, Player, Question, State

AnOffer = TypeVar("AnOffer", bound=Offer)


def _dropped(question: Question) -> Message:
    if isinstance(question, Fight):
        return msg("{player}’s fight was dropped, unfinished", player=Seat(question.seat))
    if isinstance(question, Handover):
        return msg("Nobody was given {item}", item=phrase(question.item))
    if isinstance(question, Forfeit):
        return msg("Nothing was taken from {player}", player=Seat(question.loser))
    return msg("{player}’s pick from the treasure was dropped", player=Seat(question.seat))


class AmosCopy(WorkingCopy[State, Player]):
    """It also keeps the questions and offers in order."""

    lapsed: tuple[Offer, ...] = ()  # what was on offer when this action came

    def touch(self, seat: int | None) -> int:
        """The player an action is for. With turns off, naming one makes them the default."""
        if seat is None:
            return self.state.turn
        if not self.state.turns:
            self.update(turn=seat)
        return seat

    def subject(self, words: Words, keywords: Collection[str]) -> int:
        """As `touch`, for the player who may be named before one of these keywords."""
        return self.touch(words.player_before(keywords))

    def ask(self, *questions: Question) -> None:
        """Put these before any question that is waiting."""
        self.update(questions=(*questions, *self.state.questions))

    def require_no_question(self) -> None:
        question = self.state.question
        if isinstance(question, Fight):
            raise Refusal("question", msg("First finish {player}’s fight, or cancel it.", player=Seat(question.seat)))
        if isinstance(question, Handover):
            raise Refusal("question", msg("First say who gets {item}, or cancel.", item=phrase(question.item)))
        if question:
            raise Refusal("question", msg("First say what is taken, or cancel."))

    def close_question(self) -> None:
        self.update(questions=self.state.questions[1:])

    def drop_questions(self, which: Callable[[Question], bool] = lambda _: True) -> None:
        """Unanswered. Whoever was about to answer one is told."""
        for question in filter(which, self.state.questions):
            self.say(_dropped(question), icon="close", alert=True)
        self.update(questions=tuple(question for question in self.state.questions if not which(question)))

    def note_spoil(self, item: str) -> None:
        """It changed hands because of the last fight."""
        if fought := self.state.fought:
            self.update(fought=replace(fought, taken=(*fought.taken, item)))

    def add_offer(self, offer: Offer) -> None:
        self.update(offers=(*self.state.offers, offer))

    def take_offer(self, wanted: type[AnOffer]) -> AnOffer | None:
        """Answer the first offer of this kind; any others then stay open."""
        for index, offer in enumerate(self.lapsed):
            if isinstance(offer, wanted):
                self.update(offers=(*self.lapsed[:index], *self.lapsed[index + 1 :], *self.state.offers))
                self.lapsed = ()
                return offer
        return None
