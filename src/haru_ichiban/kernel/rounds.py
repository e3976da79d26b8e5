"""One round of the game: the same rules as `rules/turn.py`.

A *move* is a number that the step gives meaning to: a cell's place for a bloom, frog or dark lily,
`32 * direction + place` or `CALM` for the wind, and the faster seat for a croak. The flowers 1 to 8
are the bits 0 to 7 of a hand or stock. Both bids are played at once, by `reveal`.
"""

from typing import NamedTuple

from haru_ichiban.kernel.bits import count, index, lowest
from haru_ichiban.kernel.boards import (
    DOWN,
    HALF,
    LEFT,
    NOBODY,
    RED,
    RIGHT,
    UP,
    YELLOW,
    either,
    for_both,
    for_seat,
    half,
    has_shape,
    pushable,
    run_from,
    slid,
)
from haru_ichiban.kernel.compiling import inline

DRAW, BID, BLOOM, FROG, WIND, DARK, CROAK, OVER = range(8)
WIND_REQUIRED, NEW_ROUND_RESET, FIRST_DARK_DOUBLE, LAST_TIE_CROAK = 1, 2, 4, 8

CALM = HALF - 1  # no cell has this place
HAND_SIZE = 3
FULL_STOCKS = 0xFF | 0xFF << HALF
FROGS_LEAVE_AT = 2


class Pond(NamedTuple):
    lilies: int
    flowers: int  # pair
    frogs: int  # pair
    dark: int


class Marks(NamedTuple):
    """What matters only to the next round."""

    eggs: int  # pair
    double: int


class Supply(NamedTuple):
    hands: int  # pair
    stocks: int  # pair


class Round(NamedTuple):
    pond: Pond
    marks: Marks
    supply: Supply
    step: int
    actor: int
    senior: int
    options: int


@inline
def bare(pond: Pond) -> int:
    return pond.lilies & ~either(pond.flowers)


@inline
def open_cells(now: Round) -> int:
    """The legal cells of a bloom, frog or dark step."""
    pond = now.pond
    return bare(pond) & ~(pond.dark | either(pond.frogs)) if now.step == FROG else bare(pond)


@inline
def pushes(pond: Pond) -> tuple[int, int]:
    """The legal pushes as two sets of moves: those below 64, and those from 64 on."""
    return (
        pushable(pond.lilies, UP) | pushable(pond.lilies, DOWN) << HALF,
        pushable(pond.lilies, LEFT) | pushable(pond.lilies, RIGHT) << HALF,
    )


@inline
def may_calm(now: Round) -> bool:
    return now.options & WIND_REQUIRED == 0


@inline
def choices(now: Round) -> tuple[int, int]:
    """The legal moves of any step but a draw or the bids, in two sets as in `pushes`."""
    if now.step == WIND:
        low, high = pushes(now.pond)
        return low | may_calm(now) << CALM, high
    return 0b11 if now.step == CROAK else open_cells(now), 0


@inline
def next_choice(low: int, high: int) -> tuple[int, int, int]:
    """The first move of two such sets, and what is left of them."""
    if low:
        return index(lowest(low)), low & low - 1, high
    return 64 + index(lowest(high)), low, high & high - 1


@inline
def must_draw(supply: Supply, seat: int) -> bool:
    return count(half(supply.hands, seat)) < HAND_SIZE and half(supply.stocks, seat) != 0


@inline
def drawn(supply: Supply, seat: int, flower: int) -> Supply:
    bit = for_seat(1 << flower, seat)
    return Supply(supply.hands | bit, supply.stocks ^ bit)


@inline
def with_supply(now: Round, supply: Supply, step: int) -> Round:
    return Round(now.pond, now.marks, supply, step, now.actor, now.senior, now.options)


@inline
def _then(now: Round, pond: Pond, step: int, actor: int, senior: int) -> Round:
    return Round(pond, now.marks, now.supply, step, actor, senior, now.options)


@inline
def _next_turn(now: Round, pond: Pond) -> Round:
    return _then(now, pond, DRAW if now.supply.stocks else BID, NOBODY, NOBODY)


@inline
def _displaced_frogs(pond: Pond) -> int:
    return pond.frogs & for_both(either(pond.flowers) | pond.dark)


@inline
def _planted(pond: Pond, flowers: int) -> Pond:
    """The pond with more flowers, which may send the frogs away."""
    flowers |= pond.flowers
    frogs_stay = count(pond.lilies & ~either(flowers)) > FROGS_LEAVE_AT
    return Pond(pond.lilies, flowers, pond.frogs if frogs_stay else 0, pond.dark & ~either(flowers))


