"""The interface that the services need of storage, and the values that cross it.

Each method is one transaction, and raises `StorageError` if the storage is out of reach. A `key`
is a player's secret, and a `player id` is public. Tokens come back by seat.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

from haru_ichiban.coach.payloads import VerdictPayload
from haru_ichiban.match.log import Json
from haru_ichiban.match.status import Summary
from haru_ichiban.rules.seats import BySeat, Seat

Tokens = dict[Seat, str]
STAND_IN_KEY, STAND_IN_ID = "retry ", "anon"
"""How the key and the id begin, of the player who stands in for a caller that names none."""
EventKind = Literal["your_move", "game_ended", "game_updated", "table_changed"]
DocumentKey = tuple[str, str]
"""A player's id, and the name of one of their documents."""
DocumentChange = Callable[..., Mapping[DocumentKey, Json]]


class GameColumns(NamedTuple):
    """What is stored beside a game's log, so that it can be listed and found without a replay."""

    summary: Summary
    status: Literal["waiting", "playing", "finished", "abandoned"]
    winner: Seat | None
    deadline: float | None
    """When the running clock ends, if no outage restarts it."""
    time_allowed: float | None
    """The seconds that an outage gives back, which is usually that clock's whole length."""
    updated: float


class GameEvent(NamedTuple):
    """Something that happened in a game, for handlers to act on. Game and version identify it."""

    game_id: str
    version: int
    kind: EventKind
    seats: tuple[Seat, ...]
    """For `your_move`, the seats of the people who must act. For `game_ended`, any winner."""


class Change(NamedTuple):
    """Log entries with all that follows from them. It is stored whole or not at all."""

    entries: Sequence[Json]
    columns: GameColumns
    event: tuple[EventKind, tuple[Seat, ...]] | None = None


class NewGame(NamedTuple):
    """A game that is ready to be stored."""

    header: Json
    opening: Change


class SeatedGame(NamedTuple):
    """A new game whose id and players the server has chosen."""

    id: str
    game: NewGame
    players: Mapping[Seat, str]


class Addition(NamedTuple):
    """A change to a stored game, which holds only if the game is still at `after_version`."""

    game_id: str
    after_version: int
    change: Change
    newcomer: tuple[Seat, str] | None = None
    """A seat, and the key of the player who takes it with this change."""


class ListedGame(NamedTuple):
    """A game on a player's list."""

    id: str
    header: Json
    summary: Summary
    updated: float
    seat: Seat
    deadline: float | None = None
    time_allowed: float | None = None


class PuzzleResult(NamedTuple):
    """How a player has done at a puzzle."""

    solved: bool
    first_try: bool


class GameStorage(Protocol):
    """Games and their logs."""

    async def create_game(
        self, game: NewGame, key: str, seats: Sequence[Seat], retry_key: str | None, /
    ) -> tuple[str, Tokens]:
        """Stores a game for one player. The same key and retry key find the same game."""

    async def create_game_between(
        self, game: NewGame, player_ids: BySeat[Sequence[str]], origin: Json, /
    ) -> str:
        """Stores a game for given players, once for each `origin`. A seat's first owns it."""

    async def append(self, addition: Addition, /) -> bool:
        """Stores a change durably, or returns False if the game has moved on or is gone."""

    async def header(self, game_id: str, /) -> Json | None: ...

    async def entries_after(self, game_id: str, version: int, /) -> list[Json] | None:
        """Returns None if there is no such game."""

    async def versions(self, game_ids: Sequence[str], /) -> dict[str, int]: ...

    async def overdue_games(self, now: float, resumed: float, limit: int, /) -> list[str]: ...


class UptimeStorage(Protocol):
    """Outages, and the heartbeats by which processes show each other that they are serving."""

    async def send_heartbeat(self, process: str, at: float, /) -> None: ...

    async def end_heartbeat(self, process: str, /) -> None: ...

    async def latest_heartbeat_except(self, process: str, /) -> float: ...

    async def resumed_at(self) -> float:
        """Returns when play last became possible again after an outage."""

    async def mark_resumed(self, at: float, /) -> None: ...


