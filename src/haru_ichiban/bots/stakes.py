"""What a round's result is worth, as a chance to win the game."""

from collections.abc import Callable
from functools import cache

from haru_ichiban.rules.position import POINTS_TO_WIN, winner_after
from haru_ichiban.rules.seats import RED, BySeat
from haru_ichiban.rules.shapes import FIVE_POINTS

# The baseline players' assumption of how the points of a won round are spread.
_SHARE_OF_POINTS = {1: 0.3, 2: 0.4, 3: 0.25, 5: 0.05}


@cache
def _assumed_chance(red: int, yellow: int) -> float:
    chance = sum(
        share / 2 * red_chance_after(BySeat(red, yellow), points)
        for won, share in _SHARE_OF_POINTS.items()
        for points in (BySeat(won, 0), BySeat(0, won))
    )
    return round(chance, 12)  # or an even trade of points would look like a tiny gain or loss


def red_chance_after(
    score: BySeat[int],
    points: BySeat[int],
    chance_at: Callable[[int, int], float] = _assumed_chance,
) -> float:
    """Between equal players, once a round has added `points` to `score`."""
    total = BySeat(score.red + points.red, score.yellow + points.yellow)
    if winner := winner_after(total, points):
        return float(winner is RED)
    return 0.5 if total.red >= POINTS_TO_WIN else chance_at(total.red, total.yellow)


def stakes_table(
    score: BySeat[int], chance_at: Callable[[int, int], float] = _assumed_chance
) -> list[list[float]]:
    """The same, by red's and then yellow's points."""
    points = range(FIVE_POINTS + 1)
    return [[red_chance_after(score, BySeat(r, y), chance_at) for y in points] for r in points]
