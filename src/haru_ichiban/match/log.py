"""A stored game: a header, and entries that are only ever appended."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from typing import Any, Literal, TypeAlias

from haru_ichiban.rules.actions import Action
from haru_ichiban.rules.options import Rules
from haru_ichiban.rules.position import Position
from haru_ichiban.rules.seats import BySeat, Seat

FORMAT = 3

Json: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Header:
    rules: Rules
    start: Position
    date: str
    opponent: Literal["computer", "friend", "local"]
    croak: Literal["coin", "race"] = "coin"
    computer: Seat | None = None
    level: str | None = None
    names: BySeat[str] = BySeat("", "")  # noqa: RUF009
    open_hands: bool = False
    imported: dict[str, str] = field(default_factory=dict)
    """The headers of the record that the game came from."""
    invited: Seat | None = None
    """The seat that starts free, for whoever opens the invitation."""
    move_seconds: int | None = None
    hide_spent: bool = False
    tally: BySeat[int] = BySeat(0, 0)  # noqa: RUF009
    """The games that each player won before this rematch."""

    @property
    def allows_take_backs(self) -> bool:
        return self.opponent != "friend"

    def to_json(self) -> Json:
        nested = {"rules": asdict(self.rules), "start": str(self.start)}
        by_seat = {"names": dict(self.names), "tally": dict(self.tally)}
        return {"format": FORMAT, **vars(self), **nested, **by_seat}

    @classmethod
    def from_json(cls, data: Json) -> Header:
        return cls(
            rules=Rules.from_dict(data["rules"]),
            start=Position.parse(data["start"]),
            date=data["date"],
            opponent=data["opponent"],
            croak=data["croak"],
            computer=Seat(data["computer"]) if data["computer"] else None,
            level=data["level"],
            names=BySeat(**data["names"]),
            open_hands=data["open_hands"],
            imported=data["imported"],
            # Format 1 has none of the rest.
            invited=Seat(data["invited"]) if data.get("invited") else None,
            move_seconds=data.get("move_seconds"),
            hide_spent=data.get("hide_spent", False),
            tally=BySeat(**data.get("tally", cls.tally)),
        )


@dataclass(frozen=True)
class Played:
    action: Action


@dataclass(frozen=True)
class RaceOpened:
    delay_ms: int


@dataclass(frozen=True)
class Reacted:
    seat: Seat
    ms: int | None
    """None is a false start."""


@dataclass(frozen=True)
class TakenBack:
    actions_kept: int


@dataclass(frozen=True)
class Resigned:
    seat: Seat


@dataclass(frozen=True)
class Joined:
    seat: Seat
    name: str


@dataclass(frozen=True)
class ClockStarted:
    at: float
    """In seconds since 1970, so that every process has the same deadline."""


@dataclass(frozen=True)
class TimedOut:
    seat: Seat | None
    """None if both seats did, at a bid."""


@dataclass(frozen=True)
class Greeted:
    seat: Seat
    greeting: str


@dataclass(frozen=True)
class RematchAnswered:
    seat: Seat
    wanted: bool


@dataclass(frozen=True)
class Continued:
    game_id: str
    """Of the rematch."""


@dataclass(frozen=True)
class Helped:
    """The coach has helped a seat."""


@dataclass(frozen=True)
class HintsAnswered:
    seat: Seat
    wanted: bool


Entry: TypeAlias = (
    Played
    | RaceOpened
    | Reacted
    | TakenBack
    | Resigned
    | Joined
    | ClockStarted
    | TimedOut
    | Greeted
    | RematchAnswered
    | Continued
    | Helped
    | HintsAnswered
)

_KINDS: dict[str, type[Entry]] = {
    "played": Played,
    "race_opened": RaceOpened,
    "reacted": Reacted,
    "taken_back": TakenBack,
    "resigned": Resigned,
    "joined": Joined,
    "clock_started": ClockStarted,
    "timed_out": TimedOut,
    "greeted": Greeted,
    "rematch_answered": RematchAnswered,
    "continued": Continued,
    "helped": Helped,
    "hints_answered": HintsAnswered,
}
_KIND_OF = {entry_type: kind for kind, entry_type in _KINDS.items()}


def entry_to_json(entry: Entry) -> Json:
    return {"kind": _KIND_OF[type(entry)], **vars(entry)}


def entry_from_json(data: Json) -> Entry:
    fields = dict(data)
    for name, read in (("action", Action), ("seat", Seat)):
        if fields.get(name):
            fields[name] = read(fields[name])
    return _KINDS[fields.pop("kind")](**fields)
