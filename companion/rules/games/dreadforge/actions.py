"""The game's actions: what each is called, how it is written, and the simple ones themselves."""

from ...engine.scoring import within_limits
from ...engine.verbs import nothing_to_cancel, verb
from ...text import MAX_NUMBER
from ...text.message import Refusal, msg, plain
from ...text.words import Words
from . import contests, corrections, ending, etna, labels
from .state import CLEAN_UP, MOST_COUNTED
from .working_copy import DreadforgeCopy


def _power(work: DreadforgeCopy, words: Words) -> None:
    changes = words.changes()
    for seat, change in changes.items():
        within_limits(max(0, work.player(seat).power + change))
    gains = work.pay(changes)
    totals = tuple(
        msg("{change} (now {total})", change=gain, total=work.player(seat).power)
        for seat, gain in zip(changes, gains, strict=True)
    )
    work.say(msg("Power: {changes}", changes=totals), "star", plain(gains))


def _steal(work: DreadforgeCopy, words: Words) -> None:
    state, thief, wanted = work.state, words.player(), words.number(1)
    words.keyword(("from",), msg("the word “from”"))
    if (victim := words.player()) == thief:
        raise Refusal("victim", msg("{player} cannot steal from themselves.", player=labels.party(state, thief)))
    taken = min(wanted, state.parties[victim].power)
    gains = work.pay({thief: taken, victim: -taken})
    said = msg(
        "{thief} steals {n} Power from {victim}",
        thief=labels.party(state, thief),
        n=taken,
        victim=labels.party(state, victim),
    )
    work.say(said, "star", plain(gains))


def _quest(work: DreadforgeCopy, words: Words) -> None:
    seat, worth = words.player(), words.number(0)
    party = work.player(seat)
    within_limits(party.power + worth)
    work.change(seat, quests=min(MOST_COUNTED, party.quests + 1))
    said = msg("{player} solves a Quest for {n} Power", player=labels.party(work.state, seat), n=worth)
    work.say(said, "quest", plain(work.pay({seat: worth})))


def _crown(work: DreadforgeCopy, words: Words) -> None:
    if (seat := words.player()) == work.state.rose:
        raise Refusal("crown", msg("The Black Rose and its Avatar never hold the Crown."))
    work.update(crown=seat)
    player = labels.party(work.state, seat)
    work.say(msg("{player} holds the Crown", player=player), "crown", msg("{player}: Crown", player=player))


def _step(work: DreadforgeCopy, words: Words) -> None:
    if work.state.phase == CLEAN_UP:
        _next(work, words)
        return
    work.update(phase=work.state.phase + 1)
    phase = labels.PHASES[work.state.phase]
    work.say(msg("Phase: {phase}", phase=phase), "next", phase)
    if work.state.phase == CLEAN_UP:
        etna.drop_glyphs(work)


def _next(work: DreadforgeCopy, words: Words) -> None:
    before = work.state
    etna.drop_glyphs(work)
    work.follow_moons(before)
    if work.state.last_round:
        work.update(phase=CLEAN_UP, last_dropped=before.carried - work.state.carried)
        ending.end(work)
    else:
        work.update(phase=0, round=min(MAX_NUMBER, before.round + 1))
        work.say(msg("Round {n} begins", n=work.state.round), "next", msg("Round {n}", n=work.state.round))


VERBS = {
    "power": verb(_power, msg("Gain or lose Power. It never goes below 0."), "power P ±N [P ±N…]"),
    "steal": verb(
        _steal, msg("The thief gains only what the victim loses."), "steal THIEF N from VICTIM", event_words=1
    ),
    "defeat": verb(
        contests.defeat,
        msg("Score a defeat from its cubes, or in order of damage. With `exhausted`, the Glyph taken is Exhausted."),
        "defeat VICTIM by KILLER [exhausted] cubes P N [P N…]",
        "defeat VICTIM by KILLER [exhausted] order P [P…]",
        "defeat Magma",
        event_words=1,
    ),
    "rebuild": verb(
        contests.rebuild,
        msg("Score a rebuilt Room. ROOM is its name, or its values, such as 4/2/1."),
        "rebuild ROOM cubes P N [P N…]",
        "rebuild ROOM order P [P…]",
        event_words=1,
    ),
    "quest": verb(_quest, msg("A Quest is solved, worth N Power."), "quest P N", event_words=1),
    "crown": verb(_crown, msg("Move the Crown."), "crown P"),
    "glyph": verb(etna.collect, msg("Collect one Glyph from a Room."), "glyph P"),
    "strike": verb(etna.strike, msg("Mystic Strike: exhaust every Active Glyph for +1 Strength each."), "strike P"),
    "engrave": verb(etna.engrave, msg("Etna engraves every Glyph that he carries."), "engrave"),
    "magma": verb(
        etna.magma, msg("Magma’s turn, which after a defeat is his Comeback."), "magma activates", "magma defeated"
    ),
    "step": verb(_step, msg("Go to the next phase."), "step"),
    "next": verb(_next, msg("Finish the round, Clean-up included."), "next"),
    "cancel": verb(nothing_to_cancel, msg("Drop the open question. This game asks none."), "cancel"),
    "set": verb(
        corrections.set_field,
        msg("Correct anything that is tracked."),
        "set P power|quests|trophies|etna_trophies|glyphs_active|glyphs_exhausted|health N",
        "set moon|round|engraved N",
        "set moons N,N,N",
        "set phase PHASE",
        "set etna_drops on|off",
    ),
}


def apply(work: DreadforgeCopy, name: str, words: Words) -> None:
    """Play a verb, then see what Power has reached."""
    before = work.state
    VERBS[name].run(work, words)
    work.follow_moons(before)
    work.warn_of_end(before)
