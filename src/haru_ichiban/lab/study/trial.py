"""One round between two styles, compiled: through `bots`, a game costs several times as much.

A player's choice reads no hand but the one given to `bid_of`. Numba's cache sees a change only in
this file and in the kernel, so touch this file after changing a constant that it imports.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from haru_ichiban.bots.best import DOUBT
from haru_ichiban.kernel.bids import FLOWERS, Doubles, mixes_by_hand, open_mix
from haru_ichiban.kernel.bits import count, lowest, nth_index
from haru_ichiban.kernel.boards import HALF, RED, YELLOW, either, half, has_shape, run_from, slid
from haru_ichiban.kernel.compiling import compiled, entry, inline
from haru_ichiban.kernel.dice import Dice, below, pick
from haru_ichiban.kernel.greedy import greedy_move, red_chance
from haru_ichiban.kernel.network import Judge, stake_of
from haru_ichiban.kernel.random_play import deal
from haru_ichiban.kernel.rounds import (
    BID,
    BLOOM,
    CROAK,
    DARK,
    DRAW,
    FROG,
    HAND_SIZE,
    OVER,
    WIND,
    Pond,
    Round,
    Supply,
    bare,
    next_choice,
    next_round,
    play,
    pushes,
    reveal,
    with_supply,
)
from haru_ichiban.kernel.threats import completing, one_push_short, winds_of
from haru_ichiban.kernel.tree import ROOT, Tree, grow, plant
from haru_ichiban.lab.study import styles
from haru_ichiban.lab.study.styles import FREE, PLAIN, SEARCH, Style

ENTRY = np.dtype(
    [
        *((name, np.int64) for name in ("step", "actor", "turn", "hands", "lilies", "flowers")),
        ("move", np.int64),  # for the bids, 8 * red's flower + yellow's
        # What these added to red's chance to win the game, if the round is watched.
        *((name, np.float64) for name in ("draws", "guesses", "croaks")),
        ("junior_gain", np.float64),  # over being senior with the same flowers spent
    ]
)
LONGEST_LOG = 64
# In this order, the hands from any number of flowers come before those that need one more.
HANDS = np.array([(a, b, c) for c in range(FLOWERS) for b in range(c) for a in range(b)])

_MIXING_ROUNDS = 60
_UNTIL_SOLVED = 10**9
_SAME = 1e-6
_FINE = 1 << 20


class Player(NamedTuple):
    style: Style
    simulations: int
    tree: Tree
    judge: Judge
    beliefs: Doubles
    work: Doubles
    """As `mixes_by_hand` has it."""


class Luck(NamedTuple):
    draws: Dice
    croaks: int
    """A bit for each turn: the faster seat."""
    players: Dice


@inline
def _public(now: Round) -> Round:
    return with_supply(now, Supply(now.supply.hands | now.supply.stocks, 0), now.step)


@inline
def _left(now: Round) -> int:
    return count(half(now.supply.hands | now.supply.stocks, RED))


@compiled
def _search(player: Player, now: Round, allowed: int) -> float:
    """Red's chance. `allowed` holds the cells to choose among, or is 0 for every move."""
    tree = player.tree
    used, root = plant(tree, now), tree.nodes[ROOT]
    solves = root.left + (now.step != BID) <= HAND_SIZE
    for simulations in (1, _UNTIL_SOLVED if solves else player.simulations - 1):
        used = grow(tree, player.judge, now, used, simulations)
        for number in range(root.children if allowed else 0):
            child = tree.nodes[root.first + number]
            if not allowed >> child.move & 1:
                child.solved, child.value = True, 3 * now.actor - 1  # worse than any loss
    return float(root.value)


@inline
def _best_move(player: Player, dice: Dice) -> int:
    """As `best` chooses."""
    nodes, stakes = player.tree.nodes, player.judge.stakes
    root, most, best, keenest = nodes[ROOT], -math.inf, 0, -math.inf
    sign = 1 - 2 * root.actor
    for number in range(2 * root.children):
        child = nodes[root.first + number % root.children]
        doubt = 0.0 if child.solved else DOUBT * stake_of(stakes) / math.sqrt(child.visits + 1)
        worth = sign * child.value - doubt
        most = max(most, worth)
        if number >= root.children and worth > most - _SAME:
            scores = child.step == OVER and sign * (child.value - stakes[0, 0]) > _SAME
            hunch = sign * child.first_look + scores + below(dice, _FINE) / _FINE**2
            if hunch > keenest:
                best, keenest = int(child.move), hunch
    return best


@inline
def _any(kinds: tuple[int, int, int, int]) -> int:
    return kinds[0] | kinds[1] | kinds[2] | kinds[3]


