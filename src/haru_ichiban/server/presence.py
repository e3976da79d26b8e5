"""Who is at a table of friends, by a socket here, by polling, or in another process."""

import time
from collections import Counter
from typing import NamedTuple

from haru_ichiban.rules.seats import Seat

POLLER_STAYS_S = 5
REPORT_EVERY_S = 15
_REPORT_HOLDS_S = 2.5 * REPORT_EVERY_S  # so that a killed process's guests leave too


class Crowd(NamedTuple):
    seats: frozenset[str] = frozenset()
    watchers: int = 0


class Presence:
    def __init__(self) -> None:
        self.sockets: Counter[Seat | None] = Counter()
        self.reported = Crowd()
        """What the other processes were last told."""
        self.reported_at = 0.0
        self.shown_to_spectators: dict[int, str] = {}
        """Frames since the room's last announcement, by the version that they follow."""
        self._polled_until: dict[Seat, float] = {}
        self._elsewhere: dict[str, tuple[Crowd, float]] = {}

    @property
    def here(self) -> Crowd:
        seated = {seat for seat, count in self.sockets.items() if seat and count}
        return Crowd(frozenset(seated.union(self._polled_until)), self.sockets[None])

    @property
    def everywhere(self) -> Crowd:
        seats, watchers = self.here
        for crowd, _ in self._elsewhere.values():
            seats, watchers = seats | crowd.seats, watchers + crowd.watchers
        return Crowd(seats, watchers)

    def note_poll(self, seat: Seat) -> None:
        self._polled_until[seat] = time.monotonic() + POLLER_STAYS_S

    def note_report(self, process: str, crowd: Crowd) -> bool:
        """Whether that process has only now come to the table."""
        is_new = self._elsewhere.pop(process, None) is None
        if crowd == Crowd():
            return False
        self._elsewhere[process] = crowd, time.monotonic() + _REPORT_HOLDS_S
        return is_new

    def forget_the_silent(self) -> bool:
        """Whether there were any."""
        now, known = time.monotonic(), len(self._polled_until) + len(self._elsewhere)
        if known:
            self._polled_until = {
                s: until for s, until in self._polled_until.items() if until > now
            }
            self._elsewhere = {
                p: report for p, report in self._elsewhere.items() if report[1] > now
            }
        return len(self._polled_until) + len(self._elsewhere) < known
