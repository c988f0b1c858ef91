"""The people who play: their names, colours and badges."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches

from companion.rules import text
from companion.rules.engine.game import Setup
from companion.rules.engine.setup import check_name, make_setup
from companion.rules.games.catalogue import LISTINGS, game_of
from companion.rules.text.message import Refusal, msg

from . import stored_json
from .database import Database, Statement
from .folder import StoreError
from .plays import is_guest, new_player_id
from .tag_ids import same_tag

# In the order that they are given out, so that the first few differ most, also to colour-blind eyes.
COLOURS = {
    "blue": "4aa8f2",
    "orange": "f4832c",
    "green": "3fcf8e",
    "pink": "f78fc7",
    "yellow": "f3e55a",
    "purple": "9b7bff",
    "white": "eef1f6",
    "red": "f04a54",
    "cyan": "5fe6ec",
    "brown": "b58a5e",
    "lime": "a9db3d",
    "grey": "8b95a7",
}

_ENROL = """INSERT INTO players (id, name, folded, colour) SELECT ?1, ?2, ?3, (SELECT value FROM json_each(?4)
        ORDER BY (SELECT count(*) FROM players WHERE colour = value), key LIMIT 1)
    WHERE NOT EXISTS (SELECT 1 FROM players WHERE folded = ?3)"""
_FORGET_DIGESTS: Statement = ("DELETE FROM digests", ())
_SET_ACTION = "UPDATE tags SET action = ? WHERE uid = ? AND game = ?"
_SET_SETUP = "UPDATE games SET setup = ? WHERE uuid = ?"


@dataclass(frozen=True, slots=True)
class Player:
    """Someone whose games are recorded. The `id` outlasts a rename, and `badges` are the UIDs of their tags."""

    id: str
    name: str
    colour: str  # a key of COLOURS
    badges: tuple[str, ...] = ()


def enrol(names: Iterable[str]) -> Iterator[Statement]:
    """Give each new name a record, with the colour that is least used."""
    for name in names:
        if not is_guest(name):
            yield _ENROL, (new_player_id(), name, text.fold(name), json.dumps(list(COLOURS)))


def _badge_action(name: str) -> str:
    return f"player {text.quote(name)}"


def _badge_holder(action: str) -> str | None:
    verb, _, name = text.spelling(action).partition(" ")
    return name if verb == "player" else None


def check_player_name(name: str, others: Sequence[str] = ()) -> str:
    """As it will be kept. A name that is part of one game is refused by that game alone."""
    return check_name(name, others, min(LISTINGS.values(), key=lambda game: len(game.parties)))


def _checked(name: str) -> str:
    name = check_player_name(name)
    if is_guest(name):
        raise Refusal("name", msg("“{name}” is the name of a guest, who has no record.", name=name))
    return name


def _can_be_played(setup: Setup, names: tuple[str, ...]) -> bool:
    """Not where the new name is taken in that game, or one of its options needs the old."""
    try:
        make_setup(game_of(setup), names, dict(setup.options))
    except Refusal:
        return False
    return True


class Players:
    """Each change raises Refusal or is saved. Those that lose something return the statements that undo them."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Player]:
        """Whoever was added to a play most recently comes first, after those who have yet to play."""
        badges: dict[str | None, list[str]] = {}
        for uid, action in self._database.query("SELECT DISTINCT uid, action FROM tags ORDER BY uid"):
            badges.setdefault(_badge_holder(action), []).append(uid)
        rows = self._database.query(
            """SELECT id, name, colour, folded FROM players
            ORDER BY (SELECT max(play) FROM seats WHERE player = players.id) DESC NULLS FIRST, rowid"""
        )
        return [Player(player, name, colour, tuple(badges.get(folded, ()))) for player, name, colour, folded in rows]

    def colours(self, ids: Iterable[str]) -> dict[str, str]:
        sql = "SELECT id, colour FROM players WHERE id IN (SELECT value FROM json_each(?))"
        return dict(self._database.query(sql, json.dumps(list(ids))))

    def find(self, name: str, besides: Player | None = None) -> Player | None:
        """Of two with one name it is the older, unless that is `besides`."""
        sql = "SELECT id FROM players WHERE folded = ? ORDER BY id = ?, rowid LIMIT 1"
        rows = self._database.query(sql, text.fold(name), besides.id if besides else "")
        return next(player for player in self.all() if player.id == rows[0][0]) if rows else None

    def named(self, name: str, besides: Player | None = None) -> Player:
        """As `find`, but raises Refusal, with the nearest name."""
        if player := self.find(name, besides):
            return player
        if close := get_close_matches(name, [player.name for player in self.all()], 1):
            raise Refusal("player", msg("No player is called “{name}”. Is it {close}?", name=name, close=close[0]))
        raise Refusal("player", msg("No player is called “{name}”.", name=name))

    def add(self, name: str) -> Player:
        name = _checked(name)
        if twin := self.find(name):
            raise Refusal("name", msg("There is a player called {name} already.", name=twin.name))
        self._database.change(enrol([name]))
        return self.named(name)

    def set_colour(self, player: Player, colour: str) -> None:
        if colour not in COLOURS:
            reason = msg("“{word}” is not one of the colours: {colours}.", word=colour, colours=tuple(COLOURS))
            raise Refusal("colour", reason)
        self._database.change([("UPDATE players SET colour = ? WHERE id = ?", (colour, player.id))])

    def give_badge(self, player: Player, uid: str) -> None:
        """Whatever the tag meant before is dropped, since a game's own binding would win over the badge."""
        bind = (
            "INSERT INTO tags (uid, game, action, is_object) VALUES (?, '', ?, 0)",
            (uid, _badge_action(player.name)),
        )
        known = (each for (each,) in self._database.query("SELECT uid FROM tags"))
        self._database.change([*(("DELETE FROM tags WHERE uid = ?", (each,)) for each in same_tag(uid, known)), bind])

    def take_badges(self, player: Player) -> list[Statement]:
        return self._apply(self._without_badges(player))

    def rename(self, player: Player, name: str) -> None:
        name = _checked(name)
        if (twin := self.find(name)) and twin.id != player.id:
            raise Refusal("name", msg("There is a player called {name} already. Merge the two.", name=twin.name))
        renaming = ("UPDATE players SET name = ?, folded = ? WHERE id = ?", (name, text.fold(name), player.id))
        self._database.change([*(change for change, _ in self._follow(player, name)), renaming])

    def merge(self, player: Player, into: Player) -> list[Statement]:
        if player.id == into.id:
            raise Refusal("merge", msg("A player cannot be merged with themselves."))
        together = self._database.query(
            """SELECT title, date FROM seats AS one JOIN seats AS other USING (play) JOIN plays ON plays.id = play
            WHERE one.player = ? AND other.player = ? AND status = 'kept' LIMIT 1""",
            player.id,
            into.id,
        )
        for title, date in together:
            reason = msg(
                "{one} and {other} both played in {game} on {date}, so they are two people.",
                one=player.name,
                other=into.name,
                game=title,
                date=date[:10],
            )
            raise Refusal("merge", reason)
        return self._apply([*self._follow(player, into.name), *self._hand_over(player, into.id)])

    def remove(self, player: Player) -> list[Statement]:
        """Their games stay, with them in it as a guest."""
        return self._apply([*self._without_badges(player), *self._hand_over(player, None)])

    def undo(self, statements: list[Statement]) -> None:
        self._database.change(statements)

    def _apply(self, pairs: Iterable[tuple[Statement, Statement]]) -> list[Statement]:
        """Each pair is a change and what takes it back."""
        pairs = list(pairs)
        self._database.change(change for change, _ in pairs)
        return [undo for _, undo in reversed(pairs)]

    def _badges(self, player: Player) -> list[tuple[str, str, str]]:
        rows = self._database.query("SELECT uid, game, action FROM tags")
        return [row for row in rows if _badge_holder(row[2]) == text.fold(player.name)]

    def _without_badges(self, player: Player) -> Iterator[tuple[Statement, Statement]]:
        for uid, game, action in self._badges(player):
            yield (
                ("DELETE FROM tags WHERE uid = ? AND game = ?", (uid, game)),
                ("INSERT OR IGNORE INTO tags (uid, game, action, is_object) VALUES (?, ?, ?, 0)", (uid, game, action)),
            )

    def _follow(self, player: Player, name: str) -> Iterator[tuple[Statement, Statement]]:
        """Badges and stored games take the new name."""
        for uid, game, action in self._badges(player):
            yield (_SET_ACTION, (_badge_action(name), uid, game)), (_SET_ACTION, (action, uid, game))
        games = "SELECT uuid, setup, seat FROM games JOIN game_players ON game = games.id WHERE player = ?"
        for game, stored, seat in self._database.query(games, player.id):
            try:
                setup = stored_json.load(stored)
            except StoreError:
                continue
            names = (*setup.names[:seat], name, *setup.names[seat + 1 :])
            is_a_newcomer = seat >= len(setup.names)  # whose name is in the game's steps
            if not is_a_newcomer and names != setup.names and _can_be_played(setup, names):
                renamed = stored_json.dump(replace(setup, names=names))
                yield (_SET_SETUP, (renamed, game)), (_SET_SETUP, (stored, game))

    def _hand_over(self, player: Player, heir: str | None) -> Iterator[tuple[Statement, Statement]]:
        """Where the heir has a seat already, as in a deleted or an unfinished game, the other becomes a guest's."""
        query = self._database.query
        naming = ("UPDATE seats SET name = ? WHERE player = ?", (player.name, player.id))
        yield naming, naming
        for table, game in (("seats", "play"), ("game_players", "game")):
            seats = json.dumps(query(f"SELECT {game}, seat FROM {table} WHERE player = ?", player.id))
            yield (
                (
                    f"""UPDATE {table} SET player = iif({game} IN (SELECT {game} FROM {table} WHERE player = ?1),
                    NULL, ?1) WHERE player = ?2""",
                    (heir, player.id),
                ),
                (
                    f"""UPDATE {table} SET player = ? WHERE ({game}, seat) IN
                    (SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]') FROM json_each(?))""",
                    (player.id, seats),
                ),
            )
        aliases = json.dumps([alias for (alias,) in query("SELECT alias FROM aliases WHERE player = ?", player.id)])
        yield (
            ("UPDATE aliases SET player = ? WHERE player = ?", (heir, player.id)),
            ("UPDATE aliases SET player = ? WHERE alias IN (SELECT value FROM json_each(?))", (player.id, aliases)),
        )
        row = (player.id, player.name, text.fold(player.name), player.colour)
        yield (
            ("DELETE FROM players WHERE id = ?", (player.id,)),
            ("INSERT OR IGNORE INTO players (id, name, folded, colour) VALUES (?, ?, ?, ?)", row),
        )
        yield _FORGET_DIGESTS, _FORGET_DIGESTS
