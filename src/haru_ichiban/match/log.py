"""The entries of a game's log, and their JSON. A log is only ever appended to."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from haru_ichiban.rules.actions import Action
from haru_ichiban.rules.seats import Seat

Json: TypeAlias = dict[str, Any]
Greeting = Literal["hello", "good_luck", "nice_move", "oops", "thanks", "good_game"]


@dataclass(frozen=True)
class Played:
    """A seat's choice, a draw or a croak."""

    action: Action
    plan: Action | None = None
    """With a bid: the bloom to play if it makes the seat senior.

    It has no entry of its own, since the other seat could tell that from the game's version.
    """


@dataclass(frozen=True)
class RaceOpened:
    """A croak race began; its signal comes after the delay."""

    delay_ms: int


@dataclass(frozen=True)
class Reacted:
    """A seat's reaction time in a race."""

    seat: Seat
    ms: int | None
    """None is a false start."""


@dataclass(frozen=True)
class TakenBack:
    """The game returned to an earlier decision."""

    actions_kept: int


@dataclass(frozen=True)
class Resigned:
    """A seat gave up."""

    seat: Seat


@dataclass(frozen=True)
class Joined:
    """Someone took the free seat."""

    seat: Seat
    name: str


@dataclass(frozen=True)
class ClockStarted:
    """The time for a decision or a race began to run."""

    at: float
    """In seconds since 1970, so that every process has the same deadline."""


@dataclass(frozen=True)
class ClockStopped:
    """A seat has moved, and has so much of its game clock left, with the increment."""

    seat: Seat
    left_ms: int


@dataclass(frozen=True)
class CalledOff:
    """A tournament's organiser has ended the game, with no winner."""


@dataclass(frozen=True)
class TimedOut:
    """A decision's time ran out."""

    seat: Seat | None
    """None if both seats did, at a bid."""


@dataclass(frozen=True)
class Greeted:
    """A seat sent one of the set phrases."""

    seat: Seat
    greeting: Greeting


@dataclass(frozen=True)
class RematchAnswered:
    """A seat offered, accepted, declined or withdrew a rematch."""

    seat: Seat
    wanted: bool


@dataclass(frozen=True)
class RematchStarted:
    """The rematch was made, as another game."""

    game_id: str


@dataclass(frozen=True)
class Helped:
    """The coach helped a seat, so the game counts as assisted."""


@dataclass(frozen=True)
class HintsAnswered:
    """A seat asked for hints, agreed to them, or turned them off."""

    seat: Seat
    wanted: bool


@dataclass(frozen=True)
class Reseated:
    """Someone took a seat that was already taken, by a link from the other seat."""

    seat: Seat


@dataclass(frozen=True)
class Left:
    """A seat's player deleted the game, so they will see no offer."""

    seat: Seat


Entry: TypeAlias = (
    Played
    | RaceOpened
    | Reacted
    | TakenBack
    | Resigned
    | Joined
    | ClockStarted
    | ClockStopped
    | CalledOff
    | TimedOut
    | Greeted
    | RematchAnswered
    | RematchStarted
    | Helped
    | HintsAnswered
    | Reseated
    | Left
)

_KINDS: dict[str, type[Entry]] = {
    "played": Played,
    "race_opened": RaceOpened,
    "reacted": Reacted,
    "taken_back": TakenBack,
    "resigned": Resigned,
    "joined": Joined,
    "clock_started": ClockStarted,
    "clock_stopped": ClockStopped,
    "called_off": CalledOff,
    "timed_out": TimedOut,
    "greeted": Greeted,
    "rematch_answered": RematchAnswered,
    "continued": RematchStarted,
    "helped": Helped,
    "reseated": Reseated,
    "left": Left,
    "hints_answered": HintsAnswered,
}
_KIND_OF = {entry_type: kind for kind, entry_type in _KINDS.items()}


def entry_to_json(entry: Entry) -> Json:
    data = {"kind": _KIND_OF[type(entry)], **vars(entry)}
    if isinstance(entry, Played) and not entry.plan:
        del data["plan"]  # a log holds hundreds of these
    return data


def entry_from_json(data: Json) -> Entry:
    fields = dict(data)
    for name, read in (("action", Action), ("plan", Action), ("seat", Seat)):
        if fields.get(name):
            fields[name] = read(fields[name])
    return _KINDS[fields.pop("kind")](**fields)
