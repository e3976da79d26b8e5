"""Works out all that must be stored with new log entries: a game's columns, and its event."""

from collections.abc import Sequence

from haru_ichiban.match import deadlines
from haru_ichiban.match.log import Entry, entry_to_json
from haru_ichiban.match.match import Match
from haru_ichiban.match.status import Summary
from haru_ichiban.rules.seats import Seat
from haru_ichiban.service.storage import Change, EventKind, GameColumns


def change_for(
    match: Match, entries: Sequence[Entry], now: float, *, is_new: bool = False
) -> Change:
    """Returns what adding these entries would store. The match itself does not change."""
    after = match.status_after(entries)
    summary, allowed = after.summary(), deadlines.time_allowed(match.header, after)
    event = _event(match, summary, is_new or deadlines.opens_decision(entries, after))
    if allowed is not None:
        summary["allowances"] = deadlines.shown_allowances(match.header, after)
    columns = GameColumns(
        summary,
        status=(
            ("finished" if summary["winner"] else "abandoned")
            if summary["ended"]
            else ("waiting" if summary["waiting"] else "playing")
        ),
        winner=summary["winner"],
        deadline=None if allowed is None else after.clock_started + allowed,
        time_allowed=allowed and deadlines.time_after_outage(match.header, allowed),
        updated=now,
    )
    return Change([*map(entry_to_json, entries)], columns, event)


def _event(
    match: Match, summary: Summary, opens_decision: bool
) -> tuple[EventKind, tuple[Seat, ...]] | None:
    if summary["ended"] and not match.ended:
        return "game_ended", (summary["winner"],) if summary["winner"] else ()
    people = tuple(seat for seat in summary["actors"] if seat is not match.header.computer)
    if opens_decision and people and not summary["waiting"]:
        return "your_move", people
    return ("game_updated", ()) if opens_decision or summary != match.status.summary() else None
