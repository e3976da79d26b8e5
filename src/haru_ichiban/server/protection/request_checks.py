"""Checks every request, and adds security headers to every answer."""

import asyncio
import re
from itertools import accumulate

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from haru_ichiban.match.referee import Forbidden
from haru_ichiban.rules.errors import HaruError, quoted
from haru_ichiban.server.bundle import RELEASES
from haru_ichiban.server.errors import TooSlow, error_response
from haru_ichiban.server.protection import rate_limits
from haru_ichiban.server.protection.addresses import client_of, host_name, is_local_name
from haru_ichiban.server.protection.rate_limits import RateLimits
from haru_ichiban.server.settings import Settings
from haru_ichiban.server.static import FILES_PATH, POLICY
from haru_ichiban.service.context import Requester
from haru_ichiban.service.errors import TooLarge

IMPORT_PATH = "/internal/import"

_ALWAYS_SENT = [(b"x-content-type-options", b"nosniff")]
_SENT_WITH_DOCUMENTS = [
    *_ALWAYS_SENT,
    (b"content-security-policy", f"{POLICY}; frame-ancestors 'none'".encode()),
    (b"referrer-policy", b"same-origin"),
]
_FILE_COST = 0.05  # of a request, since one page loads dozens
_ALL_BUT_BRACKETS = re.compile(rb'"(?:[^"\\]|\\.)*+"?|[^"\[\]{}]+', re.DOTALL)


class RequestChecks:
    """Middleware that refuses other sites' requests, and those over a size or rate limit."""

    def __init__(self, app: ASGIApp, settings: Settings, limits: RateLimits) -> None:
        self._app = app
        self._limits = limits
        self._any_host = settings.any_host
        self._public_origin = settings.public_url
        self._public_host = host_name((settings.public_url or "").partition("://")[2]) or None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                is_file = any(name == b"etag" for name, _ in message["headers"])
                caching = b"cache-control", b"no-cache" if is_file else b"no-store"
                # A script or stylesheet is under its page's policy, and a page loads dozens.
                is_part = is_file and scope["path"].endswith((".js", ".css"))
                added = _ALWAYS_SENT if is_part else _SENT_WITH_DOCUMENTS
                message["headers"] = [*message["headers"], *added, caching]
            await send(message)

        try:
            headers, client = Headers(scope=scope), Requester(client_of(scope))
            # First, so that another site cannot use up its visitor's allowance.
            self._check_sender(headers)
            is_file = scope["path"].startswith((FILES_PATH, f"/{RELEASES}/"))
            self._limits.charge_requests(client, _FILE_COST if is_file else 1)
            if scope["type"] == "http":
                scope["body"] = await self._checked_body(scope["path"], headers, client, receive)
                receive = _replaying(scope["body"], receive)
        except HaruError as error:
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close"})
            return await error_response(error)(scope, receive, send_with_headers)
        return await self._app(scope, receive, send_with_headers)

    def _check_sender(self, headers: Headers) -> None:
        host, origin = headers.get("host", ""), headers.get("origin")
        name = host_name(host)
        if not (self._any_host or is_local_name(name) or name == self._public_host):
            message = f"this server does not answer as {quoted(host)}: that needs --public-url"
            raise Forbidden("foreign_host", message)
        # A proxy may have put its own Host on a request from the public address.
        if origin is None or origin == self._public_origin:
            return
        if origin.partition("://")[2].lower() != host.lower():
            raise Forbidden("foreign_origin", "this server takes no requests from other sites")

    async def _checked_body(
        self, path: str, headers: Headers, client: Requester, receive: Receive
    ) -> bytes:
        limit = rate_limits.IMPORT_BYTES if path == IMPORT_PATH else rate_limits.BODY_BYTES
        declared = headers.get("content-length", "")
        _check_size(int(declared[:20]) if declared.isdecimal() else 0, limit)
        body, more = bytearray(), True
        try:
            async with asyncio.timeout(rate_limits.BODY_WITHIN_S):
                while more:
                    message = await receive()
                    if message["type"] == "http.disconnect":
                        raise HaruError("invalid_request", "the body was cut short")
                    part, more = message.get("body", b""), message.get("more_body", False)
                    body += part
                    _check_size(len(body), limit)
                    if len(body) > rate_limits.BYTES_A_REQUEST:
                        self._limits.charge_requests(
                            client, len(part) / rate_limits.BYTES_A_REQUEST
                        )
        except TimeoutError:
            raise TooSlow("too_slow", f"the body took over {rate_limits.BODY_WITHIN_S} s") from None
        if path != IMPORT_PATH:
            _check_nesting(body)
        return bytes(body)


def _replaying(body: bytes, receive: Receive) -> Receive:
    """Returns a `receive` that gives the body again, since checking has consumed it."""
    waiting = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return waiting.pop() if waiting else await receive()

    return replay


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise TooLarge("too_large", f"the body is over the limit of {limit // 2**10} KiB")


def _check_nesting(body: bytearray) -> None:
    if body.count(b"[") + body.count(b"{") > rate_limits.NESTING:
        brackets = _ALL_BUT_BRACKETS.sub(b"", body)
        depths = accumulate(1 if bracket in b"[{" else -1 for bracket in brackets)
        if any(depth > rate_limits.NESTING for depth in depths):
            message = f"the body is nested deeper than the limit of {rate_limits.NESTING}"
            raise HaruError("invalid_request", message)
