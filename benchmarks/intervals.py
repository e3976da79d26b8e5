"""Checks the ratings' intervals on simulated games, whose true ratings are known.

    python -m benchmarks.intervals [RUNS]

Each game is won with the chance that the Elo scale gives, so this tests the fit and the choice of
opponents. It does not test whether real players follow that scale.
"""

import sys
from itertools import combinations
from random import Random
from statistics import fmean

from haru_ichiban.lab.checkpoints import Engine
from haru_ichiban.lab.games import GameResult
from haru_ichiban.lab.ratings.fit import Rating, fit_ratings
from haru_ichiban.lab.ratings.pairings import Terms
from haru_ichiban.lab.ratings.placement import Placement
from haru_ichiban.lab.statistics import score_at
from haru_ichiban.rules.game import Game
from haru_ichiban.rules.seats import SEATS

CHAIN = (400, 515, 760, 1060, 1490, 2020, 2440, 2700)
"""Ratings about as far apart as the levels'."""
_ANY_GAME = Game.new()


def placed(truth: float, games: int, rng: Random) -> Placement:
    """Returns what `haru rate` would find for a player with this rating."""
    placement = Placement("player", games, Terms(1, 0), Engine("", ""))
    while pairs := placement.next_stage():
        for pair in pairs:
            chance = score_at(truth - (pair.b.known_rating or 0))
            winners = (SEATS[leg ^ (rng.random() > chance)] for leg in pair.legs)
            placement.results.add(pair, [GameResult(_ANY_GAME, seat, {}) for seat in winners])
    return placement


def chain(games: int, rng: Random) -> list[Rating]:
    """Returns the ratings from an all-play-all of `CHAIN`, with only its weakest player fixed."""
    points = {}
    for a, b in combinations(CHAIN, 2):
        wins = sum(rng.random() < score_at(a - b) for _ in range(games))
        points[str(a), str(b)] = wins, games - wins
    ratings = fit_ratings(points, {str(CHAIN[0]): CHAIN[0]})
    return [ratings[str(truth)] for truth in CHAIN]


def coverage(found: list[Rating], truth: float) -> float:
    return fmean(each.low <= truth <= each.high for each in found)


def _summary(found: list[Rating], truth: float) -> str:
    bias = fmean(each.rating for each in found) - truth
    margin = fmean(each.high - each.low for each in found) / 2
    return f"{truth:5}: covered {coverage(found, truth):.1%}, bias {bias:+.0f}, ±{margin:.0f}"


def main(runs: int = 400) -> None:
    rng = Random(1)
    for games in 600, 20:
        print(f"haru rate, at most {games} games")
        for truth in -200, 200, 400, 1030, 1770, 2400, 2700, 3000:
            placements = [placed(truth, games, rng) for _ in range(runs)]
            played = fmean(each.results.games for each in placements)
            print(f"{_summary([each.rating() for each in placements], truth)}, {played:.0f} games")
    for games in 100, 10:
        print(f"all play all, {games} games for each pairing")
        tables = [chain(games, rng) for _ in range(runs)]
        for at, truth in list(enumerate(CHAIN))[1:]:
            print(_summary([table[at] for table in tables], truth))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
