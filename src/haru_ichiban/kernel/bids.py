"""The bid as a game of its own: two secret choices, and a table of red's chance after each pair.

`table[r, y]` is for red's r-th lowest unspent flower against yellow's y-th lowest. Once both are
shown, the hands that they came from are taken to matter no more. From turn 5 on that is exact.
"""

import math
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from haru_ichiban.kernel.bits import count, lowest
from haru_ichiban.kernel.boards import RED, YELLOW, for_both, half
from haru_ichiban.kernel.compiling import compiled, entry, inline
from haru_ichiban.kernel.rounds import HAND_SIZE

Doubles: TypeAlias = NDArray[np.float64]
FLOWERS = 8

# Rows of a `mixes` array: each seat's share for each flower, then room for running sums.
_GAINS, _ANSWER, MIXES_ROWS = 2, 4, 5
_REPLIES = 20
_TIE_BREAK = 1e-10

# How often the best flower of a random hand is the best, second best, ... of n unspent ones.
_BEST_IN_HAND = np.array(
    [
        [
            math.comb(max(n - 1 - rank, 0), 2) / max(math.comb(n, HAND_SIZE), 1)
            for rank in range(FLOWERS)
        ]
        for n in range(FLOWERS + 1)
    ]
)


@inline
def packed(unspent: int) -> int:
    """The lowest numbers that stand in the same order. Nothing but the order matters."""
    result, ranks, rank = 0, half(unspent, RED) | half(unspent, YELLOW), 0
    while ranks:
        flower = lowest(ranks)
        ranks ^= flower
        result |= (unspent & for_both(flower)) >> count(flower - 1) - rank
        rank += 1
    return result


@inline
def _payoff(table: Doubles, seat: int, own: int, other: int) -> float:
    return float(table[own, other] if seat == RED else -table[other, own])


@compiled
def open_mix(table: Doubles, n: int, seat: int, mixes: Doubles) -> float:
    """The exact value of a bid with up to three known flowers a seat, and this seat's mix.

    A best mix is one flower, or two that make two answers equal, or three that make all equal. Of
    equally safe mixes, it takes the one that gains most from a mistake.
    """
    best, value = -math.inf, 0.0
    for candidate in range((0, 1, 4, 13)[n]):
        shares = _candidate(table, n, seat, candidate)
        whole = shares[0] + shares[1] + shares[2]
        if whole == 0 or min(shares[0] * whole, shares[1] * whole, shares[2] * whole) < 0:
            continue
        worst, overall = math.inf, 0.0
        for other in range(n):
            expected = 0.0
            for own in range(n):
                expected += shares[own] * _payoff(table, seat, own, other)
            worst, overall = min(worst, expected / whole), overall + expected / whole
        if worst + _TIE_BREAK * overall > best:
            best, value = worst + _TIE_BREAK * overall, worst
            for own in range(n):
                mixes[seat, own] = shares[own] / whole
    return value if seat == RED else -value


@inline
def _edge(table: Doubles, seat: int, own: int, pair: int) -> float:
    """How much better a flower does against one of two answers than against the other."""
    return _payoff(table, seat, own, pair) - _payoff(table, seat, own, (pair + 1) % 3)


@inline
def _candidate(table: Doubles, n: int, seat: int, number: int) -> tuple[float, float, float]:
    """A mix, not yet scaled to a sum of one."""
    if number < n:
        return 1.0 * (number == 0), 1.0 * (number == 1), 1.0 * (number == 2)
    if number == 12:
        a, b, c = _edge(table, seat, 0, 0), _edge(table, seat, 1, 0), _edge(table, seat, 2, 0)
        d, e, f = _edge(table, seat, 0, 1), _edge(table, seat, 1, 1), _edge(table, seat, 2, 1)
        return b * f - c * e, c * d - a * f, a * e - b * d
    own, pair = divmod(number - n if n == 3 else 0, 3)
    first, second = _edge(table, seat, (own + 1) % 3, pair), -_edge(table, seat, own, pair)
    if own == 0:
        return first, second, 0.0
    return (0.0, first, second) if own == 1 else (second, 0.0, first)


