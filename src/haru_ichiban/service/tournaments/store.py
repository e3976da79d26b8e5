"""Loads and changes tournaments, and keeps each in step with its games."""

import asyncio
import contextlib
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from haru_ichiban.match import referee
from haru_ichiban.profiles.documents import corrected
from haru_ichiban.service.context import Context
from haru_ichiban.service.errors import UNREADABLE, Damaged, NotFound
from haru_ichiban.service.games import GameService
from haru_ichiban.service.live.lists import Revisions
from haru_ichiban.service.profiles.results import ResultService
from haru_ichiban.service.storage import GameEvent
from haru_ichiban.service.tournaments.state import TournamentState
from haru_ichiban.service.tournaments.storage import (
    Member,
    StoredTournament,
    TournamentChange,
    TournamentStorage,
)
from haru_ichiban.tournaments.model import Tournament
from haru_ichiban.tournaments.results import awaited_games, take_results

T = TypeVar("T")

_ID = re.compile("[0-9a-f]{1,32}")
_TRIES = 50


class TournamentStore:
    """The only way to a stored tournament."""

    def __init__(
        self,
        context: Context,
        storage: TournamentStorage,
        games: GameService,
        results: ResultService,
    ) -> None:
        self.revisions = Revisions(storage.tournament_revisions)
        self._context = context
        self._storage = storage
        self._games = games
        self._results = results
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def add(self, tournament_id: str, tournament: Tournament, members: set[Member]) -> None:
        """Stores a new tournament, unless there is one with that id."""
        state = TournamentState(
            tournament_id, StoredTournament(0, {}, frozenset()), tournament, members
        )
        if change := self._change_for(state):
            await self._storage.save_tournament(change)

    async def read(self, tournament_id: str) -> TournamentState:
        """Returns a tournament, with the result of every game that has ended."""
        state = await self._load(tournament_id)
        take_results(state.tournament, state.summaries)
        return state

    async def change(
        self, tournament_id: str, edit: Callable[[TournamentState], T]
    ) -> tuple[TournamentState, T]:
        """Edits and stores a tournament. `edit` runs in a thread, and again if it loses a race."""

        def edited(state: TournamentState) -> tuple[T, TournamentChange | None]:
            return edit(state), self._change_for(state)

        # Without the lock, sixty people who join at once would each try sixty times.
        async with self._locks.setdefault(tournament_id, asyncio.Lock()):
            for _ in range(_TRIES):
                state = await self.read(tournament_id)
                answer, change = await self._context.offload(partial(edited, state))
                if not change or await self._storage.save_tournament(change):
                    break
            else:
                raise referee.Conflict("tournament_changed", "this tournament is busy: try again")
        for game_id in change.overruled if change else ():
            await self._follow_ruling(state, game_id)
        return state, answer

    async def handle(self, events: Sequence[GameEvent]) -> None:
        """Stores the results of games that have ended, and finishes what a ruling began."""
        if not (ids := {e.game_id for e in events if e.kind in ("game_ended", "table_changed")}):
            return
        found = await self._storage.tournaments_with(ids)
        for tournament_id in set(found.values()):
            with contextlib.suppress(NotFound, Damaged):
                state, _ = await self.change(tournament_id, lambda _: None)
                for game_id in (each for each in found if found[each] == tournament_id):
                    await self._follow_ruling(state, game_id)

    async def _follow_ruling(self, state: TournamentState, game_id: str) -> None:
        """Ends a game that no longer decides its table, and makes the ratings follow the table."""
        table = next((each for each in state.tournament.tables() if each.game == game_id), None)
        if table and not table.is_ruled:
            return
        with contextlib.suppress(NotFound, Damaged):
            await self._games.change(game := await self._games.open(game_id), referee.call_off)
            result = table and table.result
            winner = result.winner if result and result.red is not None else None
            for seat, owner in (await self._results.count(game)).items():
                won = winner is seat if winner else None
                await self._storage.rewrite_documents(
                    owner, partial(corrected, game_id=game_id, won=won)
                )

    async def _load(self, tournament_id: str) -> TournamentState:
        stored = _ID.fullmatch(tournament_id) and await self._storage.tournament(tournament_id)
        if not stored:
            raise NotFound("no_such_tournament", "there is no such tournament on this server")
        try:
            tournament = Tournament.from_json(stored.document)
        except UNREADABLE:
            self._context.report_damage("a tournament")
            raise Damaged(
                "damaged_tournament", "this tournament is damaged in the database"
            ) from None
        awaited = awaited_games(tournament)
        summaries = await self._storage.summaries(awaited) if awaited else {}
        return TournamentState(tournament_id, stored, tournament, set(stored.members), summaries)

    def _change_for(self, state: TournamentState) -> TournamentChange | None:
        return state.change(self._games.prepare, self._context.today(), self._context.clock.time())
