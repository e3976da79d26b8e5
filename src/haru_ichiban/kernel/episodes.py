"""Whole games, one action at a time, for the environments. Red bids first.

A game's *state* is a row of numbers, changed in place. Its *log* has an entry for each action,
draws and croaks too: the action's index in `numbering`, with the flags below.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from haru_ichiban.kernel.bits import index
from haru_ichiban.kernel.boards import NOBODY, RED, YELLOW, half, points
from haru_ichiban.kernel.compiling import compiled, entry, inline
from haru_ichiban.kernel.dice import Dice
from haru_ichiban.kernel.numbering import INDEX_OF, MOVE_OF, STEP_OF, WAIT
from haru_ichiban.kernel.random_play import pick_wind
from haru_ichiban.kernel.rounds import (
    BID,
    CROAK,
    DRAW,
    OVER,
    Marks,
    Pond,
    Round,
    Supply,
    choices,
    drawn,
    must_draw,
    next_round,
    play,
    reveal,
    with_supply,
)

States: TypeAlias = NDArray[np.int64]
Logs: TypeAlias = NDArray[np.int16]

# A state's columns: a `Round`, laid flat, and then the rest of the game.
LILIES, FLOWERS, FROGS, DARK_LILY, EGGS, DOUBLE, HANDS, STOCKS, STEP, ACTOR, SENIOR = range(11)
OPTIONS, RED_BID, SCORES, _YELLOW_SCORE, ROUND, MAX_ROUNDS, MOVER, WINNER, LOGGED = range(11, 20)
COLUMNS = 20

CHANCE, ENDED = -1, -2
"""What `MOVER` holds when no seat is to choose."""

BY_YELLOW, ENDS_ROUND = 1 << 8, 1 << 9
MOST_ENTRIES_A_STEP = 8  # a bid, a croak that ends the round, and six draws
_WINNING_POINTS = 5


def new_state(now: Round, scores: tuple[int, int], number: int, max_rounds: int) -> States:
    """The state at the start of round `number`."""
    mover = CHANCE if now.step == DRAW else now.actor
    flat = *now.pond, *now.marks, *now.supply, now.step, now.actor, now.senior, now.options
    return np.array([*flat, 0, *scores, number, max_rounds, mover, NOBODY, 0], np.int64)


@inline
def round_of(state: States) -> Round:
    return Round(
        Pond(state[LILIES], state[FLOWERS], state[FROGS], state[DARK_LILY]),
        Marks(state[EGGS], state[DOUBLE]),
        Supply(state[HANDS], state[STOCKS]),
        state[STEP],
        state[ACTOR],
        state[SENIOR],
        state[OPTIONS],
    )


@inline
def _store(state: States, now: Round) -> None:
    state[LILIES], state[FLOWERS], state[FROGS], state[DARK_LILY] = now.pond
    state[EGGS], state[DOUBLE] = now.marks
    state[HANDS], state[STOCKS] = now.supply
    state[STEP], state[ACTOR], state[SENIOR] = now.step, now.actor, now.senior
    if now.step == BID:
        state[MOVER] = YELLOW if state[RED_BID] else RED
    else:
        state[MOVER] = CHANCE if now.step in (DRAW, CROAK) else now.actor


@inline
def _drawer(now: Round) -> int:
    return RED if must_draw(now.supply, RED) else YELLOW


@inline
def moves_of(state: States, seat: int) -> tuple[int, int]:
    """The legal moves of a seat whose step it is, or of chance, in two sets as in `choices`."""
    now = round_of(state)
    if now.step == DRAW:
        return half(now.supply.stocks, _drawer(now)), 0
    if now.step == BID:
        return half(now.supply.hands, seat), 0
    return choices(now)


@inline
def _allows(state: States, seat: int, action: int) -> bool:
    if not 0 <= action < len(STEP_OF) or STEP_OF[action] != state[STEP] or state[MOVER] == ENDED:
        return False
    low, high = moves_of(state, seat)
    move = int(MOVE_OF[action])
    return (low if move < 64 else high) >> (move & 63) & 1 != 0


@inline
def _random_action(state: States, dice: Dice) -> int:
    low, high = moves_of(state, state[MOVER])
    return int(INDEX_OF[state[STEP], pick_wind(low, high, False, dice)])


@compiled
def _end_round(state: States, opening: States) -> None:
    red, yellow = points(half(state[FLOWERS], RED)), points(half(state[FLOWERS], YELLOW))
    state[SCORES + RED] += red
    state[SCORES + YELLOW] += yellow
    lead = state[SCORES + RED] - state[SCORES + YELLOW]
    one_five = (red == _WINNING_POINTS) != (yellow == _WINNING_POINTS)
    if one_five:
        lead = red - yellow
    if lead == 0 or max(state[SCORES + RED], state[SCORES + YELLOW]) < _WINNING_POINTS:
        _store(state, next_round(round_of(state), round_of(opening)))
        state[ROUND] += 1
        if state[ROUND] <= state[MAX_ROUNDS]:
            return
    state[MOVER] = ENDED
    state[WINNER] = NOBODY if lead == 0 else RED if lead > 0 else YELLOW


@compiled
def _apply(state: States, log: Logs, opening: States, action: int) -> None:
    now, move, seat = round_of(state), int(MOVE_OF[action]), int(state[MOVER])
    if now.step == DRAW:
        seat = _drawer(now)
        supply = drawn(now.supply, seat, move)
        now = with_supply(now, supply, DRAW if must_draw(supply, YELLOW) else BID)
    elif now.step == BID and seat == RED:
        state[RED_BID] = 1 << move  # it stays in the hand until both are shown
    elif now.step == BID:
        now = reveal(now, index(state[RED_BID]), move)
        state[RED_BID] = 0
    else:
        seat = move if now.step == CROAK else seat
        now = play(now, move)
    _store(state, now)
    log[state[LOGGED]] = action | BY_YELLOW * seat | ENDS_ROUND * (now.step == OVER)
    state[LOGGED] += 1
    if now.step == OVER:
        _end_round(state, opening)


@entry
def act(state: States, log: Logs, opening: States, action: int) -> bool:
    """Plays the action for the mover, who may be chance, and says whether it was legal."""
    if not _allows(state, state[MOVER], action):
        return False
    _apply(state, log, opening, action)
    return True


@entry
def drawer(state: States) -> int:
    """Who draws, at a draw."""
    return _drawer(round_of(state))


@entry
def random_action(state: States, dice: Dice) -> int:
    return _random_action(state, dice)


@entry
def random_actions(states: States, dice: Dice, actions: States) -> None:
    for game in range(len(states)):
        actions[game] = _random_action(states[game], dice[game])


@entry
def first_illegal(states: States, actions: States) -> int:
    """The first game whose mover may not play its action, or -1."""
    for game in range(len(states)):
        if not _allows(states[game], states[game, MOVER], actions[game]):
            return game
    return -1


@entry
def advance(
    states: States,
    logs: Logs,
    dice: Dice,
    actions: States,
    points_won: NDArray[np.int8],
    rewards: NDArray[np.float32],
    done: NDArray[np.bool_],
    opening: States,
) -> None:
    """Plays each game's legal action, or `WAIT`, and then chance. A game that ends starts anew."""
    for game in range(len(states)):
        state, action = states[game], actions[game]
        red_before, yellow_before = state[SCORES + RED], state[SCORES + YELLOW]
        while action != WAIT or state[MOVER] == CHANCE:
            if action == WAIT:
                action = _random_action(state, dice[game])
            _apply(state, logs[game], opening, action)
            action = WAIT
            points_won[game, RED] += state[SCORES + RED] - red_before
            points_won[game, YELLOW] += state[SCORES + YELLOW] - yellow_before
            if state[MOVER] == ENDED:
                done[game] = True
                if state[WINNER] != NOBODY:
                    rewards[game, state[WINNER]], rewards[game, 1 - state[WINNER]] = 1, -1
                for column in range(COLUMNS):
                    state[column] = opening[column]
            red_before, yellow_before = state[SCORES + RED], state[SCORES + YELLOW]
