"""The learned evaluation: how a round will end, and so who will win the game.

A sparse first layer feeds one of many small heads, which gives the odds of each shape for each seat
against a round without a score. Weighing those by the stakes gives a chance to win the game.
"""

from typing import NamedTuple

import numpy as np

from haru_ichiban.kernel.bits import index, lowest
from haru_ichiban.kernel.boards import RED
from haru_ichiban.kernel.compiling import compiled, entry, inline
from haru_ichiban.kernel.features import HEADS, MOST_ROWS, ROWS, Rows, describe, side_of
from haru_ichiban.kernel.greedy import Stakes
from haru_ichiban.kernel.lanes import Floats, loader, positive, rectified, store, total
from haru_ichiban.kernel.rounds import Round
from haru_ichiban.kernel.threats import KINDS, POINTS

FIRST, SECOND, ENDINGS = 128, 32, 2 * KINDS
BLOCK = 64  # as many sums as the registers hold
block, second_layer, endings = loader(BLOCK), loader(SECOND), loader(ENDINGS)

# All weights stand in one array: the first layer's rows, then each head. A bias is a last row.
SECOND_SIZE, THIRD_SIZE = (FIRST + 1) * SECOND, (SECOND + 1) * ENDINGS
HEAD_SIZE = SECOND_SIZE + THIRD_SIZE + 8  # padded to whole cache lines
FIRST_HEAD = ROWS * FIRST
WEIGHTS = FIRST_HEAD + HEADS * HEAD_SIZE

# One more array holds each layer's outputs, and what each ending adds to the seat's chance.
SECOND_AT, CHANCES_AT, GAINS_AT = FIRST, FIRST + SECOND, FIRST + SECOND + ENDINGS
WORK = GAINS_AT + ENDINGS
_SQUARINGS = 6


class Judge(NamedTuple):
    weights: Floats
    stakes: Stakes
    score: tuple[int, int]
    rows: Rows
    work: Floats


def aligned(size: int) -> Floats:
    """Zeros that start on a cache line, which NumPy does not promise."""
    spare = np.zeros(size + 16, np.float32)
    start = -spare.ctypes.data % 64 // spare.itemsize
    return spare[start : start + size]


def new_judge(weights: Floats, stakes: Stakes, score: tuple[int, int]) -> Judge:
    return Judge(weights, stakes, score, np.zeros(MOST_ROWS, np.int16), aligned(WORK))


@entry
def stake_of(stakes: Stakes) -> float:
    """What hangs on a round at this score: the scale for every margin in the search."""
    return float(stakes[2, 0] - stakes[0, 2])


@inline
def set_gains(work: Floats, stakes: Stakes, side: int) -> None:
    own, other = (GAINS_AT, GAINS_AT + KINDS) if side == RED else (GAINS_AT + KINDS, GAINS_AT)
    for kind in range(KINDS):
        work[own + kind] = (stakes[POINTS[kind], 0] - stakes[0, 0]) * (1 - 2 * side)
        work[other + kind] = (stakes[0, POINTS[kind]] - stakes[0, 0]) * (1 - 2 * side)


@inline
def forward(weights: Floats, rows: Rows, used: int, work: Floats) -> float:
    """How much more the seat can expect than from a round without a score."""
    head = FIRST_HEAD + rows[0] * HEAD_SIZE
    second = second_layer(weights, head + FIRST * SECOND)
    for start in range(0, FIRST, BLOCK):
        sums = block(weights, rows[0] * FIRST + start)
        for row in range(1, used):
            sums = sums + block(weights, rows[row & 0xFF] * FIRST + start)
        store(work, start, rectified(sums))
        live = positive(sums)
        while live:
            unit = start + index(lowest(live))
            second = second + second_layer(weights, head + unit * SECOND) * work[unit]
            live &= live - 1
    store(work, SECOND_AT, rectified(second))
    head += SECOND_SIZE
    logits, live = endings(weights, head + SECOND * ENDINGS), positive(second)
    while live:
        unit = index(lowest(live))
        logits = logits + endings(weights, head + unit * ENDINGS) * work[SECOND_AT + unit]
        live &= live - 1
    # (1 + x/64) ** 64 stands in for exp(x). Its base is kept from 0.5 to 2, far inside float32.
    odds = rectified(rectified(logits * -(0.5**_SQUARINGS) + 1.0) * -1.0 + 1.5) + 0.5
    for _ in range(_SQUARINGS):
        odds = odds * odds
    chances = odds * (1.0 / (total(odds) + 1.0))
    store(work, CHANCES_AT, chances)
    return total(chances * endings(work, GAINS_AT))


@compiled
def estimate(judge: Judge, now: Round, orientation: int) -> float:
    """Red's chance to win the game."""
    side = side_of(now)
    set_gains(judge.work, judge.stakes, side)
    used = describe(judge.rows, now, judge.score, orientation)
    gain = forward(judge.weights, judge.rows, used, judge.work)
    return float(judge.stakes[0, 0]) + gain * (1 - 2 * side)
