"""Polls for changes whose notification was missed, in the games that people follow live."""

import heapq
from operator import attrgetter

from haru_ichiban.service.context import Context
from haru_ichiban.service.live.cache import GameCache
from haru_ichiban.service.live.outages import Outages
from haru_ichiban.service.live.scheduler import Scheduler

_GAMES_AT_ONCE = 200


class Resync:
    """Keeps open tables true to what is stored."""

    def __init__(
        self, context: Context, cache: GameCache, outages: Outages, scheduler: Scheduler
    ) -> None:
        self._context = context
        self._cache = cache
        self._outages = outages
        self._scheduler = scheduler
        self._announced_resumption = 0.0

    async def check_outages(self) -> None:
        """Runs `Outages.check`, and after an outage sends timed games their new clocks."""
        await self._outages.check()
        if self._announced_resumption != (resumed := self._outages.resumed_at):
            self._announced_resumption = resumed
            for game in self._cache.subscribed():
                if game.match.status.clock_started:
                    game.announce()

    async def find_missed_changes(self) -> None:
        """Finds a commit that timed out but succeeded, a deletion, or a lost notification."""
        due = heapq.nsmallest(_GAMES_AT_ONCE, self._cache.subscribed(), attrgetter("resynced_at"))
        versions = await self._context.storage.versions([game.id for game in due])
        for game in due:
            game.resynced_at = self._context.clock.monotonic()
            if (stored := versions.get(game.id, float("inf"))) > game.match.version:
                self._scheduler.catch_up(game, stored)
