"""All the services' storage on a server: runs queries in threads, and batches appends."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar, TypeVarTuple

from haru_ichiban.server.metrics import Metrics
from haru_ichiban.service.errors import StorageError
from haru_ichiban.service.storage import Addition
from haru_ichiban.storage import (
    cards,
    challenges,
    credentials,
    devices,
    documents,
    events,
    games,
    notifications,
    players,
    profile_codes,
    puzzles,
    reviews,
    seating,
    tournaments,
    uptime,
)
from haru_ichiban.storage.database import Database
from haru_ichiban.storage.errors import unavailable

log = logging.getLogger(__name__)

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
_Waiting = tuple[Addition, asyncio.Future[bool]]

TIMEOUT_S = 10
_THREADS = 6
_BUSY_COMMITS_EVERY_S = 0.03
_LOG_EVERY_S = 10


def _method(
    query: Callable[[Database, *Arguments], T],
) -> Callable[[AsyncStore, *Arguments], Coroutine[Any, Any, T]]:
    """Makes a method of `AsyncStore` from a query."""
    return lambda store, *arguments: store.run(query, *arguments)


class AsyncStore:
    """Lets the event loop use a database without waiting for it."""

    create_game = _method(games.create_game)
    create_game_between = _method(games.create_game_between)
    header = _method(games.header)
    entries_after = _method(games.entries_after)
    versions = _method(games.versions)
    overdue_games = _method(games.overdue_games)
    resumed_at = _method(uptime.resumed_at)
    mark_resumed = _method(uptime.mark_resumed)
    send_heartbeat = _method(uptime.send_heartbeat)
    end_heartbeat = _method(uptime.end_heartbeat)
    latest_heartbeat_except = _method(uptime.latest_heartbeat_except)
    seat_of_token = _method(credentials.seat_of_token)
    tokens_for_seat = _method(credentials.tokens_for_seat)
    add_invite = _method(credentials.add_invite)
    is_invite = _method(credentials.is_invite)
    tokens_for_player = _method(seating.tokens_for_player)
    seats_of = _method(seating.seats_of)
    players_at = _method(seating.players_at)
    games_of = _method(seating.games_of)
    add_to_list = _method(seating.add_to_list)
    remove_from_list = _method(seating.remove_from_list)
    list_revisions = _method(seating.list_revisions)
    revise_lists = _method(seating.revise_lists)
    claim_events = _method(events.claim_events)
    finish_events = _method(events.finish_events)
    verdicts = _method(reviews.verdicts_of)
    save_verdicts = _method(reviews.save_verdicts)
    delete_verdicts = _method(reviews.delete_verdicts)
    puzzle_results = _method(puzzles.results_of)
    save_puzzle_result = _method(puzzles.save_result)
    player_id = _method(players.player_id)
    add_player = _method(players.add_player)
    document = _method(documents.document)
    update_documents = _method(documents.update_documents)
    has_recovery_code = _method(profile_codes.has_recovery_code)
    add_code = _method(profile_codes.add_code)
    use_code = _method(profile_codes.use_code)
    answer_link = _method(profile_codes.answer_link)
    withdraw_link = _method(profile_codes.withdraw_link)
    sign_out = _method(devices.sign_out)
    delete_player = _method(devices.delete_player)
    revoked_since = _method(devices.revoked_since)
    inbox = _method(seating.inbox)
    rewrite_documents = _method(documents.rewrite_documents)
    add_challenge = _method(challenges.add_challenge)
    accept_challenge = _method(challenges.accept_challenge)
    withdraw_challenge = _method(challenges.withdraw_challenge)
    open_challenges = _method(challenges.open_challenges)
    challenges_of = _method(challenges.challenges_of)
    renew_challenges = _method(challenges.renew_challenges)
    expire_challenges = _method(challenges.expire_challenges)
    lobby_revision = _method(challenges.lobby_revision)
    set_blocked = _method(challenges.set_blocked)
    card = _method(cards.card)
    set_public = _method(cards.set_public)
    top_players = _method(cards.top_players)
    games_with_people = _method(cards.games_with_people)
    blocked = _method(cards.blocked)
    subscribe = _method(notifications.subscribe)
    unsubscribe = _method(notifications.unsubscribe)
    set_alerts = _method(notifications.set_alerts)
    alerts_before = _method(notifications.alerts_before)
    advance_alerts = _method(notifications.advance_alerts)
    claim_new_challenges = _method(notifications.claim_new_challenges)
    tournament = _method(tournaments.tournament)
    save_tournament = _method(tournaments.save_tournament)
    tournament_revisions = _method(tournaments.tournament_revisions)
    tournaments_of = _method(tournaments.tournaments_of)
    tournaments_with = _method(tournaments.tournaments_with)
    summaries = _method(tournaments.summaries)
    documents = _method(documents.documents)
    devices = _method(devices.devices)

    def __init__(self, database: Database, metrics: Metrics) -> None:
        self.database = database
        self.faults = 0
        self._metrics = metrics
        self._logged_at = -float("inf")
        self._threads = ThreadPoolExecutor(_THREADS, "database")
        self._waiting: list[_Waiting] = []
        self._committing: asyncio.Task[None] | None = None

    async def run(self, query: Callable[[Database, *Arguments], T], *arguments: *Arguments) -> T:
        loop = asyncio.get_running_loop()
        try:
            async with asyncio.timeout(TIMEOUT_S):
                return await loop.run_in_executor(self._threads, query, self.database, *arguments)
        except TimeoutError:
            cause = f"no answer in {TIMEOUT_S} s"
            raise self._counted(unavailable(self.database.backend.place, cause, cause)) from None
        except StorageError as error:
            raise self._counted(error) from None

    async def append(self, addition: Addition) -> bool:
        """Stores an addition. Those that arrive during one commit share the next."""
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append((addition, stored))
        self._committing = self._committing or asyncio.create_task(self._commit_all())
        return bool(await stored)

    async def close(self) -> None:
        if self._committing:
            await self._committing
        self._threads.shutdown(cancel_futures=True)
        self.database.close()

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
            results = await self.run(games.append, [addition for addition, _ in batch])
        except Exception as error:  # it is raised again in each caller
            for _, stored in batch:
                if not stored.cancelled():
                    stored.set_exception(error)
            return
        for (addition, stored), result in zip(batch, results, strict=True):
            self._metrics.entries.inc(result * len(addition.change.entries))
            if not stored.cancelled():
                stored.set_result(result)

    def _counted(self, error: StorageError) -> StorageError:
        """Counts a fault, logs it unless one was just logged, and returns it."""
        self.faults += 1
        self._metrics.storage_faults.inc()
        if time.monotonic() > self._logged_at + _LOG_EVERY_S:
            self._logged_at = time.monotonic()
            log.error("%s", error)
        return error
