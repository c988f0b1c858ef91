"""A crowd plays through the real pages, with bouncing fingers, second reports and slow Wi-Fi.

What a player means is what their first tap sends, from a page that is up to date. The clean game is those actions,
each played once on the rules alone.
"""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from companion.rules import Refusal
from companion.rules.engine.match import Match
from companion.rules.view.forms import Score
from companion.store.pad_files import SHIPPED
from companion.table.changes import changes_one_of
from tests.companion.random_play import offers

from .wifi import SlowPhone

NAMES = ("Ana", "Ben", "Cy", "Di")
EVENTS = 14  # in a game, unless it ends sooner
SLOWEST = 3000  # milliseconds, each way
REACTION = 450  # a finger that is on its way cannot be stopped in less
_MOST_TAPS = 8
_TIMED = ("paused", "seconds_left", "clocks")
_NEARLY_FULL = "set Ben fire 4;set Ben water 4;set Ben air 4;set Ben earth 3;set Cy fire 3"
# Most start near their end, where a stray tap does most harm.
KINDS = {
    "Amos Daragon": ("amos", "set Ana fire 2;set Ben air 1"),
    "Amos Daragon, in a fight": ("amos", "set Ana fire 2;set Ben air 1;fight Ben"),
    "Amos Daragon, the finale": ("amos finale=900", f"{_NEARLY_FULL};finale Ana;resume"),
    "Algomancy": ("algomancy", "life Ana -29 Ben -29 Cy -30 Di -30"),
    "Age of Primes": ("primes", "prestige Ana +23 Ben +24"),
    "Black Rose Wars": ("dreadforge", "power Ana +27 Ben +12"),
    "Hearts": ("pad:hearts", "round Ana 95 Ben 16 Cy 35 Di 36"),
    "The plain pad": ("pad target=5", "score Ana +3"),
    "The other pads": ("", ""),
}

# Each control that plays or leads on, with its weight. The way out of a form is the likeliest.
CONTROLS = """() => {
    const unwanted = /^(Roll for me|Pause|Resume|Done|Take back.*|Erase|Sign)$/;
    const found = [...document.querySelectorAll("main button:enabled, footer button:enabled")];
    window.controls = found;
    return found.map((node, place) => {
        const name = node.ariaLabel ?? node.querySelector("b")?.textContent ?? node.textContent;
        const weight = node.matches(".undo, .keys *") ? 0.4 : node.matches("footer *, .primary") ? 6 : 1;
        return { place, name, key: `${node.drawn.props.key}`, repeats: node.hasAttribute("data-repeats"), weight };
    }).filter(({ name }) => !unwanted.test(name));
}"""
AIM = """(place) => {
    (window.aimed = window.controls[place]).scrollIntoView({ block: "center", inline: "center" });
    const { left, top, width, height } = window.aimed.getBoundingClientRect();
    return [left + width / 2, top + height / 2];
}"""
OPEN = (
    'import("/static/app.js").then(({ app }) => JSON.stringify([app.pages.map(({ path }) => path), app.shared.depth]))'
)
SIT = """async ([table, seat]) => {
    const { app, closePages } = await import("/static/app.js");
    const { sit, goTo, leaveSeat } = await import("/static/seating.js");
    closePages();
    if (seat === null) leaveSeat(), goTo(table);
    else if (seat !== app.seat || table !== app.table) sit(table, seat);
    app.word = null;
    app.draw();
}"""


@dataclass
class Tally:
    counts: Counter = field(default_factory=Counter)
    wrong: list = field(default_factory=list)
    silent: list = field(default_factory=list)


class Crowd:
    """Up to eight phones at a served table. Those that a game does not need wait at another."""

    def __init__(self, table, browser, size=8):
        self.table, self.now = table, 0
        table.live.thread.table.room.hand_clock = lambda: self.now
        table.at(2)
        self.phones = [SlowPhone(browser).join(table.url) for _ in range(size)]
        self._clocks = dict.fromkeys(self.phones, 0)
        for phone in self.phones:
            phone.page.locator("header").wait_for()
            phone.stop_time()
        for phone in self.phones[1:]:  # motion is drawn in software here, and would take most of the time
            phone.page.emulate_media(reduced_motion="reduce")

    def close(self):
        for phone in self.phones:
            phone.context.close()

    def on_time(self, phone):
        if late := self.now - self._clocks[phone]:
            self._clocks[phone] = self.now
            phone.hesitate(late)
        return phone

    def play(self, kind, seed, tally, events=EVENTS):
        _Game(self, kind, seed, tally).play(events)


