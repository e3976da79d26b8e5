"""A round as the network sees it: the rows of its first layer that apply.

Everything is told from one seat's side, and turned so that the flowers lean the same way. That
makes sixteen symmetric positions one.
"""

from itertools import accumulate
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from haru_ichiban.kernel.bits import count, index, lowest
from haru_ichiban.kernel.boards import (
    BOARD,
    COLUMN_STARTS,
    FALLING,
    FALLING_STARTS,
    HALF,
    NOBODY,
    RED,
    RISING,
    RISING_STARTS,
    ROW,
    ROW_STARTS,
    SQUARE_STARTS,
    YELLOW,
    either,
    half,
)
from haru_ichiban.kernel.compiling import compiled, inline
from haru_ichiban.kernel.rounds import (
    BID,
    CROAK,
    FROG,
    LAST_TIE_CROAK,
    WIND_REQUIRED,
    Pond,
    Round,
    bare,
)
from haru_ichiban.kernel.threats import (
    KINDS,
    ByKind,
    beginnings,
    completing,
    one_push_short,
    pushed_shapes,
    winds_of,
)

Rows: TypeAlias = NDArray[np.int16]
MOST_ROWS = 192
SCORES = 5
FEWEST_FLOWERS = 2
"""With fewer left to bid, the solver is as quick as the network."""

_CELLS, _FLOWERS = 25, 8
_TURNS = _FLOWERS - FEWEST_FLOWERS + 1
HEADS = (CROAK - BID + 1) * _TURNS
_MOST_COUNTED = 5
_THREATS, _BEGINNINGS, _DANGERS = 8, 6, 6

# For each count of unspent flowers, a row for each flower and each place among the other seat's.
_FIRST_RANK = tuple(accumulate((n * (2 * n + 1) for n in range(_FLOWERS + 1)), initial=0))
_SIZES = (
    HEADS,
    SCORES * SCORES,
    2,
    4,
    _FIRST_RANK[-1],
    2 * _CELLS,
    2 * 4 * _CELLS,
    2 * KINDS * _THREATS * _MOST_COUNTED,
    2 * 3 * _BEGINNINGS * _MOST_COUNTED,
    2 * _DANGERS * _MOST_COUNTED,
)
_SCORE, _OPTION, _FROG, _RANK, _POND, _SEAT_CELLS, _THREAT, _BEGUN, _DANGER, ROWS = accumulate(
    _SIZES
)

_FIRST_COLUMN, _FIRST_ROW = sum(1 << ROW * row for row in range(5)), 0b11111


def _turned(orientation: int, place: int) -> int:
    row, column = divmod(place, ROW)
    column = 4 - column if orientation & 1 else column
    row = 4 - row if orientation & 2 else row
    return 5 * column + row if orientation & 4 else 5 * row + column


_TURNED = np.array([[_turned(way, place) for place in range(HALF)] for way in range(8)], np.int8)


@inline
def _lean(cells: int, edge: int, step: int) -> int:
    outer = count(cells & edge << 4 * step) - count(cells & edge)
    return 2 * outer + count(cells & edge << 3 * step) - count(cells & edge << step)


@inline
def orientation_of(now: Round) -> int:
    """The moves from one position share it, so that their errors are alike and cancel."""
    flowers = either(now.pond.flowers)
    right, up = _lean(flowers, _FIRST_COLUMN, 1), _lean(flowers, _FIRST_ROW, ROW)
    return (right < 0) + 2 * (up < 0) + 4 * (abs(up) > abs(right))


@inline
def side_of(now: Round) -> int:
    """The seat that acts, or else the one with the higher flowers."""
    if now.actor != NOBODY:
        return now.actor
    return YELLOW if half(now.supply.hands, YELLOW) > half(now.supply.hands, RED) else RED


@inline
def head_of(now: Round) -> int:
    """Each step of each turn has later layers of its own."""
    return (now.step - BID) * _TURNS + count(half(now.supply.hands, RED)) - FEWEST_FLOWERS


@inline
def _add_if(rows: Rows, used: int, row: int, applies: int) -> int:
    rows[used] = row
    return used + (applies != 0)


@inline
def _add_cells(rows: Rows, used: int, first: int, cells: int, orientation: int) -> int:
    while cells:
        rows[used] = first + _TURNED[orientation, index(lowest(cells))]
        cells &= cells - 1
        used += 1
    return used


@inline
def _add_count(rows: Rows, used: int, first: int, group: int, number: int) -> int:
    row = first + group * _MOST_COUNTED + min(number, _MOST_COUNTED) - 1
    return _add_if(rows, used, row, number)


@inline
def _add_ranks(rows: Rows, used: int, own: int, other: int) -> int:
    """Numbers matter only by their order."""
    row, places = _RANK + _FIRST_RANK[count(own)], 2 * count(own) + 1
    while own:
        flower = lowest(own)
        own ^= flower
        rows[used] = row + 2 * count(other & flower - 1) + (other & flower != 0)
        row, used = row + places, used + 1
    return used


