"""What devices tell the table. `device` is a short name for people, such as "pn532 on /dev/ttyUSB0"."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from companion.rules.text.message import Message

if TYPE_CHECKING:
    from companion.store.lessons import Lesson

PIPPED = "camera"  # the id of all the pipped dice under a camera. A taught die's is this, a colon and its name


class DeviceName(str):
    """A device's English name, which keys its status. It keeps the `message` that other languages render."""

    message: Message

    def __new__(cls, message: Message) -> "DeviceName":
        self = super().__new__(cls, message.render())
        self.message = message
        return self

    def __reduce__(self) -> tuple[type["DeviceName"], tuple[Message]]:
        return DeviceName, (self.message,)


@dataclass(frozen=True)
class TagSeen:
    """One presentation of a tag. `uid` is upper-case hex with no separators, or "text:" and what a reader typed."""

    device: str
    uid: str


@dataclass(frozen=True)
class DieRolled:
    """`face` is what the device calls the face on top, such as "7", "A" or "red/blue".

    `die` tells this die from every other, and is the same after a restart. The table keeps its labels and rolls by it.
    """

    device: str
    role: str
    face: str
    die: str = ""


@dataclass(frozen=True)
class DieCocked:
    """A throw ended with no face clearly on top."""

    device: str
    role: str
    die: str = ""


@dataclass(frozen=True)
class DieBattery:
    """Sent now and then by a die that has a battery."""

    device: str
    role: str
    percent: int
    die: str = ""
    is_charging: bool = False


@dataclass(frozen=True)
class DieFound:
    """A die says what it is, and what the config says of it. `labels` and `patterns` are in the order of `faces`."""

    device: str
    role: str
    die: str
    faces: tuple[str, ...]
    labels: tuple[str, ...] = ()
    owner: str = ""
    patterns: tuple[str, ...] | None = None  # None unless it is a die of switches


@dataclass(frozen=True)
class DieRested:
    """A die of switches lies still. `pattern` has a 1 for each switch that is closed, and a 0 for each other."""

    device: str
    role: str
    die: str
    pattern: str
    was_thrown: bool


@dataclass(frozen=True)
class DieShaken:
    """A die that is not yet in use was shaken while the table was looking for one."""

    device: str
    die: str
    faces: tuple[str, ...]


class Reading(NamedTuple):
    """What a die under the camera may be: its id, and its face."""

    die: str
    face: str


class Arrival(Enum):
    """How a die came to be where the camera sees it."""

    LYING = auto()  # it was there before, or has only been nudged
    THROWN = auto()
    PLACED = auto()  # a hand left it there, and it was never seen to roll


@dataclass(frozen=True)
class DieSeen:
    """A die in the tray, with its best readings first. It keeps its `number` until it is thrown again."""

    number: int
    arrival: Arrival
    readings: tuple[Reading, ...]
    is_sure: bool
    picture: bytes = field(repr=False)  # a JPEG of the die alone, fit for a lesson


@dataclass(frozen=True)
class TrayRested:
    """All is still under the camera, and no hand is there. `role` is what the config gives to pipped dice."""

    device: str
    role: str
    dice: tuple[DieSeen, ...]


@dataclass(frozen=True)
class CameraOpened:
    """`study` is to be given every die's lessons, now and whenever they change. It returns at once."""

    device: str
    role: str
    study: Callable[[Mapping[str, Sequence["Lesson"]]], None]


@dataclass(frozen=True)
class Progress:
    """How well the camera knows a die from these `lessons`. `wrong` has the face that each wrong one seems to show."""

    WANTED: ClassVar[int] = 3  # lessons for each face

    lessons: tuple[int, ...] = ()
    known: frozenset[str] = frozenset()
    confused: tuple[tuple[str, str], ...] = ()
    wrong: Mapping[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class LessonsStudied:
    """From now on the camera reads by these. `progress` is by each die's id."""

    device: str
    progress: Mapping[str, Progress]


@dataclass(frozen=True)
class ButtonPressed:
    """`action` is the line that the config binds to this press or hold."""

    device: str
    action: str


@dataclass(frozen=True)
class DialTurned:
    """Clockwise is positive."""

    device: str
    steps: int


@dataclass(frozen=True)
class DialPressed:
    """The encoder's button. A long press is `held`, and goes back."""

    device: str
    held: bool = False


@dataclass(frozen=True)
class InputIgnored:
    """Something arrived that cannot be trusted: a garbled frame, a ghost read, a phone's random UID."""

    device: str
    reason: Message


@dataclass(frozen=True)
class DeviceStatus:
    """Sent when it changes. `problem` names the cause and the fix, and is None while the device works."""

    device: str
    problem: Message | None


@dataclass(frozen=True)
class DeviceRemoved:
    """It was closed on purpose, and is no longer expected to work."""

    device: str


DieEvent = DieRolled | DieCocked | DieBattery | DieFound | DieRested | DieShaken
DialEvent = DialTurned | DialPressed
CameraEvent = TrayRested | CameraOpened | LessonsStudied
DeviceEvent = TagSeen | DieEvent | CameraEvent | ButtonPressed | DialEvent | InputIgnored | DeviceStatus | DeviceRemoved
Emit = Callable[[DeviceEvent], None]
