"""Builds the services of one server process on its database, workers and limits."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from random import Random

from haru_ichiban.bots.engine_process import EngineProcess
from haru_ichiban.server.metrics import Metrics
from haru_ichiban.server.protection.rate_limits import RateLimits
from haru_ichiban.server.push.sender import PushSender
from haru_ichiban.server.settings import Settings
from haru_ichiban.server.workers.async_store import AsyncStore
from haru_ichiban.server.workers.coach_queue import NICENESS, CoachQueue
from haru_ichiban.server.workers.heavy_work import HeavyWorkQueue
from haru_ichiban.server.workers.move_queue import MoveQueue
from haru_ichiban.server.workers.pubsub import PubSub
from haru_ichiban.service.application import POLL_EVERY_S, Services
from haru_ichiban.service.community import Community
from haru_ichiban.service.context import Clock, Context
from haru_ichiban.service.profiles.accounts import AccountService
from haru_ichiban.service.profiles.data import DataService
from haru_ichiban.storage.database import Database

_FORGET_CLIENTS_EVERY_S = 2


class Runtime:
    """Owns all that lives as long as the server does."""

    def __init__(self, settings: Settings, rng: Random, clock: Clock) -> None:
        self.metrics = metrics = Metrics()
        self.limits = limits = RateLimits(clock, per_client=settings.rate_limits)
        self.store = store = AsyncStore(Database.opened(settings.database), metrics)
        self.computer = computer = MoveQueue(EngineProcess(rng))
        self.coach = coach = CoachQueue(EngineProcess(rng, niceness=NICENESS), computer)
        self.heavy_work = heavy = HeavyWorkQueue()
        context = Context(
            store, clock, rng, computer, coach, asyncio.to_thread, heavy, metrics.damaged_rows.inc
        )
        self.services = services = Services(context)
        self.accounts = accounts = AccountService(context, store, services.cache)
        self.data = DataService(context, services.games, services.history, accounts)
        self.push = push = PushSender(settings, store, metrics)
        self.community = Community(services, store, push, has_lobby=settings.lobby)
        metrics.add_gauge("haru_sockets", "Open WebSockets", lambda: limits.sockets)
        metrics.add_gauge("haru_games_open", "Games in memory", lambda: len(services.cache.loaded))
        metrics.add_gauge("haru_computer_queue", "Games that wait for it", lambda: computer.waiting)
        metrics.add_gauge(
            "haru_engine_restarts",
            "Times that the computer's or the coach's process was replaced",
            lambda: computer.engine.restarts + coach.engine.restarts,
        )

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        try:
            async with self.services.running():
                self.services.tasks.start(PubSub(self.store, self.services).run())
                self.services.tasks.every(_FORGET_CLIENTS_EVERY_S, self.limits.forget_idle_clients)
                self.services.tasks.every(POLL_EVERY_S, self.accounts.poll_revocations)
                self.community.start()
                yield
        finally:
            self.computer.close()
            self.coach.close()
            self.heavy_work.close()
            await self.push.close()
            await self.store.close()
