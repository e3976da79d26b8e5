"""What red can make sure of by a given turn, seeing only its own view.

Everything that red cannot see or choose goes against it: yellow holds all of its unspent flowers,
bids after seeing red's bid, and picks red's draws and the faster croak. So a worth found here is
reached by one strategy whatever the hands. The rule options are the defaults.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from haru_ichiban.kernel.bits import count
from haru_ichiban.kernel.boards import NOBODY, RED, YELLOW, half, points
from haru_ichiban.kernel.compiling import entry, inline, recursive
from haru_ichiban.kernel.rounds import (
    BID,
    BLOOM,
    DRAW,
    FROG,
    OVER,
    WIND,
    Marks,
    Pond,
    Round,
    Supply,
    choices,
    drawn,
    next_choice,
    play,
    reveal,
    with_supply,
)
from haru_ichiban.kernel.solver import key_of
from haru_ichiban.kernel.threats import pushed_shapes, winds_of

A_POINT = 16
"""The worth of a point. Each turn left unplayed adds one, so that sooner is better."""
BEYOND = 6 * A_POINT
NO_BID = -1
MOVES = 128

_SLOTS = 1 << 16
_SLOT = np.dtype([("key", np.int64), ("least", np.int64), ("most", np.int64)])
_NOTES = np.dtype(
    [
        ("slots", _SLOT, _SLOTS),
        ("spare", np.int64),  # the turns of the round that come after the last one to count
        ("nodes_left", np.int64),  # once it is negative, no worth means anything
        ("epoch", np.int64),  # raised with each question, so that no older key matches
    ]
)
Notes = Any
"""One record of `_NOTES`."""


def new_notes() -> Notes:
    return np.zeros(1, _NOTES)[0]


@inline
def _at_the_end(flowers: int, turns_left: int) -> int:
    """Any shape of yellow's spoils red's."""
    reds, yellows = points(half(flowers, RED)), points(half(flowers, YELLOW))
    if yellows:
        return -yellows * A_POINT - turns_left
    return reds * A_POINT + turns_left if reds else 0


@inline
def _may_yet_score(now: Round) -> bool:
    """Before the next bids."""
    if now.step == WIND:
        squares, straight, diagonal, fives = pushed_shapes(
            now.pond.flowers, winds_of(now.pond.lilies)
        )
        return half(squares | straight | diagonal | fives, now.actor) != 0
    return now.step == BLOOM or (now.step == FROG and not now.pond.dark)


@inline
def _moves(now: Round, bid: int) -> tuple[int, int]:
    if now.step == DRAW:
        return half(now.supply.stocks, RED), 0
    if now.step == BID:
        return half(now.supply.hands, RED if bid == NO_BID else YELLOW), 0
    return choices(now)


@inline
def _after(now: Round, bid: int, move: int) -> tuple[Round, int]:
    """The round, and red's face-down bid. A puzzle starts after the round's first draws."""
    if now.step == DRAW:
        return with_supply(now, drawn(now.supply, RED, move), BID), NO_BID
    if now.step != BID:
        return play(now, move), NO_BID
    if bid == NO_BID:
        return now, move
    return reveal(now, bid, move), NO_BID


@inline
def _key(now: Round, bid: int, is_last_turn: bool) -> int:
    """After the last bids that count, the numbers matter no more."""
    supply = Supply(0, 0) if is_last_turn else now.supply
    rest = supply.stocks | bid - NO_BID << 8 | now.actor - NOBODY << 12
    return key_of(with_supply(now, supply, now.step)) + rest * 0x5851F42D4C957F2D


_EXAMPLE = Round(Pond(0, 0, 0, 0), Marks(0, 0), Supply(0, 0), OVER, NOBODY, NOBODY, 0)


@recursive(0, _EXAMPLE, 0, 0, 0, new_notes())
def _worth(now: Round, bid: int, low: int, high: int, notes: Notes) -> int:
    """Exact if it lies between `low` and `high`, and otherwise a bound beyond that end."""
    turns_left = count(half(now.supply.hands, YELLOW))
    if now.step == OVER:
        return _at_the_end(now.pond.flowers, turns_left)
    notes.nodes_left -= 1
    is_last_turn = turns_left == notes.spare
    if notes.nodes_left < 0 or (is_last_turn and not _may_yet_score(now)):
        return 0
    key = _key(now, bid, is_last_turn) + notes.epoch
    slot = notes.slots[key >> 40 & _SLOTS - 1]
    if slot.key == key and (slot.least >= high or slot.least == slot.most):
        return int(slot.least)
    if slot.key == key and slot.most <= low:
        return int(slot.most)

    is_reds = bid == NO_BID if now.step == BID else now.actor == RED
    best = -BEYOND if is_reds else BEYOND
    first, second = _moves(now, bid)
    while (first or second) and (best < high if is_reds else best > low):
        move, first, second = next_choice(first, second)
        after, face_down = _after(now, bid, move)
        if is_reds:
            best = max(best, _worth(after, face_down, max(low, best), high, notes))
        else:
            best = min(best, _worth(after, face_down, low, min(high, best), notes))
    slot.key = key
    slot.least, slot.most = best if best > low else -BEYOND, best if best < high else BEYOND
    return best


@entry
def weigh_moves(
    now: Round, bid: int, low: int, high: int, notes: Notes, worths: NDArray[np.int64]
) -> None:
    """Fills in each legal move's worth, held between `low` and `high`."""
    first, second = _moves(now, bid)
    while first or second:
        move, first, second = next_choice(first, second)
        after, face_down = _after(now, bid, move)
        worths[move] = min(max(_worth(after, face_down, low, high, notes), low), high)
