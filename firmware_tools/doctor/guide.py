"""First boot, and Find devices: looks for what is plugged in, asks for each control, and writes the config."""

import threading
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

from companion.rules.text.message import Message, msg, plain
from hardware.config import ConfigError, pins
from hardware.config.outputs import OledSettings
from hardware.config.readers import Mfrc522Settings
from hardware.devices import Devices
from hardware.registry import BUZZER, CAMERA, LEDS, PIXELS, SERIAL_DIE, SH1106, SSD1306, USB_READER, Job

from . import probes
from .contacts import Press, Turn, Watcher, free_pins
from .draft import Draft, Entry, is_control
from .machine import Machine
from .questions import NO, SKIP, YES, Asker, Cancelled, Step

PATIENCE_SECONDS = 20.0  # with only an OLED, waiting is the way to say no
_READING_SECONDS = 4.0
_MOST_SWAPS = 30  # luma never frees a display

DONE = msg("Done")
_KEEP, _REMOVE, _UPSIDE_DOWN = msg("Keep"), msg("Remove"), msg("Upside down")
_BUTTONS = {  # by action, which also names its icon
    "next": msg("Press the button for Next"),
    "undo": msg("Press the button for Undo"),
    "pause": msg("Press the button for Pause"),
}
_BEEP = ((1319, 0.15), (1760, 0.25))
_OLEDS = [(driver, size) for size in ("128x64", "128x32") for driver in (SSD1306, SH1106)]


