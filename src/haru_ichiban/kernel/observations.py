"""Observations and masks from the states of `episodes`, written into arrays of zeros."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from haru_ichiban.kernel.bits import count, index, lowest
from haru_ichiban.kernel.boards import NOBODY, RED, YELLOW, half
from haru_ichiban.kernel.compiling import entry, inline
from haru_ichiban.kernel.episodes import (
    ENDED,
    MOVER,
    RED_BID,
    ROUND,
    SCORES,
    STEP,
    States,
    moves_of,
    round_of,
)
from haru_ichiban.kernel.numbering import CELL_OF, INDEX_OF, LAST_ROUND, STARTS, TOP_SCORE
from haru_ichiban.kernel.rounds import BID, CROAK, DRAW, FULL_STOCKS, OVER, next_choice

Flags: TypeAlias = NDArray[np.int8]

# Compiled code cannot read a dict. A field of the other seat's follows the seat's own.
_LILIES, _FLOWERS, _DARK = STARTS["lilies"], STARTS["own_flowers"], STARTS["dark"]
_FROGS, _EGGS, _DOUBLE = STARTS["own_frog"], STARTS["own_eggs"], STARTS["double"]
_HAND, _BID, _SPENT = STARTS["hand"], STARTS["bid"], STARTS["own_spent"]
_STEP, _TURN, _SENIOR = STARTS["step"], STARTS["turn"], STARTS["senior"]
_CHOOSING, _SCORES = STARTS["choosing"], STARTS["own_score"]
_ROUND, _OPTIONS = STARTS["round"], STARTS["options"]
_CELLS, _NUMBERS = 25, 8


@inline
def _cells(out: Flags, start: int, board: int) -> None:
    while board:
        out[start + CELL_OF[index(lowest(board))]] = 1
        board &= board - 1


@inline
def _bits(out: Flags, start: int, bits: int, width: int) -> None:
    for bit in range(width):
        out[start + bit] = bits >> bit & 1


@inline
def _is_choosing(state: States, seat: int) -> bool:
    now = round_of(state)
    if now.step == BID:
        return seat == YELLOW or not state[RED_BID]
    return now.step not in (DRAW, CROAK, OVER) and now.actor == seat


@entry
def write_observation(state: States, seat: int, out: Flags) -> None:
    now, bid = round_of(state), half(state[RED_BID], seat)
    spent = FULL_STOCKS & ~(now.supply.hands | now.supply.stocks)
    _cells(out, _LILIES, now.pond.lilies)
    _cells(out, _DARK, now.pond.dark)
    _cells(out, _DOUBLE, now.marks.double)
    for side in range(2):
        owner = seat ^ side
        _cells(out, _FLOWERS + _CELLS * side, half(now.pond.flowers, owner))
        _cells(out, _FROGS + _CELLS * side, 0 if now.step == OVER else half(now.pond.frogs, owner))
        _cells(out, _EGGS + _CELLS * side, half(now.marks.eggs, owner))
        _bits(out, _SPENT + _NUMBERS * side, half(spent, owner), _NUMBERS)
        out[_SCORES + (TOP_SCORE + 1) * side + min(state[SCORES + owner], TOP_SCORE)] = 1
    _bits(out, _HAND, half(now.supply.hands, seat) ^ bid, _NUMBERS)
    _bits(out, _BID, bid, _NUMBERS)
    _bits(out, _OPTIONS, now.options, 4)
    shown = count(half(spent, RED))
    out[_STEP + now.step] = 1
    out[_TURN + (shown if now.step in (DRAW, BID) else max(shown - 1, 0))] = 1
    out[_ROUND + min(state[ROUND], LAST_ROUND) - 1] = 1
    out[_CHOOSING] = _is_choosing(state, seat)
    if now.senior != NOBODY:
        out[_SENIOR + (now.senior ^ seat)] = 1


@entry
def write_mask(state: States, seat: int, out: Flags) -> None:
    if state[MOVER] != ENDED and _is_choosing(state, seat):
        low, high = moves_of(state, seat)
        while low or high:
            move, low, high = next_choice(low, high)
            out[INDEX_OF[state[STEP], move]] = 1


@entry
def write_all(states: States, observations: Flags, masks: Flags) -> None:
    """For each game's mover. It clears the rows itself, while they are in the processor's cache."""
    for game in range(len(states)):
        observation, mask = observations[game], masks[game]
        for at in range(len(observation)):
            observation[at] = 0
        for at in range(len(mask)):
            mask[at] = 0
        write_observation(states[game], states[game, MOVER], observation)
        write_mask(states[game], states[game, MOVER], mask)
