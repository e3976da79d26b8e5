"""Deadlines, for a timed decision or a race. Times are given, in seconds since 1970."""

from collections.abc import Sequence
from random import Random

from haru_ichiban.match import referee
from haru_ichiban.match.log import ClockStarted, Entry, Header, Joined, Played, RaceOpened, TimedOut
from haru_ichiban.match.match import Match
from haru_ichiban.match.standing import Standing
from haru_ichiban.rules.position import NO_BIDS

LONGEST_MOVE_S = 7 * 24 * 3600
LAG_S = 1.0
"""Allowed beyond the time that is shown, for the move to travel."""


def clock_for(header: Header, after: Standing, entries: Sequence[Entry], now: float) -> list[Entry]:
    """What must follow these entries, if they start a clock."""
    kinds = set(map(type, entries))
    opens = Joined in kinds or (Played in kinds and after.game.position.bids == NO_BIDS)
    starts = RaceOpened in kinds or (opens and _is_timed(header, after))
    return [ClockStarted(now)] if starts else []


def deadline(match: Match, resumed: float) -> float | None:
    """A clock starts afresh when play `resumed`, so that a stopped server costs nobody time."""
    start = max(match.clock_started, resumed)
    if match.race:
        return start + (match.race.delay_ms + referee.SILENCE_MS) / 1000
    if _is_timed(match.header, match.standing):
        return start + (match.header.move_seconds or 0) + LAG_S
    return None


def left_ms(match: Match, resumed: float, now: float) -> int | None:
    """What a player is shown of a time limit."""
    due = None if match.race else deadline(match, resumed)
    return None if due is None else max(0, round((due - LAG_S - now) * 1000))


def is_overdue(match: Match, resumed: float, now: float) -> bool:
    due = deadline(match, resumed)
    return due is not None and now >= due


def expire(match: Match, resumed: float, now: float, rng: Random) -> list[Entry]:
    if not is_overdue(match, resumed, now):
        return []
    if match.race:
        return referee.end_silence(match, rng)
    late, *also_late = match.game.position.actors
    return [TimedOut(None if also_late else late)]


def _is_timed(header: Header, standing: Standing) -> bool:
    return bool(header.move_seconds) and not standing.free_seat and not standing.ended
