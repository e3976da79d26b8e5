"""A stored game: a header, and entries that are only ever appended."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from typing import Any, Literal, TypeAlias

from haru_ichiban.rules.actions import Action
from haru_ichiban.rules.options import Rules
from haru_ichiban.rules.position import Position
from haru_ichiban.rules.seats import BySeat, Seat

FORMAT = 1

Json: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Header:
    rules: Rules
    start: Position
    date: str
    opponent: Literal["computer", "local"]
    croak: Literal["coin", "race"] = "coin"
    computer: Seat | None = None
    level: str | None = None
    names: BySeat[str] = BySeat("", "")  # noqa: RUF009
    open_hands: bool = False
    imported: dict[str, str] = field(default_factory=dict)
    """The headers of the record that the game came from."""

    def to_json(self) -> Json:
        nested = {"rules": asdict(self.rules), "start": str(self.start), "names": dict(self.names)}
        return {"format": FORMAT, **vars(self), **nested}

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


Entry: TypeAlias = Played | RaceOpened | Reacted | TakenBack | Resigned

_KINDS: dict[str, type[Entry]] = {
    "played": Played,
    "race_opened": RaceOpened,
    "reacted": Reacted,
    "taken_back": TakenBack,
    "resigned": Resigned,
}
_KIND_OF = {entry_type: kind for kind, entry_type in _KINDS.items()}


def entry_to_json(entry: Entry) -> Json:
    return {"kind": _KIND_OF[type(entry)], **vars(entry)}


def entry_from_json(data: Json) -> Entry:
    fields = dict(data)
    for name, read in (("action", Action), ("seat", Seat)):
        if name in fields:
            fields[name] = read(fields[name])
    return _KINDS[fields.pop("kind")](**fields)
