"""Fights: against a player, the dragon, the treasure's keeper at Ramusberget, or a card's opponent."""

from dataclasses import replace
from fractions import Fraction

from ...text import is_integer
from ...text.message import Message, Refusal, Seat, msg, plural
from ...text.words import Words
from . import boards, items
from .items import Bag, phrase
from .state import D12, DRAGON_BONUS, Challenge, Fight, Forfeit, Fought, Loot, State
from .working_copy import AmosCopy


def chance(bonus: int, foe_bonus: int) -> Fraction:
    """The exact chance that d12 + bonus beats d12 + foe_bonus, ties being rolled again."""
    lead = bonus - foe_bonus
    ways = {gap: D12 - abs(gap) for gap in range(1 - D12, D12)}
    wins = sum(count for gap, count in ways.items() if gap + lead > 0)
    return Fraction(wins, D12 * D12 - ways.get(-lead, 0))


def bonuses(state: State, fight: Fight) -> tuple[int, int]:
    foe_strength = state.players[fight.foe].strength if fight.against == "player" else 0
    return state.players[fight.seat].strength + fight.bonus, foe_strength + fight.foe_bonus


def foe_name(fight: Fight) -> Seat | Message:
    if fight.against == "player":
        return Seat(fight.foe)
    return msg("The opponent") if fight.against == "card" else msg("Ragnarök")


def against_dragon(state: State, seat: int, bonus: int = 0) -> Fight:
    return Fight("dragon", seat, state.left_of(seat), bonus, DRAGON_BONUS)


def begin(work: AmosCopy, fight: Fight) -> None:
    work.ask(fight)
    work.update(bouts=work.state.bouts + 1)
    if fight.against == "card":
        said = msg("{player} fights an opponent with {bonus}", player=Seat(fight.seat), bonus=f"{fight.foe_bonus:+}")
    else:
        said = msg("{player} fights {foe}", player=Seat(fight.seat), foe=foe_name(fight))
    work.say(said, icon="dragon" if fight.against in ("dragon", "raid") else "combat")


def fight(work: AmosCopy, words: Words) -> None:
    token = work.take_offer(Challenge)
    seat, bonus = (token.seat, token.bonus) if token else (work.state.turn, 0)
    if words.accept("dragon"):
        opened = against_dragon(work.state, seat)
    elif is_integer(words.peek()) and not (words.peek().isdigit() and words.at_player()):
        # With a sign it is always a bonus, so a player may be called 2.
        opened = Fight("card", seat, work.state.left_of(seat), foe_bonus=words.number(signed=True))
    else:
        opened = Fight("player", seat, words.player())
        if opened.foe == seat:
            raise Refusal("opponent", msg("{player} needs someone else to fight.", player=Seat(seat)))
        if work.state.amos is not None:
            raise Refusal("stage", msg("In stage two the players no longer fight each other."))
    if words.accept("bonus"):
        bonus += words.number(signed=True)
    begin(work, replace(opened, bonus=bonus))


def raid(work: AmosCopy, words: Words) -> None:
    seat, stake = work.subject(words, ("stone", "move")), Bag()
    while words or not stake:
        stake = stake.plus(items.read_item(words, ("stone", "move")))
    hand = work.player(seat).hand
    for item in stake.distinct():
        if hand.count(item) < stake.count(item):
            reason = msg(
                "{player} has {held} to stake, not {staked}: {item}.",
                player=Seat(seat),
                held=hand.count(item),
                staked=stake.count(item),
                item=items.label(item),
            )
            raise Refusal("lacking", reason)
    work.say(
        msg("{player} stakes {stake} at Ramusberget", player=Seat(seat), stake=tuple(map(phrase, stake))),
        icon="treasure",
    )
    begin(work, replace(against_dragon(work.state, seat), against="raid", stake=stake))


def _open_fight(work: AmosCopy) -> Fight:
    if not isinstance(work.state.question, Fight):
        raise Refusal("no_question", msg("No fight is open."))
    return work.state.question


