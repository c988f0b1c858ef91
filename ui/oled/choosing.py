"""Which one thing the OLED shows at a moment."""

from dataclasses import replace
from typing import TypeVar

from companion.rules.engine.scoring import signed
from companion.rules.text import clock_text
from companion.rules.text.message import News, msg
from companion.rules.view import Countdown, Ending, Panel, Prompt, Timer, View
from companion.table.snapshot import GameShot, Notice, Snapshot
from ui.i18n.language import say, tr, with_short_ports
from ui.oled import moments
from ui.oled.dial.shots import DialShot, NumberShot, PassageShot, SpellingShot
from ui.oled.pages import Blank, Card, Clock, Emblem, Figure, Page, Passage, Resting, Row, Spelling, Standings, Strip

NEWS_MS = 4000
NEWS_BEFORE_A_PROMPT_MS = 1500
REFUSAL_MS = 6000
TAKING_TURNS_MS = 3000  # for texts that share one place
DIM_AFTER_MS = 300_000
REST_AFTER_MS = 600_000
BLANK_AFTER_MS = 3_600_000
_DRIFT_MS = 10_000
_CLOSING_STEP, _CLOSING_STEPS = 3, 18  # pixels at a time, since each step takes bytes of the bus

T = TypeVar("T")


def idle_for(snapshot: Snapshot, now: int) -> int:
    """Milliseconds since anything happened. A running countdown or clock is never idle."""
    return 0 if snapshot.game and snapshot.game.next_redraw(now) is not None else now - snapshot.now


