"""How much one client, and all together, may ask. `docs/hosting.md` lists these."""

import math
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from haru_ichiban.server.errors import TooMany

BODY_BYTES = 64 * 2**10
BODY_WITHIN_S = 30
NESTING = 16
MESSAGE_BYTES = 4096
REQUESTS_A_SECOND, REQUESTS_AT_ONCE = 100, 2000
BYTES_A_REQUEST = 4096
"""A larger body counts as several requests."""
GAMES_AN_HOUR = 600
BYTES_A_GAME = 16 * 2**10
"""A larger imported record counts as several games."""
SOCKETS_A_CLIENT, SOCKETS = 200, 10_000
WATCHERS_A_GAME = 100


class Allowance:
    """For each client, a bucket that fills at a steady rate."""

    def __init__(self, size: float, a_second: float, code: str, message: str) -> None:
        self._full_in, self._each = size / a_second, 1 / a_second
        self._code, self._message = code, message
        self._full_at: dict[str, float] = {}

    def spend(self, client: str, amount: float = 1) -> None:
        now = time.monotonic()
        full_at = max(self._full_at.get(client, now), now) + amount * self._each
        if (wait := full_at - now - self._full_in) > self._each / 1000:
            seconds = math.ceil(wait)
            raise TooMany(self._code, f"{self._message}: try in {seconds} s", seconds=seconds)
        self._full_at[client] = full_at

    def forget_the_idle(self) -> None:
        now = time.monotonic()
        self._full_at = {client: at for client, at in self._full_at.items() if at > now}


class Limits:
    def __init__(self, *, per_client: bool) -> None:
        self.sockets = 0
        self._per_client = per_client
        self._sockets_of: Counter[str] = Counter()
        self._requests = Allowance(
            REQUESTS_AT_ONCE, REQUESTS_A_SECOND, "rate_limited", "too many requests"
        )
        self._games = Allowance(
            GAMES_AN_HOUR, GAMES_AN_HOUR / 3600, "too_many_games", "too many new games"
        )

    def count_requests(self, client: str, amount: float = 1) -> None:
        if self._per_client:
            self._requests.spend(client, amount)

    def count_games(self, client: str, amount: float = 1) -> None:
        if self._per_client:
            self._games.spend(client, amount)

    @contextmanager
    def socket_for(self, client: str) -> Iterator[None]:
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

    def forget_the_idle(self) -> None:
        self._requests.forget_the_idle()
        self._games.forget_the_idle()
