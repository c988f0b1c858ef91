"""Boots Tableside as its service under QEMU, plays on it, and keeps the screenshots."""

import argparse
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import appliance, camera, game, timing
from .player import Place
from .sitting import Sitting
from .system import CHECKOUT, PYTHONS, BootTestFailed, System, run


def _until_the_power_cut(sitting: Sitting, *, is_calm: bool = False) -> Place:
    with sitting.powered():
        game.first_boot(sitting)
        if is_calm:
            sitting.player.tap("Settings", "Calm", "Back")
        game.up_to_the_finale(sitting)
        return game.into_the_finale(sitting)


def landscape(sitting: Sitting) -> None:
    pause = _until_the_power_cut(sitting)
    with sitting.powered(appliance.sound_cards(sitting.scratch)):
        game.after_the_power_cut(sitting, pause)
        game.to_the_end(sitting)
        appliance.sound(sitting)
        appliance.backup_to_a_stick(sitting)
        camera.camera(sitting)
        appliance.hang(sitting)
        appliance.shut_down(sitting)


def portrait(sitting: Sitting) -> None:
    pause = _until_the_power_cut(sitting, is_calm=True)  # emulation takes seconds over each frame of this size
    with sitting.powered():
        game.after_the_power_cut(sitting, pause)
        game.to_the_end(sitting)
        sitting.player.tap("Rematch", "Ana")
        appliance.login(sitting)
        appliance.turned_desktop(sitting)
        appliance.undo_set_up(sitting)
    with sitting.powered():
        appliance.login_is_back(sitting)


DISPLAYS: dict[str, tuple[tuple[int, int], Callable[[Sitting], None]]] = {
    "800x480": ((800, 480), landscape),
    "720x1280": ((720, 1280), portrait),
}


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("scripts/boot-test", description=__doc__)
    parser.add_argument("--arch", choices=("amd64", "arm64"), default="amd64", help="arm64 poses as a Pi 4")
    parser.add_argument("--release", choices=list(PYTHONS), default="bookworm")
    parser.add_argument("--display", choices=list(DISPLAYS), action="append", help="the default is both, side by side")
    parser.add_argument("--starts", type=int, default=1, help="how many boots of each kind to time")
    parser.add_argument("--shots", type=Path, default=CHECKOUT / "boot-shots", help="where the screenshots go")
    parser.add_argument("--cache", type=Path, default=Path("/var/tmp/tableside-boot"), help="where systems are kept")
    return parser.parse_args()


def _sit(sitting: Sitting, checks: Callable[[Sitting], None]) -> bool:
    try:
        checks(sitting)
    except BootTestFailed as failure:
        print(f"{sitting.shots.name} FAILED: {failure} See {sitting.shots}", flush=True)
        return False
    return True


def main() -> None:
    options, began = _options(), time.monotonic()
    system = System(options.cache, options.release, options.arch)
    print(f"Building {system.name} in {system.root}", flush=True)
    system.build()
    with tempfile.TemporaryDirectory(dir=options.cache) as scratch, ThreadPoolExecutor() as pool:
        system.write_disk(fresh := Path(scratch, "disk.img"))
        sittings = {}
        for name in options.display or DISPLAYS:
            shutil.rmtree(shots := options.shots / f"{system.name}-{name}", ignore_errors=True)
            shots.mkdir(parents=True)
            Path(scratch, name).mkdir()
            sittings[name] = Sitting(system, DISPLAYS[name][0], Path(scratch, name), shots)
            run("cp", "--sparse=always", fresh, sittings[name].disk)
        failed = list(pool.map(lambda name: _sit(sittings[name], DISPLAYS[name][1]), sittings)).count(False)
        if not failed and options.starts and "800x480" in sittings:
            print(timing.report(sittings["800x480"], options.starts))
    print(f"It took {(time.monotonic() - began) / 60:.1f} minutes. The screenshots are in {options.shots}")
    print(f"{sum(len(sitting.passed) for sitting in sittings.values())} passed, {failed} failed")
    sys.exit(bool(failed))


try:
    main()
except BootTestFailed as failure:
    sys.exit(str(failure))
