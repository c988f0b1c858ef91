"""Whatever a game offers, the page offers too: games are played at random, and each menu is opened on a small phone."""

import importlib
import json
import random
from contextlib import suppress
from dataclasses import replace

import pytest

from companion.rules import Refusal
from companion.rules.games.catalogue import GAMES
from companion.rules.text.message import plain
from companion.rules.view import Choice, Counter
from companion.rules.view.forms import Entry, Field, Form, Score, Typed
from companion.store.pad_files import SHIPPED
from tests.companion.random_play import offers
from ui.web.frames import Writer
from ui.web.scenes import Scene

SMALL_PHONE = (320, 568)
PADS = [f"pad:{path.stem} Ana Ben Cy Di" for path in sorted(SHIPPED.glob("*.toml"))]

# Presses each button in turn, noting what it would send or open and sending nothing.
PRESS_EVERYTHING = """async (path) => {
    const { app } = await import("/static/app.js");
    const reached = new Set(), link = app.link;
    app.pages = path ? [{ path }] : [];
    app.draw();
    while (path && app.menu?.path !== path) await new Promise((later) => setTimeout(later));
    const pressAll = (depth) => {
        const buttons = [...document.querySelectorAll("main button:enabled, footer button:enabled")];
        const noted = buttons.map((node) => [node.onclick, node.matches(".standing, .small > .who")]);
        for (const [press, isPanel] of noted) {
            const pages = (app.pages = [...app.pages]).slice(), top = pages.at(-1), was = top?.path;
            press?.({ currentTarget: {} });
            reached.add(app.pages.at(-1)?.path);
            if (isPanel && !depth) { app.draw(); pressAll(1); }
            app.pages = pages;
            if (top) top.path = was;
        }
    };
    app.link = { ...link, play: ({ actions }) => reached.add(actions?.join("\\n")), send() {}, waiting: () => [] };
    pressAll(0);
    app.link = link;
    app.draw();
    return [...reached];
}"""


def direct_offers(shown):
    """What one touch plays or opens."""
    for part in offers.parts(shown):
        if isinstance(part, Choice):
            yield from ("\n".join(part.actions), part.opens)
        elif isinstance(part, Counter):
            yield from (part.down, part.up)
        elif isinstance(part, Score):
            yield "" if part.pick else part.opens  # a phone answers a choice on its keys
        elif isinstance(part, Form) and part.most == 1 and not part.submit:
            yield from (part.action([index]) for index in range(len(part.options)))


def check_views(table, phone, seen):
    game = table.live.thread.table.snapshot.game
    view, paths, own = game.view, [""], game.view.panel_of(0)
    if view.ending or game.awaits_start:
        on_top = view.ending or view.countdown.briefing
    elif view.prompt and not view.prompt.quiet:
        on_top = own.prompt or view.prompt
    else:
        # A phone has its own seat's controls alone, and a tap on its own name takes no turn.
        panels = [
            replace(panel, controls=(), prompt=None, needs=() if panel.masks else panel.needs) for panel in view.panels
        ]
        panels = [replace(panel, select=None) if panel.seat == own.seat else panel for panel in panels]
        on_top = [panels, view.pool, () if view.countdown else own.controls or view.controls]
    paths += [choice.opens for choice in view.menus if choice.opens]
    for path in paths:
        shown = game.menu(path) if path else on_top
        asked = path.partition(" ")[0] or (view.prompt and view.prompt.title.text)
        kind = (view.title, asked, frozenset(type(part) for part in offers.parts(shown)))
        if kind in seen:
            continue
        seen.add(kind)
        reached = phone.settle().page.evaluate(PRESS_EVERYTHING, path)
        assert set(direct_offers(shown)) - {"", *reached} == set(), path
        assert phone.overflowing() == [], path
        paths += [choice.opens for choice in offers.choices(shown, random.Random(0)) if choice.opens]


@pytest.mark.parametrize("game", GAMES)
def test_all_that_a_game_offers_can_be_touched(table, new_phone, game):
    guide, rng, seen = importlib.import_module(f"tests.companion.random_play.{game}"), random.Random(1), set()
    phone = new_phone(size=SMALL_PHONE, locale="fr").join(table.start(guide.game_line(rng)).url)
    phone.page.locator(".seats button").first.tap()
    for move in range(60):
        view = table.live.thread.table.snapshot.game.view
        if move % 10 == 0 or view.prompt or view.ending:
            check_views(table, phone, seen)
        if view.ending:
            break
        table.ask(lambda table: play_at_random(table, guide, rng))


def play_at_random(table, guide, rng):
    with suppress(Refusal):
        table.apply((guide.action(rng, table.match),))


def test_all_that_each_shipped_pad_offers_can_be_touched(table, new_phone):
    phone, seen = new_phone(size=SMALL_PHONE, locale="fr").join(table.start(PADS[0]).url, "Ana"), set()
    for pad in PADS:
        check_views(table.start(pad), phone, seen)


def test_the_page_fills_in_blanks_as_the_rules_do(table, new_phone):
    rng, label, cases = random.Random(2), plain("x"), []
    for _ in range(200):
        low, value, high = sorted(rng.randint(-6, 6) for _ in range(3))
        score, by = Score(label, value, "life @1 {}", "set @1 life {}", low, high), rng.randint(-7, 7)
        fields = tuple(
            Field(label, f"@{n} {{}}", 0, low, high, rng.random() < 0.5, rng.choice([0, None]), rng.random() < 0.5)
            for n in range(3)
        )
        entry = Entry(
            rng.choice(["", "do {}"]), fields, label, (), rng.randint(0, 2), ("undo",), rng.choice([(), ("end",)])
        )
        values, typed = [rng.randint(-1, 1) for _ in fields], Typed("name {}")
        cases += [
            ("scoreStep", [score, by], score.step(by)),
            ("scoreSet", [score, by], score.set(by)),
            ("entryWith", [entry, values, 1, by], list(entry.with_value(values, 1, by))),
            ("entryActions", [entry, values], list(entry.actions(values))),
            ("typedAction", [typed, ' say "$&" #1 '], typed.action(' say "$&" #1 ')),
        ]
    calls = json.loads(Writer("en").write({"calls": [case[:2] for case in cases]}, Scene()))["calls"]
    script = 'calls => import("/static/forms.js").then((forms) => calls.map(([name, given]) => forms[name](...given)))'
    assert new_phone().join(table.url).page.evaluate(script, calls) == [case[2] for case in cases]
