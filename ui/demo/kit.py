"""The demo's tags and dice."""

from collections.abc import Sequence

from companion.rules.games.catalogue import GAMES
from companion.rules.text import at, quote
from companion.store import Binding
from companion.table.table import Table
from hardware.sim.rig import Rig

GAME = GAMES["amos"]
NAMES = ("Ana", "Ben", "Chloé", "Dev")
# The rulebook names only the red pawn and lists no faces, so these are stand-ins.
COLOUR_FACES = ("red", "second", "third", "fourth", "red/second", "third/fourth")
MOVEMENT_FACES = ("1", "2", "3", "A")


def make_rig(*, has_camera: bool = False) -> Rig:
    return Rig(colour_faces=COLOUR_FACES, movement_faces=MOVEMENT_FACES, has_camera=has_camera)


def enrol(table: Table, names: Sequence[str] = NAMES) -> dict[str, str]:
    """Bind a card to each kind of token and a tag to each player. Gives the UID of each, by its key."""
    actions = {token.key: token.action for token in GAME.tokens}
    actions |= {at(seat): f"player {quote(name)}" for seat, name in enumerate(names)}
    uids = {key: f"DE3000{number:02X}" for number, key in enumerate(actions, 1)}
    for key, action in actions.items():
        table.preferences.bind(Binding(uids[key], action, GAME.id))
    return uids
