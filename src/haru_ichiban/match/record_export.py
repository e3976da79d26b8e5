"""Turns a match into a record."""

from typing import NamedTuple

from haru_ichiban.match.match import Match
from haru_ichiban.match.referee import Conflict
from haru_ichiban.records.record import Record
from haru_ichiban.rules.game import Game
from haru_ichiban.rules.position import NO_BIDS
from haru_ichiban.rules.seats import SEATS, Seat
from haru_ichiban.rules.view import as_seen

BOTH = "both"


def to_record(match: Match) -> Record:
    """Returns the record of a game that is over."""
    if not match.ended:
        raise Conflict("game_not_over", "a record shows both hands, so it waits for the game's end")
    return record_so_far(match)


def record_so_far(match: Match) -> Record:
    """Returns the record of any game. It shows both hands, so the caller must guard it."""
    return Record(match.game, _headers(match))


class Export(NamedTuple):
    """A player's copy of a game, with its terms. Until the end it has `?` for each secret."""

    game: Game
    headers: dict[str, str]
    viewers: tuple[Seat, ...]
    """The seats whose secrets it may show."""

    @classmethod
    def of(cls, match: Match, seat: Seat) -> "Export":
        """Takes a quick snapshot, so that the game may go on while `record` is written."""
        header = match.header
        # A finished record that named no opponent comes back exactly as it was imported.
        is_as_given = match.ended and header.imported and header.policy.shared_device
        terms = {
            "Opponent": not is_as_given and header.opponent,
            "Seat": header.opponent == "friend" and seat,
            "Invited": match.status.free_seat,
            "Croak": header.croak == "race" and header.croak,
            "OpenHands": header.open_hands and "yes",
            "HideSpent": header.hide_spent and "yes",
        }
        headers = _headers(match) | {name: str(value) for name, value in terms.items() if value}
        if match.ended or header.open_hands:
            # Open hands hide only a face-down bid, which is left out to be made again.
            is_half_bid = not match.ended and match.game.position.bids != NO_BIDS
            game = match.game.rewound(match.game.action_count - 1) if is_half_bid else match.game
            return cls(game, headers, SEATS)
        # Whoever holds a shared device may be either player, so that copy shows neither hand.
        return cls(match.game, headers, () if header.policy.shared_device else (seat,))

    def record(self) -> Record:
        if self.viewers == SEATS:
            return Record(self.game, self.headers)
        game, viewer = self.game, next(iter(self.viewers), None)
        seen = Game.new(game.rules, game.start.seen_by(viewer), allow_unknown=True)
        for action in as_seen(game.history, game.position, viewer):
            seen = seen.apply(action)
        return Record(seen, self.headers)


def _headers(match: Match) -> dict[str, str]:
    header, status = match.header, match.status
    headers = {seat.title(): name for seat in SEATS if (name := status.names[seat])}
    if header.computer:
        headers.setdefault(header.computer.title(), f"Computer ({header.level})")
        headers |= {"Computer": str(header.computer), "Level": str(header.level)}
    terms = {
        "Rated": header.rated and "yes",
        "RoundLimit": header.round_limit,
        "MoveSeconds": header.move_seconds,
        "GameSeconds": header.game_seconds,
        "IncrementSeconds": header.increment_seconds,
    }
    headers["Date"] = header.date
    headers |= {name: str(value) for name, value in terms.items() if value} | header.imported
    if status.resigned:
        headers["Resigned"] = str(status.resigned)
    if status.timed_out:
        headers["Timeout"] = str(status.timed_out.seat or BOTH)
    if status.assisted:
        headers["Assisted"] = "yes"
    if reseated := [seat for seat in SEATS if status.reseatings[seat]]:
        headers["Reseated"] = BOTH if len(reseated) > 1 else str(reseated[0])
    return headers
