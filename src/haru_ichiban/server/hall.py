"""What the routes share: the stored games, who may enter them, and the server's own moves."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random
from typing import Any, NamedTuple

from haru_ichiban.bots.engine import Engine, EngineStopped
from haru_ichiban.bots.names import DEFAULT_LEVEL, Strength, strength_of
from haru_ichiban.match import referee
from haru_ichiban.match.log import Entry, Header, entry_to_json
from haru_ichiban.match.match import Match
from haru_ichiban.rules.seats import SEATS, Seat
from haru_ichiban.server.errors import NotFound, Unauthorized, no_such_game
from haru_ichiban.server.rooms import Room, Rooms
from haru_ichiban.storage.database import StorageError
from haru_ichiban.storage.store import Store

log = logging.getLogger(__name__)

_RETRY_S = 2
_PAGE_HEAD_START_S = 1  # on a small machine, the first page needs the cores more than the compiler


class Sitting(NamedTuple):
    room: Room
    seat: Seat


def _strength_in(match: Match) -> Strength:
    return strength_of(match.header.level or DEFAULT_LEVEL)


class Hall:
    def __init__(self, store: Store, engine: Engine, rng: Random) -> None:
        self.store = store
        self.engine = engine
        self.rng = rng
        self._rooms = Rooms(store)
        self._duties: dict[tuple[str, str], asyncio.Task[None]] = {}
        # A thread of its own, so that games waiting for the computer cannot starve the database.
        self._thinking = ThreadPoolExecutor(1, "engine")

    async def create(
        self, header: Header, played: Sequence[Entry], player: str | None, retry_key: str | None
    ) -> tuple[Room, dict[str, str]]:
        def store_game() -> tuple[str, dict[str, str]]:
            match = Match(header)
            match.extend(played)
            due = [] if match.ended else referee.chance(header, match.game, self.rng)
            return self.store.create(
                header.to_json(),
                [entry_to_json(entry) for entry in (*played, *due)],
                match.standing_after(due).summary(),
                player=player,
                player_seats=[seat for seat in SEATS if seat is not header.computer],
                retry_key=retry_key,
            )

        game_id, tokens = await asyncio.to_thread(store_game)
        return await self.room(game_id), tokens

    async def room(self, game_id: str) -> Room:
        room = await self._rooms.get(game_id)
        self.attend(room)
        return room

    async def enter(self, game_id: str, token: str) -> Sitting:
        if seat := await asyncio.to_thread(self.store.seat_of, game_id, token):
            return Sitting(await self.room(game_id), Seat(seat))
        if await asyncio.to_thread(self.store.header, game_id) is None:
            raise no_such_game()
        raise Unauthorized("bad_token", "send this seat's token as Authorization: Bearer TOKEN")

    async def change(self, room: Room, plan: Callable[[Match], Sequence[Entry]]) -> None:
        await room.change(plan)
        self.attend(room)

    def attend(self, room: Room) -> None:
        """Start whatever the game waits for the server to do. A restart loses none of it."""
        match = room.match
        if not (decision := match.decision):
            return
        if match.race:
            self._once(room, decision, partial(self._time_race, match.race.delay_ms))
        elif (seat := match.header.computer) and match.legal(seat):
            self._once(room, decision, partial(self._think, seat))

    def computer_is_ready(self, match: Match) -> bool:
        return self.engine.is_ready_for(_strength_in(match))

    async def warm_up(self) -> None:
        await asyncio.sleep(_PAGE_HEAD_START_S)
        try:
            await asyncio.get_running_loop().run_in_executor(self._thinking, self.engine.warm_up)
        except EngineStopped as error:
            log.error("%s", error)
        self._rooms.announce_to_all()

    async def close(self) -> None:
        duties = list(self._duties.values())
        for duty in duties:
            duty.cancel()
        await asyncio.gather(*duties, return_exceptions=True)
        self.engine.close()
        self._thinking.shutdown(cancel_futures=True)

    def _once(
        self, room: Room, decision: str, duty: Callable[[Room, str], Coroutine[Any, Any, None]]
    ) -> None:
        async def persist() -> None:
            while room.match.decision == decision:
                try:
                    await duty(room, decision)
                    return
                except (referee.Conflict, NotFound):
                    return  # taken back, resigned or deleted meanwhile
                except (EngineStopped, StorageError) as error:
                    log.error("%s; trying again", error)
                    await asyncio.sleep(_RETRY_S)

        if (key := (room.id, decision)) not in self._duties:
            self._duties[key] = asyncio.create_task(persist())
            self._duties[key].add_done_callback(lambda _: self._duties.pop(key))

    async def _think(self, seat: Seat, room: Room, decision: str) -> None:
        strength = _strength_in(room.match)
        view, loop = room.match.game.view(seat), asyncio.get_running_loop()
        thread = self._thinking if strength.is_compiled else None  # level 1 waits for nobody
        action = await loop.run_in_executor(thread, self.engine.choose, strength, view)
        await self.change(room, lambda match: referee.act(match, seat, decision, action, self.rng))

    async def _time_race(self, delay_ms: int, room: Room, decision: str) -> None:
        await asyncio.sleep((delay_ms + referee.SILENCE_MS) / 1000)
        await self.change(room, lambda match: referee.end_silence(match, decision, self.rng))
