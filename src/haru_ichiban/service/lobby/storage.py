"""What the lobby needs of storage, and the values that cross it. Each method is atomic."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple, Protocol

from haru_ichiban.match.log import Json
from haru_ichiban.profiles.rating import Rating
from haru_ichiban.rules.seats import Seat
from haru_ichiban.service.storage import ListedGame, SeatedGame

MOST_CHALLENGES, MOST_BLOCKS = 10, 500
"""That one player may have at a time."""
PRESENCE_LASTS_S = 45


class Card(NamedTuple):
    """What other people may be shown of a player."""

    id: str
    name: str
    rating: Rating
    is_public: bool
    is_bot: bool
    is_barred: bool


class Challenge(NamedTuple):
    """An offer to play. `terms` holds the fields of a `Terms`."""

    id: str
    maker: Card
    terms: Json
    needs_presence: bool
    to: Card | None = None
    hidden_from: frozenset[str] = frozenset()
    """The players who have blocked its maker, or whom its maker has blocked."""


class NewChallenge(NamedTuple):
    """A challenge that is ready to be stored."""

    terms: Json
    matching: Json
    """Those of the terms that must be equal for two challenges to be paired."""
    to_player: str | None
    is_quick: bool
    is_bot: bool
    retry_key: str | None


class Meeting(NamedTuple):
    """A challenge and the player who takes it."""

    challenge: Challenge
    taker: Card
    takers_terms: Json
    """Those of their own challenge, if that was paired with this one."""
    makers_last_seat: Seat | None
    """In the last game between the two."""


Pair = Callable[[Meeting], SeatedGame]
"""Makes a meeting's game. It is called in a thread."""


class LobbyStorage(Protocol):
    """Challenges, blocks and the players' cards."""

    async def add_challenge(
        self, key: str, new: NewChallenge, now: float, pair: Pair, /
    ) -> tuple[str, str | None]:
        """Returns the challenge's id, and its game's if it was paired with a waiting one."""

    async def accept_challenge(self, challenge_id: str, key: str, now: float, pair: Pair, /) -> str:
        """Returns the game's id. Only the first taker gets it, however often they ask."""

    async def withdraw_challenge(self, challenge_id: str, key: str, /) -> None:
        """Deletes a challenge that the player has made or been sent."""

    async def open_challenges(self, now: float, limit: int, /) -> list[Challenge]:
        """Returns those that anyone may take, the quick ones first and then the newest."""

    async def challenges_of(
        self, key: str, now: float, /
    ) -> tuple[list[Challenge], list[Challenge]]:
        """Returns those that the player has made, and those that they have been sent."""

    async def renew_challenges(self, keys: Collection[str], now: float, /) -> None:
        """Keeps alive the challenges that need these players to be present."""

    async def expire_challenges(self, now: float, /) -> None: ...

    async def lobby_revision(self) -> int: ...

    async def card(self, player_id: str, /) -> Card | None: ...

    async def set_public(self, key: str, is_public: bool, /) -> None: ...

    async def top_players(self, limit: int, /) -> list[Card]: ...

    async def games_with_people(
        self, player_id: str, limit: int, /
    ) -> Sequence[tuple[ListedGame, Card]]:
        """Returns those of the player's latest games that had an opponent, each with their card."""

    async def blocked(self, player_id: str, /) -> list[Card]: ...

    async def set_blocked(self, key: str, other_id: str, is_blocked: bool, /) -> None: ...
