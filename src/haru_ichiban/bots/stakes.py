"""What a round's result is worth, as a chance to win the game."""

from functools import cache

from haru_ichiban.rules.position import POINTS_TO_WIN, winner_after
from haru_ichiban.rules.seats import RED, BySeat

# An assumption, not a measurement: how the points of a round that one seat wins are spread.
_SHARE_OF_POINTS = {1: 0.3, 2: 0.4, 3: 0.25, 5: 0.05}


def red_chance_after(score: BySeat[int], points: BySeat[int]) -> float:
    """Between equal players, once a round has added `points` to `score`."""
    total = BySeat(score.red + points.red, score.yellow + points.yellow)
    if winner := winner_after(total, points):
        return float(winner is RED)
    return 0.5 if total.red >= POINTS_TO_WIN else _red_chance(total)


@cache
def _red_chance(score: BySeat[int]) -> float:
    return sum(
        share / 2 * red_chance_after(score, points)
        for won, share in _SHARE_OF_POINTS.items()
        for points in (BySeat(won, 0), BySeat(0, won))
    )
