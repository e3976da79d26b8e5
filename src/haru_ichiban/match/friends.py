"""Turns joining, greetings and rematch offers into log entries. A repeat gives no entry."""

from dataclasses import replace

from haru_ichiban.match.header import Header
from haru_ichiban.match.log import (
    Entry,
    Greeted,
    Greeting,
    Joined,
    Left,
    RematchAnswered,
    RematchStarted,
    Reseated,
)
from haru_ichiban.match.match import Match
from haru_ichiban.match.referee import Conflict, Forbidden, resign
from haru_ichiban.rules.seats import BySeat, Seat

MOST_RESEATINGS = 20


def join(match: Match, name: str) -> list[Entry]:
    seat = match.status.free_seat
    return [Joined(seat, name)] if seat and not match.ended else []


def require_reseatable(match: Match, seat: Seat) -> None:
    require_feature(match.header.policy.reseating)
    if match.status.free_seat:
        raise Forbidden("not_allowed", "nobody has taken that seat yet: send the invitation")
    if match.status.reseatings[seat] >= MOST_RESEATINGS:
        raise Forbidden("not_allowed", "that seat has been given out often enough")


def reseat(match: Match, seat: Seat, earlier: int) -> list[Entry]:
    """Seats someone again, by a link that was made after so many `earlier` reseatings."""
    return [Reseated(seat)] if match.status.reseatings[seat] == earlier else []


def leave(match: Match, seat: Seat) -> list[Entry]:
    """Resigns a game that its player deletes, and closes any open offer of a rematch."""
    resigning = [] if match.ended else resign(match, seat)
    is_settled = match.offers.rematch.agreed or seat in match.offers.left
    return resigning if is_settled else [*resigning, Left(seat)]


def greet(match: Match, seat: Seat, greeting: Greeting) -> list[Entry]:
    """Sends a greeting. A seat may send each one once per decision."""
    require_feature(match.header.policy.greetings)
    entry = Greeted(seat, greeting)
    return [] if match.offers.greeted_during.get(entry, "") == match.decision else [entry]


def answer_rematch(match: Match, seat: Seat, *, wanted: bool) -> list[Entry]:
    """Offers, accepts, declines or withdraws a rematch. Once both agree, it stands."""
    require_feature(match.header.policy.rematch_offers)
    vote = match.offers.rematch
    if not match.ended:
        raise Conflict("game_not_over", "a rematch waits for this game's end")
    if match.status.free_seat:
        raise Forbidden("not_allowed", "nobody joined this game, so there is no rematch")
    if vote.agreed or not vote.would_change(seat, wanted=wanted):
        return []
    if wanted and seat.other in match.offers.left:
        raise Conflict("friend_left", "your friend has left this table: send a new invitation")
    if vote.is_exhausted:
        raise Forbidden("not_allowed", "a rematch has been offered often enough")
    return [RematchAnswered(seat, wanted)]


def link_rematch(match: Match, game_id: str) -> list[Entry]:
    return [] if match.offers.rematch_id else [RematchStarted(game_id)]


def tally(match: Match) -> BySeat[int]:
    """Returns each seat's wins in this series of rematches, this game included."""
    return BySeat.of(lambda seat: match.header.tally[seat] + (match.status.winner is seat))


def rematch_header(match: Match, today: str) -> Header:
    """Returns the same terms with the colours swapped. Names, wins and head starts follow."""
    start = match.header.start
    return replace(
        match.header,
        date=today,
        invited=None,
        start=start._replace(score=start.score.swapped()),
        names=match.status.names.swapped(),
        tally=tally(match).swapped(),
        bots=tuple(seat.other for seat in match.header.bots),
        reseatings=BySeat.of(lambda seat: min(match.status.reseatings[seat], 1)).swapped(),
    )


def require_feature(allowed: bool) -> None:
    """Refuses a feature that the game's policy has turned off."""
    if not allowed:
        raise Forbidden("not_allowed", "that is only for a game with a friend")
