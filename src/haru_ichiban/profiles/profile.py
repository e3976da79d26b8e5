"""A player's profile: running totals of their results, of a size that does not grow with them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, fields

from haru_ichiban.coach.performance import MIN_DECISIONS
from haru_ichiban.match.log import Json
from haru_ichiban.profiles.daily import Daily
from haru_ichiban.profiles.rating import NEW_PLAYER, NEW_SOLVER, Rating
from haru_ichiban.profiles.results import STEPS, Grade, PuzzleTry, Result
from haru_ichiban.profiles.strength import Estimate

FORMAT = 2
"""The version of a profile and of the other documents beside it."""
MOST_POINTS = 100
RECENT_GAMES = 20

Series = list[Sequence[float]]
"""Pairs of a time and a value."""


@dataclass
class Profile:
    """All but `name`, `daily` and `has_history` can be worked out again from the results."""

    name: str = ""
    daily: Daily = field(default_factory=Daily)
    has_history: bool = False
    """Whether it counts the games and puzzles from before there were profiles."""
    rating: Rating = NEW_PLAYER
    puzzle_rating: Rating = NEW_SOLVER
    strength: Estimate = field(default_factory=Estimate)
    scores: dict[str, list[int]] = field(default_factory=dict)
    """Wins and losses in fair games, by `Result.character`."""
    ratings: Series = field(default_factory=list)
    strengths: Series = field(default_factory=list)
    accuracies: Series = field(default_factory=list)
    recent_losses: list[dict[str, float]] = field(default_factory=list)

    @property
    def games(self) -> int:
        return sum(map(sum, self.scores.values()))

    def mean_losses(self) -> dict[str, float]:
        """Returns the chance that was given away at each step in a recent game, on average."""
        recent = self.recent_losses
        return {s: sum(game[s] for game in recent) / len(recent) for s in STEPS} if recent else {}

    def add_result(self, result: Result) -> Result:
        """Counts a result, and returns it with the change in rating."""
        if result.is_void:
            return result._replace(rating_change=None)
        if result.rated_against:
            before = self.rating.value
            self.rating = self.rating.after(result.rated_against, won=result.won)
            _add_point(self.ratings, result.at, round(self.rating.value))
            result = result._replace(rating_change=(before, self.rating.value))
        if result.is_fair and result.character:
            self.scores.setdefault(result.character, [0, 0])[not result.won] += 1
        if result.is_fair and result.opponents_rating:
            self.strength = self.strength.after_result(result.opponents_rating, won=result.won)
            self._plot_strength(result.at)
        return result

    def add_grade(self, grade: Grade, at: float) -> None:
        if grade.decisions >= MIN_DECISIONS:
            self.strength = self.strength.after_grade(grade.accuracy, grade.decisions)
            self._plot_strength(at)
        _add_point(self.accuracies, at, grade.accuracy)
        self.recent_losses = [*self.recent_losses[1 - RECENT_GAMES :], grade.losses]

    def add_puzzle(self, attempt: PuzzleTry) -> None:
        self.puzzle_rating = self.puzzle_rating.after(Rating(attempt.rating, 0), won=attempt.solved)

    def to_json(self) -> Json:
        own = {each.name: getattr(self, each.name) for each in fields(self)}
        parts = {"daily": self.daily._asdict(), "strength": self.strength._asdict()}
        return {"format": FORMAT, **own, **parts}

    @classmethod
    def from_json(cls, data: Json | None) -> Profile:
        """Reads a stored profile. None gives a new player's."""
        if data is None:
            return cls()
        parts: Json = {
            "daily": Daily(**data["daily"]),
            "strength": Estimate(**data["strength"]),
            "rating": Rating(*data["rating"]),
            "puzzle_rating": Rating(*data["puzzle_rating"]),
        }
        return cls(**{each.name: data[each.name] for each in fields(cls)} | parts)

    def _plot_strength(self, at: float) -> None:
        # A game's grade comes after its result, and replaces that point.
        if self.strengths and self.strengths[-1][0] >= round(at):
            at = self.strengths.pop()[0]
        _add_point(self.strengths, at, self.strength.rating)


def _add_point(series: Series, at: float, value: float) -> None:
    """Adds a point to a plot. A full one drops an older point, where they are densest."""
    series.append((round(at), value))
    series.sort(key=lambda point: point[0])
    if len(series) > MOST_POINTS:
        older = range(1, MOST_POINTS - RECENT_GAMES)
        del series[min(older, key=lambda index: series[index + 1][0] - series[index - 1][0])]