@inline
def _safe_lilies(pond: Pond, other: int) -> int:
    pushed = one_push_short(pond.flowers, bare(pond), winds_of(pond.lilies))
    return bare(pond) & ~half(_any(completing(pond.flowers)) | _any(pushed), other)


@inline
def _allowed_blooms(style: Style, now: Round, dice: Dice) -> int:
    pond = now.pond
    if style.first_bloom != FREE and _left(now) == FLOWERS - 1:
        return 1 << style.first_bloom
    if not pond.frogs or bare(pond) & half(_any(completing(pond.flowers)), now.actor):
        return 0
    if style.bloom == styles.OFF_FROG:
        others = bare(pond) & ~either(pond.frogs)
        first = 1 << pick(dice, others)
        return first | 1 << pick(dice, others ^ first or first)
    return either(pond.frogs) if style.bloom == styles.ON_FROG else 0


@entry
def move_of(player: Player, now: Round, dice: Dice) -> int:
    """For any step but a draw, the bids or a croak."""
    style, step, now = player.style, now.step, _public(now)
    way = style.bloom if step == BLOOM else style.wind if step == WIND else style.dark
    way = style.frog if step == FROG else way
    if way == PLAIN or (way == styles.PLAIN_AFTER_BLOOM and not now.pond.dark):
        return greedy_move(now, player.judge.stakes, dice)
    if step == DARK and way == styles.SAFE:
        return pick(dice, _safe_lilies(now.pond, 1 - now.actor) or bare(now.pond))
    _search(player, now, _allowed_blooms(style, now, dice) if step == BLOOM else 0)
    return _best_move(player, dice)


@inline
def _push_tempts(pond: Pond, seat: int) -> bool:
    """Whether, with a flower on the dark lily, the seat has a shape, or a push to one or near."""
    own = half(pond.flowers, seat) | pond.dark
    low, high = pushes(pond)
    while low or high:
        move, low, high = next_choice(low, high)
        way = move // HALF
        run = run_from(pond.lilies, 1 << move % HALF, way)
        after, open_lilies = slid(own, run, way), slid(bare(pond) ^ pond.dark, run, way)
        if has_shape(after) or _any(completing(after)) & open_lilies:
            return True
    return has_shape(own)


@inline
def _blind_to_ties(table: Doubles, unspent: int, left: int) -> None:
    whole, cells = 0.0, 0
    for cell in range(2 * left * left):
        red, yellow = cell // left % left, cell % left
        ties = nth_index(half(unspent, RED), red) == nth_index(half(unspent, YELLOW), yellow)
        if cell < left * left and not ties:
            whole, cells = whole + table[red, yellow], cells + 1
        elif cell >= left * left and ties and cells:
            table[red, yellow] = whole / cells


@inline
def _hands_from(left: int) -> int:
    return left * (left - 1) * (left - 2) // 6


@entry
def find_mixes(player: Player, now: Round) -> None:
    """Fills `player.work[0]` for both seats. Any hand is taken to be as likely as another."""
    now, left, tree, work = _public(now), _left(now), player.tree, player.work
    _search(player, now, 0)
    if player.style.bid == styles.TIE_BLIND:
        _blind_to_ties(tree.table, now.supply.hands, left)
    for cell in range(work.size):
        work.flat[cell] = 0.0
    if left > HAND_SIZE:
        hands = HANDS[: _hands_from(left)]
        for cell in range(player.beliefs.size):
            player.beliefs.flat[cell] = 1 / len(hands)
        mixes_by_hand(tree.table[:left, :left], hands, player.beliefs, _MIXING_ROUNDS, work)
        return
    for seat in range(2):
        open_mix(tree.table, left, seat, tree.mixes)
        for card in range(left):
            work[0, seat, 0, card] = tree.mixes[seat, card]


@inline
def _rank(flower: int, unspent: int) -> int:
    return count(unspent & (1 << flower) - 1)


@inline
def _row_of(hand: int, unspent: int) -> int:
    """Where the hand stands in `HANDS`."""
    if count(unspent) <= HAND_SIZE:
        return 0
    a, b = _rank(nth_index(hand, 0), unspent), _rank(nth_index(hand, 1), unspent)
    return a + b * (b - 1) // 2 + _hands_from(_rank(nth_index(hand, 2), unspent))


@inline
def _way_to_bid(style: Style, now: Round) -> int:
    return style.first_bid if style.first_bid and _left(now) == FLOWERS else style.bid


