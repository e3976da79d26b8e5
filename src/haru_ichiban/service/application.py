"""Builds every service from a `Context`, and runs their background work."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from haru_ichiban.service.analysis import AnalysisService
from haru_ichiban.service.context import Context
from haru_ichiban.service.errors import StorageError
from haru_ichiban.service.events import EventDispatcher
from haru_ichiban.service.friends import FriendService
from haru_ichiban.service.games import GameService
from haru_ichiban.service.hints import HintService
from haru_ichiban.service.history import HistoryService
from haru_ichiban.service.live.cache import GameCache
from haru_ichiban.service.live.lists import ListUpdates
from haru_ichiban.service.live.outages import CHECK_EVERY_S, Outages
from haru_ichiban.service.live.resync import Resync
from haru_ichiban.service.live.scheduler import Scheduler
from haru_ichiban.service.live.tasks import BackgroundTasks
from haru_ichiban.service.profiles.exercises import ExerciseService
from haru_ichiban.service.profiles.profile import ProfileService
from haru_ichiban.service.profiles.results import ResultService
from haru_ichiban.service.puzzles import PuzzleService
from haru_ichiban.service.reviews import ReviewService
from haru_ichiban.service.table import TableService

POLL_EVERY_S = 0.5
"""For deadlines, events and lists."""
RESYNC_EVERY_S = 2.0
_SIGN_OFF_WITHIN_S = 0.5
WARM_UP_AFTER_S = 1  # on a small machine, the first page needs the cores more than the compiler


class Services:
    """All the services of one process, wired together."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.tasks = BackgroundTasks()
        self._outages = outages = Outages(context)
        self.cache = cache = GameCache(context, outages)
        self.scheduler = scheduler = Scheduler(context, cache, outages, self.tasks)
        self._resync = Resync(context, cache, outages, scheduler)

        self.games = games = GameService(context, cache, outages, scheduler)
        self.table = TableService(context, games, cache)
        self.friends = FriendService(context, games)
        self.profiles = profiles = ProfileService(context)
        self.results = results = ResultService(context, games)
        self.exercises = ExerciseService(context, profiles)
        self.history = HistoryService(context, games, results)
        self.hints = HintService(context, games)
        self.reviews = ReviewService(context, games, results)
        self.analysis = AnalysisService(context, games)
        self.puzzles = PuzzleService(context, profiles)

        self.lists = ListUpdates(context.storage)
        self.events = EventDispatcher(context, handlers=[results.handle, self.lists.handle])

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Runs the background work for as long as the block lasts."""
        with contextlib.suppress(StorageError):
            await self._resync.check_outages()
        self.tasks.start(self._warm_up())
        self.tasks.every(POLL_EVERY_S, self.scheduler.expire_overdue_games)
        self.tasks.every(POLL_EVERY_S, self._deliver_events)
        self.tasks.every(RESYNC_EVERY_S, self.table.expire_stale_presence)
        self.tasks.every(CHECK_EVERY_S, self._resync.check_outages)
        self.tasks.every(RESYNC_EVERY_S, self._resync.find_missed_changes)
        try:
            yield
        finally:
            await self.tasks.close()
            with contextlib.suppress(StorageError, TimeoutError):
                await asyncio.wait_for(self._outages.sign_off(), _SIGN_OFF_WITHIN_S)

    async def check_health(self) -> None:
        """Raises `StorageError` if the storage is out of reach."""
        await self.context.storage.resumed_at()

    async def _deliver_events(self) -> None:
        await self.events.dispatch()
        await self.lists.poll()

    async def _warm_up(self) -> None:
        await asyncio.sleep(WARM_UP_AFTER_S)
        await self.table.announce_computer_when_ready()