class Guide:
    """`run` blocks, and hands each step to `show`. Nothing is written until the last question has been answered."""

    def __init__(
        self,
        machine: Machine,
        devices: Devices,
        show: Callable[[Step], object],
        is_wanted: Callable[[], bool],
        *,
        on_oled_alone: bool = False,
        languages: Mapping[str, Callable[[], object]] | None = None,
    ) -> None:
        """`languages` are offered by name, each with what switches to it, as soon as a button can say yes."""
        self._languages = list((languages or {}).items())
        self._machine = machine
        self._devices = devices
        self._on_oled_alone = on_oled_alone
        self._draft = Draft(devices.config)
        self._learnt: dict[str, int] = {}
        self._silent_ports: list[str] = []
        self._has_unknown_oled = False
        self._asker = Asker(show, is_wanted, devices.context.clock)
        self.answer = self._asker.answer

    def run(self) -> bool:
        """Says whether the config was saved. If not, the devices are as they were."""
        before, is_saved = self._devices.config, False
        try:
            with suppress(Cancelled):
                if failure := self._find_and_save():
                    self._ask(msg("Nothing was changed"), "warning", failure, (DONE,))
                    return False
                is_saved = True
                self._devices.reopen(self._draft.config)
                self._devices.play(_BEEP)
                title = msg("The devices are ready") if self._draft.config.devices else msg("No device was found")
                detail = msg("Saved in {path}", path=str(before.path))
                self._ask(title, "check", detail, (DONE,))
        finally:
            if not is_saved:
                self._devices.reopen(before)
        return is_saved

    def _find_and_save(self) -> Message | None:
        if problem := self._devices.config.problem:
            path = self._devices.config.path  # an OLED has no room for its folder
            return plain(problem.replace(str(path), path.name) if path else problem)
        try:
            self._drop_the_missing()
            self._look()
            self._use()  # the controls are closed, so that their pins can be watched
            with closing(Watcher(free_pins(self._machine, self._devices.config), self._devices.context)) as watcher:
                self._asker.watcher = watcher
                if watcher.problem and self._on_oled_alone:
                    return watcher.problem
                self._learn_controls(watcher)
                self._draft = self._draft.with_controls(self._learnt)
                self._check_oleds()
                self._hear_readers()
                self._offer_camera()
                self._offer_outputs(watcher)
            if not self._draft.config.opens_paired_dice:
                self._add({"driver": PIXELS})
            self._draft.save()
        except (OSError, ConfigError) as error:
            return msg("The config could not be saved: {cause}", cause=getattr(error, "strerror", None) or str(error))
        finally:
            self._asker.watcher = None
        return None

    def _ask(
        self,
        title: Message,
        icon: str,
        detail: Message | None,
        choices: tuple[Message, ...],
        sense: Callable[[list[Press | Turn]], Any] = lambda _: None,
        *,
        tests_oled: bool = False,
    ) -> Any:
        found = [device.name for device in self._draft.with_controls(self._learnt).config.devices]
        self._asker.buttons = [gpio for use, gpio in self._learnt.items() if use in ("next", "button")]
        has_button = bool(self._asker.buttons and self._asker.watcher)
        patience = (_READING_SECONDS if icon == "check" else PATIENCE_SECONDS) if self._on_oled_alone else None
        return self._asker.ask(
            Step(title, icon, detail, choices, tuple(found), tests_oled, has_button, patience), sense
        )

    def _use(self) -> None:
        config = self._draft.config
        self._devices.reopen(replace(config, devices=[each for each in config.devices if not is_control(each)]))

    def _has(self, job: Job) -> bool:
        return bool(self._draft.config.having(job))

    def _add(self, entry: Entry) -> None:
        with suppress(ConfigError):  # its pins are another device's
            self._draft = self._draft.replaced([], entry)

    def _drop_the_missing(self) -> None:
        for driver in self._devices.drivers:
            has_plug = driver.settings.group is not None
            if has_plug and driver.status and driver.status.problem and not self._on_oled_alone:
                title = msg("{device} is not working", device=driver.name)
                if self._ask(title, "warning", driver.status.problem, (_KEEP, _REMOVE)) == _REMOVE:
                    self._draft = self._draft.replaced([driver.settings])
        self._devices.reopen(self._draft.config)

    def _look(self) -> None:
        self._asker.show(Step(msg("Looking for readers and displays…"), "eye"))
        machine, config = self._machine, self._draft.config
        for address, controller in probes.find_oleds().items() if machine.model else ():
            self._has_unknown_oled |= controller is None
            self._add({"driver": controller or SSD1306} | ({} if address == 0x3C else {"address": address}))
        may_have_rc522 = machine.has_spi and not config.of_type(Mfrc522Settings)
        if may_have_rc522 and (rc522 := probes.find_rc522(config.devices, self._devices.context)):
            self._add(rc522)
        ports = machine.usb_serial_ports()
        if machine.model and machine.has(machine.model.uart_port) and not machine.has_console_on_uart:
            ports.append(str(machine.place(machine.model.uart_port)))
        ports = probes.unclaimed(ports, config)
        with ThreadPoolExecutor(max(1, len(ports))) as pool:
            drivers = list(pool.map(partial(probes.who_answers, is_wanted=self._asker.is_wanted), ports))
        for port, driver in zip(ports, drivers, strict=True):
            if driver:
                self._add({"driver": driver, "port": port} | ({"role": "action"} if driver == SERIAL_DIE else {}))
            else:
                self._silent_ports.append(port)
        for port in filter(probes.is_reader, machine.keyboards()):
            self._add({"driver": USB_READER, "port": port})

    def _learn_controls(self, watcher: Watcher) -> None:
        if watcher.problem and self._machine.model:
            self._ask(msg("Buttons cannot be read"), "warning", watcher.problem, (SKIP,))
        for attempt in count() if watcher.gpios else ():
            self._learn_buttons()
            self._learn_dial()
            # An OLED with no control could never start a game, so it waits for somebody to come.
            if self._learnt or not self._on_oled_alone or any(map(is_control, self._draft.config.devices)):
                return
            if self._has_unknown_oled and attempt < _MOST_SWAPS:  # nobody may be able to read it
                oled = self._draft.config.of_type(OledSettings)[0]
                self._change_oled(oled, driver=SH1106 if oled.driver == SSD1306 else SSD1306)

    def _new_press(self, gestures: list[Press | Turn]) -> Press | None:
        return next((each for each in gestures if isinstance(each, Press) and self._is_new(each.gpio)), None)

    def _dial_press(self, gestures: list[Press | Turn]) -> Press | None:
        """Somebody with no other button may have pressed the dial when asked for Next."""
        if self._learnt.keys() == {"next", "a", "b"} and (press := Press(self._learnt["next"])) in gestures:
            return press
        return self._new_press(gestures)

    def _new_turn(self, gestures: list[Press | Turn]) -> Turn | None:
        turns = (each for each in gestures if isinstance(each, Turn))
        return next((turn for turn in turns if self._is_new(turn.first) and self._is_new(turn.second)), None)

    def _is_new(self, gpio: int) -> bool:
        return gpio not in self._learnt.values()

    def _learn_buttons(self) -> None:
        detail = msg("A button goes between any free pin and ground.")
        for action, title in _BUTTONS.items():
            if isinstance(press := self._ask(title, action, detail, (SKIP,), self._new_press), Press):
                self._learnt[action] = press.gpio
                self._offer_languages()
            elif self._on_oled_alone and not self._learnt:
                return

    def _learn_dial(self) -> None:
        detail = msg("A rotary encoder works the OLED’s menus.")
        turn = self._ask(msg("Turn the dial clockwise"), "redo", detail, (SKIP,), self._new_turn)
        if isinstance(turn, Turn):
            self._learnt |= {"a": turn.first, "b": turn.second}
            if isinstance(press := self._ask(msg("Press the dial"), "down", None, (SKIP,), self._dial_press), Press):
                self._learnt = {use: gpio for use, gpio in self._learnt.items() if gpio != press.gpio}
                self._learnt["button"] = press.gpio
                self._offer_languages()
            else:
                del self._learnt["a"], self._learnt["b"]

    def _offer_languages(self) -> None:
        languages, self._languages = self._languages, []
        for name, switch in languages:
            if self._ask(msg("{language}?", language=name), "more", None, (YES, NO)) == YES:
                switch()
                return

    def _change_oled(self, oled: OledSettings, **keys: object) -> OledSettings:
        self._draft = self._draft.replaced([oled], self._draft.entry(oled) | keys)
        self._use()
        return self._draft.config.of_type(OledSettings)[-1]

    def _check_oleds(self) -> None:
        """No controller says for sure what it is, so each kind is tried until the picture is right."""
        if self._on_oled_alone and not self._learnt:
            return  # there is no way to say yes
        for oled in self._draft.config.of_type(OledSettings):
            first = oled.driver, oled.size
            others = [kind for kind in _OLEDS if kind != first]
            while (choice := self._ask_about(oled)) != YES:
                if choice == _UPSIDE_DOWN:
                    oled = self._change_oled(oled, rotate=180 - oled.rotate)
                    continue
                driver, size = others.pop(0) if others else first
                oled = self._change_oled(oled, driver=driver, size=size)
                if (driver, size) == first:
                    break

    def _ask_about(self, oled: OledSettings) -> Any:
        title = msg("Does the OLED show clear words in a whole frame?")
        detail = msg("This is {device}. “No” tries another kind.", device=oled.name)
        return self._ask(title, "screen", detail, (YES, _UPSIDE_DOWN, NO), tests_oled=True)

    def _hear_readers(self) -> None:
        """These readers say nothing until they read a tag."""
        listeners = dict.fromkeys(self._silent_ports, probes.who_scans)
        listeners |= dict.fromkeys(self._machine.keyboards(), probes.who_types)
        listeners = {port: listeners[port] for port in probes.unclaimed(listeners, self._draft.config)}
        finished = threading.Event()
        with ThreadPoolExecutor(max(1, len(listeners))) as pool:
            heard = {port: pool.submit(each, port, lambda: not finished.is_set()) for port, each in listeners.items()}

            def scanned(_: object) -> str | None:
                return next((port for port, job in heard.items() if job.done() and job.result()), None)

            try:
                while heard:
                    has_one = self._has(Job.READER)
                    title = msg("Another reader? Hold a tag to it") if has_one else msg("Hold a tag to the reader")
                    detail = msg("A 125 kHz reader, or one that types, shows itself only when it reads a tag.")
                    if not isinstance(port := self._ask(title, "tag", detail, (SKIP,), scanned), str):
                        return
                    self._add({"driver": heard.pop(port).result(), "port": port})
            finally:
                finished.set()

    def _offer_camera(self) -> None:
        """No camera is opened unasked."""
        if not self._has(Job.CAMERA) and (source := probes.find_camera(self._machine)):
            detail = msg("It reads the dice that land in a tray below it. No picture leaves the box.")
            if self._ask(msg("Use the camera to read dice?"), "eye", detail, (YES, NO)) == YES:
                self._add({"driver": CAMERA, "source": source})

    def _offer_outputs(self, watcher: Watcher) -> None:
        """These cannot be sensed, and no pin is driven unasked."""
        free = set(watcher.gpios) - self._draft.config.gpios
        if pins.BUZZER in free and not self._has(Job.BUZZER):
            title = msg("Is there a buzzer on GPIO {gpio}?", gpio=pins.BUZZER)
            detail = msg("That is pin {pin} of the header.", pin=pins.HEADER[pins.BUZZER])
            if self._ask(title, "sound", detail, (YES, NO)) == YES:
                self._add({"driver": BUZZER})
        if free >= set(pins.SEAT_LEDS) and not self._has(Job.LEDS):
            detail = msg("One for each seat, on GPIO {gpios}.", gpios=pins.SEAT_LEDS)
            if self._ask(msg("Are there turn LEDs?"), "turn", detail, (YES, NO)) == YES:
                self._add({"driver": LEDS})
