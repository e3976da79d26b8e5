"""Works out when a timed decision, a game clock or a race runs out.

Times are passed in, as seconds since 1970. `resumed` is when play last became possible again after
an outage. The open decision starts afresh then, so that a stopped server costs nobody their time.
"""

from collections.abc import Sequence
from math import inf
from random import Random

from haru_ichiban.match import referee
from haru_ichiban.match.header import DAY_S, Header
from haru_ichiban.match.log import (
    ClockStarted,
    ClockStopped,
    Entry,
    Joined,
    Played,
    TakenBack,
    TimedOut,
)
from haru_ichiban.match.match import Match
from haru_ichiban.match.status import Status
from haru_ichiban.rules.position import NO_BIDS
from haru_ichiban.rules.seats import SEATS, BySeat, Seat

LONGEST_MOVE_S = 7 * DAY_S
"""A rated game with no clock has this limit too, so that leaving it loses it."""
LONGEST_GAME_S, LONGEST_INCREMENT_S = 60 * DAY_S, DAY_S
LAG_S = 1.0
"""Allowed beyond the time that is shown, for the move to travel."""


def opens_decision(entries: Sequence[Entry], after: Status) -> bool:
    """Returns whether these entries put a new decision or race before the seats."""
    kinds = set(map(type, entries))
    has_moved = Played in kinds or TakenBack in kinds
    return Joined in kinds or (has_moved and after.game.position.bids == NO_BIDS)


def with_clock(
    match: Match, entries: Sequence[Entry], now: float, resumed: float = 0
) -> Sequence[Entry]:
    """Returns the entries, followed by those that stop and start the clocks."""
    if match.header.game_seconds:
        entries = [*entries, *_stopped_clocks(match, entries, now, resumed)]
    after = match.status_after(entries)
    is_new_race = after.race is not match.race and after.race is not None
    if time_allowed(match.header, after) and (is_new_race or opens_decision(entries, after)):
        return [*entries, ClockStarted(now)]
    return entries


def time_allowed(header: Header, status: Status) -> float | None:
    """Returns the seconds until the first running clock ends, from the decision's start."""
    if status.race:
        return (status.race.delay_ms + referee.RACE_TIMEOUT_MS) / 1000
    return min(_allowances(header, status).values(), default=None)


def time_after_outage(header: Header, allowed: float) -> float:
    """Returns the seconds that are left after an outage, at the least, of a clock that long."""
    if _has_clock(header) or allowed < LONGEST_MOVE_S:
        return allowed
    # If each restart gave all seven days back, a rated game could be left for ever.
    return 0 if header.computer else DAY_S


def deadline(match: Match, resumed: float) -> float | None:
    if (allowed := time_allowed(match.header, match.status)) is None:
        return None
    return _due(match, allowed, resumed)


def shown_allowances(header: Header, status: Status) -> dict[Seat, float]:
    """Returns the seconds that each timed seat has to act. A race's would give its start away."""
    return {} if status.race else _allowances(header, status)


def running_ms(match: Match, resumed: float, now: float) -> dict[Seat, int]:
    """Returns the time to act, for each seat whose clock runs."""
    allowances = shown_allowances(match.header, match.status)
    return {seat: shown_ms(_due(match, allowances[seat], resumed), now) for seat in allowances}


def left_ms(match: Match, resumed: float, now: float, seat: Seat | None = None) -> int | None:
    """Returns the time that a seat has left to act, or else the time until any clock ends."""
    running = running_ms(match, resumed, now)
    return running[seat] if seat in running else min(running.values(), default=None)


def shown_ms(due: float, now: float) -> int:
    """Returns the time until a deadline, as a player is shown it."""
    return max(0, round((due - LAG_S - now) * 1000))


def clocks_ms(match: Match, resumed: float, now: float) -> BySeat[int | None]:
    """Returns what each seat has left of its game clock."""
    status = match.status
    if not match.header.game_seconds:
        return BySeat(None, None)
    running = shown_allowances(match.header, status)
    used = round(1000 * max(0, now - max(status.clock_started, resumed)))

    def left(seat: Seat) -> int:
        is_running = seat in running and not _is_awaited(match.header, status, seat)
        return max(0, status.clocks_ms[seat] - used * is_running)

    return BySeat.of(left)


def is_overdue(match: Match, resumed: float, now: float) -> bool:
    due = deadline(match, resumed)
    return due is not None and now >= due


def expire(match: Match, resumed: float, now: float, rng: Random) -> list[Entry]:
    """Ends the race or the game, if its time has run out. A forced move is played instead."""
    if not is_overdue(match, resumed, now):
        return []
    if match.race:
        return referee.time_out_race(match, rng)
    header = match.header
    if header.computer and not _has_clock(header):
        return [TimedOut(header.computer.other)]  # it moves whenever the game is open
    allowances = _allowances(header, match.status)
    late = [seat for seat in allowances if allowances[seat] == min(allowances.values())]
    choices = [action for seat in late for action in match.legal(seat)]
    if len(choices) == len(late):
        return referee.with_chance(match, rng, [*map(Played, choices)])
    return [TimedOut(None if late[1:] else late[0])]


def _has_clock(header: Header) -> bool:
    return bool(header.move_seconds or header.game_seconds)


def _is_awaited(header: Header, status: Status, seat: Seat) -> bool:
    """Checks for a seat that has yet to come to its table. Its own clocks wait until it has."""
    return bool(header.no_show_seconds) and seat in status.absent


def _due(match: Match, allowed: float, resumed: float) -> float:
    usual = match.status.clock_started + allowed
    return max(usual, resumed + time_after_outage(match.header, allowed))


def _allowances(header: Header, status: Status) -> dict[Seat, float]:
    """Returns the seconds that each timed seat has for the open decision."""
    has_clock, found = _has_clock(header), dict[Seat, float]()
    if (
        status.free_seat
        or status.ended
        or not (has_clock or header.rated or header.no_show_seconds)
    ):
        return found
    for_a_move = header.move_seconds or (LONGEST_MOVE_S if header.rated and not has_clock else None)
    for seat in status.game.position.actors:
        seconds: float | None = for_a_move
        if _is_awaited(header, status, seat):
            seconds = header.no_show_seconds
        elif header.game_seconds:
            seconds = min(status.clocks_ms[seat] / 1000, for_a_move or inf)
        # The computer may have to wait for its engine, so only the seven days run for it.
        if seconds is not None and (seat is not header.computer or header.rated):
            found[seat] = seconds + LAG_S
    return found


def _stopped_clocks(
    match: Match, entries: Sequence[Entry], now: float, resumed: float
) -> list[Entry]:
    """Charges each seat that has moved for its time, and adds its increment for each move.

    The end of the game stops both clocks.
    """
    actions = (each.action for each in entries if isinstance(each, Played))
    movers = [action.seat for action in actions if not action.is_chance]
    left, increment = clocks_ms(match, resumed, now), 1000 * match.header.increment_seconds
    is_ending = match.status_after(entries).ended and not match.ended
    return [
        ClockStopped(seat, (left[seat] or 0) + movers.count(seat) * increment)
        for seat in SEATS
        if seat in movers or is_ending
    ]
