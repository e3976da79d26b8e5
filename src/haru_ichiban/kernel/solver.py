"""Exact play from turn 6, where each hand is all of the seat's unspent flowers.

It is alpha-beta between bids, and a matrix game at each bid. Here, and in the search above it, a
round's `hands` are all the unspent flowers, and its stocks are empty.
"""

import math
from typing import Any

import numpy as np

from haru_ichiban.kernel.bids import MIXES_ROWS, open_mix, packed
from haru_ichiban.kernel.bits import count, nth_index
from haru_ichiban.kernel.boards import (
    HALF,
    NOBODY,
    RED,
    YELLOW,
    for_seat,
    half,
    has_shape,
    run_from,
    slid,
)
from haru_ichiban.kernel.compiling import compiled, inline, recursive
from haru_ichiban.kernel.greedy import Stakes, red_chance
from haru_ichiban.kernel.rounds import (
    BID,
    CROAK,
    HAND_SIZE,
    LAST_TIE_CROAK,
    OVER,
    WIND_REQUIRED,
    Marks,
    Pond,
    Round,
    Supply,
    bare,
    choices,
    next_choice,
    play,
    pushes,
    reveal,
)
from haru_ichiban.kernel.threats import pushed_shapes, winds_of

_SLOTS = 1 << 14
_SLOT = np.dtype([("key", np.int64), ("value", np.float64)])
_MEMO = np.dtype(
    [
        ("slots", _SLOT, _SLOTS),
        ("stakes", np.float64, (6, 6)),
        ("tables", np.float64, (HAND_SIZE + 1, HAND_SIZE, HAND_SIZE)),
        ("mixes", np.float64, (MIXES_ROWS, HAND_SIZE)),
        ("refutations", np.int64, (HAND_SIZE + 1, OVER)),
        ("nodes", np.int64),
        ("epoch", np.int64),  # raised with new stakes, so that no older key matches
    ]
)
Memo = Any
"""One record of `_MEMO`, which the recursion passes as a single pointer."""


def new_memo(stakes: Stakes) -> Memo:
    memo = np.zeros(1, _MEMO)[0]
    memo["stakes"] = stakes
    return memo


