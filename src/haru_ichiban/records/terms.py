"""Reads the headers that hold a game's limits. A value that cannot be one is only text."""

from haru_ichiban.records.record import Record
from haru_ichiban.rules.round_limit import MOST_ROUNDS, winner_by_rounds


def whole_number(record: Record, name: str, most: int) -> int | None:
    """Returns a header's value as a positive number, of at most `most`."""
    text = record.headers.get(name, "").strip()[:9]
    return (min(int(text), most) or None) if text.isdecimal() else None


def round_limit_of(record: Record) -> int | None:
    """Returns the `RoundLimit`, unless play went on after it would have ended the game."""
    game, limit = record.game, whole_number(record, "RoundLimit", MOST_ROUNDS)
    # A round's last action opens the next, so only an action in that one is too many.
    played = (game.rewound(first) for _, actions, first in game.rounds if actions)
    return None if limit and any(winner_by_rounds(each, limit) for each in played) else limit