def choose_page(snapshot: Snapshot, now: int, dial: DialShot | None = None, *, has_dial: bool = False) -> Page:
    """`now` is on the table's clock, and `dial` is what the dial shows while it is awake."""
    if idle_for(snapshot, now) >= BLANK_AFTER_MS and not snapshot.unsaved:
        return Blank()
    if snapshot.shutting_down:
        return Card(None, tr("Shutting down"), tr("Unplug when the Pi’s green light stays off"), "power")
    game, names = snapshot.game, snapshot.names
    asked = snapshot.enrolment or (game.view.prompt if game else None)
    notice = _fresh_notice(snapshot, now, is_asking=asked is not None)
    trouble, turn = _trouble(snapshot, now), max(0, now - snapshot.latest_at) // TAKING_TURNS_MS
    # A refusal may be the answer to the dial's own press, so it shows until the dial moves on.
    if dial and not (notice and notice.refused and snapshot.latest_at == snapshot.now):
        return _dial(dial, snapshot, now, trouble)
    in_view = None if snapshot.enrolment else game
    if in_view and (page := _of_the_moment(in_view, notice, now, trouble)):
        return page
    ending = in_view.view.ending if in_view else None
    if notice and not (ending and notice.commits):
        return replace(_news(notice, names, trouble), turn=turn)
    if asked and not ending and not (game and asked.optional and _rows(game, scored=True) and turn):
        return replace(_prompt(asked, names, now, trouble), turn=turn)
    if game and not ending:
        return Standings(trouble or _heading(game), _rows(game), turn)
    # Static pixels burn in, but the standings stay through the longest turn.
    if (idle := now - snapshot.now) >= REST_AFTER_MS and not trouble:
        return Resting(idle // _DRIFT_MS)
    if game and ending:
        return _ending(game, ending, turn, trouble)
    return Card(trouble, "Tableside", tr("Turn the dial to begin") if has_dial else tr("No game is open"), "die")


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
    checks = (with_short_ports(tr("Check {device}", device=device)) for device in snapshot.problems)
    if dead := [check.replace("/dev/", "") for check in checks]:
        return Strip(_in_turn(dead, now // 2), is_alarm=True)  # slower than a countdown's turns, or one never shows
    return None


def _of_the_moment(game: GameShot, notice: Notice | None, now: int, trouble: Strip | None) -> Page | None:
    """The countdown or a running clock, else a score that has just changed."""
    is_warned = trouble or (notice and (notice.refused or any(news.alert for news in notice.news)))
    if game.view.countdown and (is_warned or not game.awaits_start or game.lead_in_end is not None):
        return _countdown(game, game.view.countdown, notice, now, trouble)
    if not (is_warned or _running_timer(game, now)) and (staged := moments.page_of(game, now)):
        return staged
    if game.view.countdown:
        return _countdown(game, game.view.countdown, notice, now, trouble)
    is_quiet = not (notice and (notice.refused or not notice.commits or any(news.alert for news in notice.news)))
    change = _change(game, now) if is_quiet and not game.view.ending and not game.view.prompt else None
    if timer := _running_timer(game, now):
        if change:
            strips = [Strip(change.strip.text, tail=f"{change.value} ({change.change})")]
        elif notice:
            strips = [_told(notice, game)]
        else:
            # The scores have nowhere else to show.
            scores = [Strip(row.name, tail=row.score) for row in _rows(game, scored=True) if not row.is_out]
            asked = [Strip(say(game.view.prompt.title, game.names))] if game.view.prompt else []
            strips = [Strip(say(timer.label, game.names)), *asked, *scores]
            if timer.seat is not None:  # another name above it would say that the clock is theirs
                holder = _row(game.view.panel_of(timer.seat), game.view, game.names)
                strips = [replace(strips[0], tail=holder.score and f"· {holder.score}"), *asked]
        strip = _in_turn([trouble, *strips] if trouble else strips, now)
        return Clock(strip, clock_text(game.timer_left(timer, now)))
    return change and replace(change, strip=trouble or change.strip)


def _running_timer(game: GameShot, now: int) -> Timer | None:
    """Of several, the one that runs out first."""
    if game.paused or game.view.ending:
        return None
    running = [timer for timer in game.view.timers if timer.deadline is not None and game.timer_left(timer, now)]
    return min(running, key=lambda timer: game.timer_left(timer, now), default=None)


def _change(game: GameShot, now: int) -> Figure | None:
    scores = [
        (panel, score)
        for panel in game.view.panels
        for score in panel.scores
        if score.change and game.running_change(score, now)
    ]
    if not scores:
        return None
    panel, score = max(scores, key=lambda pair: game.changes[pair[1].change].depths[-1])
    strip = Strip(say(panel.title, game.names), tail=f"· {say(score.label, game.names)}")
    if (told := game.told(now)) and told.moment.seat == panel.seat:
        strip = Strip(say(told.moment.title, game.names))
    return Figure(strip, str(score.value), signed(game.running_change(score, now)))


def _main_news(notice: Notice) -> News:
    """An alert comes first, then whatever can be said in a few words, then the outcome."""
    return max(reversed(notice.news), key=lambda news: (news.alert, news.brief is not None))


def _told(notice: Notice, game: GameShot) -> Strip:
    news = _main_news(notice)
    return Strip(say(news.brief or news.message, game.names), is_alarm=notice.refused)


def _news(notice: Notice, names: tuple[str, ...], trouble: Strip | None) -> Card:
    news = _main_news(notice)
    text = say(news.brief or news.message, names)
    if notice.refused:
        return Card(trouble, text, icon="warning")
    if cause := next((other.brief for other in notice.news if other.brief not in (None, news.brief)), None):
        return Card(trouble or Strip(say(cause, names)), text, icon=news.icon)
    # "Ana: Fire stone" reads best as a heading and a large line.
    for name in names if news.brief else ():
        if text.startswith(heading := tr("{label}: {value}", label=name, value="")):
            return Card(trouble or Strip(name), text.removeprefix(heading), icon=news.icon)
    return Card(trouble, text, say(news.message, names) if news.alert and news.brief else "", news.icon)


def _prompt(prompt: Prompt, names: tuple[str, ...], now: int, trouble: Strip | None) -> Card:
    title = say(prompt.title, names)
    fact = next((fact for fact in prompt.facts if fact.active), None)
    if fact:
        return Card(trouble, title, say(fact.detail or fact.label, names), fact.icon)
    notes = [
        say(msg("{label}: {value}", label=choice.label, value=choice.detail) if choice.detail else choice.label, names)
        for choice in prompt.choices
    ]
    return Card(trouble, title, "" if prompt.tabs or not notes else _in_turn(notes, now))


def _dial(dial: DialShot, snapshot: Snapshot, now: int, trouble: Strip | None) -> Page:
    game, names, place = snapshot.game, snapshot.names, (dial.position, dial.count)
    left = game.time_left(now) if game else None
    if game and (timer := _running_timer(game, now)):
        left = game.timer_left(timer, now)
    strip = Strip(say(dial.title, names), "" if left is None else clock_text(left))
    strip = trouble if trouble and snapshot.unsaved else strip
    label, detail = say(dial.label, names), say(dial.detail, names)
    match dial:
        case NumberShot():
            return Figure(strip, label, detail, is_dialled=True)
        case SpellingShot():
            return Spelling(strip, dial.spelt, label, dial.is_letter)
        case PassageShot():
            return Passage(strip, label, place)
    turn = max(0, now - _shown_since(snapshot)) // TAKING_TURNS_MS
    return Card(strip, label, detail, "check" if dial.is_selected else "", place, turn)


def _shown_since(snapshot: Snapshot) -> int:
    """A running clock publishes each second, so then a long stop's turns cannot be counted from its click."""
    return 0 if snapshot.game and _running_timer(snapshot.game, snapshot.now) else snapshot.now


def _countdown(game: GameShot, countdown: Countdown, notice: Notice | None, now: int, trouble: Strip | None) -> Clock:
    names, view, race = game.names, game.view, countdown.race
    if (count := game.lead_in(now)) is not None:
        return Clock(trouble or Strip(tr("Get ready")), str(count))
    if game.awaits_start:
        strips = [Strip(tr("Press Next to start")), Strip(say(countdown.briefing.title, names))]
    elif notice:
        strips = [_told(notice, game)]
    elif game.paused:
        strips = [Strip(tr("Paused"), is_alarm=True)]
    elif race and not view.prompt:
        whose = "" if view.turn is None else say(view.panel_of(view.turn).title, names)
        strips = [Strip(whose, tail=f"{'· ' * bool(whose)}{race.count} {say(race.needs, names)}")]
    else:
        strips = [Strip(say(view.prompt.title if view.prompt else view.headline, names))]
    # The one small line is needed for play, so trouble takes turns with it.
    strip = _in_turn([trouble, *strips] if trouble else strips, now - game.taken if game.paused else now)
    left = game.time_left(now) or 0
    return Clock(
        strip,
        clock_text(left),
        _CLOSING_STEP * round(_CLOSING_STEPS * race.nearness(left, countdown.length)) if race else None,
    )


def _ending(game: GameShot, ending: Ending, turn: int, trouble: Strip | None) -> Page:
    title, icon = say(ending.title, game.names), ending.icon if ending.won else ""
    pages: list[Page] = [Card(trouble, title, say(line, game.names), icon) for line in ending.lines or (None,)]
    if ending.art and not trouble:
        facts = [
            (say(fact.value, game.names), say(fact.label, game.names), say(fact.detail, game.names))
            for fact in ending.story
        ]
        pages = [
            Emblem(ending.art, title),
            *(Card(Strip(label), value, detail) for value, label, detail in facts),
            *pages,
        ]
    if rows := _rows(game, scored=True):
        pages += [Standings(trouble or Strip(title), rows, screenful) for screenful in range(2)]
    page = pages[turn % len(pages)]
    return replace(page, turn=turn // len(pages)) if isinstance(page, Card) else page


def _heading(game: GameShot) -> Strip:
    view = game.view
    if game.paused:
        return Strip(tr("Paused"))
    return Strip(say(view.phases[view.phase] if view.phases and view.phase else view.headline, game.names))


def _rows(game: GameShot, *, scored: bool = False) -> tuple[Row, ...]:
    """With `scored`, only those who have a number."""
    panels = [panel for panel in game.view.panels if panel.scores or not scored]
    return tuple(_row(panel, game.view, game.names) for panel in panels)


def _row(panel: Panel, view: View, names: tuple[str, ...]) -> Row:
    score = str(panel.scores[0].value) if panel.scores else say(panel.score, names)
    end = view.track.end if view.track else 0
    progress = max(0.0, min(1.0, panel.scores[0].value / end)) if end > 0 and panel.scores else None
    return Row(say(panel.title, names), score, panel.active, panel.out, progress)
