"""The menus one touch from the boards. A path is a menu's name and its arguments, as in "give @1 treasure"."""

from ...text import at, seat_number
from ...text.message import Message, Seat, msg, plain
from ...view import Choice, Form, Option, Prompt, parts
from . import correction_menus, fights, items, prompts
from .finds import BEST_COMBAT_TOKEN
from .items import CARD, LOOSE_ITEMS, MASKS, MOVES, STONES, kind, phrase
from .state import Challenge, Prediction, State

_PLACES = {"treasure": msg("The treasure"), "board": msg("The board")}
_CARD_OPPONENTS = tuple(Option(plain(f"+{bonus}"), f"+{bonus}") for bonus in range(12))


def _seat(state: State, word: str) -> int:
    seat = seat_number(word)
    return state.turn if seat is None else seat


def _other(state: State, who: str = "") -> Prompt:
    """Every choice is always there, so that each keeps its place from one player and one turn to the next."""
    who = at(seat := _seat(state, who))
    before = ("next",) if prompts.turn_passes_to(state, seat) else ()

    def token(label: Message, words: str) -> Choice:
        return Choice(label, (*before, f"find {who} {words}"), icon=words)

    choices = [
        *(token(items.label(move), move) for move in MOVES),
        token(msg("Dragon"), "dragon"),
        token(msg("Oubliette"), "oubliette"),
        *(token(msg("Combat +{n}", n=n), f"combat {n}") for n in range(1, BEST_COMBAT_TOKEN + 1)),
        token(msg("Adventure"), "adventure"),
        Choice(msg("Raid…"), opens=f"raid {who}", icon="treasure"),
        Choice(msg("Mask or stone…"), opens=f"find {who}", icon="stone"),
        Choice(msg("Keep a card"), (*before, f"keep {who} card"), icon=CARD),
        Choice(msg("A card says…"), opens=f"card {who}", icon="adventure"),
        Choice(msg("Use…"), opens=f"use {who}", icon="move"),
        Choice(msg("Dice…"), opens="dice", icon="die")
        if seat == state.turn
        else Choice(msg("Take the turn"), (f"turn {who}",), icon="turn"),
    ]
    tabs = parts.seat_tabs("other", state.seats, seat)
    return Prompt("other", msg("Other tokens and actions"), None, seat, tuple(choices), tabs=tabs)


def _find(state: State, who: str) -> Prompt:
    seat = _seat(state, who)
    choices = tuple(prompts.find(seat, item, prompts.find_passes_turn(state, seat)) for item in (*MASKS, *STONES))
    return Prompt("find", msg("What did {player} find?", player=Seat(seat)), None, seat, choices)


def _use(state: State, who: str) -> Prompt:
    hand = state.players[seat := _seat(state, who)].hand
    usable = tuple(item for item in hand.distinct() if kind(item) != "stone")
    title = msg("What does {player} use?", player=Seat(seat))
    detail = None if usable else msg("There is no card or Movement token to use.")
    return Prompt("use", title, detail, seat, prompts.item_choices(hand, usable, f"use {who}"))


def _dice(state: State) -> Prompt:
    faces = tuple(Option(plain(face), face) for face in ("1", "2", "3", "A"))
    title, detail = msg("The movement die"), msg("Never required: it only says what to do.")
    return Prompt("dice", title, detail, state.turn, form=Form("roll movement {}", faces))


def _raid(state: State, who: str) -> Prompt:
    seat = _seat(state, who)
    stake = tuple(Option(items.label(item), item, item) for item in state.players[seat].hand if item != CARD)[:12]
    chance = prompts.fight_odds(state, fights.against_dragon(state, seat))
    detail = msg("{odds}. Tokens in the treasure: {n}", odds=chance, n=len(state.treasure))
    form = Form(f"raid {who} {{}}", stake, 1, len(stake), msg("Fight Ragnarök")) if stake else None
    if not stake:
        detail = msg("A raid takes a loose stone or a Movement token to stake.")
    return Prompt("raid", msg("{player}: what do you stake?", player=Seat(seat)), detail, seat, form=form)


def _card(state: State, who: str) -> Prompt:
    seat = _seat(state, who)
    choices = (
        Choice(msg("Fight…"), opens=f"fight {who}", icon="combat"),
        Choice(msg("Lose something…"), opens=f"lose {who}", icon="treasure"),
        Choice(msg("Lose a turn"), (f"skip {who}",), icon="skip"),
        Choice(msg("Give or take…"), opens="give", icon="next"),
        Choice(msg("Play again"), (f"turn {who}",), icon="turn"),
    )
    return Prompt("card", msg("What does the card do to {player}?", player=Seat(seat)), None, seat, choices)


