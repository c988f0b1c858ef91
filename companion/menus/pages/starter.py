"""Who starts: pick a name, draw lots, or roll for it with real dice or on the screen."""

import random
from dataclasses import dataclass, field, replace

from companion.menus import Outcome, Page, Visit, Who, command, page, path, run
from companion.menus.draft import Draft, known_players
from companion.rules.engine.game import Setup
from companion.rules.engine.rolloff import RollOff
from companion.rules.games.catalogue import game_of
from companion.rules.text import fold
from companion.rules.text.message import msg, plain
from companion.rules.view import Choice
from companion.table.snapshot import Notice


@dataclass
class Contest:
    """How far the choice of who starts has come. It is the page's `data`."""

    setup: Setup
    sides: int  # of the die; with none, lots are drawn
    roll_off: RollOff
    rolls: dict[int, tuple[int, ...]] = field(default_factory=dict)  # by seat

    def roll(self, value: int) -> None:
        if self.roll_off.winner is None:
            seat = self.roll_off.due
            self.rolls = {**self.rolls, seat: (*self.rolls.get(seat, ()), value)}
            self.roll_off = self.roll_off.roll(value)


def _contest(visit: Visit) -> Contest:
    contest: Contest = visit.memory["contest"]
    return contest


@command(Who.PLAYER)
def begin(visit: Visit, *words: str) -> Outcome:
    """Check a draft, and ask who starts if there is a choice."""
    draft = Draft.read(visit, words)
    if len((setup := draft.setup()).names) > 1:
        return Outcome(opens=draft.at("starter"))
    visit.table.start(setup)
    return Outcome()


@page(Who.PLAYER)
def starter(visit: Visit, *words: str) -> Page:
    """With no draft, it is a rematch of the open game."""
    if "contest" not in visit.memory:
        setup = Draft.read(visit, words).setup() if words else visit.table.match.rematch()
        visit.memory["contest"] = Contest(setup, game_of(setup).starting_die, RollOff(tuple(range(len(setup.names)))))
    contest, known = _contest(visit), known_players(visit)
    names, sides, roll_off = contest.setup.names, contest.sides, contest.roll_off
    choices = [
        run(
            plain(name),
            path("starter.start", seat),
            detail=plain(" · ".join(map(str, contest.rolls[seat]))) if seat in contest.rolls else None,
            colour=known.colour_of(name),
            key="name",
        )
        for seat, name in enumerate(names)
    ]
    action = None
    if (winner := roll_off.winner) is not None:
        action = run(msg("{name} starts", name=names[winner]), path("starter.start", winner), "play", primary=True)
    elif sides:
        choices += [run(msg("Roll for everyone"), "starter.leave_to_chance", "die", key="chance"), *_faces(contest)]
    else:
        choices.append(run(msg("At random"), "starter.leave_to_chance", "die", key="chance"))

    def hears(notice: Notice) -> None:
        if (thrown := notice.roll) and thrown.role == "action" and thrown.face in map(str, range(1, sides + 1)):
            contest.roll(int(thrown.face))
        elif notice.player and fold(notice.player) in (folded := list(map(fold, names))):
            start(visit, str(folded.index(fold(notice.player))))

    detail = msg("Touch a name, or draw lots")
    if not visit.touchscreen:
        detail = msg("The highest d{sides} starts.", sides=sides) if sides else msg("Pick a name, or draw lots")
    elif sides:
        detail = msg("Touch a name, or roll for it: the highest d{sides} starts", sides=sides)
    return Page(
        visit.path,
        msg("Who starts?"),
        detail,
        choices=tuple(choices),
        action=action,
        kind="starter",
        data=replace(contest),
        hears=hears,
    )


def _faces(contest: Contest) -> list[Choice]:
    name, tied_on = contest.setup.names[contest.roll_off.due], contest.roll_off.tied_on
    due = msg("{name} rolls:", name=name)
    if tied_on is not None:
        due = msg("A tie at {n}. {name} rolls again:", n=tied_on, name=name)
    return [
        run(plain(face), path("starter.roll", face), detail=due, key="face") for face in range(1, contest.sides + 1)
    ]


@command(Who.PLAYER)
def roll(visit: Visit, face: str) -> None:
    _contest(visit).roll(int(face))


@command(Who.PLAYER)
def leave_to_chance(visit: Visit) -> None:
    contest = _contest(visit)
    if not contest.sides:
        contest.roll_off = RollOff((random.choice(contest.roll_off.contenders),))
    while contest.roll_off.winner is None:
        contest.roll(random.randint(1, contest.sides))


@command(Who.PLAYER)
def start(visit: Visit, seat: str) -> None:
    visit.table.start(replace(_contest(visit).setup, first=int(seat)))
