"""What every request passes first: the checks of Host, Origin and the owner's token."""

import ipaddress
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_PLAYERS = "/api/play/"  # these routes ask for an invitation or a player's key instead
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
}


@dataclass(frozen=True)
class Access:
    """`url` is the address that others use: a proxy's, if there is one."""

    url: str
    names: Iterable[str] = ()
    token: str = field(default_factory=lambda: secrets.token_urlsafe(24))

    def knows_host(self, host: str) -> bool:
        """DNS rebinding needs a name, so any address may stand in Host, but only our own names."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            if name not in ("localhost", urlsplit(self.url).hostname, *self.names):
                ipaddress.ip_address(name)
        except ValueError:
            return False
        return True


def bearer(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token if scheme.lower() == "bearer" else ""


class Guard:
    """The token travels in a header, never in a cookie, which other servers on this machine would get too."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self.app, self.access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = "no-cache" if scope["path"].startswith("/static/") else "no-store"
                MutableHeaders(scope=message).update(_HEADERS | {"Cache-Control": caching})
            await send(message)

        refusal = self._refusal(Request(scope), scope["path"])
        answer = JSONResponse({"detail": refusal[1]}, refusal[0]) if refusal else self.app
        await answer(scope, receive, send_with_headers)

    def _refusal(self, request: Request, path: str) -> tuple[int, str] | None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        if not self.access.knows_host(host):
            return 400, "This server does not go by that name. Start it with --public-url to give it one."
        if origin is not None and origin not in (f"http://{host}", f"https://{host}", self.access.url):
            return 403, "Requests from the pages of another site are refused."
        if path.startswith("/api/") and not path.startswith(_PLAYERS) and path != "/api/openapi.json":
            token = bearer(request) or request.query_params.get("token", "")
            if not secrets.compare_digest(token.encode(errors="replace"), self.access.token.encode()):
                return 401, "This needs the owner's token. Open the link that `suchas serve` printed."
        return None
