"""Tells open pages when something stored has changed, in whichever process."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from contextlib import aclosing

from haru_ichiban.service.payloads.history import ListChangedPayload
from haru_ichiban.service.storage import GameEvent, Storage


class Revisions:
    """Polls stored revision numbers, by key, and wakes whoever follows one that has risen."""

    def __init__(self, read: Callable[[Sequence[str]], Awaitable[dict[str, int]]]) -> None:
        self._read = read
        self._subscribers: dict[asyncio.Event, str] = {}
        """Each subscriber's flag, with the key that it follows."""
        self._revisions: dict[str, int] = {}

    @property
    def followed(self) -> set[str]:
        return set(self._subscribers.values())

    async def changes(self, key: str) -> AsyncGenerator[int, None]:
        """Yields the revision at once, and again after each change."""
        changed = asyncio.Event()
        self._subscribers[changed] = key
        try:
            if key not in self._revisions:
                self._revisions.update(await self._read([key]))
            while True:
                yield self._revisions.get(key, 0)
                await changed.wait()
                changed.clear()
        finally:
            del self._subscribers[changed]

    async def follow(
        self, key: str, encode: Callable[[ListChangedPayload], str]
    ) -> AsyncGenerator[str, None]:
        """Yields `changes` as encoded messages."""
        async with aclosing(self.changes(key)) as changes:
            async for revision in changes:
                yield encode({"revision": revision})

    async def poll(self) -> None:
        keys = list(self.followed)
        latest = await self._read(keys) if keys else {}
        known, self._revisions = self._revisions, {}
        for changed, key in self._subscribers.items():
            self._revisions[key] = latest.get(key, known.get(key, 0))
            if self._revisions[key] != known.get(key, 0):
                changed.set()


class ListUpdates(Revisions):
    """The revisions of the players' lists of games, by key. Each event raises those it touches."""

    def __init__(self, storage: Storage) -> None:
        super().__init__(storage.list_revisions)
        self._storage = storage

    async def handle(self, events: Sequence[GameEvent]) -> None:
        await self._storage.revise_lists({event.game_id for event in events})
