"""The paths that are served, and who may have them."""

import asyncio
import html
import json
import logging
from collections.abc import Awaitable, Callable
from pathlib import Path
from string import Template
from urllib.parse import urlsplit

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from companion.rules.text.message import Refusal, msg
from ui.drawing import fonts
from ui.i18n.language import translations

from . import art, code, files, icons
from .answers import HEADERS, answer
from .guests import Guest
from .hub import Hub
from .words import choose_language

STATIC = Path(__file__).with_name("static")
_TYPES = {".css": "text/css", ".js": "text/javascript"}
_A_YEAR = 365 * 24 * 3600
_ForAGuest = Callable[[Request, Guest, files.Spare], Awaitable[Response]]
_log = logging.getLogger(__name__)


def _page(body: str, request: Request, status: int = 200) -> Response:
    response = answer(body, "text/html", status)
    # Older Safaris do not count a socket as 'self'.
    host = "".join(char for char in request.headers.get("host", "") if char.isalnum() or char in ".-:")
    response.headers["Content-Security-Policy"] = (
        f"default-src 'self'; connect-src 'self' ws://{host}; base-uri 'none'; form-action 'self'"
    )
    return response


def _is_own_page(connection: HTTPConnection) -> bool:
    """A browser names the site that a script came from. Other programs name none."""
    origin = connection.headers.get("origin")
    try:
        return origin is None or urlsplit(origin).netloc.lower() == connection.headers.get("host", "?").lower()
    except ValueError:
        return False


class Site:
    """`app` is the ASGI application. Without a code, no path shows the game."""

    def __init__(self, hub: Hub, codes: code.Codes, port: int, spare: files.Spare) -> None:
        self.codes = codes
        self._spare = spare
        self._sounds: dict[str, asyncio.Future[bytes]] = {}
        self._reading_history = asyncio.Lock()
        self._hub = hub
        self._cookie = f"tableside-{port}"  # a host's cookies are shared among its ports
        self._files = {
            path.name: (path.read_text("utf-8"), _TYPES[path.suffix])
            for path in STATIC.iterdir()
            if path.suffix in _TYPES
        }
        self._files["shapes.js"] = (f"export default {json.dumps(icons.shapes())};", _TYPES[".js"])
        self._files["emblem.svg"] = (icons.emblem(), "image/svg+xml")
        self._index = (STATIC / "index.html").read_text("utf-8")
        self._locked = Template((STATIC / "locked.html").read_text("utf-8"))
        routes = [
            Route("/", self._home),
            Route("/state", self._state),
            Route("/history", self._history),
            Route("/upload", self._for_a_guest(files.upload, host_only=True), methods=["POST"]),
            Route("/download", self._for_a_guest(files.download, host_only=True)),
            Route("/picture", self._for_a_guest(files.picture, host_only=False)),
            Route("/sound/{name}.wav", self._sound),
            Route("/static/{name}", self._static),
            Route("/fonts/{weight}", self._font),
            WebSocketRoute("/live", self._live),
        ]
        self.app = Starlette(routes=routes, exception_handlers={404: self._nothing, Exception: self._fault})

    def _code_of(self, connection: HTTPConnection) -> str:
        """The one of the two that it has given. Empty if it has given neither."""
        given = connection.query_params.get("code", connection.cookies.get(self._cookie, ""))
        matching = [each for each in self.codes if code.matches(given, each)]
        return matching[0] if matching and _is_own_page(connection) else ""

    def _is_host(self, connection: HTTPConnection) -> bool:
        return self._code_of(connection) == self.codes.host

    async def _home(self, request: Request) -> Response:
        if not (given := self._code_of(request)):
            return self._ask_for_code(request)
        response = _page(self._index, request)
        response.set_cookie(self._cookie, given, _A_YEAR, httponly=True, samesite="strict")
        return response

    def _ask_for_code(self, request: Request) -> Response:
        language = choose_language(request.headers.get("accept-language", ""))
        was_given = "code" in request.query_params or self._cookie in request.cookies
        words = {
            "title": msg("That code is not the table’s, or has been renewed") if was_given else msg("Join the table"),
            "advice": msg("Scan the QR code on the table’s screen, or type the code that is beside it."),
            "label": msg("Join code"),
            "join": msg("Join"),
        }
        said = {key: html.escape(word.render((), translations(language))) for key, word in words.items()}
        return _page(self._locked.substitute(said, language=language), request, 403)

    async def _state(self, request: Request) -> Response:
        if not self._code_of(request):
            return answer("The join code is missing or wrong.\n", status=403)
        number = request.query_params.get("table", "1")
        try:
            state = await self._hub.state(int(number) if number.isdecimal() and len(number) < 4 else 0)
        except Refusal:
            return answer("There is no such table.\n", status=404)
        return answer(json.dumps(state), "application/json")

    async def _history(self, request: Request) -> Response:
        if not self._is_host(request):
            return answer("The host’s code is missing or wrong.\n", status=403)
        async with self._reading_history:  # a long one takes seconds
            reading = asyncio.ensure_future(asyncio.to_thread(files.history_text, self._hub.data))
            while not (await asyncio.wait([reading], timeout=1))[0]:
                files.note_progress(request, self._spare)
        return answer(reading.result(), "application/json")

    def _for_a_guest(self, serve: _ForAGuest, *, host_only: bool) -> Callable[[Request], Awaitable[Response]]:
        """A path that belongs to one open page, and tells it of a refusal in its own language."""

        async def endpoint(request: Request) -> Response:
            is_host, query = self._is_host(request), request.query_params
            if not (is_host if host_only else self._code_of(request)):
                return answer("The code is missing or wrong.\n", status=403)
            try:
                if (guest := self._hub.guest((query.get("page", ""), is_host))) is None:
                    raise Refusal("stale", msg("That page has closed."))
                return await serve(request, guest, self._spare)
            except ClientDisconnect:
                return answer("", status=400)
            except Refusal as refusal:
                said = refusal.reason.render((), translations(choose_language(query.get("language", ""))))
                return answer(said, status=413 if refusal.code == "limit" else 400)

        return endpoint

    async def _sound(self, request: Request) -> Response:
        from ui.sound import cues

        name = request.path_params["name"]
        if not self._code_of(request) or name not in cues.NAMES:
            return await self._nothing(request)
        if name not in self._sounds:
            self._sounds[name] = asyncio.ensure_future(asyncio.to_thread(cues.wav, name))
        return answer(await asyncio.shield(self._sounds[name]), "audio/wav")

    async def _static(self, request: Request) -> Response:
        name = request.path_params["name"]
        found = self._files.get(name) or art.file_named(name)
        return answer(*found) if found else await self._nothing(request)

    async def _font(self, request: Request) -> Response:
        """The touchscreen's own, for phones that do not have it."""
        path = fonts.font_for("a", request.path_params["weight"] == "bold")
        headers = {**HEADERS, "Cache-Control": f"max-age={_A_YEAR}"}
        return FileResponse(path, headers=headers, media_type="font/ttf") if path else await self._nothing(request)

    async def _live(self, socket: WebSocket) -> None:
        if self._code_of(socket):
            await self._hub.serve(socket, is_host=self._is_host(socket))
        else:
            await socket.close()

    async def _nothing(self, request: HTTPConnection, error: Exception | None = None) -> Response:
        return answer("There is nothing here.\n", status=404)

    async def _fault(self, request: Request, error: Exception) -> Response:
        _log.error("A phone's request could not be answered", exc_info=error)
        return answer("Something went wrong.\n", status=500)