class _Game:
    def __init__(self, crowd, kind, seed, tally):
        self.crowd, self.table, self.tally, self.name = crowd, crowd.table, tally, f"{kind}, seed {seed}"
        self.rng = rng = random.Random(seed)
        game, opening = KINDS[kind]
        game, *options = (game or f"pad:{rng.choice(sorted(SHIPPED.glob('*.toml'))).stem}").split()
        count = max(count for count in self.table.ask(lambda table: table.shelf().find(game).players) if count <= 4)
        self.table.start(" ".join([game, *NAMES[:count], *options]), opening)
        self.clean = Match(self.shot.setup)
        for line in filter(None, opening.split(";")):
            self.clean.play(line)
        self.uuid, self.phones = self.shot.uuid, crowd.phones[: rng.randint(2, len(crowd.phones))]
        self.seats = {phone: place % count for place, phone in enumerate(self.phones)}
        for phone in crowd.phones:
            crowd.on_time(phone).settle().page.evaluate(
                SIT, [1, self.seats[phone]] if phone in self.seats else [2, None]
            )

    @property
    def shot(self):
        return self.table.live.thread.table.snapshot.game

    def play(self, events):
        self.tally.counts["games"] += 1
        for _ in range(events):
            self._event()
            live, clean = self.table.state, self.clean.report()
            if self.shot.uuid != self.uuid or any(live[key] != clean.get(key) for key in live if key not in _TIMED):
                self.tally.wrong.append(f"{self.name}: {self.story}")
                return
            if live["over"]:
                self.tally.counts["ended"] += 1
                return

    def _ready(self, phone, seat):
        phone.settle().page.evaluate(SIT, [1, seat])
        return phone.hold(down=False)

    def _tap(self, phone, spot, after=0):
        self.crowd.now += after
        self.crowd.on_time(phone).tap_blindly(spot)

    def _lead_up(self, phone):
        """Taps at random until something is sent. It returns each control that it tapped, and the last one's spot."""
        rng, route = self.rng, []
        while len(route) < _MOST_TAPS and (controls := phone.page.evaluate(CONTROLS)):
            [control] = rng.choices(controls, [each["weight"] for each in controls])
            route.append(control)
            self._tap(phone, spot := phone.page.evaluate(AIM, control["place"]), rng.randint(800, 1500))
            if phone.on_the_way:
                return route, spot
            self.crowd.on_time(phone).deliver_down()
            if not control["repeats"] and rng.random() < 0.4:
                before = phone.page.evaluate(OPEN)
                self._tap(phone, spot, rng.randint(150, 700))
                self.tally.counts["double taps"] += 1
                if phone.on_the_way or phone.page.evaluate(OPEN) != before:
                    self.tally.wrong.append(f"{self.name}: a second tap on {control['name']} did something")
        return None, None

    def _follow(self, phone, route):
        """Makes the same taps but the last, and aims that. None if this phone cannot."""
        for control in route:
            same = [each for each in phone.page.evaluate(CONTROLS) if each | {"place": 0} == control | {"place": 0}]
            if not same:
                return None
            spot = phone.page.evaluate(AIM, min(same, key=lambda each: abs(each["place"] - control["place"]))["place"])
            if control is not route[-1]:
                self._tap(phone, spot, 800)
                self.crowd.on_time(phone).deliver_down()
        return spot

    def _is_a_change_of_score(self, touch):
        shown = [self.shot.view, self.shot.menu(touch["menu"]) if touch.get("menu") else ()]
        return changes_one_of(touch["actions"][0], (part for part in offers.parts(shown) if isinstance(part, Score)))

    def _event(self):
        rng, crowd = self.rng, self.crowd
        crowd.now += rng.randint(5500, 9000)
        self.story = "nothing was meant"
        first, second, *others = rng.sample(self.phones, len(self.phones))
        route, spot = self._lead_up(self._ready(first, self.seats[first]))
        if route is None:
            first.catch_up()
            return
        [touch, *_], last = first.on_the_way, route[-1]
        timeline = _Timeline(self, first)
        is_score = self._is_a_change_of_score(touch)
        if last["repeats"] and is_score:
            for later in (250, 500)[: rng.randint(0, 2)]:
                timeline.at(later, partial(timeline.tap, first, spot, "again"))
        elif not last["repeats"] and rng.random() < 0.6:
            timeline.at(rng.randint(150, 700), partial(timeline.tap, first, spot, "bounce"))
        if not (is_score or last["repeats"]) and rng.random() < 0.6:
            # One tap means the same in any seat. A longer way is taken from the same seat, as by a helper.
            aimed = (
                len(route) == 1
                and not touch.get("question")
                and self._follow(self._ready(second, self.seats[second]), route)
            )
            if aimed := aimed or self._follow(self._ready(second, self.seats[first]), route):
                timeline.at(rng.randint(0, 1000), partial(timeline.tap, second, aimed, "report"))
            timeline.join(second)
        if others and not self.shot.view.prompt and rng.random() < 0.4:
            third = self._ready(others[0], self.seats[others[0]])
            steps = [each for each in third.page.evaluate(CONTROLS) if each["name"].endswith((": more", ": less"))]
            if steps:
                aimed = third.page.evaluate(AIM, rng.choice(steps)["place"])
                timeline.at(rng.randint(0, 1000), partial(timeline.tap, third, aimed, "other"))
            timeline.join(third)
        timeline.run()
        self.story = f"{[each['name'] for each in route]} {timeline.story}"