@inline
def _last_wind(pond: Pond, junior: int, options: int, stakes: Stakes) -> float:
    flowers, sign = pond.flowers, 1 - 2 * junior
    squares, straight, diagonal, fives = pushed_shapes(flowers, winds_of(pond.lilies))
    shapes, must_push = squares | straight | diagonal | fives, options & WIND_REQUIRED
    if not (shapes if must_push else half(shapes, junior)):
        return float(stakes[0, 0])
    best = -math.inf if must_push else sign * float(stakes[0, 0])
    low, high = pushes(pond)
    while low or high:
        move, low, high = next_choice(low, high)
        after = slid(flowers, run_from(pond.lilies, 1 << move % HALF, move // HALF), move // HALF)
        best = max(best, sign * (red_chance(after, stakes) if has_shape(after) else stakes[0, 0]))
    return sign * best


@compiled
def _last_turn(pond: Pond, senior: int, options: int, memo: Memo) -> float:
    """Two lilies are bare, so nobody has a choice but of the wind."""
    flowers = pond.flowers | for_seat(pond.dark, 1 - senior)
    if not has_shape(flowers):
        flowers |= for_seat(bare(pond) ^ pond.dark, senior)
    if has_shape(flowers):
        return red_chance(flowers, memo.stakes)
    return _last_wind(Pond(pond.lilies, flowers, 0, 0), 1 - senior, options, memo.stakes)


@inline
def _last_bid(now: Round, memo: Memo) -> float:
    red, yellow = half(now.supply.hands, RED), half(now.supply.hands, YELLOW)
    if red != yellow:
        return _last_turn(now.pond, RED if red > yellow else YELLOW, now.options, memo)
    if not now.options & LAST_TIE_CROAK:
        return float(memo.stakes[0, 0])
    red_faster = _last_turn(now.pond, RED, now.options, memo)
    return (red_faster + _last_turn(now.pond, YELLOW, now.options, memo)) / 2


@inline
def after_bids(now: Round, red_rank: int, yellow_rank: int) -> Round:
    """Less what no longer matters, so that bids which come to the same give the same round."""
    hands = now.supply.hands
    red, yellow = nth_index(half(hands, RED), red_rank), nth_index(half(hands, YELLOW), yellow_rank)
    after = reveal(now, red, yellow)
    pond, hands = after.pond, packed(after.supply.hands)
    may_tie = half(hands, RED) & half(hands, YELLOW) or after.step == CROAK
    pond = Pond(pond.lilies, pond.flowers, pond.frogs if may_tie else 0, pond.dark)
    return Round(
        pond, Marks(0, 0), Supply(hands, 0), after.step, after.actor, after.senior, now.options
    )


@inline
def key_of(now: Round) -> int:
    """Tells apart the rounds that bids lead to."""
    pond, key = now.pond, now.supply.hands ^ now.step << 8 ^ now.senior - NOBODY << 12
    for part in (pond.lilies | pond.dark << HALF, pond.flowers, pond.frogs, 0):
        key = (key ^ key >> 29) * 0x2545F4914F6CDD1D + part
    return key


_EXAMPLE = Round(Pond(0, 0, 0, 0), Marks(0, 0), Supply(0, 0), OVER, NOBODY, NOBODY, 0)


@recursive(0.0, _EXAMPLE, 0.0, 0.0, new_memo(np.zeros((6, 6))))
def solve(now: Round, low: float, high: float, memo: Memo) -> float:  # noqa: C901
    """Red's chance if it lies between `low` and `high`, and otherwise a bound beyond that end.

    It is one function because Numba caches no recursion through several.
    """
    left = count(half(now.supply.hands, RED))
    if now.step == OVER:
        return red_chance(now.pond.flowers, memo.stakes)
    if now.step == BID and left == 1:
        return _last_bid(now, memo)
    memo.nodes += 1

    if now.step == BID:
        # One bid that passes a bound against every answer settles it. The first pair says whose.
        table, by_yellow = memo.tables[left], False
        for bid in range(left):
            least, most = math.inf, -math.inf
            for answer in range(left):
                red, yellow = (answer, bid) if by_yellow else (bid, answer)
                after = after_bids(now, red, yellow)
                key = key_of(after) + memo.epoch
                slot = memo.slots[key >> 40 & _SLOTS - 1]
                if slot.key != key:
                    slot.value, slot.key = solve(after, -math.inf, math.inf, memo), key
                table[red, yellow] = slot.value
                least, most = min(least, slot.value), max(most, slot.value)
                by_yellow = table[0, 0] <= low
            if most <= low if by_yellow else least >= high:
                return most if by_yellow else least
        return open_mix(table, left, RED, memo.mixes)

    if now.step == CROAK:
        low, high, value = -math.inf, math.inf, 0.0
    else:
        value = -math.inf if now.actor == RED else math.inf
    # The move that last refuted this step is tried first.
    refutation = memo.refutations[left, now.step]
    first, second = choices(now)
    ahead = first >> refutation & 1 if refutation < 64 else second >> refutation - 64 & 1
    first ^= (ahead & (refutation < 64)) << refutation % 64
    second ^= (ahead & (refutation >= 64)) << refutation % 64
    while (ahead or first or second) and low < high:
        move, first, second = (refutation, first, second) if ahead else next_choice(first, second)
        ahead, after = 0, play(now, move)
        if after.step == BID and left == 1:
            found = _last_bid(after, memo)
        else:
            found = solve(after, low, high, memo)
        if now.step == CROAK:
            value += found / 2
        elif found > value if now.actor == RED else found < value:
            value, memo.refutations[left, now.step] = found, move
            low, high = (max(low, value), high) if now.actor == RED else (low, min(high, value))
    return value
