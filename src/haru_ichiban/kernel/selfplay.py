"""Games of the network against itself, kept as examples to learn from."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from haru_ichiban.kernel.bids import FLOWERS, Doubles
from haru_ichiban.kernel.bits import nth_index
from haru_ichiban.kernel.boards import RED, YELLOW, half, points
from haru_ichiban.kernel.compiling import entry, inline
from haru_ichiban.kernel.dice import Dice, below
from haru_ichiban.kernel.features import FEWEST_FLOWERS, SCORES, describe, orientation_of, side_of
from haru_ichiban.kernel.network import ENDINGS, GAINS_AT, Judge, set_gains, stake_of
from haru_ichiban.kernel.rounds import (
    BID,
    CROAK,
    DRAW,
    FULL_STOCKS,
    OVER,
    Round,
    Supply,
    next_round,
    play,
    reveal,
    with_supply,
)
from haru_ichiban.kernel.tree import ROOT, Tree, grow, plant

KEPT_ROWS = 88
EXAMPLE = np.dtype(
    [
        ("rows", np.int16, KEPT_ROWS),
        ("gains", np.float32, ENDINGS),
        ("scoreless", np.float32),  # the seat's chance after a round without a score
        ("gain", np.float32),  # what the network should have answered
        ("used", np.int32),
    ]
)
Examples = NDArray[Any]
STEP = np.dtype(
    [
        ("sign", np.int64),  # 1 if the example is told from red's side, or else -1
        ("searched", np.float64),  # red's chance, after the search
        ("chosen", np.float64),  # the same, after the move that was played
        ("sound", np.bool_),  # whether what follows that move says something of the best one
    ],
    align=True,
)
LONGEST_ROUND = 64

_NEAR_BEST = 0.04
_FINE = 1 << 20


class Habits(NamedTuple):
    noise: float
    """Added to each move's value, as a share of what is at stake."""
    whim: float
    """How often a move is chosen at random."""
    trace: float
    """How much of the next step's surprise a step's target takes on: the lambda of TD."""


class Ledger(NamedTuple):
    stakes: Doubles
    """By red's and yellow's score, as `Stakes`."""
    results: NDArray[np.int64]
    """How many rounds ended with those points, in the same shape."""
    examples: Examples
    steps: NDArray[Any]


@inline
def _uniform(dice: Dice) -> float:
    return below(dice, _FINE) / _FINE


@inline
def _drawn_rank(mixes: Doubles, seat: int, left: int, dice: Dice) -> int:
    rest, rank = _uniform(dice) - mixes[seat, 0], 0
    while rest >= 0 and rank < left - 1:
        rank += 1
        rest -= mixes[seat, rank]
    return rank


@inline
def _chosen_child(tree: Tree, habits: Habits, at_stake: float, dice: Dice) -> int:
    root = tree.nodes[ROOT]
    if root.step == CROAK or _uniform(dice) < habits.whim * (1 + 2 * (root.step == BID)):
        return below(dice, int(root.children))
    if root.step == BID:
        left = int(root.left)
        return left * _drawn_rank(tree.mixes, RED, left, dice) + _drawn_rank(
            tree.mixes, YELLOW, left, dice
        )
    best, most = 0, -2.0
    for number in range(root.children):
        value = (1 - 2 * root.actor) * tree.nodes[root.first + number].value
        value += habits.noise * at_stake * _uniform(dice)
        if value > most:
            best, most = number, value
    return best


@inline
def _keep(example: Any, judge: Judge, now: Round, orientation: int) -> None:
    side = side_of(now)
    example.used = min(describe(judge.rows, now, judge.score, orientation), KEPT_ROWS)
    for row in range(example.used):
        example.rows[row] = judge.rows[row]
    set_gains(judge.work, judge.stakes, side)
    for ending in range(ENDINGS):
        example.gains[ending] = judge.work[GAINS_AT + ending]
    example.scoreless = side + (1 - 2 * side) * judge.stakes[0, 0]


@inline
def _set_targets(ledger: Ledger, first: int, steps: int, scoreless: float, trace: float) -> None:
    """Each step's target is its searched value, plus part of the next step's surprise."""
    target = 0.0
    for number in range(steps - 1, -1, -1):
        step = ledger.steps[number]
        surprise = target - step.chosen if step.sound and number < steps - 1 else 0.0
        target = min(max(step.searched + trace * surprise, 0.0), 1.0)
        ledger.examples[first + number].gain = step.sign * (target - scoreless)


@inline
def _play_round(
    tree: Tree, judge: Judge, now: Round, habits: Habits, ledger: Ledger, first: int, dice: Dice
) -> tuple[Round, int]:
    root, at_stake = tree.nodes[ROOT], stake_of(judge.stakes)
    now = with_supply(now, Supply(FULL_STOCKS, 0), BID if now.step == DRAW else now.step)
    steps, orientation = 0, 0
    while now.step != OVER:
        grow(tree, judge, now, plant(tree, now), 1)
        number = _chosen_child(tree, habits, at_stake, dice)
        chosen = tree.nodes[root.first + tree.nodes[root.first + number].twin].value
        if root.left >= FEWEST_FLOWERS:
            _keep(ledger.examples[first + steps], judge, now, orientation)
            step = ledger.steps[steps]
            step.sign, step.searched, step.chosen = 1 - 2 * side_of(now), root.value, chosen
            step.sound = (
                now.step in (BID, CROAK) or abs(root.value - chosen) < _NEAR_BEST * at_stake
            )
            steps += 1
        move, orientation = int(tree.nodes[root.first + number].move), orientation_of(now)
        if now.step == BID:
            red = nth_index(half(now.supply.hands, RED), move // FLOWERS)
            now = reveal(now, red, nth_index(half(now.supply.hands, YELLOW), move % FLOWERS))
        else:
            now = play(now, move)
    _set_targets(ledger, first, steps, float(judge.stakes[0, 0]), habits.trace)
    return now, first + steps


@entry
def play_games(
    tree: Tree, judge: Judge, opening: Round, habits: Habits, ledger: Ledger, dice: Dice
) -> int:
    """Plays until `ledger.examples` is nearly full, and returns how many it holds."""
    now, red, yellow, kept = opening, 0, 0, 0
    while kept + LONGEST_ROUND <= len(ledger.examples):
        stakes = ledger.stakes[red, yellow]
        tree.memo.epoch += 1
        for cell in range(36):
            tree.memo.stakes[cell // 6, cell % 6] = stakes[cell // 6, cell % 6]
        at_score = Judge(judge.weights, stakes, (red, yellow), judge.rows, judge.work)
        now, kept = _play_round(tree, at_score, now, habits, ledger, kept, dice)
        won = points(half(now.pond.flowers, RED)), points(half(now.pond.flowers, YELLOW))
        ledger.results[red, yellow, won[RED], won[YELLOW]] += 1
        if 0 < stakes[won] < 1:
            now = next_round(now, opening)
            red, yellow = min(red + won[RED], SCORES - 1), min(yellow + won[YELLOW], SCORES - 1)
        else:
            now, red, yellow = opening, 0, 0
    return kept
