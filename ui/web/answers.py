"""What every answer of the server has in common."""

from starlette.responses import Response

HEADERS = {
    "Cache-Control": "no-store",
    "Connection": "close",  # so that a connection which lingers is known to be stalled
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def answer(body: str | bytes, kind: str = "text/plain", status: int = 200) -> Response:
    return Response(body, status, HEADERS, kind)
