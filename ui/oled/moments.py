"""A moment as a page. While a clock runs it keeps the display, and a moment has only its small line."""

from companion.rules.view.moments import Moment
from companion.table.snapshot import GameShot
from ui.i18n.language import say
from ui.oled.pages import Duel, Emblem, Page, Strip

_BEFORE_A_PROMPT = 2500  # milliseconds that a question waits


def page_of(game: GameShot, now: int) -> Page | None:
    """An ending has pages of its own."""
    if game.view.ending or not (staged := game.told(now)):
        return None
    if any(change.until > now for change in game.changes.values()):  # the score that is being entered stays in view
        return None
    if game.view.prompt and now - staged.at >= _BEFORE_A_PROMPT:
        return None
    moment = staged.moment
    if moment.sides and moment.sides[0].roll is not None:
        return _duel(moment, game.names)
    art = next((side.art for side in moment.sides if side.won), moment.art)
    return Emblem(art, say(moment.title, game.names), say(moment.detail, game.names) if moment.sides else "")


def _duel(moment: Moment, names: tuple[str, ...]) -> Duel:
    sides = tuple((say(side.name, names), *side.sum_text.split(" = ")) for side in moment.sides)
    winner = [side.won for side in moment.sides].index(True)
    return Duel(Strip(say(moment.detail or moment.title, names)), sides, winner)
