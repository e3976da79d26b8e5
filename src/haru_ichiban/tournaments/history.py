"""What the rounds so far mean for the next pairing: meetings, colours and byes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from random import Random

from haru_ichiban.tournaments.model import Tournament

MOST_UNEVEN = 2
"""How many more games anyone may have with one colour than with the other."""

Pair = tuple[str, str | None]
"""Red and yellow, or with None a bye."""


@dataclass
class History:
    """Counts, by entrant. A game against the computer counts as a bye."""

    meetings: Counter[frozenset[str]] = field(default_factory=Counter)
    reds_ahead: Counter[str] = field(default_factory=Counter)
    byes: Counter[str] = field(default_factory=Counter)
    rounds: Counter[str] = field(default_factory=Counter)
    was_red: dict[str, bool] = field(default_factory=dict)

    @classmethod
    def of(cls, tournament: Tournament) -> History:
        history = cls()
        computers = {each.id for each in tournament.entrants if each.level}
        for table in tournament.tables():
            history.add([(table.red, table.yellow)])
            if computers & (both := set(table.seats.values())):
                history.byes.update(both)
        return history

    def add(self, pairs: Iterable[Pair]) -> None:
        for red, yellow in pairs:
            self.rounds.update([red, yellow] if yellow else [red])
            if not yellow:
                self.byes[red] += 1
                continue
            self.meetings[frozenset((red, yellow))] += 1
            self.reds_ahead.update({red: 1, yellow: -1})
            self.was_red |= {red: True, yellow: False}

    def colour_clash(self, one: str, other: str) -> int:
        """Returns how uneven the colours already are of the one who will not get their due."""
        first, second = self.reds_ahead[one], self.reds_ahead[other]
        return min(abs(first), abs(second)) if first * second > 0 else 0

    def coloured(self, one: str, other: str, rng: Random) -> tuple[str, str]:
        """Returns red and yellow. Red is whoever has had it less, or else less lately."""
        red, yellow = sorted(
            (one, other),
            key=lambda each: (self.reds_ahead[each], self.was_red.get(each, 0.5), rng.random()),
        )
        return red, yellow

    def due_a_bye(self, playing: list[str]) -> list[str]:
        fewest = min(self.byes[each] for each in playing)
        return [each for each in playing if self.byes[each] == fewest]