@compiled
def dealt_mixes(table: Doubles, n: int, mixes: Doubles) -> float:
    """The value of a bid from random hands, and how often each seat bids each flower.

    It is fictitious play. A best answer ranks the flowers and bids the best in hand, so no hand
    needs to be listed.
    """
    for row in range(MIXES_ROWS):
        for flower in range(n):
            mixes[row, flower] = 0.0
    bounds, whole = 0.0, _REPLIES * (_REPLIES + 1) / 2
    for reply in range(1, _REPLIES + 2):
        for seat in range(2):
            for own in range(n):
                gain, rank = mixes[_GAINS + seat, own], 0
                for rival in range(n):
                    other_gain = mixes[_GAINS + seat, rival]
                    rank += (other_gain > gain) | ((other_gain == gain) & (rival < own))
                mixes[_ANSWER, own] = _BEST_IN_HAND[n, rank]
            for own in range(n):
                if reply > _REPLIES:
                    bounds += mixes[_ANSWER, own] * mixes[_GAINS + seat, own] * (1 - 2 * seat)
                elif mixes[_ANSWER, own]:
                    share = mixes[_ANSWER, own] * reply / whole  # later answers count for more
                    mixes[seat, own] += share
                    for other in range(n):
                        mixes[_GAINS + 1 - seat, other] -= share * _payoff(table, seat, own, other)
    return bounds / 2


@entry
def mixes_by_hand(
    table: Doubles, hands: NDArray[np.int64], beliefs: Doubles, rounds: int, work: Doubles
) -> None:
    """Each seat's mix for each hand, when `beliefs[seat, hand]` is the chance that it holds it.

    A hand is a row of three ranks. `work[0, seat, hand]` receives the mixes; all of `work` must be
    zero. It is regret matching, with negative regrets dropped and later rounds weighing more.
    """
    mixes, regrets, shares = work[0], work[1], work[2]
    whole = rounds * (rounds + 1) * (2 * rounds + 1) / 6
    for number in range(1, rounds + 1):
        for seat in (RED, YELLOW):
            _expect(table, seat, hands, beliefs[1 - seat], shares[1 - seat], work[3, seat])
            for hand in range(len(hands)):
                _match_regrets(work[3, seat], hands[hand], regrets[seat, hand], shares[seat, hand])
                for card in range(HAND_SIZE):
                    mixes[seat, hand, card] += shares[seat, hand, card] * number * number / whole


@inline
def _expect(
    table: Doubles,
    seat: int,
    hands: NDArray[np.int64],
    beliefs: Doubles,
    shares: Doubles,
    sums: Doubles,
) -> None:
    """Column 0 gets the other seat's chance of each bid, and column 1 each own bid's worth."""
    for rank in range(len(table)):
        sums[rank, 0] = sums[rank, 1] = 0.0
    for hand in range(len(hands)):
        for card in range(HAND_SIZE):
            sums[hands[hand, card], 0] += beliefs[hand] * shares[hand, card]
    for own in range(len(table)):
        for other in range(len(table)):
            sums[own, 1] += sums[other, 0] * _payoff(table, seat, own, other)


@inline
def _match_regrets(
    sums: Doubles, hand: NDArray[np.int64], regrets: Doubles, shares: Doubles
) -> None:
    expected, whole, so_far = 0.0, 0.0, shares[0] + shares[1] + shares[2]
    for card in range(HAND_SIZE):
        expected += sums[hand[card], 1] * (shares[card] if so_far else 1 / HAND_SIZE)
    for card in range(HAND_SIZE):
        regrets[card] = max(regrets[card] + sums[hand[card], 1] - expected, 0.0)
        whole += regrets[card]
    for card in range(HAND_SIZE):
        shares[card] = regrets[card] / whole if whole else 1 / HAND_SIZE
