"""Who may have the coach's help in a game, as entries. A repeated request yields none."""

from haru_ichiban.match.friends import MOST_OFFERS, require_friends
from haru_ichiban.match.log import Entry, Helped, HintsAnswered
from haru_ichiban.match.match import Match
from haru_ichiban.match.referee import Forbidden
from haru_ichiban.rules.seats import Seat


def require_allowed(match: Match) -> None:
    if match.header.opponent == "friend" and not match.company.hints_agreed:
        raise Forbidden("hints_off", "with a friend, hints are off unless both agree")


def note_help(match: Match) -> list[Entry]:
    require_allowed(match)
    return [] if match.standing.assisted or match.ended else [Helped()]


def answer(match: Match, seat: Seat, *, wanted: bool) -> list[Entry]:
    """One no, at any time, turns them off for both."""
    require_friends(match)
    company = match.company
    if seat in company.want_hints if wanted else not company.want_hints:
        return []
    if wanted and not company.want_hints and company.hints_asked >= MOST_OFFERS:
        raise Forbidden("not_allowed", "hints have been asked for often enough")
    return [HintsAnswered(seat, wanted)]