def _fight(state: State, who: str) -> Prompt:
    seat = _seat(state, who)
    token = next((offer for offer in state.offers if isinstance(offer, Challenge)), Challenge(state.turn, 0))
    if seat != token.seat:
        choice = Choice(
            msg("Give {player} the turn", player=Seat(seat)), (f"turn {who}",), opens=f"fight {who}", icon="turn"
        )
        return Prompt("card fight", msg("A fight is started on one’s own turn"), None, seat, (choice,))
    dragon = Choice(
        msg("Ragnarök"),
        ("fight dragon",),
        icon="dragon",
        detail=prompts.fight_odds(state, fights.against_dragon(state, seat, token.bonus)),
    )
    players = prompts.opponents(state, seat, token.bonus) if state.amos is None else ()
    detail = msg("For the card’s own opponent, touch its bonus.")
    title = msg("Whom does {player} fight?", player=Seat(seat))
    return Prompt("card fight", title, detail, seat, (*players, dragon), Form("fight {}", _CARD_OPPONENTS))


def _lose(state: State, who: str) -> Prompt:
    seat = _seat(state, who)
    title = msg("What does the card take from {player}?", player=Seat(seat))
    choices = prompts.item_choices(state.players[seat].hand, LOOSE_ITEMS, f"lose {who}")
    return Prompt("lose", title, msg("If it is lacking, the Losses table applies."), seat, choices)


def _holder(word: str) -> Message:
    seat = seat_number(word)
    return _PLACES[word] if seat is None else plain(Seat(seat))


def _give(state: State, source: str = "", target: str = "") -> Prompt:
    holders = [*map(at, state.seats), *_PLACES]
    if not target:
        path = f"give {source}".strip()
        choices = tuple(Choice(_holder(word), opens=f"{path} {word}") for word in holders if word != source)
        return Prompt("give", msg("To whom?") if source else msg("From whom?"), None, state.turn, choices)
    if source == "board":
        options: tuple[str, ...] = (*(MASKS if target != "treasure" else ()), *LOOSE_ITEMS)
    else:
        options = (state.treasure if source == "treasure" else state.players[_seat(state, source)].hand).distinct()
    choices = tuple(
        Choice(items.label(item), (f"give {source} {target} {item}",), icon=item, key=item)
        for item in options
        if not (item == CARD and target == "treasure")
    )
    title = msg("{source} → {target}", source=_holder(source), target=_holder(target))
    return Prompt("give", title, None if choices else msg("There is nothing loose to give."), state.turn, choices)


def _ether(state: State, who: str, again: str = "") -> Prompt:
    seat, offer = _seat(state, who), state.offer
    if again or not isinstance(offer, Prediction) or offer.seat != seat:
        offer = Prediction(seat)
    return prompts.ether_attempt(state, offer)


def _finale(state: State) -> Prompt:
    choices = tuple(
        Choice(plain(Seat(seat)), (f"finale {at(seat)}",), icon="ether", key=at(seat)) for seat in state.seats
    )
    return Prompt(
        "finale",
        msg("Who is Amos Daragon?"),
        msg("Their board is filled, and the countdown waits for Start."),
        None,
        choices,
    )


def _end(state: State) -> Prompt:
    everyone = Choice(msg("Everyone won"), (prompts.everyone_wins(state),))
    return parts.end_menu(len(state.players), everyone, Choice(msg("Nobody won"), ("end",)))


def _amend(state: State, holder: str, finder: str, *item_words: str) -> Prompt:
    """For a find in the log. `holder` is where it ended up: with the player, in the treasure, or left on the board."""
    item, seat = " ".join(item_words), _seat(state, finder)
    title = msg("Did {player} not find {item}?", player=Seat(seat), item=phrase(item))
    if state.result:
        return Prompt("amend", title, msg("The game is over. Undo takes the ending back."))
    if holder != "board" and not (state.players[seat].owns(item) if holder == "player" else state.treasure.count(item)):
        return Prompt("amend", title, msg("It has moved on since. Use Corrections instead."))
    retract = f"retract {finder if holder == 'player' else holder} {item}"
    choices = [
        Choice(plain(Seat(other)), (f"{retract} to {at(other)}",), icon=item, detail=msg("found it"), key=at(other))
        for other in state.seats
        if other != seat
    ]
    if holder != "board":
        choices.append(Choice(msg("Strike it out"), (retract,), icon="close"))
    return Prompt("amend", title, choices=tuple(choices))


MENUS: dict[str, parts.Menu] = {
    "other": _other,
    "find": _find,
    "use": _use,
    "dice": _dice,
    "raid": _raid,
    "card": _card,
    "fight": _fight,
    "lose": _lose,
    "give": _give,
    "ether": _ether,
    "finale": _finale,
    "end": _end,
    "amend": _amend,
    "correct": correction_menus.corrections,
}
