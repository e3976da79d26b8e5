"""The fields of a position, and the facts that follow from them."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple

from haru_ichiban.rules.actions import NUMBERS, UNKNOWN
from haru_ichiban.rules.grid import Cell
from haru_ichiban.rules.pond import FLOWERS, Pond
from haru_ichiban.rules.seats import RED, SEATS, YELLOW, BySeat, Seat
from haru_ichiban.rules.shapes import FIVE_POINTS

HAND_SIZE = 3
TURNS = FLOWERS
POINTS_TO_WIN = 5
FROGS_LEAVE_AT = 2
"""The frogs leave the pond when this few lilies are bare."""

NO_FLOWERS: BySeat[tuple[int, ...]] = BySeat((), ())
NO_BIDS: BySeat[int | None] = BySeat(None, None)


class Step(StrEnum):
    """The part of a turn that comes next."""

    DRAW = "draw"
    BID = "bid"
    BLOOM = "bloom"
    FROG = "frog"
    WIND = "wind"
    DARK = "dark"
    CROAK = "croak"
    OVER = "over"

    def __repr__(self) -> str:
        return repr(self.value)


class PositionBase(NamedTuple):
    """The fields of a `Position`. The number of a flower that is not known is 0.

    Position text and its checks need only this class. `Position` builds on all three.
    """

    pond: Pond
    dark: Cell | None
    double: Cell
    """The lily that is dark on both sides."""
    eggs: BySeat[Cell]
    frogs: BySeat[Cell] | None
    score: BySeat[int]
    round: int
    step: Step
    senior: Seat | None
    faster: Seat | None
    """Who won the croak, until that seat has moved its frog."""
    hands: BySeat[tuple[int, ...]]
    """The flowers held, in rising order, without one that has been bid."""
    bids: BySeat[int | None]
    """A bid that is still face down."""
    spent: BySeat[tuple[int, ...]]
    """The bids shown this round, turn by turn."""

    @property
    def turn(self) -> int:
        """The turn, from 1 to 8. Choosing a round's first dark lily belongs to turn 1."""
        shown = len(self.spent.red)
        return shown + 1 if self.step in (Step.DRAW, Step.BID) else max(shown, 1)

    @property
    def junior(self) -> Seat | None:
        return self.senior.other if self.senior else None

    @property
    def winner(self) -> Seat | None:
        if self.step is not Step.OVER:
            return None
        return winner_after(self.score, BySeat.of(self.pond.points))

    @property
    def has_unknowns(self) -> bool:
        return any(
            UNKNOWN in (*self.hands[seat], *self.spent[seat], self.bids[seat]) for seat in SEATS
        )

    @property
    def displaced_frog(self) -> Seat | None:
        """The seat whose frog must move now, from under a flower or off the dark lily."""
        if self.frogs is None:
            return None
        for seat in (self.faster, self.faster.other) if self.faster else SEATS:
            cell = self.frogs[seat]
            if cell == self.dark or self.pond.flower_on(cell):
                return seat
        return None

    @property
    def actors(self) -> tuple[Seat, ...]:
        """The seats that may take the next action."""
        match self.step:
            case Step.BID:
                # A bid of `?` still needs its number.
                return (RED,) * (not self.bids.red) + (YELLOW,) * (not self.bids.yellow)
            case Step.DRAW:
                return (RED if self.must_draw(RED) else YELLOW,)
            case Step.CROAK:
                return SEATS
            case Step.OVER:
                return ()
            case Step.WIND:
                actor = self.junior
            case _:
                # A tie has no senior, and each seat moves its own frog.
                actor = self.senior or self.displaced_frog
        return (actor,) if actor else ()

    def must_draw(self, seat: Seat) -> bool:
        return len(self.hands[seat]) < min(HAND_SIZE, FLOWERS - len(self.spent[seat]))

    def unseen(self, seat: Seat) -> list[int]:
        """Returns the seat's stock, together with its other flowers whose number is unknown."""
        seen = (*self.hands[seat], *self.spent[seat], self.bids[seat])
        return [number for number in NUMBERS if number not in seen]


def winner_after(score: BySeat[int], points: BySeat[int]) -> Seat | None:
    """Returns the winner, if any, once a round's `points` have brought the totals to `score`."""
    fives = [seat for seat in SEATS if points[seat] == FIVE_POINTS]
    if len(fives) == 1:
        return fives[0]
    if score.red == score.yellow or max(score.red, score.yellow) < POINTS_TO_WIN:
        return None
    return RED if score.red > score.yellow else YELLOW