@entry
def bid_of(player: Player, now: Round, seat: int, hand: int, dice: Dice) -> int:
    """A style that searches must have found its mixes."""
    unspent, way = _public(now).supply.hands, _way_to_bid(player.style, now)
    if way == styles.BY_PUSH:
        way = styles.LOWEST if _push_tempts(now.pond, seat) else styles.HIGHEST
    if styles.LOWEST <= way <= styles.HIGHEST:
        return nth_index(hand, min(way - styles.LOWEST, count(hand) - 1))
    if way == PLAIN:
        return pick(dice, hand)
    if way == styles.FOR_TIE:
        return pick(dice, hand & half(unspent, 1 - seat) or hand)
    mix, rest = player.work[0, seat, _row_of(hand, half(unspent, seat))], below(dice, _FINE) / _FINE
    for card in range(count(hand) - 1):
        if (rest := rest - mix[card]) < 0:
            break
        hand ^= lowest(hand)
    return nth_index(hand, 0)


@inline
def _watch_bids(row: Any, player: Player, now: Round, red: int, yellow: int) -> None:
    public, table, mixes = _public(now), player.tree.table, player.work[0]
    reds, yellows = half(public.supply.hands, RED), half(public.supply.hands, YELLOW)
    held = _row_of(half(now.supply.hands, RED), reds)
    other_held = _row_of(half(now.supply.hands, YELLOW), yellows)
    hands, cards = max(_hands_from(_left(now)), 1), min(_left(now), HAND_SIZE)
    before = dealt = 0.0
    for cell in range(hands * cards):
        hand, card = divmod(cell, cards)
        for other_cell in range(hands * cards):
            other_hand, other_card = divmod(other_cell, cards)
            share = mixes[RED, hand, card] * mixes[YELLOW, other_hand, other_card]
            worth = share * table[HANDS[hand, card], HANDS[other_hand, other_card]]
            before += worth / hands**2
            dealt += worth if hand == held and other_hand == other_held else 0.0
    row.draws, row.guesses = dealt - before, table[_rank(red, reds), _rank(yellow, yellows)] - dealt
    if red != yellow:
        supply = reveal(public, red, yellow).supply
        for red_is_junior in range(2):
            after = reveal(public, 1 - red_is_junior, red_is_junior)
            if after.step == OVER:
                value = red_chance(after.pond.flowers, player.judge.stakes)
            else:
                value = _search(player, with_supply(after, supply, after.step), 0)
            row.junior_gain += value if red_is_junior else -value


@inline
def _bids(players: tuple[Player, Player], now: Round, dice: Dice) -> int:
    bids, found = 0, False
    for seat in range(2):
        player = players[seat]
        way = _way_to_bid(player.style, now)
        # Two engines would search the same public position alike, so they share the work.
        is_engine = way == SEARCH and player.style.aim == FREE
        if (way == SEARCH or way == styles.TIE_BLIND) and not (found and is_engine):
            find_mixes(player, now)
            found = is_engine
        bids = FLOWERS * bids + bid_of(player, now, seat, half(now.supply.hands, seat), dice)
    return bids


@inline
def _faster(players: tuple[Player, Player], turn: int, luck: Luck) -> int:
    if players[RED].style.wins_croaks != players[YELLOW].style.wins_croaks:
        return int(players[YELLOW].style.wins_croaks)
    return luck.croaks >> turn & 1


@entry
def play_round(
    players: tuple[Player, Player],
    now: Round,
    opening: Round,
    luck: Luck,
    log: NDArray[Any],
    watched: bool,
) -> tuple[int, Round]:
    """Which row of `log` holds the round's end, and the next round. Players share their `work`."""
    rows = 0
    while True:
        now = deal(now, luck.draws) if now.step == DRAW else now
        row = log[rows]
        row.step, row.actor, row.hands = now.step, now.actor, now.supply.hands
        row.turn = FLOWERS - _left(now) + (now.step == BID)
        row.lilies, row.flowers = now.pond.lilies, now.pond.flowers
        if now.step == OVER:
            return rows, next_round(now, opening)
        rows += 1
        if now.step == BID:
            row.move = _bids(players, now, luck.players)
            red, yellow = divmod(row.move, FLOWERS)
            if watched:
                _watch_bids(row, players[RED], now, red, yellow)
            now = reveal(now, red, yellow)
            continue
        if now.step != CROAK:
            row.move = move_of(players[now.actor], now, luck.players)
        else:
            row.move = _faster(players, row.turn, luck)
            if watched:
                nodes, before = players[RED].tree.nodes, _search(players[RED], _public(now), 0)
                row.croaks = nodes[nodes[ROOT].first + row.move].value - before
        now = play(now, row.move)
