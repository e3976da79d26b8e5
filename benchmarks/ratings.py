"""Calibrates and checks the rated players.

python -m benchmarks.ratings calibrate [GAMES]   finds the skill for each rating, and stores it
python -m benchmarks.ratings steps [GAMES] [GAP]   the score across each step of 200 points, or GAP
python -m benchmarks.ratings levels [GAMES]   the eight levels' ratings, from an all-play-all
"""

import json
import math
import sys
import time
from itertools import combinations
from random import Random

import numpy as np

from haru_ichiban import Game
from haru_ichiban.bots.levels import (
    LEVELS,
    MAX_RATING,
    MIN_RATING,
    PLAYERS,
    Strength,
    skilled,
    strength_of,
)
from haru_ichiban.bots.players import choose
from haru_ichiban.bots.rated.skill import SKILLS_FILE, Traits, skill_at
from haru_ichiban.lab.games import GameResult, play_game
from haru_ichiban.lab.ratings.fit import fit_ratings
from haru_ichiban.lab.statistics import Z_95, estimate, score_at
from haru_ichiban.rules.options import DEFAULT_RULES
from haru_ichiban.rules.seats import SEATS, BySeat, Seat

STEP, TOLERANCE = 200, 0.06
POINTS_PER_LOGIT = 400 / math.log(10)
GAP, OVERHANG = 260, 80
"""The points between two players in a calibration, and how far they go past the scale's ends."""
ANCHOR_EVERY = 12
LOWEST, HIGHEST = MIN_RATING - OVERHANG, MAX_RATING + OVERHANG
DEGREE = 3
"""Of the curve from stored to measured rating. A parabola cannot widen the middle steps alone."""
TOP_LEVEL, TOP_SIMULATIONS = "8", 8000
"""At its own 1.5 s a decision, one game of the top level would take about two minutes."""


def rated(rating: int) -> Strength:
    return strength_of(f"rated:{rating}")


def play(players: BySeat[Strength], deal: str, leg: int = 0) -> GameResult:
    def contestant(game: Game, seat: Seat, seed: int) -> str:
        return choose(players[seat], game.view(seat), Random(seed))

    return play_game(BySeat(contestant, contestant), DEFAULT_RULES, deal, leg)


def play_pair(first: Strength, second: Strength, deal: str) -> list[float]:
    """Returns the first player's points from two games with the same deal."""
    return [
        play(BySeat(second, second).replacing(seat, first), deal, leg).points(seat)
        for leg, seat in enumerate(SEATS)
    ]


def curve_terms(stored: float | None) -> np.ndarray:
    """Returns the polynomial's terms at a stored rating. They are zero for level 1, None."""
    if stored is None:
        return np.zeros(DEGREE + 1)
    return (stored / MAX_RATING) ** np.arange(DEGREE + 1)


