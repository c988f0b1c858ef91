"""What a hand does at a table: a touch, a press of a button, and taking a change back."""

from companion.rules import text
from companion.rules.engine.match import all_help
from companion.table.changes import is_a_change
from companion.table.own_changes import OwnChange
from companion.table.snapshot import GameShot
from companion.table.table import Table
from companion.table.touches import Touch, amended_by

_BUTTONS = "buttons"


def press(table: Table, action: str) -> None:
    """A button on the table, which is pressed on the game as it stands."""
    with table.turn():
        game = table.snapshot.game
        seen = (game.uuid, game.view.revision) if game else ("", 0)
        play(table, Touch((action,), _BUTTONS, *seen), toggles=True, beep=True)


def play(table: Table, touch: Touch, *, toggles: bool = False, beep: bool = False, game_only: bool = False) -> None:
    """If it still means what its maker saw. With `toggles`, Pause is its own opposite. Raises Refusal."""
    game, word = table.snapshot.game, text.spelling(touch.actions[0]) if len(touch.actions) == 1 else ""
    if not game_only and (not (game or touch.game) or word.partition(" ")[0] in table.verbs):
        table.apply(touch.actions)
        return
    verbs = all_help(table.match.game) if game else {}
    actions, is_a_step = table.touches.admit(touch, verbs, table.room.hand_clock())
    if toggles and word == "pause" and game and game.paused and game.lead_in_end is None:
        actions = ("resume",)
    table.apply_as_meant(actions, beep=beep, amends=amended_by(touch, game), game_only=game_only)
    # A button is bound in its owner's own words, which only the rules can read.
    is_a_step |= touch.hand == _BUTTONS and _has_just_changed_a_number(table, game)
    table.touches.played(touch, verbs, is_a_step=is_a_step)
    if is_a_step and game:
        table.own_changes.note(touch.hand, actions[0], game.view, table.playing().view, table.match, table.clock())


def _has_just_changed_a_number(table: Table, before: GameShot | None) -> bool:
    step = table.match.steps[table.match.head]
    return before is not None and step.revision > before.view.revision and is_a_change(step.action)


def own_change(table: Table, hand: str) -> OwnChange | None:
    """The last change of a score that this hand made, unless it has been undone."""
    return table.own_changes.of(hand, table.match) if table.live_game else None


def take_back_own(table: Table, hand: str) -> None:
    """Makes up for it, and leaves all that has been played since. Raises Refusal."""
    game = table.playing()
    game.play([table.own_changes.take_back(hand, game.match, game.view)])


def take_back(table: Table, score: str) -> None:
    """`score` is the `change` of the Score whose running change was touched."""
    with table.turn():
        table.playing().take_back(score)
