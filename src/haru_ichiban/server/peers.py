"""News to and from the other server processes on a PostgreSQL database."""

import asyncio
import contextlib
import json
import secrets
import threading
import time
from collections.abc import Callable

from haru_ichiban.server.archive import Archive
from haru_ichiban.server.presence import REPORT_EVERY_S, Crowd, Presence
from haru_ichiban.server.rooms import Room, Rooms
from haru_ichiban.storage.errors import StorageError


class Peers:
    def __init__(
        self, archive: Archive, rooms: Rooms, catch_up: Callable[[Room, int], None]
    ) -> None:
        self._archive = archive
        self._rooms = rooms
        self._catch_up = catch_up
        self._shared = archive.store.database.shared
        self._name = secrets.token_hex(6)
        self._to_report: dict[str, Presence] = {}
        self._has_news = asyncio.Event()

    def report(self, room: Room, *, even_if_known: bool = False) -> None:
        """Who is at the table in this process, if that has changed or is due again."""
        if self._shared and (presence := room.presence):
            is_due = time.monotonic() > presence.reported_at + REPORT_EVERY_S or even_if_known
            if presence.here != presence.reported or (is_due and presence.here != Crowd()):
                self._to_report[room.id] = presence
                self._has_news.set()

    async def run(self) -> None:
        if not self._shared:
            return
        loop, stop = asyncio.get_running_loop(), threading.Event()

        def hear(text: str) -> None:
            loop.call_soon_threadsafe(self._hear, text)

        listener = threading.Thread(target=self._shared.listen, args=(hear, stop), daemon=True)
        listener.start()
        try:
            while await self._has_news.wait():
                await self._send_reports()
        finally:
            stop.set()
            await asyncio.to_thread(listener.join, 1)
            await self._send_reports()  # that everyone here has left

    async def _send_reports(self) -> None:
        self._has_news.clear()
        tables, self._to_report, news = self._to_report, {}, []
        for game_id, presence in tables.items():
            crowd = presence.reported = presence.here
            presence.reported_at = time.monotonic()
            news.append(
                {"game": game_id, "from": self._name, "crowd": [[*crowd.seats], crowd.watchers]}
            )
        with contextlib.suppress(StorageError):  # each is due again soon
            if news:
                await self._archive.run(self._archive.store.tell, news)

    def _hear(self, text: str) -> None:
        news = json.loads(text)
        if not (room := self._rooms.open.get(news["game"])):
            return
        if "version" in news:
            if room.watchers and room.match.version < news["version"]:
                self._catch_up(room, news["version"])
        elif news["from"] != self._name and room.presence:
            before, (seats, watchers) = room.presence.everywhere, news["crowd"]
            if room.presence.note_report(news["from"], Crowd(frozenset(seats), watchers)):
                self.report(room, even_if_known=True)
            if room.presence.everywhere != before:
                room.announce()
