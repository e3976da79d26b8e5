"""Lets a busy server handle its actions a batch at a time.

An action that is handled alone finds the processor's caches cold, and so costs more. On
a busy server it would wait for the next commit anyway, so it may as well wait before the work.
"""

import asyncio
from time import monotonic

from starlette.types import ASGIApp, Receive, Scope, Send

BUSY_GAMES = 100
"""With fewer games moving in a second, nothing waits, however fast a few bots may play."""
_BATCH_EVERY_S = 0.03


class ActionBatching:
    """Middleware that holds actions until the next batch, while many games are moving."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._moving: set[str] = set()
        self._counted_until = 0.0
        self._busy_until = 0.0
        self._batch: asyncio.Event | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") == "POST" and scope["path"].endswith("/actions"):
            now = monotonic()
            self._count(scope["path"], now)
            if now < self._busy_until:
                if not self._batch:
                    self._batch = asyncio.Event()
                    wait = _BATCH_EVERY_S - now % _BATCH_EVERY_S
                    asyncio.get_running_loop().call_later(wait, self._release, self._batch)
                await self._batch.wait()
        await self._app(scope, receive, send)

    def _count(self, path: str, now: float) -> None:
        if now > self._counted_until:
            self._moving, self._counted_until = set(), now + 1
        if len(self._moving) < BUSY_GAMES:
            self._moving.add(path)
        else:
            self._busy_until = now + 1

    def _release(self, batch: asyncio.Event) -> None:
        self._batch = None
        batch.set()
