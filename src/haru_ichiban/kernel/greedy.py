"""Play that looks one action ahead: the `greedy` player, and the playouts of the search."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from haru_ichiban.kernel.bits import count, index, lowest
from haru_ichiban.kernel.boards import (
    HALF,
    RED,
    YELLOW,
    half,
    has_shape,
    points,
    pushable,
    run_from,
    slid,
)
from haru_ichiban.kernel.compiling import compiled, entry, inline
from haru_ichiban.kernel.dice import Dice, below, pick
from haru_ichiban.kernel.random_play import deal, pick_wind, random_bids
from haru_ichiban.kernel.rounds import (
    BID,
    BLOOM,
    CROAK,
    DRAW,
    OVER,
    WIND,
    Round,
    may_calm,
    open_cells,
    play,
    pushes,
)

Stakes: TypeAlias = NDArray[np.float64]
"""Red's chance to win the game, by the points that red and yellow take from this round."""

NO_MOVE = -1
_SMALLEST_SHAPE = 4


@inline
def red_chance(flowers: int, stakes: Stakes) -> float:
    return float(stakes[points(half(flowers, RED)), points(half(flowers, YELLOW))])


@inline
def _gain(flowers: int, seat: int, stakes: Stakes) -> float:
    """How much better for the seat these shapes are than a round without a score."""
    return (red_chance(flowers, stakes) - float(stakes[0, 0])) * (1 - 2 * seat)


@inline
def _best_bloom(now: Round) -> int:
    own = half(now.pond.flowers, now.actor)
    best, most = NO_MOVE, 0
    cells = open_cells(now) if count(own) >= _SMALLEST_SHAPE - 1 else 0
    while cells:
        lily = lowest(cells)
        cells ^= lily
        if has_shape(own | lily) and points(own | lily) > most:
            best, most = index(lily), points(own | lily)
    return best


@inline
def _judge_pushes(now: Round, stakes: Stakes) -> tuple[int, int, int]:
    """The push that gains most, if any gains, and those that lose, in two sets as in `pushes`."""
    lilies, flowers = now.pond.lilies, now.pond.flowers
    best, most, losing_low, losing_high = NO_MOVE, 0.0, 0, 0
    if count(flowers) < 2 * _SMALLEST_SHAPE:
        return best, losing_low, losing_high
    for direction in range(4):
        cells = pushable(lilies, direction)
        while cells:
            lily = lowest(cells)
            cells ^= lily
            after = slid(flowers, run_from(lilies, lily, direction), direction)
            if has_shape(after):
                gain = _gain(after, now.actor, stakes)
                if gain > most:
                    best, most = HALF * direction + index(lily), gain
                elif gain < 0 and direction < 2:
                    losing_low |= lily << HALF * direction
                elif gain < 0:
                    losing_high |= lily << HALF * (direction - 2)
    return best, losing_low, losing_high


@inline
def _greedy_wind(now: Round, stakes: Stakes, dice: Dice) -> int:
    best, losing_low, losing_high = _judge_pushes(now, stakes)
    if best != NO_MOVE:
        return best
    low, high = pushes(now.pond)
    safe_low, safe_high = low & ~losing_low, high & ~losing_high
    if safe_low or safe_high or may_calm(now):
        low, high = safe_low, safe_high
    return pick_wind(low, high, may_calm(now), dice)


@entry
def greedy_move(now: Round, stakes: Stakes, dice: Dice) -> int:
    """For any step but a draw or the bids."""
    if now.step == WIND:
        return _greedy_wind(now, stakes, dice)
    if now.step == CROAK:
        return below(dice, 2)
    best = _best_bloom(now) if now.step == BLOOM else NO_MOVE
    return pick(dice, open_cells(now)) if best == NO_MOVE else best


@compiled
def playout(now: Round, stakes: Stakes, dice: Dice) -> float:
    """Red's chance to win the game, after both seats have played the round out greedily."""
    while now.step != OVER:
        if now.step == DRAW:
            now = deal(now, dice)
        if now.step == BID:
            now = random_bids(now, dice)
        else:
            now = play(now, greedy_move(now, stakes, dice))
    return red_chance(now.pond.flowers, stakes)
