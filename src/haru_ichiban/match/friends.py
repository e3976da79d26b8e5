"""The requests of a game between friends, as entries. A repeated request yields none."""

from dataclasses import replace

from haru_ichiban.match.company import Greeting
from haru_ichiban.match.log import Continued, Entry, Greeted, Header, Joined, RematchAnswered
from haru_ichiban.match.match import Match
from haru_ichiban.match.referee import Conflict, Forbidden
from haru_ichiban.rules.seats import BySeat, Seat

MOST_OFFERS = 20


def join(match: Match, name: str) -> list[Entry]:
    seat = match.standing.free_seat
    return [Joined(seat, name)] if seat and not match.ended else []


def greet(match: Match, seat: Seat, greeting: Greeting) -> list[Entry]:
    require_friends(match)
    entry = Greeted(seat, greeting)
    return [] if match.company.said_during.get(entry, "") == match.decision else [entry]


def answer_rematch(match: Match, seat: Seat, *, wanted: bool) -> list[Entry]:
    require_friends(match)
    company = match.company
    if not match.ended:
        raise Conflict("game_not_over", "a rematch waits for this game's end")
    if match.standing.free_seat:
        raise Forbidden("not_allowed", "nobody joined this game, so there is no rematch")
    if company.rematch_agreed or (seat in company.offers if wanted else not company.offers):
        return []
    if wanted and not company.offers and company.offers_made >= MOST_OFFERS:
        raise Forbidden("not_allowed", "a rematch has been offered often enough")
    return [RematchAnswered(seat, wanted)]


def continue_in(match: Match, game_id: str) -> list[Entry]:
    return [] if match.company.next_game else [Continued(game_id)]


def tally(match: Match) -> BySeat[int]:
    return BySeat.of(lambda seat: match.header.tally[seat] + (match.standing.winner is seat))


def rematch_header(match: Match, today: str) -> Header:
    """The players change colours, and keep their names, wins and any head start."""
    start = match.header.start
    return replace(
        match.header,
        date=today,
        invited=None,
        start=start._replace(score=BySeat.of(lambda seat: start.score[seat.other])),
        names=BySeat.of(lambda seat: match.standing.names[seat.other]),
        tally=BySeat.of(lambda seat: tally(match)[seat.other]),
    )


def require_friends(match: Match) -> None:
    if match.header.opponent != "friend":
        raise Forbidden("not_allowed", "that is only for a game with a friend")
