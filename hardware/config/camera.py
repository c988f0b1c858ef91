"""The keys of a camera over a tray."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import AfterValidator

from companion.inputs.events import DeviceName
from companion.rules.text.message import msg
from hardware.config.settings import Claim, DeviceSettings, Part
from hardware.config.values import Role, Text

RPICAM = "rpicam"
USB_CAMERAS = "dev/v4l/by-id/*-video-index0"  # a Pi has many other /dev/video files, which are not cameras


def _source(text: str) -> str:
    if text.lower() in (RPICAM, "rpicam-vid"):
        return RPICAM
    if not text.startswith("/"):
        raise ValueError('must be "rpicam" for a Pi’s camera, or a USB camera’s path, such as "/dev/video0"')
    return text


class CameraSettings(DeviceSettings):
    """With no `source`, it is the first USB camera, or else the Pi's own. `role` is that of pipped dice."""

    source: Annotated[Text, AfterValidator(_source)] | None = None
    role: Role = "action"

    @property
    def name(self) -> str:
        return DeviceName(msg("camera"))

    @property
    def group(self) -> str:
        return "video"

    def claims(self) -> Iterator[Claim]:
        yield Claim("the dice tray", "driver", advice="A table has one camera")

    def wiring(self) -> Part:
        ribbon = msg("A Pi’s camera goes in its camera socket, while the Pi is off. A webcam plugs into USB.")
        return Part(msg("Camera"), {}, note=ribbon)
