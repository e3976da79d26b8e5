"""Games in play: each change is committed, then made, then announced."""

from __future__ import annotations

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from weakref import WeakValueDictionary

from haru_ichiban.match.log import Entry, Header, entry_from_json, entry_to_json
from haru_ichiban.match.match import Match
from haru_ichiban.server.errors import no_such_game
from haru_ichiban.storage.store import Overtaken, Store

_ROOMS_KEPT_IDLE = 200


class Room:
    """One game. Only the event loop changes `match`, so a reader between awaits sees it whole."""

    def __init__(self, game_id: str, match: Match, store: Store) -> None:
        self.id = game_id
        self.match = match
        self._store = store
        self._changing = asyncio.Lock()
        self._watchers: set[asyncio.Event] = set()

    async def refresh(self) -> None:
        """Take in what another process has stored."""
        async with self._changing:
            await self._catch_up()

    async def change(self, plan: Callable[[Match], Sequence[Entry]]) -> None:
        async with self._changing:
            while entries := plan(self.match):
                stored = [entry_to_json(entry) for entry in entries]
                version, summary = self.match.version, self.match.standing_after(entries).summary()
                try:
                    await asyncio.to_thread(self._store.append, self.id, version, stored, summary)
                except Overtaken:
                    if not await self._catch_up():
                        raise no_such_game() from None
                else:
                    self.match.extend(entries)
                    self.announce()
                    return

    async def _catch_up(self) -> bool:
        stored = await asyncio.to_thread(self._store.entries_after, self.id, self.match.version)
        if stored:
            self.match.extend(map(entry_from_json, stored))
            self.announce()
        return bool(stored)

    def announce(self) -> None:
        for watcher in self._watchers:
            watcher.set()

    @contextmanager
    def watched(self) -> Iterator[asyncio.Event]:
        """A flag and not a queue, so that a slow watcher costs no memory."""
        changed = asyncio.Event()
        self._watchers.add(changed)
        try:
            yield changed
        finally:
            self._watchers.remove(changed)


class Rooms:
    """A room lives while anything holds it, and the latest idle ones are held here."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._open: WeakValueDictionary[str, Room] = WeakValueDictionary()
        self._recent: OrderedDict[str, Room] = OrderedDict()

    async def get(self, game_id: str) -> Room:
        if room := self._open.get(game_id):
            await room.refresh()
        else:
            match = await asyncio.to_thread(self._load, game_id)
            room = self._open.setdefault(game_id, Room(game_id, match, self._store))
        self._recent[game_id] = room
        self._recent.move_to_end(game_id)
        if len(self._recent) > _ROOMS_KEPT_IDLE:
            self._recent.popitem(last=False)
        return room

    def announce_to_all(self) -> None:
        for room in list(self._open.values()):
            room.announce()

    def _load(self, game_id: str) -> Match:
        header = self._store.header(game_id)
        if header is None:
            raise no_such_game()
        match = Match(Header.from_json(header))
        match.extend(map(entry_from_json, self._store.entries_after(game_id, 0)))
        return match
