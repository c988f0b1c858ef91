"""From a first boot to the end of Amos Daragon's finale, with the plug pulled on the way."""

import time

from .guest import until
from .player import GOLD, PANEL, Place, share_of
from .sitting import Sitting, expect
from .system import HOME

FIRE_STONE = "04A1B2C3D4E580"
ELEMENTS = ("Fire", "Water", "Air", "Earth")
_FULL_BOARD = {element.lower(): 4 for element in ELEMENTS}
_FREEZE_ONCE_IT_READS_TOUCHES = """
glass=$(basename "$(dirname "$(dirname "$(grep -lx Touchscreen /sys/class/input/event*/device/name)")")")
until app=$(systemctl show --value --property=MainPID tableside); [ "$app" != 0 ]; do sleep 0.5; done
until ls -l /proc/$app/fd | grep -q "/$glass$"; do sleep 0.1; done
kill -STOP $app
"""


def first_boot(sitting: Sitting) -> None:
    player = sitting.player
    until(lambda: share_of(GOLD, sitting.guest.picture()) > 0.02, "our die")
    player.keep("loading", sitting.guest.picture())
    player.sees("English", shot="language")
    expect(sitting.guest.ask("probe", "swap_interval", 60), 1, "The swap interval")
    sitting.passes("a die shows while it loads, and then the first picture, untouched and with vsync")

    sitting.guest.ask("plug_touchscreen")
    player.tap("English")
    player.sees("Find devices")
    sitting.passes("a touchscreen that comes after the app has started works")

    while "Done" not in (answers := until(lambda: {"Skip", "No", "Done"} & set(player.targets()), "a step")):
        player.tap(min(answers))
        time.sleep(1)  # the guide has a thread of its own
    player.sees("The devices are ready", shot="devices")
    config = sitting.guest.shell(f"cat {HOME}/.config/tableside/config.toml")
    expect('driver = "pn532"\nport = "/dev/serial/by-id/' in config, True, f"A reader in {config}")
    player.tap("Done")
    player.sees("Amos Daragon", "Algomancy", shot="home")
    sitting.passes("first boot finds the PN532 on its USB serial port")


def up_to_the_finale(sitting: Sitting) -> None:
    player = sitting.player
    player.tap("Amos Daragon", "Add a player", *"ana", "Done", "Add a player", *"ben", "Done")
    player.sees("Ana", "Ben", shot="seating")
    player.tap(*["Finale"] * 4)  # ten minutes, since emulation takes nearly three over it
    player.tap("Start", "Ana", "Ana: Fire mask", "Ben: Fire mask")
    with sitting.tag_on_reader(FIRE_STONE):
        player.finds("A reusable card")
    player.keep("new-tag")
    player.tap("Fire stone", "Undo")
    _scan_around_a_pulled_reader(sitting)
    for element in ELEMENTS[1:]:
        player.tap(f"Ana: {element} mask", f"Ben: {element} mask")
        for _ in range(3 if element == "Earth" else 4):
            player.tap(f"Ana: {element} stone", f"Ben: {element} stone")
    player.sees("Ben finds an earth stone", shot="boards")
    player.tap("Ana: Earth stone", "3", "7", "11", "7")
    player.sees("Ana is Amos Daragon", shot="briefing")
    sitting.passes("two players are seated, and play by touch until Ana is Amos")


def _scan_around_a_pulled_reader(sitting: Sitting) -> None:
    def scan(stones: int) -> None:
        player.tap("Ana")
        with sitting.tag_on_reader(FIRE_STONE):
            until(lambda: sitting.stored()["players"][0]["masks"]["fire"] == stones, f"fire stone {stones}")
        player.tap("Ben: Fire stone" if stones < 3 else "Ben")

    player = sitting.player
    scan(1)
    scan(2)
    sitting.reader.unplug()
    player.sees("Not working", shot="reader-pulled")
    sitting.reader.plug()
    scan(3)
    scan(4)
    sitting.passes("tags are enrolled and scanned, before and after the reader is pulled")


def into_the_finale(sitting: Sitting) -> Place:
    """Returns the moment that the display has shown the last find, with the place of Pause."""
    player = sitting.player
    player.tap("Start")
    [pause] = player.finds("Pause")
    player.sees("Helping")
    player.touch(*player.finds("Ben: Fire stone", "Ben: Earth stone"))
    player.sees("completes the earth mask", shot="finale")
    sitting.passes("two fingers at once both count in the finale")
    return pause


def after_the_power_cut(sitting: Sitting, resume: Place) -> None:
    """`resume` is where the button will be. It is touched while the app has the touchscreen open, and no picture."""
    player, guest = sitting.player, sitting.guest
    guest.ask("plug_touchscreen")
    guest.shell(_FREEZE_ONCE_IT_READS_TOUCHES)
    expect(share_of(PANEL, guest.picture()), 0, "The share of the display that the app has drawn")
    player.touch(resume)
    guest.shell("systemctl kill --kill-who=main --signal=CONT tableside")
    player.sees("Paused", "Helping", shot="after-the-power-cut")
    expect(player.finds("Resume"), [resume], "The place of Resume")
    state = sitting.stored()
    masks = [each["masks"] for each in state["players"]]
    expect(masks, [_FULL_BOARD, _FULL_BOARD | {"fire": 3}], "The boards")
    expect((state["amos"], state["paused"], 0 < state["seconds_left"] < 600), ("Ana", True, True), "The finale")
    sitting.passes("after a power cut the finale is paused, with all that was shown, and a blind touch does nothing")


def to_the_end(sitting: Sitting) -> None:
    player = sitting.player
    player.tap("Resume")
    with sitting.tag_on_reader(FIRE_STONE):
        player.finds("Ben: Predict")
    player.tap("Ben: Predict", "2", "5", "9", "Ben: 2, 5, 9", "5")
    player.sees("Balance restored", shot="balance-restored")
    state = sitting.stored()
    expect((state["outcome"], state["winners"]), ("balance", ["Ana", "Ben"]), "The result")
    sitting.passes("the finale is won, and stored")
