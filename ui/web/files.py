"""The paths that carry more than a message: a host's uploads and downloads, pictures, and the history."""

import asyncio
from collections.abc import AsyncIterator, Callable
from io import BufferedReader
from pathlib import Path
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from companion.history.exports import json_text
from companion.rules.text.message import Refusal, msg
from companion.store import Database, History

from .answers import HEADERS, answer
from .guests import Guest
from .pictures import has_picture, png_of

Spare = Callable[[tuple[str, int]], None]  # tells the door that this client is not idle
_CHUNK = 1 << 16


def note_progress(request: Request, spare: Spare) -> None:
    if request.client:
        spare((request.client.host, request.client.port))


async def upload(request: Request, guest: Guest, spare: Spare) -> Response:
    """Only for the page that is asking for one. Raises Refusal."""
    page, query, size = guest.whereabouts.page, request.query_params, request.headers.get("content-length", "")
    place = query.get("place", "0")
    if not (page and page.upload and not page.is_busy):
        raise Refusal("stale", msg("That page has closed."))
    # A body that is sent in chunks could be of any size.
    if not (size.isdecimal() and place.isdecimal() and len(place) < 4) or "transfer-encoding" in request.headers:
        raise Refusal("upload", msg("The file’s size was not given."))

    async def body() -> AsyncIterator[bytes]:
        async for chunk in request.stream():
            note_progress(request, spare)
            yield chunk

    await guest.parcels.receive(page.upload, int(place), query.get("name", ""), int(size), body())
    return answer(place)


async def download(request: Request, guest: Guest, spare: Spare) -> Response:
    """The file that its menus last made. Raises Refusal."""
    file = guest.parcels.to_send
    if file is None or file.parent.name != request.query_params.get("key"):
        raise Refusal("file", msg("That file is no longer here."))

    async def chunks(opened: BufferedReader) -> AsyncIterator[bytes]:
        with opened:
            while chunk := await asyncio.to_thread(opened.read, _CHUNK):
                note_progress(request, spare)
                yield chunk

    named = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(file.name)}"}
    headers = {**HEADERS, **named, "Content-Length": str(file.stat().st_size)}
    return StreamingResponse(chunks(file.open("rb")), headers=headers, media_type="application/octet-stream")


async def picture(request: Request, guest: Guest, spare: Spare) -> Response:
    """That of the page which it has open. Raises Refusal."""
    page = guest.whereabouts.page
    if not (page and has_picture(page)):
        raise Refusal("stale", msg("That page has closed."))
    return answer(await asyncio.to_thread(png_of, page), "image/png")


def history_text(data: Path) -> str:
    """As `history list --json`. It is slow work."""
    with Database(data) as database:
        return json_text(History(database).plays())
