"""The game as a View: the score first, and the rest only once the table has entered some."""

from collections.abc import Iterator

from ...text import at
from ...text.message import Message, msg, plain
from ...view import Choice, Panel, Tally, Track, View, parts
from ...view.forms import Score
from . import LISTING, labels, results
from .state import CLEAN_UP, State

_SCORE = Choice(msg("Defeat or Room"), opens="score", icon="skull")
_ETNA = Choice(msg("Etna’s turn"), opens="etna", icon="rose")
_MAGMA = Choice(msg("Magma’s turn"), opens="magma", icon="fire")


def view(state: State) -> View:
    over = state.result is not None
    second, third, end = (
        Tally(icon, count, label)
        for icon, count, label in zip(("moon", "moon", "flag"), state.thresholds, labels.THRESHOLDS, strict=True)
    )
    onward = msg("Final score") if state.last_round else msg("Next round")
    return View(
        LISTING.title,
        _headline(state),
        tuple(_panel(state, seat) for seat in state.seats),
        None,
        state.round,
        pool_label=msg("Avatar") if state.avatar else None,
        pool=_pool(state) if state.avatar else (),
        controls=() if over else (_SCORE, Choice(onward, ("next",), icon="next", primary=True)),
        menus=() if over else tuple(_menus(state)),
        ending=results.result_screen(state, state.result) if state.result else None,
        phases=labels.PHASES,
        phase=state.phase,
        track=Track(end.count, (second, third, end)),
        together="power {}",
    )


def _headline(state: State) -> Message:
    if state.result:
        return msg("The game is over")
    if state.last_round:
        return msg("Last round: finish Clean-up") if state.phase == CLEAN_UP else msg("Last round")
    moon, goal = labels.MOONS[state.moon - 1], state.thresholds[state.moon - 1]
    if state.moon == len(labels.MOONS):
        return msg("{moon} · ends at {n}", moon=moon, n=goal)
    return msg("{moon} · next at {n}", moon=moon, n=goal)


def _panel(state: State, seat: int) -> Panel:
    party, who, is_rose = state.parties[seat], at(seat), seat == state.rose
    if state.result:
        score = Score(labels.POWER, total := int(state.result.scores[seat]), low=total, high=total)
    else:
        score = Score(labels.POWER, party.power, f"power {who} {{}}", f"set {who} power {{}}", low=0)
    held = (
        Tally("crown", int(seat == state.crown), labels.CROWN),
        Tally("glyph", party.glyphs, labels.GLYPHS),
        Tally("trophy", party.trophies, labels.TROPHIES),
        Tally("quest", party.quests, labels.QUESTS),
    )
    return Panel(
        seat,
        _status(state, seat),
        active=False,
        select=None if state.result else Choice(labels.party(state, seat), opens=f"party {who}", key=who),
        held=tuple(tally for tally in held if tally.count),
        scores=(score,),
        name=labels.BLACK_ROSE if is_rose else None,
    )


def _status(state: State, seat: int) -> Message | None:
    party = state.parties[seat]
    if state.result:
        return msg("Winner") if seat in state.result.winners and state.result.outcome != "tie" else None
    if party.glyphs_active:
        return msg("Strike +{n}", n=party.glyphs_active)
    if party.glyphs_exhausted:
        return msg("Exhausted")
    return labels.ETNA if seat == state.rose and state.avatar else None


def _pool(state: State) -> tuple[Tally, ...]:
    live = state.result is None
    magma = msg("Magma is down") if state.magma_down else msg("Magma’s Strength")
    return (
        Tally("glyph", state.in_rooms, msg("Glyphs in Rooms")),
        Tally("rose", state.engraved, msg("Engraved"), _ETNA if live else None),
        Tally("skull" if state.magma_down else "fire", state.magma_strength, magma, _MAGMA if live else None),
    )


def _menus(state: State) -> Iterator[Choice]:
    if state.avatar:
        yield from (_ETNA, _MAGMA)
    yield Choice(msg("If it ended now"), opens="standings", icon="chart")
    yield Choice(msg("Moons and end"), opens="moons", icon="moon", detail=plain(state.thresholds))
    yield parts.corrections("correct")
    yield parts.END
