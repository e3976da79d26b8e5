"""What is checked of every request, and said in every answer."""

import ipaddress
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from haru_ichiban.match.referee import Forbidden
from haru_ichiban.records.decoding import SIZE_LIMIT
from haru_ichiban.rules.errors import HaruError, quoted
from haru_ichiban.server.errors import TooLarge, refusal

BODY_LIMIT = 64 * 2**10
IMPORT_PATH = "/internal/import"

_ALWAYS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; manifest-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class Guard:
    """Keeps other sites from driving this server, and bodies within their limit."""

    def __init__(self, app: ASGIApp, *, any_host: bool) -> None:
        self._app = app
        self._any_host = any_host

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_ALWAYS)
                is_file = "etag" in headers
                headers["Cache-Control"] = "no-cache" if is_file else "no-store"
            await send(message)

        try:
            self._check_sender(Headers(scope=scope))
            if scope["type"] == "http":
                limit = SIZE_LIMIT if scope["path"] == IMPORT_PATH else BODY_LIMIT
                receive = await _buffered(receive, limit)
        except HaruError as error:
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close"})
            return await refusal(error)(scope, receive, send_with_headers)
        return await self._app(scope, receive, send_with_headers)

    def _check_sender(self, headers: Headers) -> None:
        host, origin = headers.get("host", ""), headers.get("origin")
        # Another site can point its own domain name at this machine, but not a bare address.
        if not self._any_host and not _is_local_name(_host_name(host)):
            raise Forbidden("foreign_host", f"this server does not answer as {quoted(host)}")
        if origin is not None and origin.partition("://")[2].lower() != host.lower():
            raise Forbidden("foreign_origin", "this server takes no requests from other sites")


def is_from_this_computer(connection: HTTPConnection) -> bool:
    """False for a request that a proxy or tunnel on this computer has passed on."""
    names = connection.headers.keys()
    proxied = any("forwarded" in name or name in ("via", "x-real-ip") for name in names)
    host = _host_name(connection.headers.get("host", ""))
    client = connection.client.host if connection.client else ""
    return not proxied and is_loopback(client) and is_loopback(host)


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host == "localhost"


def _is_local_name(host: str) -> bool:
    return bool(_address(host)) or host == "localhost" or host.endswith((".localhost", ".local"))


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def _host_name(host_header: str) -> str:
    try:
        return urlsplit(f"//{host_header}").hostname or ""
    except ValueError:
        return ""


async def _buffered(receive: Receive, limit: int) -> Receive:
    body, more = bytearray(), True
    while more:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise HaruError("invalid_request", "the body was cut short")
        body += message.get("body", b"")
        more = message.get("more_body", False)
        if len(body) > limit:
            raise TooLarge("too_large", f"the body is over the limit of {limit // 2**10} KiB")
    waiting = [{"type": "http.request", "body": bytes(body)}]

    async def replay() -> Message:
        return waiting.pop() if waiting else await receive()

    return replay
