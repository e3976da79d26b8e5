"""What tournaments need of storage, and the values that cross it. Each method is atomic."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple, Protocol

from haru_ichiban.match.log import Json
from haru_ichiban.match.status import Summary
from haru_ichiban.profiles.documents import Documents
from haru_ichiban.rules.seats import Seat
from haru_ichiban.service.payloads.agenda import MyTournamentPayload, TournamentSummaryPayload
from haru_ichiban.service.storage import SeatedGame

ORGANISER = ""
Member = tuple[str, str]
"""A player's id, with their entrant's id or `ORGANISER`."""


class StoredTournament(NamedTuple):
    """One revision of a tournament."""

    revision: int
    document: Json
    members: frozenset[Member]


class TournamentChange(NamedTuple):
    """A tournament's next revision, with all that follows from it."""

    id: str
    after_revision: int
    """0 for a new tournament."""
    document: Json
    summary: TournamentSummaryPayload
    at: float
    joining: Collection[Member] = ()
    leaving: Collection[Member] = ()
    new_games: Sequence[SeatedGame] = ()
    new_listings: Sequence[tuple[str, Seat, str]] = ()
    """Games to put on a player's list, each with the seat and the player's id."""
    overruled: Collection[str] = ()
    """The games that get a `table_changed` event."""
    is_news: bool = False
    """Whether every member's open page must hear of it, wherever they are."""


class TournamentStorage(Protocol):
    """Tournaments, their members and their games."""

    async def tournament(self, tournament_id: str, /) -> StoredTournament | None: ...

    async def save_tournament(self, change: TournamentChange, /) -> bool:
        """Stores a change, or returns False if the tournament or a player has changed first."""

    async def tournament_revisions(self, ids: Sequence[str], /) -> dict[str, int]: ...

    async def tournaments_of(self, key: str, limit: int, /) -> list[MyTournamentPayload]:
        """Returns those that the player runs or plays in, with the latest change first."""

    async def tournaments_with(self, game_ids: Collection[str], /) -> dict[str, str]:
        """Returns the tournament's id, for each of these games that is in one."""

    async def summaries(self, game_ids: Collection[str], /) -> dict[str, Summary]: ...

    async def rewrite_documents(
        self, player_id: str, change: Callable[[Documents], Documents], /
    ) -> None:
        """Passes all of a player's documents to `change`, and stores those that it alters."""
