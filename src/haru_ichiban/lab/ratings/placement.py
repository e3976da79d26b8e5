"""Rates one player by games against `rated:N`, chosen in stages to be as even as possible.

An even game tells most. Each stage is planned from the whole of the stages before it, so the games
do not depend on the number of workers.
"""

from dataclasses import dataclass, field
from itertools import cycle
from typing import Any

from haru_ichiban.bots.levels import MAX_RATING, MIN_RATING
from haru_ichiban.lab.checkpoints import Engine
from haru_ichiban.lab.ratings.entrants import Entrant
from haru_ichiban.lab.ratings.fit import Rating, fit_ratings
from haru_ichiban.lab.ratings.pairings import Pair, Results, Terms
from haru_ichiban.rules.errors import counted, escaped

MARGIN = 50
"""Play stops when both ends of the interval are this near the rating."""

_FIRST_OPPONENTS = (1200, 600, 1800, 400, 2400, 900, 1500, 2100)
_OFFSETS = (0, -100, 100)  # several opponents, so that the quirks of one count for less
_STEP, _GROWTH, _SMALLEST_STAGE = 50, 2, 16


@dataclass
class Placement:
    """The games that rate one player. It plays until the interval is narrow, or `games` in all."""

    name: str
    games: int
    terms: Terms
    engine: Engine
    results: Results = field(default_factory=Results)
    _opponents: dict[str, int] = field(default_factory=dict)

    def rating(self) -> Rating:
        return fit_ratings(self.results.points(), self._opponents)[self.name]

    def next_stage(self) -> list[Pair]:
        """Returns the pairs of games to play next, or none when the rating is done."""
        played = self.results.games
        ratings, games = list(_FIRST_OPPONENTS), 2 * len(_FIRST_OPPONENTS)
        if played:
            rating, low, high = self.rating()
            nearest = _STEP * round(rating / _STEP)
            ratings = [min(max(nearest + each, MIN_RATING), MAX_RATING) for each in _OFFSETS]
            # An interval narrows with the square root of the games.
            lacking = played * ((max(rating - low, high - rating) / MARGIN) ** 2 - 1)
            needed = max(2 * round(lacking / 2), _SMALLEST_STAGE) if lacking > 0 else 0
            games = min(_GROWTH * played, needed)
        end = min(played + games, self.games)
        player = Entrant(self.name, self.name)
        return [
            Pair(player, self._opponent(each), game // 2, (0, 1)[: end - game])
            for game, each in zip(range(played, end, 2), cycle(ratings))
        ]

    def as_json(self) -> dict[str, Any]:
        rating, low, high = map(round, self.rating())
        by_rating = {self._opponents[b]: tally for (_, b), tally in self.results.tallies.items()}
        return {
            "player": self.name,
            "rating": rating,
            "interval": [low, high],
            **self.results.by_player()[self.name].as_json(),
            "opponents": [{"rating": n, **by_rating[n].as_json()} for n in sorted(by_rating)],
            "forfeits": [each for each in self.results.forfeits if each["player"] == self.name],
            "ms": self.terms.ms,
            "seed": self.terms.seed,
            **self.engine._asdict(),
        }

    def __str__(self) -> str:
        facts = self.as_json()
        rating, (low, high) = facts["rating"], facts["interval"]
        ratings = [opponent["rating"] for opponent in facts["opponents"]]
        span = f"rated:{ratings[0]}" + f" to rated:{ratings[-1]}" * (len(ratings) > 1)
        lines = [
            f"{escaped(self.name)} is rated {rating} (95% interval {low} to {high}),"
            " on the scale on which level 1 is 400.",
            f"It scored {facts['score']:.1%} in {counted(facts['games'], 'game')} against {span}.",
        ]
        if facts["score"] == 0:
            lines.append(f"It lost every game, so all that is known is that it is below {high}.")
        elif facts["score"] == 1:
            lines.append(f"It won every game, so all that is known is that it is above {low}.")
        elif high < MIN_RATING or low > MAX_RATING:
            side = "weaker than the weakest" if high < MIN_RATING else "stronger than the strongest"
            lines.append(f"It is {side} opponent, so each game tells less than usual.")
        again = self.terms.command("rate", self.name, "--games", self.games)
        ending = [f"{self.engine}. To play it again:", f"  {again}"]
        return "\n".join([*lines, *self.results.forfeit_lines(), *ending])

    def _opponent(self, rating: int) -> Entrant:
        name = f"rated:{rating}"
        label = f"{name} (2)" if name == self.name else name
        self._opponents[label] = rating
        return Entrant(label, name)
