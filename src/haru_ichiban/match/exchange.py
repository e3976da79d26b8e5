"""A match as a record, and a record as a match."""

from haru_ichiban.match.log import Entry, Header, Played, Resigned, TimedOut
from haru_ichiban.match.match import Match
from haru_ichiban.match.referee import Conflict
from haru_ichiban.records.errors import InvalidRecord
from haru_ichiban.records.record import Record
from haru_ichiban.rules.actions import UNKNOWN
from haru_ichiban.rules.seats import SEATS, BySeat, Seat

LONGEST_NAME = 40
_BOTH = "both"


def to_record(match: Match) -> Record:
    if not match.ended:
        raise Conflict("game_not_over", "a record shows both hands, so it waits for the game's end")
    return record_so_far(match)


def record_so_far(match: Match) -> Record:
    """It shows both hands."""
    header, standing = match.header, match.standing
    headers = {seat.title(): name for seat in SEATS if (name := standing.names[seat])}
    if header.computer:
        headers.setdefault(header.computer.title(), f"Computer ({header.level})")
    headers["Date"] = header.date
    if standing.resigned:
        headers["Resigned"] = str(standing.resigned)
    if standing.timed_out:
        headers["Timeout"] = str(standing.timed_out.seat or _BOTH)
    if standing.assisted:
        headers["Assisted"] = "yes"
    return Record(match.game, headers | header.imported)


def from_record(record: Record, today: str) -> tuple[Header, list[Entry]]:
    """An unfinished record becomes a game for two at one device."""
    game, headers = record.game, dict(record.headers)
    if game.start.has_unknowns or any(action.number == UNKNOWN for action in game.history):
        message = "this record has ? for some flowers: `haru replay` shows it, the table cannot"
        raise InvalidRecord("unknown_flowers", message)
    names = BySeat.of(lambda seat: _as_name(headers.get(seat.title(), "")))
    header = Header(game.rules, game.start, today, "local", names=names, imported=headers)
    entries: list[Entry] = [Played(action) for action in game.history]
    if not game.winner and (resigned := headers.get("Resigned", "").lower()) in SEATS:
        entries.append(Resigned(Seat(resigned)))
    elif not game.winner and (late := headers.get("Timeout", "").lower()) in (*SEATS, _BOTH):
        entries.append(TimedOut(None if late == _BOTH else Seat(late)))
    return header, entries


def _as_name(text: str) -> str:
    """An escape in a header can spell half a character, which no answer could carry."""
    return text[:LONGEST_NAME].encode(errors="replace").decode()
