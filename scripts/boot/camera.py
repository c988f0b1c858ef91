"""The V4L2 source, against the kernel's own test camera: vivid."""

from PIL import Image

from .guest import until
from .sitting import Sitting
from .system import HOME

_CONFIG = f"{HOME}/.config/tableside/config.toml"
_ENTRY = '\\n[[device]]\\ndriver = "camera"\\nsource = "/dev/video0"\\n'
_DRIVER = "/sys/bus/platform/drivers/vivid"


def _has_colour_bars(picture: Image.Image) -> bool:
    """Yellow, then cyan, then magenta from left to right. With red and blue swapped, cyan would come first."""
    row = [picture.getpixel((x, picture.height * 2 // 3)) for x in range(picture.width)]
    lit = [tuple(level > 128 for level in pixel) for pixel in row]
    bars = [(True, True, False), (False, True, True), (True, False, True)]
    return all(lit.count(bar) > 40 for bar in bars) and sorted(bars, key=lit.index) == bars


def camera(sitting: Sitting) -> None:
    """From Home and back to it, with the config as it was."""
    player, guest = sitting.player, sitting.guest

    def works() -> None:
        until(lambda: _has_colour_bars(player.look()), "the test camera's picture", every=1)

    guest.shell(
        "modprobe vivid n_devs=1 node_types=1; udevadm settle; v4l2-ctl --set-ctrl osd_text_mode=2;"
        "systemd-run --unit=another v4l2-ctl --stream-mmap;"
        f"cp -p {_CONFIG} /tmp/config; printf '{_ENTRY}' >>{_CONFIG}; systemctl restart tableside"
    )
    player.tap_after_a_start("Settings", "Dice")
    player.tap("Dice", "Aim the camera")
    player.sees("Another program", shot="camera-busy")
    guest.shell("systemctl stop another")
    works()
    player.keep("camera")
    guest.shell("v4l2-ctl --set-ctrl percentage_of_dropped_buffers=100")
    player.sees("No picture comes", shot="camera-frozen")
    guest.shell("v4l2-ctl --set-ctrl percentage_of_dropped_buffers=0")
    works()
    guest.shell(f"echo vivid.0 >{_DRIVER}/unbind")
    player.sees("Not connected", shot="camera-pulled")
    guest.shell(f"echo vivid.0 >{_DRIVER}/bind")
    works()
    guest.shell(f"cp -p /tmp/config {_CONFIG}; systemctl restart tableside; rmmod vivid")
    player.finds("Amos Daragon")
    sitting.passes("a V4L2 camera gives its picture. Busy, frozen or pulled, it is named, and then works again")
