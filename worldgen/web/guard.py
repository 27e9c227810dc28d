"""Keeps other web sites out. Any page that the user has open can send requests to 127.0.0.1."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def _is_from_elsewhere(headers: Headers, path: str) -> bool:
    """Browsers send no Origin for a picture. Another site may still link to the page itself."""
    ours = f"http://{headers.get('host')}"
    is_embedded = headers.get("sec-fetch-site") in ("cross-site", "same-site") and path != "/"
    return is_embedded or headers.get("origin", ours) != ours


def guarded(app: ASGIApp) -> ASGIApp:
    """Return an app that refuses a foreign Host or Origin, and whose page can load nothing from elsewhere."""

    async def checked(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
                MutableHeaders(scope=message).setdefault("Cache-Control", "no-cache")
            await send(message)

        is_refused = scope["type"] == "http" and _is_from_elsewhere(Headers(scope=scope), scope["path"])
        refusal = JSONResponse({"error": "this server answers only its own page"}, 403)
        await (refusal if is_refused else app)(scope, receive, send_with_headers)

    return TrustedHostMiddleware(checked, ["127.0.0.1", "localhost"])
