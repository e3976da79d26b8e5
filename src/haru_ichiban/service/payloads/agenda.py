"""Messages about what waits for a player besides their games."""

from typing import Literal, TypedDict

from haru_ichiban.rules.seats import PerSeat, Seat


class TermsPayload(TypedDict):
    """The terms that a challenge or a tournament gives its games."""

    rules: dict[str, str]
    croak: Literal["coin", "race"]
    move_seconds: int | None
    game_seconds: int | None
    increment_seconds: int
    round_limit: int | None
    hide_spent: bool
    rated: bool


class ChallengePayload(TermsPayload):
    """A challenge, as the public `/api/challenges` lists it. No field may be removed."""

    id: str
    player: str
    name: str
    rating: int
    provisional: bool
    bot: bool
    seat: Seat | None
    score: PerSeat[int]


class OwnChallengePayload(ChallengePayload):
    """A challenge that the player has made, with the name of anyone whom it was sent to."""

    to_name: str | None
    needs_presence: bool


class TournamentSummaryPayload(TypedDict):
    """What a list of tournaments shows. It is stored, so that a list reads no document."""

    name: str
    entrants: int
    round: int
    finished: bool
    has_results: bool
    is_league: bool
    """Whether its games take days, so that nobody is called to a table."""
    out: list[str]
    """The entrants who have left or been removed."""


class MyTournamentPayload(TournamentSummaryPayload):
    """A tournament that the player runs or plays in."""

    id: str
    is_entrant: bool
    is_organiser: bool


class AgendaPayload(TypedDict):
    """The player's challenges, and their tournaments that are not over."""

    made: list[OwnChallengePayload]
    received: list[ChallengePayload]
    tournaments: list[MyTournamentPayload]
