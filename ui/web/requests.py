"""What a page can send. Anything else ends its connection."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

Short = Annotated[str, Field(max_length=200)]
Milliseconds = Annotated[int, Field(ge=0, le=10**12)]


class _Request(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class Ping(_Request):
    """Answered with the table's clock, by which the page sets its own."""

    type: Literal["ping"]
    sent: Annotated[float, Field(allow_inf_nan=False)]  # on the phone's clock


class Sit(_Request):
    """Goes to a table, and takes a seat there. One that only watches gets every table's game."""

    type: Literal["sit"]
    table: Annotated[int, Field(ge=1, le=100)] = 1
    seat: Annotated[int, Field(ge=0, lt=100)] | None = None
    watches: bool = False


class Speak(_Request):
    """Changes the language of this phone alone."""

    type: Literal["speak"]
    language: Short


class Open(_Request):
    """The game's menu that the page shows, which is sent again whenever it changes. An empty path closes it."""

    type: Literal["open"]
    path: Short


class Deed(_Request):
    """It is answered. Sent again under the same `id`, it counts once."""

    id: Annotated[str, Field(min_length=1, max_length=64)]
    game: Short  # that its sender was looking at; empty between games
    actions: Annotated[tuple[str, ...], Field(max_length=100)] = ()


class Play(Deed):
    """A touch on the game. The fields from `revision` on are those of a `Touch`."""

    type: Literal["play"]
    take_back: Short = ""  # in place of actions: the score whose running change was touched
    take_back_own: bool = False  # or this phone's own last change
    revision: int
    shown_for: Milliseconds = 0
    question: Short | None = None
    menu: Short = ""
    took: Milliseconds = 0
    round: int | None = None
    amends: Annotated[int, Field(ge=1)] | None = None


class Walk(Deed):
    """A step through the shared menus: back, to a first page, or a choice on the page whose path is `on`."""

    type: Literal["walk"]
    back: Annotated[int, Field(ge=0, le=100)] = 0
    to: Literal["", "game"] = ""
    on: str | None = None
    opens: str = ""


Request = Ping | Sit | Speak | Open | Play | Walk
_REQUEST: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="type")])


def read_request(text: str) -> Request:
    """Raises ValueError."""
    return _REQUEST.validate_json(text)
