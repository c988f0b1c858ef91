"""What a camera's tray does at the table: its throws are played, and what it is unsure of is asked about."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from companion.inputs import events, taught_dice
from companion.inputs.dice import DiceBox, numbered
from companion.inputs.events import PIPPED, Arrival, DieSeen, Progress, Reading
from companion.rules import text
from companion.rules.text.message import Message, News, Refusal, msg, plain
from companion.rules.values import value_class
from companion.rules.view import Choice, Prompt
from companion.store.dice import Die
from companion.store.lessons import Lesson, LessonStore
from companion.table.snapshot import Notice, Sound
from companion.table.table import Table

SAW = "saw"  # `saw FACE [DIE]` answers the question; so do these two
_NONE, _MORE = "none", "more"
_UNKNOWN = msg("The camera does not know that die. Teach it in Settings, Dice.")


@value_class
class DieQuestion(Prompt):
    """`picture` is a JPEG of the die, for the box's own screen."""

    picture: bytes = b""


@dataclass(frozen=True, slots=True)
class Playing:
    """How the table plays what has been read: one die, and all the pipped ones as a hand if the game wants that."""

    one: Callable[[Die, str], None]
    hand: Callable[[Die, Sequence[str], Sequence[str]], bool]  # those thrown, and all that lie there


def _is_placed(die: DieSeen) -> bool:
    return die.arrival is Arrival.PLACED


