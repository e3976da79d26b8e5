"""Uniformly random play."""

from haru_ichiban.kernel.bits import count, nth_index
from haru_ichiban.kernel.boards import RED, YELLOW, half
from haru_ichiban.kernel.compiling import entry, inline
from haru_ichiban.kernel.dice import Dice, below, pick
from haru_ichiban.kernel.rounds import (
    BID,
    BLOOM,
    CALM,
    CROAK,
    DARK,
    DRAW,
    FROG,
    OVER,
    WIND,
    Round,
    Supply,
    bloom,
    croak,
    darken,
    drawn,
    may_calm,
    move_frog,
    must_draw,
    open_cells,
    pushes,
    reveal,
    wind,
    with_supply,
)


@inline
def fill_hand(supply: Supply, seat: int, dice: Dice) -> Supply:
    while must_draw(supply, seat):
        supply = drawn(supply, seat, pick(dice, half(supply.stocks, seat)))
    return supply


@inline
def deal(now: Round, dice: Dice) -> Round:
    return with_supply(now, fill_hand(fill_hand(now.supply, RED, dice), YELLOW, dice), BID)


@inline
def random_bids(now: Round, dice: Dice) -> Round:
    hands = now.supply.hands
    return reveal(now, pick(dice, half(hands, RED)), pick(dice, half(hands, YELLOW)))


@inline
def pick_wind(low: int, high: int, calm: bool, dice: Dice) -> int:
    """One move from two sets of pushes, as `pushes` gives them, and perhaps calm."""
    in_low, total = count(low), count(low) + count(high)
    n = below(dice, total + calm)
    if n == total:
        return CALM
    is_high = n >= in_low
    return 64 * is_high + nth_index(high if is_high else low, n - in_low * is_high)


@inline
def random_wind(now: Round, dice: Dice) -> int:
    low, high = pushes(now.pond)
    return pick_wind(low, high, may_calm(now), dice)


@inline
def random_round(now: Round, dice: Dice) -> Round:
    # The steps stand in their usual order, so that the processor predicts nearly every branch.
    while now.step != OVER:
        if now.step == DRAW:
            now = deal(now, dice)
        if now.step == BID:
            now = random_bids(now, dice)
        if now.step == CROAK:
            now = croak(now, below(dice, 2))
        if now.step == BLOOM:
            now = bloom(now, pick(dice, open_cells(now)))
        if now.step == WIND:
            now = wind(now, random_wind(now, dice))
        if now.step == DARK:
            now = darken(now, pick(dice, open_cells(now)))
        if now.step == FROG:
            now = move_frog(now, pick(dice, open_cells(now)))
    return now


@entry
def random_rounds(start: Round, rounds: int, dice: Dice) -> int:
    """Plays so many rounds from `start`, and counts the flowers that they placed."""
    flowers = 0
    for _ in range(rounds):
        flowers += count(random_round(start, dice).pond.flowers)
    return flowers


@entry
def random_move(now: Round, seat: int, dice: Dice) -> int:
    """For any step at which the seat has a choice. A bid's move is its flower."""
    if now.step == WIND:
        return random_wind(now, dice)
    return pick(dice, half(now.supply.hands, seat) if now.step == BID else open_cells(now))