@inline
def _flower_on_dark(now: Round, senior: int) -> Round:
    pond = _planted(now.pond, for_seat(now.pond.dark, 1 - senior))
    return _then(now, pond, OVER if has_shape(pond.flowers) else BLOOM, senior, senior)


@inline
def _tie(now: Round) -> Round:
    if not now.pond.frogs:
        return _then(now, now.pond, CROAK if now.options & LAST_TIE_CROAK else OVER, NOBODY, NOBODY)
    pond = _planted(now.pond, now.pond.frogs)
    step = OVER if has_shape(pond.flowers) else CROAK if pond.frogs else BID
    return _then(now, pond, step, NOBODY, NOBODY)


@inline
def reveal(now: Round, red_flower: int, yellow_flower: int) -> Round:
    bids = 1 << red_flower | for_seat(1 << yellow_flower, YELLOW)
    now = with_supply(now, Supply(now.supply.hands ^ bids, now.supply.stocks), BID)
    if red_flower == yellow_flower:
        return _tie(now)
    return _flower_on_dark(now, RED if red_flower > yellow_flower else YELLOW)


@inline
def croak(now: Round, faster: int) -> Round:
    if now.pond.frogs:
        return _then(now, now.pond, FROG, faster, NOBODY)
    return _flower_on_dark(now, faster)


@inline
def bloom(now: Round, place: int) -> Round:
    senior = now.senior
    pond = _planted(now.pond, for_seat(1 << place, senior))
    if has_shape(pond.flowers):
        return _then(now, pond, OVER, NOBODY, senior)
    if _displaced_frogs(pond):
        return _then(now, pond, FROG, senior, senior)
    return _then(now, pond, WIND, 1 - senior, senior)


@inline
def move_frog(now: Round, place: int) -> Round:
    old = now.pond
    # In a tie each seat moves its own frog. Otherwise just one frog is displaced.
    owner = now.actor if now.senior == NOBODY else int(_displaced_frogs(old) >> HALF != 0)
    frogs = for_seat(half(old.frogs, 1 - owner), 1 - owner) | for_seat(1 << place, owner)
    pond = Pond(old.lilies, old.flowers, frogs, old.dark)
    if _displaced_frogs(pond):
        return _then(now, pond, FROG, 1 - owner, NOBODY)
    if pond.dark:
        return _next_turn(now, pond)
    return _then(now, pond, WIND, 1 - now.senior, now.senior)


@inline
def wind(now: Round, move: int) -> Round:
    old, direction = now.pond, move >> 5 & 3
    run = 0 if move == CALM else run_from(old.lilies, 1 << (move & 31), direction)
    flowers, frogs = slid(old.flowers, run, direction), slid(old.frogs, run, direction)
    pond = Pond(slid(old.lilies, run, direction), flowers, frogs, old.dark)
    marks = Marks(slid(now.marks.eggs, run, direction), slid(now.marks.double, run, direction))
    step = OVER if has_shape(flowers) or not bare(pond) else DARK
    return Round(pond, marks, now.supply, step, now.senior, now.senior, now.options)


@inline
def darken(now: Round, place: int) -> Round:
    pond = Pond(now.pond.lilies, now.pond.flowers, now.pond.frogs, 1 << place)
    if _displaced_frogs(pond):
        return _then(now, pond, FROG, now.senior, now.senior)
    return _next_turn(now, pond)


@inline
def play(now: Round, move: int) -> Round:
    """Any step but a draw or the bids."""
    if now.step == BLOOM:
        return bloom(now, move)
    if now.step == WIND:
        return wind(now, move)
    if now.step == DARK:
        return darken(now, move)
    if now.step == FROG:
        return move_frog(now, move)
    return croak(now, move)


@inline
def next_round(over: Round, opening: Round) -> Round:
    """The round after one that is over. `opening` is the game's starting layout."""
    source = opening if over.options & NEW_ROUND_RESET else over
    marks, supply = source.marks, Supply(0, FULL_STOCKS)
    senior = NOBODY if over.options & FIRST_DARK_DOUBLE else over.senior
    pond = Pond(source.pond.lilies, 0, marks.eggs, marks.double if senior == NOBODY else 0)
    return Round(
        pond, marks, supply, DRAW if senior == NOBODY else DARK, senior, senior, over.options
    )
