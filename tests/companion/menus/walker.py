"""Walks the menus by their English labels, as any front end would, over a real table and store."""

import threading
from collections import deque
from contextlib import contextmanager

from companion.menus import Navigator, Who
from companion.menus.equipment import Wiring
from companion.rules.text.message import plain
from companion.rules.view import Choice, Fact
from firmware_tools.die.fairness import assess
from ui.app.files import SavedFiles


class FakePhones:
    problem = None
    is_on = is_switching = is_loopback_only = False
    code = "ABCDEFGH"
    addresses = ("192.0.2.7:8765",)
    host_code, local_address = "STUVWXYZ", "tableside.local:8765"
    joined = ()

    def url_at(self, where, *, host=False):
        return f"http://{where}/?code={self.host_code if host else self.code}"

    def switch(self, on):
        self.is_on = on

    def renew(self, *, host=False):
        setattr(self, "host_code" if host else "code", "HGFEDCBA")


class FakeSpeaker:
    def __init__(self):
        self.found = {"USB2.0 Device": plain("USB2.0 Device"), "vc4-hdmi-0": plain("HDMI 0")}
        self.plays_on, self.tests = "USB2.0 Device", 0

    def outputs(self):
        return self.found

    def test(self):
        self.tests += 1
        return self.plays_on


class FakeDice:
    radio_name, most_sides, opens_paired, ports = "Bluetooth", 30, True, ()
    camera_name = None
    assess = staticmethod(assess)
    is_searching = bool

    def search(self, while_true):
        self.is_searching = while_true

    def can_calibrate(self, die):
        return False


class FakeDoctor:
    has_devices = has_config_file = has_buzzer = True
    found, is_trying, beeps = None, False, 0

    def beep(self):
        self.beeps += 1

    def findings(self):
        return self.found

    def wiring(self):
        return Wiring(plain("Your wiring"), (Fact(plain("Pin 11"), plain("Next")),), (plain("Switch it off"),), None)

    @contextmanager
    def trial(self):
        self.is_trying = True
        yield [Fact(plain("buttons"), plain("Button: next"))]
        self.is_trying = False


class FakeEquipment:
    def __init__(self, data, inputs=None):
        self.inputs = inputs
        self.data = data
        self.languages = {"en": "English", "fr": "Français"}
        self.speech_problem = self.find_devices = None
        self.speaker = FakeSpeaker()
        self.phones = FakePhones()
        self.dice = FakeDice()
        self._doctor = FakeDoctor()
        self.files = SavedFiles(data, None)
        self.has_login = self.has_left = False

    def doctor(self):
        return self._doctor

    def leave_for_login(self):
        self.has_left = True

    def say(self, message):
        return message.render()


class Walker:
    def __init__(self, table, equipment, who=Who.BOX, touchscreen=None, **more):
        self.table, self.equipment = table, equipment
        self._woken = threading.Event()
        self._notices = deque()
        self.navigator = Navigator(table, equipment, who, wake=self._woken.set, touchscreen=touchscreen, **more)
        table.listen(lambda _, notice: notice and self._notices.append(notice))

    @property
    def page(self):
        """Once it has heard the table's notices, and its slow work is done. None if the menus have closed."""
        while True:
            self._woken.clear()
            while self._notices:
                self.navigator.hear(self._notices.popleft())
            page = self.navigator.show()
            if not (page and page.is_busy):
                return page
            assert self._woken.wait(30)

    def say(self, message):
        return message.render(self.table.snapshot.names) if message else ""

    @property
    def title(self):
        return self.say(self.page.title)

    @property
    def detail(self):
        return self.say(self.page.detail)

    @property
    def note(self):
        return self.say(self.page.note)

    @property
    def labels(self):
        """Of the choices that are not greyed out."""
        return [self.say(choice.label) for choice in self._choices() if choice.actions or choice.opens]

    def _choices(self):
        page = self.page
        return (*page.all_choices, *page.tabs)

    def choice(self, label):
        found = [choice for choice in self._choices() if self.say(choice.label) == label]
        assert found, f"no {label!r} among {self.labels} on {self.page.id!r}: {self.note}"
        return found[0]

    def open(self, path):
        self._notices.clear()
        self.navigator.open(path)
        return self

    def pick(self, *labels):
        for label in labels:
            choice = self.choice(label)
            assert choice.actions or choice.opens, f"{label!r} is greyed out"
            self.navigator.choose(choice)
        return self

    def back(self):
        self.navigator.back()
        return self

    def submit(self, *actions):
        self.navigator.choose(Choice(plain(""), actions))
        return self

    def type(self, text):
        return self.submit(self.page.typed.action(text))

    def enter(self, *values):
        return self.submit(*self.page.entry.actions(values))

    def crawl(self, path, most=300):
        """Every page that links lead to from this one, by its path. It runs no action, and no link may be dead."""
        found, waiting = {}, deque([path])
        while waiting and len(found) < most:
            if (path := waiting.popleft()) not in found:
                self.navigator.close()
                page = found[path] = self.open(path).page
                assert page, f"{path!r}: {self.say(self.table.snapshot.latest.news[0].message)}"
                waiting += [choice.opens for choice in self._choices() if choice.opens]
        return found
