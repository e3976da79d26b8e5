"""Limits how much one client, and all together, may ask. `docs/hosting.md` lists the limits."""

import math
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from haru_ichiban.service.context import Clock, Requester
from haru_ichiban.service.errors import TooMany

BODY_BYTES, IMPORT_BYTES = 64 * 2**10, 128 * 2**10
BODY_WITHIN_S = 30
NESTING = 16
MESSAGE_BYTES = 4096
REQUESTS_A_SECOND, REQUESTS_AT_ONCE = 100, 2000
BYTES_A_REQUEST = 4096
"""A larger body counts as several requests."""
ACTIONS_A_REQUEST = 10
"""Replaying more counts as several requests."""
PLAYERS_SHARE_OF_REQUESTS = 0.5
"""Of their address's, so that one player's heavy requests leave room for the others there."""
GAMES_AN_HOUR = 600
"""For one player."""
PLAYERS_AN_ADDRESS = 4
"""An address may make as many games as so many players."""
WRONG_CODES_AN_HOUR, WRONG_CODES_AT_ONCE = 60, 20
SOCKETS_A_CLIENT, SOCKETS = 600, 10_000


class TokenBuckets:
    """A token bucket for each client, kept as the time at which it will be full again."""

    def __init__(self, clock: Clock, size: float, a_second: float, code: str, message: str) -> None:
        self._clock = clock
        self._seconds_to_fill, self._seconds_each = size / a_second, 1 / a_second
        self._code, self._message = code, message
        self._full_at: dict[Hashable, float] = {}

    def scaled(self, factor: float) -> "TokenBuckets":
        """Returns new buckets that are so many times as large, and fill so many times as fast."""
        a_second = factor / self._seconds_each
        size = a_second * self._seconds_to_fill
        return TokenBuckets(self._clock, size, a_second, self._code, self._message)

    def spend(self, client: Hashable, amount: float = 1) -> None:
        now = self._clock.monotonic()
        full_at = max(self._full_at.get(client, now), now) + amount * self._seconds_each
        if (wait := full_at - now - self._seconds_to_fill) > self._seconds_each / 1000:
            seconds = math.ceil(wait)
            raise TooMany(self._code, f"{self._message}: try in {seconds} s", seconds=seconds)
        self._full_at[client] = full_at

    def drop_full(self) -> None:
        """Frees the memory of clients whose bucket has filled again."""
        now = self._clock.monotonic()
        self._full_at = {client: at for client, at in self._full_at.items() if at > now}


class RateLimits:
    """Counts each client's requests, new games and sockets."""

    def __init__(self, clock: Clock, *, per_client: bool) -> None:
        self.sockets = 0
        self._per_client = per_client
        self._sockets_of: Counter[str] = Counter()
        requests = REQUESTS_AT_ONCE, REQUESTS_A_SECOND
        games = GAMES_AN_HOUR, GAMES_AN_HOUR / 3600
        self._requests = TokenBuckets(clock, *requests, "rate_limited", "too many requests")
        self._player_requests = self._requests.scaled(PLAYERS_SHARE_OF_REQUESTS)
        self._player_games = TokenBuckets(clock, *games, "too_many_games", "too many new games")
        self._games = self._player_games.scaled(PLAYERS_AN_ADDRESS)
        guesses = WRONG_CODES_AT_ONCE, WRONG_CODES_AN_HOUR / 3600
        self._guesses = TokenBuckets(clock, *guesses, "too_many_guesses", "too many wrong codes")

    def charge_requests(self, who: Requester, amount: float = 1) -> None:
        if self._per_client:
            if who.player:
                self._player_requests.spend(who, amount)
            self._requests.spend(who.address, amount)

    def charge_games(self, who: Requester, amount: float = 1) -> None:
        """Counts new games. An address's callers that name no player count as one player."""
        if self._per_client:
            self._player_games.spend(who, amount)
            self._games.spend(who.address, amount)

    def charge_guesses(self, who: Requester, amount: float) -> None:
        if self._per_client:
            self._guesses.spend(who.address, amount)

    @contextmanager
    def socket_for(self, client: str) -> Iterator[None]:
        """Counts one open socket for as long as the block lasts, or refuses it."""
        has_its_share = self._per_client and self._sockets_of[client] >= SOCKETS_A_CLIENT
        if has_its_share or self.sockets >= SOCKETS:
            raise TooMany("too_many_sockets", "too many tables are open", seconds=10)
        self.sockets += 1
        self._sockets_of[client] += 1
        try:
            yield
        finally:
            self.sockets -= 1
            self._sockets_of[client] -= 1
            if not self._sockets_of[client]:
                del self._sockets_of[client]

    def forget_idle_clients(self) -> None:
        by_player = self._player_requests, self._player_games
        for buckets in (self._requests, self._games, self._guesses, *by_player):
            buckets.drop_full()


class LimitedCaller(NamedTuple):
    """One requester's side of the limits: the `Caller` that services charge."""

    requester: Requester
    limits: RateLimits

    def as_player(self, player: str | None) -> "LimitedCaller":
        return LimitedCaller(Requester(self.requester.address, player or ""), self.limits)

    def charge_requests(self, amount: float) -> None:
        self.limits.charge_requests(self.requester, amount)

    def charge_replay(self, actions: int) -> None:
        self.charge_requests(actions / ACTIONS_A_REQUEST)

    def charge_games(self, amount: float = 1) -> None:
        self.limits.charge_games(self.requester, amount)

    def charge_guesses(self, amount: float) -> None:
        self.limits.charge_guesses(self.requester, amount)