def fit_curve(differences: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Fits pairs' mean scores by logistic regression. Returns the coefficients and covariance."""
    coefficients = np.zeros(differences.shape[1])
    for _ in range(20):
        expected = 1 / (1 + np.exp(-differences @ coefficients))
        information = 2 * (differences.T * expected * (1 - expected)) @ differences
        coefficients += np.linalg.solve(information, 2 * differences.T @ (scores - expected))
    return coefficients * POINTS_PER_LOGIT, np.linalg.inv(information) * POINTS_PER_LOGIT**2


def calibration_pairs(pairs: int) -> list[tuple[float, float | None]]:
    """Returns pairs of stored ratings that cover the scale evenly, and some against level 1."""
    found: list[tuple[float, float | None]] = []
    for number in range(pairs):
        share = (number + 0.5) / pairs
        if number % ANCHOR_EVERY == 0:
            found.append((LOWEST + share * 2 * OVERHANG, None))
        else:
            low = LOWEST + share * (HIGHEST - GAP - LOWEST)
            found.append((low + GAP, low))
    return found


def calibrate(games: int = 3200) -> None:
    """Fits one smooth curve from stored to measured rating, and corrects the table by it."""
    pairs, differences, scores = calibration_pairs(games // 2), [], []
    for number, (high, low) in enumerate(pairs):
        second = PLAYERS["1"] if low is None else skilled(skill_at(low))
        scores.append(sum(play_pair(skilled(skill_at(high)), second, f"calibrate {number}")) / 2)
        differences.append(curve_terms(high) - curve_terms(low))
    coefficients, covariance = fit_curve(np.array(differences), np.array(scores))
    grid = np.linspace(LOWEST, HIGHEST, 2001)
    terms = np.array([*map(curve_terms, grid)])
    store(grid, np.maximum.accumulate(MIN_RATING + terms @ coefficients), covariance)


def store(stored: np.ndarray, measured: np.ndarray, covariance: np.ndarray) -> None:
    """Stores the skill for every 100 points. If an end is out of reach, all steps shrink alike."""
    ratings = range(MIN_RATING, MAX_RATING + 1, STEP // 2)
    lowest, highest = max(measured[0], MIN_RATING), min(measured[-1], MAX_RATING)
    print(f"The skills that played are rated {measured[0]:.0f} to {measured[-1]:.0f}.")
    print("| Rating | ± | Skill | " + " | ".join(Traits._fields) + " |\n" + "|---" * 7 + "|")
    table = {}
    for rating, target in zip(ratings, np.linspace(lowest, highest, len(ratings)), strict=True):
        found = float(stored[np.searchsorted(measured, target)])
        table[rating] = skill = round(skill_at(found), 3)
        margin = Z_95 * math.sqrt(curve_terms(found) @ covariance @ curve_terms(found))
        traits = " | ".join(f"{trait:.3g}" for trait in Traits.at(skill))
        print(f"| {rating} | {margin:.0f} | {skill} | {traits} |")
    SKILLS_FILE.write_text(json.dumps(table, indent=2) + "\n", encoding="utf-8")
    step = STEP * (highest - lowest) / (MAX_RATING - MIN_RATING)
    print(f"By the curve, each step of {STEP} scores {score_at(step):.1%}.")


def steps(games: int = 160, gap: int = STEP) -> None:
    """Plays each rating against the one a step below, and the lowest against level 1."""
    matches = [(MIN_RATING, "1", 0)]
    for low in range(MIN_RATING, MAX_RATING - gap + 1, gap):
        matches.append((low + gap, f"rated:{low}", gap))
    print("| Player | Against | Expected | Score | 95% interval |\n" + "|---" * 5 + "|")
    misses, clear_misses, every_step = 0, 0, []
    for high, low, difference in matches:
        players, expected = (rated(high), strength_of(low)), score_at(difference)
        pairs = [play_pair(*players, f"step {high} {number}") for number in range(games // 2)]
        every_step += pairs if difference else []
        found = estimate(pairs)
        misses += abs(found.score - expected) > TOLERANCE
        clear_misses += found.low > expected + TOLERANCE or found.high < expected - TOLERANCE
        interval = f"{found.low * 100:.1f} to {found.high * 100:.1f}"
        print(f"| rated:{high} | {low} | {expected:.0%} | {found.score:.1%} | {interval} |")
    print("All steps together: {:.1%} ({:.1%} to {:.1%}).".format(*estimate(every_step)))
    print(f"Scores more than {TOLERANCE * 100:.0f} points from the expected one: {misses}.")
    print(f"Of those, with their whole interval that far off: {clear_misses}.")


def levels(games: int = 640) -> None:
    """Plays every level against every other. Neighbours play most, since their games tell most."""
    players = {number: level.strength for number, level in LEVELS.items()}
    players[TOP_LEVEL] = players[TOP_LEVEL]._replace(simulations=TOP_SIMULATIONS)
    points: dict[tuple[str, str], tuple[float, float]] = {}
    for low, high in combinations(players, 2):
        share = {1: 1, 2: 4}.get(int(high) - int(low), 16) * (4 if high == TOP_LEVEL else 1)
        deals = [f"levels {high} {low} {pair}" for pair in range(max(games // share // 2, 1))]
        pairs = [play_pair(players[high], players[low], deal) for deal in deals]
        won, played = sum(map(sum, pairs)), 2 * len(pairs)
        points[high, low] = won, played - won
        interval = "{:.1%} ({:.1%} to {:.1%})".format(*estimate(pairs))
        print(f"{high} against {low}: {won:g} of {played} games, {interval}", flush=True)
    print("| Level | Published | Measured from level 1 | 95% interval |\n" + "|---" * 4 + "|")
    for number, found in sorted(fit_ratings(points, {"1": MIN_RATING}).items()):
        print(
            "| {} | {} | {:.0f} | {:.0f} to {:.0f} |".format(number, LEVELS[number].rating, *found)
        )
    anchors = {number: level.rating for number, level in LEVELS.items() if number != TOP_LEVEL}
    top = "{:.0f} ({:.0f} to {:.0f})".format(*fit_ratings(points, anchors)[TOP_LEVEL])
    print(f"With the others at their published ratings, level {TOP_LEVEL} is rated {top}.")


if __name__ == "__main__":
    checks = {check.__name__: check for check in (calibrate, steps, levels)}
    if not sys.argv[1:] or sys.argv[1] not in checks:
        sys.exit(__doc__)
    checks[sys.argv[1]](*map(int, sys.argv[2:]))
    print(f"It took {time.process_time():.0f} s of CPU time.")
