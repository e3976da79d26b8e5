"""One player's result in one game, and the coach's grade for it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from haru_ichiban.bots.levels import LEVELS, rating_of
from haru_ichiban.coach.performance import performance_of
from haru_ichiban.coach.verdicts import Decision
from haru_ichiban.match.header import Header
from haru_ichiban.match.log import Json
from haru_ichiban.match.status import Outcome
from haru_ichiban.profiles.rating import Rating
from haru_ichiban.rules.seats import Seat

PEOPLE = "people"
STEPS = ("bid", "bloom", "wind", "dark", "frog")
_FEWEST_DECISIONS = 5


class Grade(NamedTuple):
    """How well a seat played. `losses` has the chance to win that it gave away at each step."""

    accuracy: float
    decisions: int
    losses: dict[str, float]

    @classmethod
    def of(cls, seat: Seat, decisions: Sequence[Decision]) -> Grade | None:
        """Returns None for a game that was too short to grade."""
        performance = performance_of(seat, decisions)
        if performance["accuracy"] is None or performance["decisions"] < _FEWEST_DECISIONS:
            return None
        losses = dict.fromkeys(STEPS, 0.0)
        for each in decisions:
            if each.verdict and each.action.seat is seat:
                losses["wind" if each.action.verb == "calm" else each.action.verb] += max(
                    each.verdict.loss, 0
                )
        rounded = {step: round(loss, 3) for step, loss in losses.items()}
        return cls(round(performance["accuracy"], 4), performance["decisions"], rounded)


class Result(NamedTuple):
    """A finished game, as far as a profile needs it. It outlasts the game."""

    at: float
    opponent: str
    """The computer's level, or `PEOPLE`."""
    won: bool
    is_fair: bool
    """Whether it was played unassisted and on the usual terms. No other game shows strength."""
    rated_against: Rating | None = None
    """The opponent's rating at the time, if the game was rated."""
    rating_change: Sequence[float] | None = None
    """The rating before and after."""
    is_reviewed: bool = False
    grade: Grade | None = None
    is_void: bool = False
    """Whether a tournament's organiser has ruled that it has no winner."""

    @classmethod
    def of(cls, header: Header, outcome: Outcome, seat: Seat, at: float) -> Result:
        is_fair = header.has_usual_terms and not outcome["assisted"]
        return cls(at, header.level or PEOPLE, outcome["winner"] == seat, is_fair)

    @property
    def opponents_rating(self) -> float | None:
        return self.rated_against.value if self.rated_against else rating_of(self.opponent)

    @property
    def character(self) -> str | None:
        """The level under whose name the opponent played, `PEOPLE`, or None for a baseline bot."""
        if self.opponent == PEOPLE:
            return PEOPLE
        rating = rating_of(self.opponent)
        return min(LEVELS, key=lambda each: abs(LEVELS[each].rating - rating)) if rating else None

    def to_json(self) -> Json:
        return self._asdict() | {"grade": self.grade and self.grade._asdict()}

    @classmethod
    def from_json(cls, data: Json) -> Result:
        against, grade = data["rated_against"], data["grade"]
        parts: Json = {
            "rated_against": against and Rating(*against),
            "grade": grade and Grade(**grade),
        }
        return cls(**data | parts)


class PuzzleTry(NamedTuple):
    """A player's first try at a puzzle, which is the only one that is rated."""

    at: float
    rating: int
    solved: bool
