"""Games in play: each change is committed, then made, then announced."""

from __future__ import annotations

import asyncio
import re
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from weakref import WeakValueDictionary

from haru_ichiban.match.log import Entry, Header, Json, entry_from_json, entry_to_json
from haru_ichiban.match.match import Match
from haru_ichiban.match.timing import clock_for
from haru_ichiban.rules.errors import HaruError
from haru_ichiban.rules.seats import Seat
from haru_ichiban.server.archive import Archive
from haru_ichiban.server.errors import no_such_game
from haru_ichiban.server.presence import Presence
from haru_ichiban.storage.store import Addition

Plan = Callable[[Match], Sequence[Entry]]

_GAME_ID = re.compile("[0-9a-f]{1,32}")
_IDLE_ROOMS, _IDLE_ENTRIES = 2000, 400_000
_TOKENS_KEPT = 8


class Room:
    """One game. Only the event loop changes `match`, so a reader between awaits sees it whole."""

    def __init__(self, game_id: str, match: Match, archive: Archive) -> None:
        self.id = game_id
        self.match = match
        self.presence = Presence() if match.header.opponent == "friend" else None
        self.is_gone = False
        self.swept_at = 0.0
        self.watchers: set[asyncio.Event] = set()
        self._archive = archive
        self._changing = asyncio.Lock()
        self._seats: dict[str, Seat] = {}

    async def seat_of(self, token: str) -> Seat | None:
        if token not in self._seats:
            if not (seat := await self._archive.run(self._archive.keys.seat_of, self.id, token)):
                return None
            if len(self._seats) >= _TOKENS_KEPT:
                self._seats.clear()
            self._seats[token] = Seat(seat)
        return self._seats[token]

    async def refresh(self, unless_at: float = float("inf")) -> None:
        """Take in what another process has stored."""
        async with self._changing:
            if self.match.version < unless_at:
                await self._catch_up()

    async def change(self, plan: Plan, newcomer: tuple[str, str] | None = None) -> None:
        """Reads nothing first: a room that is behind learns so from a refusal, and plans again."""
        async with self._changing:
            while True:
                try:
                    entries = plan(self.match)
                except HaruError:
                    if await self._catch_up():
                        continue
                    raise
                if entries and await self._commit(entries, newcomer):
                    return
                if not await self._catch_up():
                    if entries:
                        raise no_such_game()
                    return

    def announce(self) -> None:
        if self.presence:
            self.presence.shown_to_spectators.clear()
        for watcher in self.watchers:
            watcher.set()

    @contextmanager
    def watched(self) -> Iterator[asyncio.Event]:
        """A flag and not a queue, so that a slow watcher costs no memory."""
        changed = asyncio.Event()
        self.watchers.add(changed)
        try:
            yield changed
        finally:
            self.watchers.remove(changed)

    async def _commit(self, entries: Sequence[Entry], newcomer: tuple[str, str] | None) -> bool:
        match = self.match
        after = match.standing_after(entries)
        entries = [*entries, *clock_for(match.header, after, entries, time.time())]
        stored = [entry_to_json(entry) for entry in entries]
        addition = Addition(self.id, match.version, stored, after.summary(), newcomer)
        if is_stored := await self._archive.append(addition):
            match.extend(entries)
            self.announce()
        return is_stored

    async def _catch_up(self) -> bool:
        archive = self._archive
        stored = await archive.run(archive.store.entries_after, self.id, self.match.version)
        if stored is None:
            self.is_gone = True
            self.announce()
            raise no_such_game()
        if stored:
            self.match.extend(map(entry_from_json, stored))
            self.announce()
        return bool(stored)


class Rooms:
    """A room lives while anything holds it, and the latest idle ones are held here."""

    def __init__(self, archive: Archive) -> None:
        self.open: WeakValueDictionary[str, Room] = WeakValueDictionary()
        self._archive = archive
        self._recent: OrderedDict[str, tuple[Room, int]] = OrderedDict()
        self._recent_entries = 0
        self._loading: dict[str, asyncio.Task[Match]] = {}

    async def get(self, game_id: str, *, fresh: bool) -> Room:
        if not (room := self.open.get(game_id)):
            match = await self._load_once(game_id)
            room = self.open.setdefault(game_id, Room(game_id, match, self._archive))
        if fresh or room.is_gone:
            await room.refresh()
        self._hold(room)
        return room

    def _hold(self, room: Room) -> None:
        recent = self._recent
        self._recent_entries += room.match.version - recent.pop(room.id, (room, 0))[1]
        recent[room.id] = room, room.match.version
        while len(recent) > _IDLE_ROOMS or (
            self._recent_entries > _IDLE_ENTRIES and len(recent) > 1
        ):
            _, (_, entries) = recent.popitem(last=False)
            self._recent_entries -= entries

    async def _load_once(self, game_id: str) -> Match:
        """After a restart, everyone at a table asks for it at the same moment."""
        if not (loading := self._loading.get(game_id)):
            loading = self._loading[game_id] = asyncio.create_task(self._load(game_id))
            loading.add_done_callback(lambda _: self._loading.pop(game_id))
        return await asyncio.shield(loading)

    async def _load(self, game_id: str) -> Match:
        archive, store = self._archive, self._archive.store

        def read() -> tuple[Json | None, list[Json] | None]:
            return store.header(game_id), store.entries_after(game_id, 0)

        header, stored = await archive.run(read) if _GAME_ID.fullmatch(game_id) else (None, None)
        if header is None or stored is None:
            raise no_such_game()
        match = Match(Header.from_json(header))
        await asyncio.to_thread(match.extend, map(entry_from_json, stored))
        return match
