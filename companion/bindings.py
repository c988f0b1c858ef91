"""Checks what a tag or a button is bound to, before any game is there to play it."""

import re
from typing import Any

from companion.rules import text
from companion.rules.catalogue import GAMES, find_game
from companion.rules.game import Game, Token
from companion.rules.match import Match, all_help
from companion.rules.message import Refusal, msg
from companion.rules.setup import check_name, make_setup
from companion.rules.words import unknown

PLAYER = "player"
_TABLE_VERBS = ("start", "rematch")
_NEVER_ACCEPTED = ("syntax", "number", "name", "limit", "colour")
_UID = re.compile(r"(?:[0-9A-F]{2}){4,10}")


def read_uid(typed: str) -> str:
    if typed[:5].lower() == "text:" and typed[5:].strip() and typed.strip().isprintable():
        return "text:" + typed[5:].strip()
    uid = re.sub(r"[:\s-]", "", typed).upper().removeprefix("0X")
    if not _UID.fullmatch(uid):
        reason = msg("“{uid}” is not a tag’s UID: give 4 to 10 bytes in hex, such as 04:7B:CB:51, or text:…", uid=typed)
        raise Refusal("uid", reason)
    return uid


def player_named(action: str) -> str | None:
    words = text.split(action)
    return " ".join(word.text for word in words[1:]) if words and text.fold(words[0].text) == PLAYER else None


def token_for(action: str, game: Game[Any]) -> Token | None:
    spelling = text.spelling(action)
    return next((token for token in game.tokens if token.action == spelling), None)


def check_action(action: str, game_id: str = "") -> None:
    """Refuse an action that no game could ever accept. Whether it fits the moment is judged when it is played."""
    games = [find_game(game_id)] if game_id else list(GAMES.values())
    words = text.split(action)
    if not words:
        raise Refusal("syntax", msg("The action is empty."))
    if not "".join(action.split()).isprintable():
        raise Refusal("syntax", msg("The action holds a character that cannot be shown."))
    if (name := player_named(action)) is not None:
        if text.seat_number(name) not in range(max(game.players[-1] for game in games)):
            check_name(name, (), games[0])
        return
    verb = text.fold(words[0].text)
    if verb in _TABLE_VERBS:
        if len(words) > 1:
            raise Refusal("syntax", msg("“{word}” is one word too many.", word=words[1].text))
        return
    fitting = [game for game in games if verb in all_help(game)]
    if not fitting:
        verbs = {PLAYER, *_TABLE_VERBS}.union(*map(all_help, games))
        raise unknown("verb", msg("an action"), words[0].text, sorted(verbs))
    mistakes = [_misspelling(action, game) for game in fitting]
    if mistakes[0] and all(mistakes):
        raise mistakes[0]


def _misspelling(action: str, game: Game[Any]) -> Refusal | None:
    """Try it at an empty table, seating each name that it mentions."""
    names = [f"Seat {seat + 1}" for seat in range(game.players[-1])]
    for seat in range(len(names)):
        try:
            Match(make_setup(game.id, names)).play(action)
        except Refusal as refusal:
            stranger = dict(refusal.reason.values).get("word") if refusal.code == "player" else None
            if not isinstance(stranger, str):
                return refusal if refusal.code in _NEVER_ACCEPTED else None
            names[-1 - seat] = stranger
        else:
            break
    return None