class Tray:
    """A throw waits until each of its dice is known, and is then played whole. It gives its table the line `saw`."""

    def __init__(self, table: Table, box: DiceBox, playing: Playing) -> None:
        self.lessons: Mapping[str, Sequence[Lesson]] = {}
        self.to_teach: tuple[DieSeen, ...] = ()  # what has last come to rest, until it is used for a lesson
        self._table, self._box, self._playing = table, box, playing
        self._store = LessonStore(table.room.database)
        self._study: Callable[[Mapping[str, Sequence[Lesson]]], None] = lambda _: None
        self._progress: Mapping[str, Progress] = {}
        self._holds: list[Callable[[], bool]] = []
        self._dice: tuple[DieSeen, ...] = ()
        self._throw: list[DieSeen] = []
        self._answers: dict[int, Reading] = {}
        self._lists_every_face = False
        other_question = table.own_question
        table.own_question = lambda notice: self._question(notice, other_question(notice))
        table.verbs[SAW] = self._answer

    def handle(self, event: events.CameraEvent) -> None:
        """May raise Refusal."""
        match event:
            case events.CameraOpened():
                self._box.meet(events.DieFound(event.device, event.role, PIPPED, numbered(6)))
                self._box.note(PIPPED)
                self._study, self.lessons = event.study, {}
                self.catch_up()
            case events.LessonsStudied():
                self._progress = event.progress
            case events.TrayRested():
                self.catch_up()
                self._rest(event.dice)
                return
        self._table.publish()

    # Lessons

    def catch_up(self) -> None:
        """The command line may have taught a die meanwhile."""
        if self._table.room.database.failure is None and (stored := self._store.by_die()) != self.lessons:
            self.lessons = stored
            self._study(stored)
            self._box.catch_up()
        for die in filter(taught_dice.is_seen, self._box.dice if PIPPED in self._box.tonight else ()):
            self._box.note(die)

    def progress(self, die: str) -> Progress | None:
        """None while the camera has yet to study its newest lessons."""
        progress = self._progress.get(die, Progress())
        return progress if progress.lessons == tuple(lesson.id for lesson in self.lessons.get(die, ())) else None

    def hold_for_lessons(self, while_true: Callable[[], bool]) -> None:
        """Meanwhile nothing is played or asked, and `to_teach` has the dice."""
        self._holds = [hold for hold in self._holds if hold()] + [while_true]
        self._throw = []
        self._offer_for_lessons(self._dice)

    def _offer_for_lessons(self, dice: Sequence[DieSeen]) -> None:
        taught = {lesson.picture for lessons in self.lessons.values() for lesson in lessons}
        self.to_teach = tuple(die for die in dice if die.picture not in taught)

    def learn(self, reading: Reading, picture: bytes) -> None:
        """A face keeps its first lessons and its newest."""
        others = [lesson for lesson in self.lessons.get(reading.die, ()) if lesson.face == reading.face]
        if len(others) >= taught_dice.MOST_LESSONS:
            self._store.strike_out(others[Progress.WANTED].id)
        self._store.add(reading.die, reading.face, picture)
        self.to_teach = ()
        self.catch_up()

    def strike_out(self, lesson: Lesson) -> None:
        self._store.strike_out(lesson.id)
        self.catch_up()

    # Throws

    def _rest(self, dice: tuple[DieSeen, ...]) -> None:
        arrived = [die for die in dice if die.arrival is not Arrival.LYING]
        self._dice = dice
        if any(hold() for hold in self._holds):
            self._offer_for_lessons(arrived or dice)
            self._table.publish(Notice())  # a notice also keeps the screen awake
            return
        if not arrived:
            return
        # To throw the doubtful die again is also an answer: the others of its throw still count.
        there = {die.number for die in dice}
        self._answers = {number: answer for number, answer in self._answers.items() if number in there}
        self._throw = [die for die in self._throw if die.number in there] + [die for die in arrived if die.readings]
        self._go_on(Sound.ALERT)
        if any(not die.readings for die in arrived):
            self._table.remark(_UNKNOWN, "die")

    def _reading(self, die: DieSeen) -> Reading | None:
        is_plain = die.is_sure and not _is_placed(die)
        return self._answers.get(die.number, die.readings[0] if is_plain else None)

    def _in_doubt(self) -> DieSeen | None:
        return next((die for die in self._throw if self._reading(die) is None), None)

    def _go_on(self, sound: Sound | None = None) -> None:
        self._lists_every_face = False
        if doubted := self._in_doubt():
            self._table.publish(Notice((News(self._title(doubted), "die"),), sound))
            return
        thrown, self._throw = [each for die in self._throw if (each := self._reading(die))], []
        if not thrown:
            self._table.publish()
        pips = [face for die, face in thrown if die == PIPPED]
        lying = sorted(each.face for die in self._dice if (each := self._reading(die)) and each.die == PIPPED)
        is_a_hand = bool(pips) and PIPPED in self._box.dice and self._playing.hand(self._box.dice[PIPPED], pips, lying)
        refusals = []
        for die, face in thrown:
            try:
                if die in self._box.dice and not (is_a_hand and die == PIPPED):
                    self._playing.one(self._box.dice[die], face)
            except Refusal as refusal:  # the other dice still count
                refusals.append(refusal)
        if refusals:
            raise refusals[0]
        if len(pips) == len(thrown) > 1 and not is_a_hand:
            said = msg("Rolled: {faces} = {total}", faces=" + ".join(pips), total=sum(map(int, pips)))
            self._table.remark(said, "die")

    # The question

    def _every_face(self, doubted: DieSeen) -> list[Reading]:
        """Those of the likeliest die come first."""
        dice = sorted(filter(taught_dice.is_seen, self._box.dice), key=lambda die: die != doubted.readings[0].die)
        return [Reading(die, face) for die in dice for face in self._box.dice[die].faces]

    def _title(self, doubted: DieSeen) -> Message:
        return msg("Was that a throw?") if _is_placed(doubted) else msg("Which face is up?")

    def _question(self, notice: Notice | None, other: Prompt | None) -> Prompt | None:
        if notice and notice.commits:
            self._throw = []  # play has gone on
        if other or (doubted := self._in_doubt()) is None:
            return other
        best = doubted.readings[:1] if doubted.is_sure else doubted.readings
        readings = [each for each in best if each.die in self._box.dice]
        more = [Choice(msg("Another face"), (f"{SAW} {_MORE}",), icon="more", key=_MORE)]
        if self._lists_every_face:
            readings, more = self._every_face(doubted), []
        names_dice = len({die for die, _ in readings}) > 1
        yes = msg("Yes, count it") if _is_placed(doubted) and len(readings) == 1 else None
        choices = [
            Choice(
                plain(self._box.dice[die].label(face)),
                (f"{SAW} {text.quote(face)} {text.quote(die)}",),
                detail=taught_dice.name_of(self._box.dice[die]) if names_dice else yes,
            )
            for die, face in readings
        ]
        return DieQuestion(
            f"{SAW} {doubted.number}{'+' * self._lists_every_face}",
            self._title(doubted),
            None if doubted.is_sure else msg("The camera is not sure. It learns from your answer."),
            choices=(*choices, *more),
            dismiss=Choice(msg("Not a throw"), (f"{SAW} {_NONE}",)),
            picture=doubted.picture,
        )

    def _answer(self, line: str) -> None:
        words = [word.text for word in text.split(line)[1:]]
        if (doubted := self._in_doubt()) is None:
            raise Refusal("stale", msg("That question has passed."))
        if list(map(text.fold, words)) == [_MORE]:
            self._lists_every_face = True
            self._table.publish()
            return
        # Dice that were set down together were all thrown, or none was.
        if list(map(text.fold, words)) == [_NONE]:
            dropped = list(filter(_is_placed, self._throw)) if _is_placed(doubted) else [doubted]
            self._throw = [die for die in self._throw if die not in dropped]
        else:
            self._answers[doubted.number] = reading = self._named(doubted, words)
            if not (doubted.is_sure and reading == doubted.readings[0]):
                self.learn(reading, doubted.picture)
            self._throw = [replace(die, arrival=Arrival.THROWN) for die in self._throw]
            self._dice = tuple(replace(die, arrival=Arrival.LYING) for die in self._dice)
        self._go_on()

    def _named(self, doubted: DieSeen, words: list[str]) -> Reading:
        for reading in (*doubted.readings, *self._every_face(doubted)):
            if words and text.fold(words[0]) == text.fold(reading.face) and words[1:] in ([], [reading.die]):
                return reading
        raise Refusal("die", msg("Name the face that is up, as in: saw 5. If it was no throw: saw none"))
