"""What the menus may ask of the devices and the machine. `ui.app` provides it, so that they import no driver."""

from collections.abc import Callable, Mapping, Sequence, Sized
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from companion.inputs.handling import Inputs
from companion.inputs.sight import Sight
from companion.rules.text.message import Message
from companion.rules.view import Fact

from .phones import Phones as Phones

if TYPE_CHECKING:
    from companion.history.tonight import Tonight


class Fairness(Protocol):
    """What a die's rolls say of it."""

    @property
    def counts(self) -> Mapping[str, int]: ...

    @property
    def headline(self) -> Message: ...

    @property
    def explanation(self) -> Message: ...

    @property
    def figures(self) -> Message: ...


class Calibration(Protocol):
    """One of our own dice, being laid on each face in turn. It moves on only when it is polled."""

    is_lost: bool
    objection: Message | None

    @property
    def stage(self) -> str:
        """One of placing, measuring, saving and done."""

    @property
    def face(self) -> int: ...

    @property
    def faces(self) -> Sized:
        """Those that have been measured."""

    @property
    def instruction(self) -> Message: ...

    def poll(self, now: float) -> None: ...

    def measure(self) -> None: ...

    def go_back(self) -> None: ...


class Dice(Protocol):
    """The drivers of real dice. A die is named by its id."""

    radio_name: str  # the device under which a search reports its problem
    most_sides: int  # of a die that can be calibrated

    @property
    def opens_paired(self) -> bool:
        """Whether this config connects to the dice that have been paired."""

    @property
    def ports(self) -> Sequence[str]:
        """The devices that serial dice are heard on."""

    @property
    def camera_name(self) -> str | None:
        """The device's, if a camera is set up."""

    def sight(self) -> Sight | None:
        """What the camera sees. It begins to come soon after the first asking."""

    def search(self, while_true: Callable[[], bool]) -> None:
        """Pair any die that is shaken."""

    def can_calibrate(self, die: str) -> bool: ...

    def calibration(self, die: str, sides: int) -> Calibration: ...

    def assess(self, faces: Sequence[str], counts: Mapping[str, int]) -> Fairness: ...


class Files(Protocol):
    """Slow, so only for the work of a `Slow`."""

    config: Path | None  # the file that a backup takes with it

    def save(self, name: str, write: Callable[[Path], object], *, on_stick: bool) -> Path:
        """`write` is given a file that does not exist yet, on a USB stick or in the data folder. Raises Refusal."""

    def stick(self) -> AbstractContextManager[Path]:
        """The USB stick's top folder, to read from. Raises Refusal."""

    def on_stick(self, endings: Sequence[str]) -> list[Path]:
        """Its files with these endings, relative to its top, the newest first. Raises Refusal."""

    def back_up(self, file: Path) -> None: ...

    def draw_recap(self, night: "Tonight", file: Path) -> None: ...


class Speaker(Protocol):
    """The audio outputs, each known by a name that outlasts a restart."""

    def outputs(self) -> Mapping[str, Message]:
        """Each one's label. The first is used if none is chosen, and there is always one."""

    def test(self) -> str | None:
        """Starts a tune, and names the output that took it, if any did. It is slow work."""


class Wiring(NamedTuple):
    """Which wire goes on which pin: in words, and as the doctor's own diagram for a screen to draw."""

    title: Message
    wires: tuple[Fact, ...]
    advice: tuple[Message, ...]  # the first is to be read before any wire is touched
    diagram: object


class Doctor(Protocol):
    """Examines the devices and the machine, and lets the devices be tried."""

    @property
    def has_devices(self) -> bool:
        """The config names some."""

    @property
    def has_config_file(self) -> bool:
        """To which a search can add what it finds."""

    @property
    def has_buzzer(self) -> bool: ...

    def beep(self) -> None: ...

    def findings(self) -> Sequence[Fact] | None:
        """Each a subject, a cause and a fix, the worst first. It looks aside, and the table publishes any change."""

    def wiring(self) -> Wiring: ...

    def trial(self) -> AbstractContextManager[Sequence[Fact]]:
        """Meanwhile the outputs show themselves, and inputs are not played but listed here, the newest first."""


class Equipment(Protocol):
    """It is called on the table's thread, so nothing here may wait for that thread."""

    data: Path  # the data folder
    inputs: Inputs  # the table's dice, and the enrolment of its tags
    languages: Mapping[str, str]  # each language's own name, by its code
    speaker: Speaker
    find_devices: Callable[[], object] | None  # starts the search that asks for each device on the OLED

    @property
    def speech_problem(self) -> Message | None:
        """Why nothing can be said aloud."""

    @property
    def phones(self) -> Phones: ...

    @property
    def dice(self) -> Dice: ...

    @property
    def files(self) -> Files: ...

    def doctor(self) -> Doctor: ...

    @property
    def has_login(self) -> bool:
        """The app has taken the place of the system's login, and can give it back."""

    def leave_for_login(self) -> None: ...

    def say(self, message: Message) -> str:
        """In the table's language. Only for what is stored as text, such as a guest's name."""


class Touchscreen(NamedTuple):
    """What only a touchscreen has to set. Any thread may call these."""

    rotation: Callable[[], int]  # in degrees
    quit: Callable[[], object] | None
