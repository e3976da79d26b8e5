"""Information-set Monte Carlo tree search, to the end of the round.

Only hands are hidden, so one tree of public actions serves every deal. Each simulation deals the
unknown flowers afresh. At a bid each seat chooses from statistics of its own, blind to the other's
choice, among the flowers that this deal gave it.
"""

import math
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from haru_ichiban.kernel.bits import index, lowest
from haru_ichiban.kernel.boards import YELLOW, for_seat, half
from haru_ichiban.kernel.compiling import compiled, entry, inline
from haru_ichiban.kernel.dice import Dice, below, pick
from haru_ichiban.kernel.greedy import Stakes, playout
from haru_ichiban.kernel.random_play import deal
from haru_ichiban.kernel.rounds import (
    BID,
    CALM,
    CROAK,
    DRAW,
    OVER,
    WIND,
    Round,
    Supply,
    drawn,
    may_calm,
    open_cells,
    play,
    pushes,
    reveal,
    with_supply,
)

EXPLORATION = 0.35

NODE = np.dtype(
    [
        ("wins", np.float64),  # for the seat that chose it
        ("visits", np.int32),
        ("offers", np.int32),  # how often it could have been chosen
        ("first", np.int32),  # its children stand together, from here
        ("children", np.int16),
        ("move", np.uint8),
        ("chooser", np.int8),
    ]
)
Nodes: TypeAlias = NDArray[Any]
ROOT = 0

# A bid has a child for each of red's flowers, then each of yellow's, then each pair of them.
_FLOWERS = 8
_FIRST_PAIR = 2 * _FLOWERS
_MOST_CHILDREN = _FIRST_PAIR + _FLOWERS * _FLOWERS
_LONGEST_PATH = 128
_NODES_PER_SIMULATION = 16
_MOST_NODES = 4_000_000
_ALL = -1


class Unknowns(NamedTuple):
    """How many of a seat's flowers, which the round has in its stock, are really elsewhere."""

    held: int
    spent: int


class Tree(NamedTuple):
    nodes: Nodes
    path: NDArray[np.int32]


def new_tree(simulations: int) -> Tree:
    size = min(_NODES_PER_SIMULATION * simulations, _MOST_NODES) + 2 * _MOST_CHILDREN
    return Tree(np.zeros(size, NODE), np.zeros(_LONGEST_PATH, np.int32))


def best_move(tree: Tree, seat: int) -> int:
    """The seat's most visited move at the root; the better result settles a tie."""
    root = tree.nodes[ROOT]
    children = tree.nodes[root["first"] : root["first"] + root["children"]]
    own = children[children["chooser"] == seat]
    return int(own[np.lexsort((own["wins"], own["visits"]))[-1]]["move"])


@inline
def _imagined(supply: Supply, seat: int, unknowns: Unknowns, dice: Dice) -> Supply:
    for _ in range(unknowns.held):
        supply = drawn(supply, seat, pick(dice, half(supply.stocks, seat)))
    for _ in range(unknowns.spent):
        gone = for_seat(1 << pick(dice, half(supply.stocks, seat)), seat)
        supply = Supply(supply.hands, supply.stocks ^ gone)
    return supply


@compiled
def _add_children(nodes: Nodes, used: int, moves: int, first_move: int, chooser: int) -> int:
    while moves:
        nodes[used].move, nodes[used].chooser = first_move + index(lowest(moves)), chooser
        moves &= moves - 1
        used += 1
    return used


@inline
def _expand(nodes: Nodes, node: int, now: Round, used: int) -> int:
    first, moves, more_moves, calm, chooser = used, open_cells(now), 0, 0, now.actor
    if now.step == WIND:
        moves, more_moves = pushes(now.pond)
        calm = int(may_calm(now))
    elif now.step == CROAK:
        moves = 0b11
    elif now.step == BID:
        for seat in range(2):
            used = _add_children(nodes, used, (1 << _FLOWERS) - 1, 0, seat)
        moves = _ALL
    for choices, first_move in ((moves, 0), (more_moves, 64), (calm, CALM)):
        used = _add_children(nodes, used, choices, first_move, chooser)
    nodes[node].first, nodes[node].children = first, used - first
    return used


@compiled
def _select(nodes: Nodes, first: int, choices: int, offered: int, dice: Dice) -> int:
    """The offered child with the highest upper confidence bound; an untried one comes first."""
    best, highest, at = first, -1.0, below(dice, choices)
    counted, spread = 0, 0.0
    for _ in range(choices):
        at = at + 1 if at + 1 < choices else 0
        if offered >> (at & 63) & 1:
            child = nodes[first + at]
            child.offers += 1
            if child.offers != counted:  # outside a bid all have the same count: one logarithm
                counted, spread = child.offers, math.log(child.offers)
            bound = math.inf
            if child.visits:
                bound = child.wins / child.visits + EXPLORATION * math.sqrt(spread / child.visits)
            if bound > highest:
                best, highest = first + at, bound
    return best


@inline
def _simulate(tree: Tree, used: int, now: Round, stakes: Stakes, dice: Dice) -> int:
    nodes, path = tree
    node, depth = ROOT, 0
    while now.step != OVER:
        if now.step == DRAW:
            now = deal(now, dice)
        if not nodes[node].children:
            if (depth and not nodes[node].visits) or used + _MOST_CHILDREN > len(nodes):
                break
            used = _expand(nodes, node, now, used)
        first = nodes[node].first
        if now.step == BID:
            for seat in range(2):
                hand = half(now.supply.hands, seat)
                path[depth + seat] = _select(nodes, first + _FLOWERS * seat, _FLOWERS, hand, dice)
            red, yellow = path[depth] - first, path[depth + 1] - first - _FLOWERS
            node, depth = first + _FIRST_PAIR + _FLOWERS * red + yellow, depth + 2
            now = reveal(now, red, yellow)
        else:
            if now.step == CROAK:
                node = first + below(dice, 2)
            else:
                node = _select(nodes, first, int(np.int64(nodes[node].children)), _ALL, dice)
            now = play(now, int(np.int64(nodes[node].move)))
        path[depth] = node
        depth += 1
    red_chance = playout(now, stakes, dice)
    for node in path[:depth]:
        nodes[node].visits += 1
        nodes[node].wins += 1 - red_chance if nodes[node].chooser == YELLOW else red_chance
    return used


@entry
def search(
    tree: Tree,
    used: int,
    now: Round,
    unknowns: tuple[Unknowns, Unknowns],
    simulations: int,
    stakes: Stakes,
    dice: Dice,
) -> int:
    """Grows the tree of a round at which some seat has a choice, and returns the nodes used."""
    for _ in range(simulations):
        supply = now.supply
        for seat in range(2):
            supply = _imagined(supply, seat, unknowns[seat], dice)
        used = _simulate(tree, used, with_supply(now, supply, now.step), stakes, dice)
    return used
