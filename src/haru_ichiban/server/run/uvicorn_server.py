"""Serves an application with uvicorn, until a signal ends it."""

import asyncio
import contextlib
import gc
import logging
import signal
import socket
import sys
import time
from collections.abc import Coroutine
from functools import cache
from typing import Any

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from haru_ichiban.logs import LOG_FORMAT
from haru_ichiban.server.metrics import access_log
from haru_ichiban.server.protection import rate_limits

HEADERS_WITHIN_S = 90
_IDLE_S = 75  # longer than a proxy keeps an idle connection, so that the proxy closes it first
_SOCKET_BYTES, _PONG_BYTES_A_SECOND = 64 * 2**10, 2
_HEADER_BYTES, _PIPELINED_REQUESTS = 256 * 2**10, 64
_PINGS_SKIPPED = 2
_FILES = 65_536

log = logging.getLogger(__name__)

# Windows' default event loop closes the listening socket after one failed accept (CPython issue
# 93821). The other loop uses `select`, which there fails with more than 512 sockets.
IS_WINDOWS = sys.platform == "win32"
MAX_WINDOWS_CONNECTIONS = 500


class _Http(HttpToolsProtocol):
    """Limits the time and size of headers, which uvicorn itself does not."""

    _idle_timer: asyncio.TimerHandle
    _unanswered_bytes = 0

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._idle_timer = self.loop.call_later(HEADERS_WITHIN_S, self._close_if_idle, None)
        if IS_WINDOWS and len(self.connections) > MAX_WINDOWS_CONNECTIONS:
            _warn_of_connection_limit()
            transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._idle_timer.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._unanswered_bytes += len(data)
        super().data_received(data)
        if self._unanswered_bytes > _HEADER_BYTES or len(self.pipeline) > _PIPELINED_REQUESTS:
            self.transport.abort()

    def on_body(self, body: bytes) -> None:
        self._unanswered_bytes -= len(body)  # `RequestChecks` has limits for that
        super().on_body(body)

    def on_response_complete(self) -> None:
        self._unanswered_bytes = 0
        super().on_response_complete()

    def _close_if_idle(self, last_request: object) -> None:
        if self.transport.get_protocol() is not self:
            return  # it has become a WebSocket
        if self.cycle is last_request:
            self.transport.abort()
        else:
            self._idle_timer = self.loop.call_later(
                HEADERS_WITHIN_S, self._close_if_idle, self.cycle
            )


class _Socket(WebSocketsSansIOProtocol):
    """Limits what a client sends. uvicorn would buffer a pong for each ping that is never read."""

    _frames = _frames_seen = _pings_skipped = 0

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._opened, self._received = time.monotonic(), 0

    def data_received(self, data: bytes) -> None:
        self._received += len(data)
        if self._received > _SOCKET_BYTES + _PONG_BYTES_A_SECOND * (
            time.monotonic() - self._opened
        ):
            self.transport.abort()
        else:
            super().data_received(data)

    def send_keepalive_ping(self) -> None:
        # Among 1,000 games, pings were a twentieth of the work. A table in play needs fewer.
        is_in_use, self._frames_seen = self._frames > self._frames_seen + 1, self._frames
        if is_in_use and self._pings_skipped < _PINGS_SKIPPED and self.writable.is_set():
            self._pings_skipped += 1
            self.schedule_ping()
        else:
            self._pings_skipped = 0
            super().send_keepalive_ping()

    def send(self, message: Any) -> Coroutine[Any, Any, None]:
        self._frames += 1
        return super().send(message)

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self.transport.abort()  # closing would wait for it to read


@cache
def _warn_of_connection_limit() -> None:
    log.warning("on Windows, connections past %d are refused", MAX_WINDOWS_CONNECTIONS)


def run(app: ASGIApp, listener: socket.socket) -> None:
    logging.basicConfig(format=LOG_FORMAT, level=logging.WARNING)
    access_log.setLevel(logging.INFO)
    logging.getLogger("psycopg").setLevel(logging.ERROR)
    _allow_many_files()
    # Every game waits during a garbage collection, so those are kept small, and a full one rare.
    # Ten times the first number gave pauses of 70 ms among 1,000 games.
    gc.freeze()
    gc.set_threshold(200, 2, 20_000)
    # A commit's thread needs the GIL a dozen times, and by default would wait 5 ms for each.
    sys.setswitchinterval(0.0005)
    config = uvicorn.Config(
        app,
        loop="asyncio:SelectorEventLoop" if IS_WINDOWS else "auto",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        http=_Http,
        ws=_Socket,
        ws_max_size=rate_limits.MESSAGE_BYTES,
        ws_per_message_deflate=False,
        timeout_keep_alive=_IDLE_S,
        timeout_graceful_shutdown=1,
    )
    # uvicorn raises the signal again when it has stopped, and a stop on request is a success.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def _allow_many_files() -> None:
    """Raises the limit on open files. Each socket is one, and the usual limit is 1,024."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            wanted = _FILES if most == resource.RLIM_INFINITY else min(_FILES, most)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))
