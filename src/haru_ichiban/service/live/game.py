"""One game in memory. Each change is committed first, then applied, then announced."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from haru_ichiban.match import deadlines
from haru_ichiban.match.log import Entry, entry_from_json
from haru_ichiban.match.match import Match
from haru_ichiban.rules.errors import HaruError
from haru_ichiban.rules.seats import BySeat, PerSeat, Seat
from haru_ichiban.service.changes import change_for
from haru_ichiban.service.context import Context, Requester
from haru_ichiban.service.errors import UNREADABLE, damaged_game, no_such_game
from haru_ichiban.service.live.outages import Outages
from haru_ichiban.service.live.presence import Presence
from haru_ichiban.service.storage import STAND_IN_ID, Addition

Plan = Callable[[Match], Sequence[Entry]]
"""Returns the entries to add to a match, or raises a refusal. It may be called more than once."""

_TOKENS_CACHED = 8


class LiveGame:
    """A stored game in memory. `match` changes only between awaits, so readers see it whole."""

    def __init__(self, game_id: str, match: Match, context: Context, outages: Outages) -> None:
        self.id = game_id
        self.match = match
        self.presence = Presence(context.clock) if match.header.policy.presence else None
        self.requester = Requester("", game_id)
        """Whose share the computer's moves use. It is the game's maker, if this process knows."""
        self.is_deleted = False
        self.revocations = 0
        """Rises when some token of this game has been revoked."""
        self.resynced_at = 0.0
        self.subscribers: set[asyncio.Event] = set()
        self.spectator_frames: dict[int, str] = {}
        """Encoded frames since the last announcement, by the version that they follow."""
        self._storage = context.storage
        self._clock = context.clock
        self._outages = outages
        self._report_damage = context.report_damage
        self._changing = asyncio.Lock()
        self._seats: dict[str, Seat] = {}
        self._owners: dict[Seat | None, PerSeat[str | None]] = {}
        """By the seat that was free when they were read."""

    async def seat_of_token(self, token: str) -> Seat | None:
        known = self._seats  # `forget_tokens` replaces it, so an answer from before is not kept
        if token not in known:
            if not (seat := await self._storage.seat_of_token(self.id, token)):
                return None
            if len(known) >= _TOKENS_CACHED:
                known.clear()
            known[token] = seat
        return known[token]

    def forget_tokens(self) -> None:
        """Makes every request and open table show its token again."""
        self._seats, self._owners = {}, {}
        self.revocations += 1
        self.announce()

    async def owner_of(self, seat: Seat) -> str:
        """Returns the id of the seat's player."""
        return (await self.public_ids())[seat.value] or self.id

    async def public_ids(self) -> PerSeat[str | None]:
        """Returns each seat's owner. A seat that is free, or was taken with no key, has none."""
        known, free = self._owners, self.match.status.free_seat
        if free not in known:
            players = await self._storage.players_at(self.id)
            owners = BySeat.of(lambda seat: next(iter(players[seat]), STAND_IN_ID))
            ids = BySeat.of(lambda s: None if owners[s].startswith(STAND_IN_ID) else owners[s])
            known[free] = ids.as_dict()
        return known[free]

    async def refresh(self, up_to: float = float("inf")) -> None:
        """Loads what other processes have stored, if the game is behind version `up_to`."""
        async with self._changing:
            if self.match.version < up_to:
                await self._catch_up()

    async def change(self, plan: Plan, newcomer: tuple[Seat, str] | None = None) -> None:
        """Stores and applies the plan's entries, with optimistic concurrency.

        It reads nothing first. If the plan is refused or the commit loses a race, the game may be
        out of date, so it catches up and plans again.
        """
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
        """Wakes every subscriber."""
        self.spectator_frames.clear()
        for subscriber in self.subscribers:
            subscriber.set()

    @contextmanager
    def subscription(self) -> Iterator[asyncio.Event]:
        """Yields a flag that each change sets. A queue would let a slow reader use up memory."""
        changed = asyncio.Event()
        self.subscribers.add(changed)
        try:
            yield changed
        finally:
            self.subscribers.remove(changed)

    async def _commit(self, entries: Sequence[Entry], newcomer: tuple[Seat, str] | None) -> bool:
        match, now = self.match, self._clock.time()
        entries = deadlines.with_clock(match, entries, now, self._outages.resumed_at)
        addition = Addition(self.id, match.version, change_for(match, entries, now), newcomer)
        if is_stored := await self._storage.append(addition):
            match.extend(entries)
            self.announce()
        return is_stored

    async def _catch_up(self) -> bool:
        """Applies newer stored entries, and returns whether there were any."""
        stored = await self._storage.entries_after(self.id, self.match.version)
        if stored is None:
            self.is_deleted = True
            self.announce()
            raise no_such_game()
        if stored:
            try:
                self.match.extend(map(entry_from_json, stored))
            except UNREADABLE:
                self._report_damage("a game's log")
                raise damaged_game() from None
            self.announce()
        return bool(stored)