@inline
def _add_beginnings(rows: Rows, used: int, pond: Pond, side: int) -> int:
    squares = beginnings(pond, 1, ROW, RISING, SQUARE_STARTS)
    across = beginnings(pond, 1, 2, 3, ROW_STARTS)
    upright = beginnings(pond, ROW, 2 * ROW, 3 * ROW, COLUMN_STARTS)
    rising = beginnings(pond, RISING, 2 * RISING, 3 * RISING, RISING_STARTS)
    falling = beginnings(pond, FALLING, 2 * FALLING, 3 * FALLING, FALLING_STARTS)
    for stage in range(_BEGINNINGS if pond.dark else _BEGINNINGS // 2):
        for seat in range(2):
            group = 3 * (2 * stage + (seat ^ side))
            straight = count(half(across[stage], seat)) + count(half(upright[stage], seat))
            diagonal = count(half(rising[stage], seat)) + count(half(falling[stage], seat))
            used = _add_count(rows, used, _BEGUN, group, count(half(squares[stage], seat)))
            used = _add_count(rows, used, _BEGUN, group + 1, straight)
            used = _add_count(rows, used, _BEGUN, group + 2, diagonal)
    return used


@inline
def _any_kind(shapes: ByKind) -> int:
    return shapes[0] | shapes[1] | shapes[2] | shapes[3]


@inline
def _add_dangers(rows: Rows, used: int, now: Round, side: int, gaps: int, short: int) -> int:
    """Which lilies would let a junior score if they were dark, for one seat, both or neither."""
    free = bare(now.pond)
    for seat in range(2):
        own, other = half(gaps | short, seat) & free, half(gaps | short, 1 - seat) & free
        if not own:
            continue
        group, gap = _DANGERS * (seat ^ side), half(gaps, seat)
        for number in (
            count(own),
            count(free & ~own) + 1,
            count(own & ~other),
            count(own & other),
            count(gap & free),
            count(own & now.pond.dark),
        ):
            used = _add_count(rows, used, _DANGER, group, number)
            group += 1
    return used


@inline
def _add_threats(rows: Rows, used: int, now: Round, side: int, orientation: int) -> int:
    pond, free = now.pond, bare(now.pond)
    winds = winds_of(pond.lilies)
    gaps, at_once = completing(pond.flowers), pushed_shapes(pond.flowers, winds)
    short = one_push_short(pond.flowers, free, winds)
    used = _add_dangers(rows, used, now, side, _any_kind(gaps), _any_kind(short))
    for seat in range(2):
        every_short = 0
        for kind in range(KINDS):
            gap, pushed = half(gaps[kind], seat), half(at_once[kind], seat)
            almost = 0 if pushed else half(short[kind], seat)
            every_short |= almost
            if not gap | pushed | almost:
                continue
            group = _THREATS * (KINDS * (seat ^ side) + kind)
            for cells in (
                gap & pond.dark,
                gap & half(pond.frogs, seat),
                gap & free & ~pond.dark,
                gap & ~pond.lilies,
                gap & half(pond.flowers, 1 - seat),
                pushed,
                almost & pond.dark,
                almost & ~pond.dark,
            ):
                used = _add_count(rows, used, _THREAT, group, count(cells))
                group += 1
        first = _SEAT_CELLS + (4 * (seat ^ side) + 2) * _CELLS
        used = _add_cells(rows, used, first, half(_any_kind(gaps), seat), orientation)
        used = _add_cells(rows, used, first + _CELLS, every_short, orientation)
    return used


@compiled
def describe(rows: Rows, now: Round, score: tuple[int, int], orientation: int) -> int:
    """Fills in `rows`, and returns how many apply."""
    pond, side, hands = now.pond, side_of(now), now.supply.hands
    rows[0] = head_of(now)
    rows[1] = _SCORE + SCORES * score[side] + score[1 - side]
    used = _add_if(rows, 2, _OPTION, now.options & WIND_REQUIRED)
    used = _add_if(rows, used, _OPTION + 1, now.options & LAST_TIE_CROAK)
    used = _add_if(rows, used, _FROG + (now.senior == NOBODY), now.step == FROG)
    used = _add_ranks(rows, used, half(hands, side), half(hands, 1 - side))
    used = _add_cells(rows, used, _POND, BOARD & ~pond.lilies, orientation)
    used = _add_cells(rows, used, _POND + _CELLS, pond.dark, orientation)
    taken = either(pond.flowers) | pond.dark
    for seat in range(2):
        first, frog = _SEAT_CELLS + 4 * (seat ^ side) * _CELLS, half(pond.frogs, seat)
        used = _add_cells(rows, used, first, half(pond.flowers, seat), orientation)
        used = _add_cells(rows, used, first + _CELLS, frog & ~taken, orientation)
        used = _add_if(rows, used, _FROG + 2 + (seat ^ side), frog & taken)
    used = _add_beginnings(rows, used, pond, side)
    if count(pond.flowers) > 4:  # or else neither seat has three
        used = _add_threats(rows, used, now, side, orientation)
    return used
