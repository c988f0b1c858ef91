"""What the menus may ask of the phones' server, and of the one phone that is showing them."""

from pathlib import Path
from typing import Protocol

from companion.rules.text.message import Message
from companion.rules.values import value_class

PLAYERS_MAY_START = "phones_players"  # the setting, "on" or "off"


class Phones(Protocol):
    """The phones' server. Switching returns at once, and `is_switching` holds until it is done."""

    problem: Message | None  # why it could not be switched on

    @property
    def is_on(self) -> bool: ...

    @property
    def is_switching(self) -> bool: ...

    @property
    def is_loopback_only(self) -> bool: ...

    @property
    def code(self) -> str: ...

    @property
    def host_code(self) -> str: ...

    @property
    def addresses(self) -> list[str]: ...

    @property
    def local_address(self) -> str:
        """By this machine's `.local` name. Empty if no phone could use one."""

    @property
    def joined(self) -> tuple[tuple[int, int | None], ...]:
        """Each phone's table and seat."""

    def url_at(self, where: str, *, host: bool = False) -> str: ...

    def switch(self, on: bool) -> object: ...

    def renew(self, *, host: bool = False) -> object: ...


class Courier(Protocol):
    """Carries files between the box and a phone. Any thread may use it."""

    @property
    def received(self) -> list[Path]:
        """What the phone has uploaded, in order."""

    def new_folder(self) -> Path:
        """An empty one for a file that is to be sent. Raises OSError."""

    def send(self, file: Path) -> None: ...


@value_class
class Upload:
    """A page's way to take files from a phone. Their places in `Courier.received` fill the `{}` of `template`."""

    label: Message
    template: str
    endings: tuple[str, ...]
    largest: int  # bytes, for each file
    most: int = 1
