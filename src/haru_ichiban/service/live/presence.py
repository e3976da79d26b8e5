"""Tracks who has a table open: by a socket here, by polling, or in another process."""

from collections import Counter
from typing import NamedTuple

from haru_ichiban.rules.seats import Seat
from haru_ichiban.service.context import Clock

POLL_COUNTS_FOR_S = 5
REPORT_EVERY_S = 15
_REPORT_COUNTS_FOR_S = 2.5 * REPORT_EVERY_S  # so that a killed process's visitors leave too


class Present(NamedTuple):
    """The seats that are present, and the number of spectators."""

    seats: frozenset[str] = frozenset()
    spectators: int = 0


class Presence:
    """Who is at one table."""

    def __init__(self, clock: Clock) -> None:
        self.sockets: Counter[Seat | None] = Counter()
        """By seat, with spectators under None."""
        self.looking: Counter[Seat | None] = Counter()
        """Those of the sockets whose page is in view."""
        self.reported = Present()
        """What the other processes were last told."""
        self.reported_at = 0.0
        self._clock = clock
        self._polled_until: dict[Seat, float] = {}
        self._elsewhere: dict[str, tuple[Present, float]] = {}

    @property
    def here(self) -> Present:
        """Those in this process."""
        seated = {seat for seat, count in self.sockets.items() if seat and count}
        return Present(frozenset(seated.union(self._polled_until)), self.sockets[None])

    @property
    def everywhere(self) -> Present:
        """Those in any process."""
        found = self.here
        for present, _ in self._elsewhere.values():
            found = Present(found.seats | present.seats, found.spectators + present.spectators)
        return found

    def count_socket(self, seat: Seat | None, change: int, is_hidden: bool) -> None:
        self.sockets[seat] += change
        self.looking[seat] += 0 if is_hidden else change

    def note_poll(self, seat: Seat) -> None:
        self._polled_until[seat] = self._clock.monotonic() + POLL_COUNTS_FOR_S

    def note_report(self, process: str, present: Present) -> bool:
        """Records another process's report, and returns whether it is new at this table."""
        is_new = self._elsewhere.pop(process, None) is None
        if present == Present():
            return False
        self._elsewhere[process] = present, self._clock.monotonic() + _REPORT_COUNTS_FOR_S
        return is_new

    def expire_stale(self) -> bool:
        """Forgets polls and reports that are too old, and returns whether there were any."""
        now, known = self._clock.monotonic(), len(self._polled_until) + len(self._elsewhere)
        if known:
            self._polled_until = {s: end for s, end in self._polled_until.items() if end > now}
            self._elsewhere = {p: held for p, held in self._elsewhere.items() if held[1] > now}
        return len(self._polled_until) + len(self._elsewhere) < known
