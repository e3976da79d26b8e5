"""The state of a game at one moment, with its text form and what each seat may see of it."""

from __future__ import annotations

from haru_ichiban.rules.actions import UNKNOWN
from haru_ichiban.rules.layout import Layout
from haru_ichiban.rules.position_base import (
    FROGS_LEAVE_AT,
    HAND_SIZE,
    NO_BIDS,
    NO_FLOWERS,
    POINTS_TO_WIN,
    TURNS,
    PositionBase,
    Step,
    winner_after,
)
from haru_ichiban.rules.position_text import read_position, write_position
from haru_ichiban.rules.seats import RED, YELLOW, BySeat, Seat

# Other modules take all of these from here.
__all__ = [
    "FROGS_LEAVE_AT",
    "HAND_SIZE",
    "NO_BIDS",
    "NO_FLOWERS",
    "POINTS_TO_WIN",
    "TURNS",
    "Position",
    "Step",
    "winner_after",
]


class Position(PositionBase):
    """The state of a game at one moment. `str(position)` is its position text."""

    __slots__ = ()

    @classmethod
    def opening(cls, layout: Layout) -> Position:
        """Returns the first position of a game on this layout."""
        return cls(
            pond=layout.pond,
            dark=layout.double,
            double=layout.double,
            eggs=layout.eggs,
            frogs=layout.eggs,
            score=BySeat(0, 0),
            round=1,
            step=Step.DRAW,
            senior=None,
            faster=None,
            hands=NO_FLOWERS,
            bids=NO_BIDS,
            spent=NO_FLOWERS,
        )

    @classmethod
    def parse(cls, text: str) -> Position:
        """Reads position text. Raises `InvalidPosition` if it is unreadable or impossible."""
        return cls._make(read_position(text))

    def seen_by(self, seat: Seat | None) -> Position:
        """Returns the position with all that the seat may not know hidden. None is a spectator."""
        hands, bids = self.hands, self.bids
        # Every field is copied by name, so that a new secret field cannot leak by default.
        return Position(
            pond=self.pond,
            dark=self.dark,
            double=self.double,
            eggs=self.eggs,
            frogs=self.frogs,
            score=self.score,
            round=self.round,
            step=self.step,
            senior=self.senior,
            faster=self.faster,
            hands=BySeat(
                hands.red if seat is RED else (UNKNOWN,) * len(hands.red),
                hands.yellow if seat is YELLOW else (UNKNOWN,) * len(hands.yellow),
            ),
            bids=BySeat(
                bids.red if seat is RED or bids.red is None else UNKNOWN,
                bids.yellow if seat is YELLOW or bids.yellow is None else UNKNOWN,
            ),
            spent=self.spent,
        )

    def __str__(self) -> str:
        return write_position(self)

    def __repr__(self) -> str:
        return f"Position.parse({str(self)!r})"
