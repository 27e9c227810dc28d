"""Keeps other web sites out. Any page that the user has open can send requests to 127.0.0.1."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_OUR_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def _objection(headers: Headers, path: str) -> str | None:
    host = headers.get("host", "")
    if not _OUR_HOST.fullmatch(host):
        return "this server answers only as 127.0.0.1 or localhost"
    # Browsers send no Origin for a picture. Another site may still link to the page itself.
    from_elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site") and path != "/"
    if from_elsewhere or headers.get("origin", f"http://{host}") != f"http://{host}":
        return "this server answers only its own page"
    return None


def guarded(app: ASGIApp) -> ASGIApp:
    """Return an app that refuses a foreign Host or Origin, and whose page can load nothing from elsewhere."""

    async def checked(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        objection = _objection(Headers(scope=scope), scope["path"]) if scope["type"] == "http" else None
        await (JSONResponse({"error": objection}, 403) if objection else app)(scope, receive, send_with_headers)

    return checked
