"""Finds, among the games in memory, what no news has told of."""

import heapq
import time
from operator import attrgetter

from haru_ichiban.server.archive import Archive
from haru_ichiban.server.duties import Duties
from haru_ichiban.server.peers import Peers
from haru_ichiban.server.rooms import Room, Rooms
from haru_ichiban.server.uptime import Uptime

_ROOMS_AT_ONCE = 200


class Sweep:
    def __init__(
        self, rooms: Rooms, archive: Archive, uptime: Uptime, duties: Duties, peers: Peers
    ) -> None:
        self._rooms = rooms
        self._archive = archive
        self._uptime = uptime
        self._duties = duties
        self._peers = peers
        self._clocks_shown_since = 0.0

    def see_off_the_silent(self) -> None:
        for room in list(self._rooms.open.values()):
            if room.presence and room.presence.forget_the_silent():
                room.announce()
            self._peers.report(room)

    async def restart_clocks_after_a_break(self) -> None:
        await self._uptime.check()
        shown, self._clocks_shown_since = self._clocks_shown_since, self._uptime.since
        if shown != self._clocks_shown_since:
            for room in self._watched():
                self._duties.attend(room)
                if room.match.header.move_seconds:
                    room.announce()

    async def find_missed_changes(self) -> None:
        """A commit in doubt, a deletion, or news that was lost on its way."""
        archive = self._archive
        due = heapq.nsmallest(_ROOMS_AT_ONCE, self._watched(), key=attrgetter("swept_at"))
        versions = await archive.run(archive.store.versions, [room.id for room in due])
        for room in due:
            room.swept_at = time.monotonic()
            if (stored := versions.get(room.id, float("inf"))) > room.match.version:
                self._duties.catch_up(room, stored)

    def _watched(self) -> list[Room]:
        return [room for room in self._rooms.open.values() if room.watchers]