class _Timeline:
    """The few seconds from one deliberate tap until every phone has heard the last of it."""

    def __init__(self, game, first):
        self.game, self.crowd, self.rng, self.meant = game, game.crowd, game.rng, first.on_the_way
        self.start, self.due, self.story = game.crowd.now, [], []
        self.delays, self.changed_at, self.sent, self.answers, self.arrivals = {}, {}, {}, {}, []
        self.join(first)
        self._sent(first, self.meant, "first")

    def join(self, phone):
        is_slow = self.rng.random() < 0.5
        self.delays[phone] = [self.rng.randint(0, SLOWEST if is_slow else 60) for _ in "ud"]
        self.game.tally.counts["slow"] += is_slow
        phone.hold()

    def at(self, moment, job):
        self.due.append((moment, len(self.story) + len(self.due), job))

    @property
    def moment(self):
        return self.crowd.now - self.start

    def _sent(self, phone, touches, why):
        """A tap on another cell also sends what was typed, so it may have two parts."""
        for part, touch in enumerate(touches):
            self.sent[phone, touch["id"]] = why, part, tuple(touch["actions"])
            self.at(self.moment + self.delays[phone][0], partial(self._arrive, phone, touch["id"]))

    def tap(self, phone, spot, why):
        has_looked = self.moment - self.changed_at.get(phone, self.moment) > REACTION
        if why in ("report", "other") and has_looked:
            is_there = "([x, y]) => !aimed.disabled && document.elementFromPoint(x, y)?.closest('button') === aimed"
            if not phone.page.evaluate(is_there, spot):
                return
        self.story.append(f"{self.moment}: {why}")
        before = len(phone.on_the_way)
        self.crowd.on_time(phone).tap_blindly(spot)
        self.game.tally.counts[{"bounce": "double taps", "report": "second reports"}.get(why, "deliberate")] += 1
        if sent := phone.on_the_way[before:]:
            self._sent(phone, sent, why)
        elif why != "bounce":
            self._expect_a_word(phone, why)

    def _expect_a_word(self, phone, why):
        self.game.tally.counts["told"] += why != "report"
        if not phone.word:
            self.game.tally.silent.append(f"{self.game.name}: {why} {self.story}")

    def _arrive(self, phone, touch):
        phone.deliver_up()
        self.arrivals.append((phone, touch))
        self.story.append(f"{self.moment}: {self.sent[phone, touch]} arrives")
        for each, (_, down) in self.delays.items():
            self.at(self.moment + down, partial(self._hear, each))

    def _hear(self, phone):
        self.changed_at.setdefault(phone, self.moment)
        for played in self.crowd.on_time(phone).deliver_down():
            self.answers[phone, played["id"]] = refusal = played["answer"].get("refusal")
            self.story.append(f"{self.moment}: {self.sent[phone, played['id']][0]} hears {refusal}")
            if refusal and (why := self.sent[phone, played["id"]][0]) != "bounce":
                self._expect_a_word(phone, why)

    def run(self):
        self.game.tally.counts["deliberate"] += 1
        while self.due:
            moment, _, job = self.due.pop(self.due.index(min(self.due, key=lambda each: each[:2])))
            self.crowd.now = self.start + moment
            job()
        for phone in self.delays:
            phone.hold(up=False, down=False)
        self._play_cleanly()

    def _play_cleanly(self):
        """The event counts once, when it first arrives. Only another's change of score may have got in its way."""
        to_do, has_another_played = dict(enumerate(self.meant)), False
        for arrival in self.arrivals:
            why, part, actions = self.sent[arrival]
            is_excused = has_another_played and self.answers[arrival]
            if why in ("again", "other"):
                has_another_played |= why == "other"
            elif part not in to_do or is_excused:
                continue
            else:
                actions = to_do.pop(part)["actions"]
            with suppress(Refusal):
                self.game.clean.play(*actions)
