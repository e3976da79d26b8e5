"""The store, as the event loop uses it: off the loop, never for long, and writes in company."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from haru_ichiban.server.metrics import Metrics
from haru_ichiban.storage.errors import StorageError, unavailable
from haru_ichiban.storage.store import Addition, Store

log = logging.getLogger(__name__)

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
_Waiting = tuple[Addition, asyncio.Future[bool]]

PATIENCE_S = 10
_THREADS = 6
_BUSY_COMMITS_EVERY_S = 0.02
_LOG_EVERY_S = 10


class Archive:
    def __init__(self, store: Store, metrics: Metrics) -> None:
        self.store = store
        self.keys = store.keys
        self.faults = 0
        self._metrics = metrics
        self._logged_at = -float("inf")
        self._threads = ThreadPoolExecutor(_THREADS, "database")
        self._waiting: list[_Waiting] = []
        self._committing: asyncio.Task[None] | None = None

    async def run(self, query: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        loop = asyncio.get_running_loop()
        try:
            async with asyncio.timeout(PATIENCE_S):
                return await loop.run_in_executor(self._threads, query, *arguments)
        except TimeoutError:
            place, cause = self.store.database.backend.place, f"no answer in {PATIENCE_S} s"
            raise self._noted(unavailable(place, cause, cause)) from None
        except StorageError as error:
            raise self._noted(error) from None

    async def append(self, addition: Addition) -> bool:
        """Additions that arrive during one commit share the next, and so one wait for the disk."""
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append((addition, stored))
        self._committing = self._committing or asyncio.create_task(self._commit_all())
        return bool(await stored)

    async def close(self) -> None:
        if self._committing:
            await self._committing
        self._threads.shutdown(cancel_futures=True)
        self.store.database.close()

    async def _commit_all(self) -> None:
        while batch := self._waiting:
            self._waiting, began = [], time.monotonic()
            await self._commit(batch)
            # A commit costs as much as several actions, so a busy server makes fewer of them.
            if len(batch) + len(self._waiting) > 1:
                await asyncio.sleep(began + _BUSY_COMMITS_EVERY_S - time.monotonic())
        self._committing = None

    async def _commit(self, batch: list[_Waiting]) -> None:
        try:
            results = await self.run(self.store.append, [addition for addition, _ in batch])
        except Exception as error:  # it is raised in those who wait
            for _, stored in batch:
                if not stored.cancelled():
                    stored.set_exception(error)
            return
        for (addition, stored), result in zip(batch, results, strict=True):
            self._metrics.entries.inc(result * len(addition.log))
            if not stored.cancelled():
                stored.set_result(result)

    def _noted(self, error: StorageError) -> StorageError:
        self.faults += 1
        self._metrics.storage_faults.inc()
        if time.monotonic() > self._logged_at + _LOG_EVERY_S:
            self._logged_at = time.monotonic()
            log.error("%s", error)
        return error