def _reopen(work: AmosCopy, fight: Fight) -> None:
    work.close_question()
    work.ask(fight)


def add_bonus(work: AmosCopy, words: Words) -> None:
    change, fight = words.number(signed=True), _open_fight(work)
    _reopen(work, replace(fight, bonus=fight.bonus + change))
    work.say(msg("{player} adds {change} to this fight", player=Seat(fight.seat), change=f"{change:+}"), icon="combat")


def roll(work: AmosCopy, seat: int | None, value: int) -> None:
    fight = _open_fight(work)
    if seat is None:
        seat = fight.seat if fight.roll is None else fight.foe
    if seat not in (fight.seat, fight.foe):
        raise Refusal("player", msg("{player} is not in this fight.", player=Seat(seat)))
    own = seat == fight.seat
    if (fight.roll if own else fight.foe_roll) is not None:
        raise Refusal("rolled", msg("{player} has rolled already.", player=Seat(seat)))
    fight = replace(fight, roll=value) if own else replace(fight, foe_roll=value)
    bonus, foe_bonus = bonuses(work.state, fight)
    who, total = (Seat(seat), value + bonus) if own else (foe_name(fight), value + foe_bonus)
    work.say(msg("{who} rolls {value}: {total} in all", who=who, value=value, total=total), icon="die")
    if fight.roll is None or fight.foe_roll is None:
        _reopen(work, fight)
    elif (ours := fight.roll + bonus) == (theirs := fight.foe_roll + foe_bonus):
        work.say(msg("A tie at {total}: both roll again", total=ours), icon="combat", alert=True)
        _reopen(work, replace(fight, roll=None, foe_roll=None))
        work.update(bouts=work.state.bouts + 1)
    else:
        _decide(work, fight, ours > theirs, (max(ours, theirs), min(ours, theirs)))


def won(work: AmosCopy, words: Words) -> None:
    _decide(work, _open_fight(work), True)


def lost(work: AmosCopy, words: Words) -> None:
    _decide(work, _open_fight(work), False)


def _decide(work: AmosCopy, fight: Fight, victory: bool, totals: tuple[int, int] | None = None) -> None:
    work.close_question()
    decided = fight if totals else replace(fight, roll=None, foe_roll=None)
    work.update(fought=Fought(decided, bonuses(work.state, fight), victory, work.state.bouts))
    victor = Seat(fight.seat) if victory else foe_name(fight)
    brief = msg("{victor} wins", victor=victor)
    said = msg("{victor} wins, {high} to {low}", victor=victor, high=totals[0], low=totals[1]) if totals else brief
    work.say(said, icon="combat", brief=brief)
    if fight.against == "player":
        winner, loser = (fight.seat, fight.foe) if victory else (fight.foe, fight.seat)
        work.ask(Forfeit(loser, "player", winner))
    elif fight.against == "card":
        work.say(msg("Do what the card says"), icon="card")
    elif not victory:
        _pay_dragon(work, fight)
    elif work.state.treasure:
        work.ask(Loot(fight.seat, len(fight.stake) or 1))
    elif fight.against == "dragon":
        work.say(
            msg("The treasure is empty: {player} takes two tokens from the board", player=Seat(fight.seat)),
            icon="treasure",
        )
    else:
        work.say(msg("The treasure is empty: {player} keeps the stake", player=Seat(fight.seat)), icon="treasure")


def _pay_dragon(work: AmosCopy, fight: Fight) -> None:
    if fight.against == "dragon":
        work.ask(Forfeit(fight.seat, "dragon", fight.foe))
        return
    paid = 0
    for item in fight.stake.distinct():
        # A correction during the raid may have emptied the hand.
        count = min(fight.stake.count(item), work.player(fight.seat).hand.count(item))
        boards.remove(work, fight.seat, item, count)
        boards.to_treasure(work, item, count)
        paid += count
        for _ in range(count):
            work.note_spoil(item)
    work.say(plural("{n} token goes to the treasure", "{n} tokens go to the treasure", paid), icon="treasure")
