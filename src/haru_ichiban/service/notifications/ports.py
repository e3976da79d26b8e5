"""What notifications need of storage and of a sender, and the values that cross to them."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from haru_ichiban.match.log import Json
from haru_ichiban.rules.seats import Seat

MOST_SUBSCRIPTIONS = 10
"""For one player. A further one replaces their oldest."""

AlertKind = Literal["move", "clock", "result"]
NoticeKind = Literal["move", "clock", "won", "lost", "no_winner", "challenge"]


class Alert(NamedTuple):
    """A moment at which to look at a seat, and tell its player if it still waits on them."""

    game_id: str
    seat: Seat
    version: int
    """Of the event that it follows from. Only a later event replaces it."""
    kind: AlertKind
    due: float | None


class Notice(NamedTuple):
    """What a notification says. It holds nothing that the other player could not see."""

    kind: NoticeKind
    name: str
    """The other player's."""
    path: str


class Subscription(NamedTuple):
    """Where one browser takes notifications, as it gave them, and in which language."""

    endpoint: str
    keys: Json
    language: str


class Sender(Protocol):
    """Delivers notices to push services."""

    @property
    def room(self) -> int:
        """How many more notices it can take on just now."""

    async def public_key(self) -> str: ...

    async def check(self, subscription: Subscription) -> None:
        """Refuses an address that is not a push service's, and keys that cannot be used."""

    def send(self, subscription: Subscription, notice: Notice) -> None:
        """Starts to send, and returns at once."""


class NotificationStorage(Protocol):
    """Subscriptions, and the alerts that are due. Each method is atomic."""

    async def subscribe(self, key: str, subscription: Subscription, now: float, /) -> None:
        """Stores a device's subscription, and an alert for each clock that its player has."""

    async def unsubscribe(self, key: str, /) -> None: ...

    async def set_alerts(self, alerts: Sequence[Alert], /) -> None:
        """Stores those that are for a subscribed player, in a game with another person."""

    async def alerts_before(self, time: float, limit: int, /) -> list[Alert]: ...

    async def advance_alerts(
        self, steps: Sequence[tuple[Alert, Alert]], /
    ) -> list[list[Subscription]]:
        """Replaces each first alert with the second, and returns its seat's subscriptions.

        An alert that has changed meanwhile gets none, so only one process acts on it.
        """

    async def claim_new_challenges(self, limit: int, /) -> list[tuple[str, Subscription]]:
        """Returns, once, the maker's name for each device of a player who has been challenged."""
