"""Writes a position as the bot protocol and the HTTP state give it."""

from typing import Any

from haru_ichiban.rules.position import Position
from haru_ichiban.rules.seats import SEATS


def position_as_json(position: Position) -> dict[str, Any]:
    """Returns the `view` of a position from which the secrets have been removed."""
    return {
        "text": str(position),
        "pond": str(position.pond),
        "bare": sorted(position.pond.bare),
        "flowers": {seat: sorted(position.pond.flowers[seat]) for seat in SEATS},
        "frogs": dict(position.frogs) if position.frogs else None,
        **{name: getattr(position, name) for name in ("dark", "double", "round", "turn")},
        **{name: getattr(position, name) for name in ("step", "senior")},
        **{name: dict(getattr(position, name)) for name in ("eggs", "score", "hands", "spent")},
    }
