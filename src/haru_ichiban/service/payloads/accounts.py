"""Messages about a profile's devices, and about a player's own data."""

from typing import Any, Literal, NotRequired, TypedDict


class DevicePayload(TypedDict):
    """A browser that holds one of the player's keys."""

    id: str
    label: str
    added: float
    is_this_one: bool


class DevicesPayload(TypedDict):
    """The ways into a profile."""

    devices: list[DevicePayload]
    has_recovery_code: bool


class RecoveryCodePayload(TypedDict):
    """A new recovery code, which cannot be shown again."""

    code: str


class CodePayload(TypedDict):
    """How a link or code stands, with the other device's profile. `asked` waits for the maker."""

    state: Literal["offered", "asked", "done"]
    is_joining: bool
    name: str
    games: int


class OwnDataPayload(TypedDict):
    """All of a player's data but their games."""

    id: str
    documents: dict[str, Any]
    puzzles: dict[str, Any]
    devices: list[DevicePayload]
    meetings: NotRequired[dict[str, Any]]
    """The player's challenges, blocks, tournaments and public page."""


class RecordsPayload(TypedDict):
    """One page of a player's games as records, by id. A damaged game has None."""

    records: dict[str, str | None]
    more: bool