class PlayerStorage(Protocol):
    """Who may open which game, and each player's list of games."""

    async def seat_of_token(self, game_id: str, token: str, /) -> Seat | None: ...

    async def tokens_for_player(self, game_id: str, key: str, /) -> Tokens:
        """Makes new tokens for the player's seats. Earlier ones stay valid."""

    async def tokens_for_seat(self, game_id: str, seat: Seat, /) -> Tokens: ...

    async def add_invite(self, game_id: str, invite: str, /) -> None: ...

    async def is_invite(self, game_id: str, invite: str, /) -> bool: ...

    async def seats_of(self, game_id: str, key: str, /) -> list[Seat]: ...

    async def players_at(self, game_id: str, /) -> BySeat[Sequence[str]]:
        """Returns each seat's player ids: its owner, then any who were given its link."""

    async def games_of(self, key: str, offset: int, limit: int, /) -> list[ListedGame]: ...

    async def inbox(self, key: str, finished: int, /) -> list[ListedGame]:
        """Returns all the player's unfinished games, and at least so many that ended last."""

    async def add_to_list(self, game_id: str, seat: Seat, key: str, both_seats: bool, /) -> None:
        """Lists a seat for a player. Without `both_seats`, one who has a seat gets no other."""

    async def remove_from_list(self, game_id: str, key: str, /) -> None:
        """Takes a game off a player's list, and deletes it once it is on nobody's."""

    async def list_revisions(self, keys: Sequence[str], /) -> dict[str, int]:
        """Returns, by key, a number that rises when that player's list changes."""

    async def revise_lists(self, game_ids: Collection[str], /) -> None:
        """Raises the revision of every list that holds one of these games."""


class EventStorage(Protocol):
    """The events that have not been handled yet."""

    async def claim_events(
        self, claim: str, now: float, until: float, limit: int, /
    ) -> list[GameEvent]:
        """Reserves events under the name `claim`. At `until`, anyone may claim them again."""

    async def finish_events(self, claim: str, failed: Sequence[GameEvent], /) -> None:
        """Deletes the claim's events, except those that failed."""


class CoachStorage(Protocol):
    """Reviews and puzzle results. A game's `course` changes with each take-back."""

    async def verdicts(self, game_id: str, course: int, /) -> dict[int, VerdictPayload]:
        """Returns the stored verdicts, by the decision's index in the history."""

    async def save_verdicts(
        self, game_id: str, course: int, new: Mapping[int, VerdictPayload], /
    ) -> None: ...

    async def delete_verdicts(self, game_id: str, /) -> None: ...

    async def puzzle_results(self, key: str, /) -> dict[str, PuzzleResult]: ...

    async def save_puzzle_result(self, key: str, puzzle_id: str, solved: bool, /) -> None: ...


class ProfileStorage(Protocol):
    """Each player's JSON documents."""

    async def player_id(self, key: str, /) -> str:
        """Returns the id that the key's player has, or will get at their first write."""

    async def add_player(self, key: str, /) -> str:
        """Stores the key's player if need be, and returns their id."""

    async def document(self, key: DocumentKey, /) -> Json | None: ...

    async def documents(self, player_id: str, /) -> dict[str, Json]: ...

    async def update_documents(
        self, keys: Sequence[DocumentKey], change: DocumentChange, /
    ) -> None:
        """Passes those documents to `change`, None for a missing one, and stores what it returns.

        No other change comes between. `change` may be called more than once, and in a thread.
        """


class Storage(
    GameStorage, UptimeStorage, PlayerStorage, EventStorage, CoachStorage, ProfileStorage, Protocol
):
    """All of the above."""

    faults: int
    """How many uses of it have failed. A rise counts as an outage."""
