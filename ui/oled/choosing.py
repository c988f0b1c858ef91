"""Which one thing the OLED shows at a moment."""

from typing import TypeVar

from companion.rules.message import News
from companion.rules.text import clock_text
from companion.rules.view import Countdown, Prompt
from companion.snapshot import DialShot, GameShot, Notice, Snapshot
from ui.language import say, tr
from ui.oled.pages import Card, Clock, Page, Resting, Row, Standings, Strip

NEWS_MS = 4000
NEWS_BEFORE_A_PROMPT_MS = 1500
REFUSAL_MS = 6000
TAKING_TURNS_MS = 3000  # for texts that share one line
REST_AFTER_MS = 600_000
_DRIFT_MS = 10_000

T = TypeVar("T")


def choose_page(snapshot: Snapshot, now: int) -> Page:
    game, names = snapshot.game, snapshot.names
    asked = snapshot.enrolment or (game.view.prompt if game else None)
    notice = _fresh_notice(snapshot, now, is_asking=asked is not None)
    trouble = _trouble(snapshot, now)
    # A refusal may be the answer to the dial's own press, so it shows until the dial moves on.
    if snapshot.dial and not (notice and notice.refused and snapshot.latest_at == snapshot.now):
        return _dial(snapshot.dial, snapshot, now, trouble)
    if game and game.view.countdown and not snapshot.enrolment:
        return _countdown(game, game.view.countdown, notice, now, trouble)
    ending = game.view.ending if game and not snapshot.enrolment else None
    if notice and not (ending and notice.commits):
        return _news(notice, names, trouble)
    if asked and not ending:
        return _prompt(asked, names, now, trouble)
    if game and not ending:
        return _standings(game, trouble)
    # Static pixels burn in, but a display must never sleep during a game.
    if (idle := now - snapshot.now) >= REST_AFTER_MS and not trouble:
        return Resting(idle // _DRIFT_MS)
    if ending:
        note = _in_turn([say(line, names) for line in ending.lines] or [""], now - snapshot.latest_at)
        return Card(trouble, say(ending.title, names), note, "flag" if ending.won else "")
    return Card(trouble, "Tableside", tr("No game is open"), "die")


def _in_turn(items: list[T], elapsed: int) -> T:
    return items[elapsed // TAKING_TURNS_MS % len(items)]


def _fresh_notice(snapshot: Snapshot, now: int, *, is_asking: bool) -> Notice | None:
    notice = snapshot.latest
    if notice is None:
        return None
    lasts = REFUSAL_MS if notice.refused else NEWS_BEFORE_A_PROMPT_MS if is_asking else NEWS_MS
    return notice if now - snapshot.latest_at < lasts else None


def _trouble(snapshot: Snapshot, now: int) -> Strip | None:
    if snapshot.unsaved:
        return Strip(tr("NOT SAVED"), is_alarm=True)
    if dead := [tr("Check {device}", device=device.replace("/dev/", "")) for device in snapshot.problems]:
        return Strip(_in_turn(dead, now // 2), is_alarm=True)  # slower than a countdown's turns, or one never shows
    return None


def _main_news(notice: Notice) -> News:
    """An alert comes first, then whatever can be said in a few words, then the outcome."""
    return max(reversed(notice.news), key=lambda news: (news.alert, news.brief is not None))


def _news(notice: Notice, names: tuple[str, ...], trouble: Strip | None) -> Card:
    news = _main_news(notice)
    text = say(news.brief or news.message, names)
    if notice.refused:
        return Card(trouble, text, icon="warning")
    if cause := next((other.brief for other in notice.news if other.brief not in (None, news.brief)), None):
        return Card(trouble or Strip(say(cause, names)), text, icon=news.icon)
    # "Ana: Fire stone" reads best as a heading and a large line.
    for name in names if news.brief else ():
        if text.startswith(f"{name}: "):
            return Card(trouble or Strip(name), text.removeprefix(f"{name}: "), icon=news.icon)
    return Card(trouble, text, icon=news.icon)


def _prompt(prompt: Prompt, names: tuple[str, ...], now: int, trouble: Strip | None) -> Card:
    title = say(prompt.title, names)
    fact = next((fact for fact in prompt.facts if fact.active), None)
    if fact:
        return Card(trouble, title, say(fact.detail or fact.label, names), fact.icon)
    notes = [
        f"{say(choice.label, names)}: {say(choice.detail, names)}" if choice.detail else say(choice.label, names)
        for choice in prompt.choices
    ]
    return Card(trouble, title, "" if prompt.tabs or not notes else _in_turn(notes, now))


def _dial(dial: DialShot, snapshot: Snapshot, now: int, trouble: Strip | None) -> Card:
    names = snapshot.names
    left = snapshot.game.time_left(now) if snapshot.game else None
    heading = Strip(say(dial.title, names), "" if left is None else clock_text(left))
    strip = trouble if snapshot.unsaved else heading
    return Card(strip, say(dial.label, names), say(dial.detail, names), place=(dial.position, dial.count))


def _countdown(game: GameShot, countdown: Countdown, notice: Notice | None, now: int, trouble: Strip | None) -> Clock:
    names, view = game.setup.names, game.view
    if (count := game.lead_in(now)) is not None:
        return Clock(trouble or Strip(tr("Get ready")), str(count))
    if game.awaits_start:
        strips = [Strip(tr("Press Next to start")), Strip(say(countdown.briefing.title, names))]
    elif notice:
        news = _main_news(notice)
        strips = [Strip(say(news.brief or news.message, names), is_alarm=notice.refused)]
    elif game.paused:
        strips = [Strip(tr("Paused"), is_alarm=True)]
    else:
        strips = [Strip(say(view.prompt.title if view.prompt else view.headline, names))]
    # The one small line is needed for play, so trouble takes turns with it.
    strip = _in_turn([trouble, *strips] if trouble else strips, now - game.taken if game.paused else now)
    return Clock(strip, clock_text(game.time_left(now) or 0))


def _standings(game: GameShot, trouble: Strip | None) -> Standings:
    names, view = game.setup.names, game.view
    rows = tuple(Row(names[panel.seat], say(panel.score, names), panel.active) for panel in view.panels)
    return Standings(trouble or Strip(tr("Paused") if game.paused else say(view.headline, names)), rows)
