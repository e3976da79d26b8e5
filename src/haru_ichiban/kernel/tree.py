"""The engine's search: best first, over what both seats know, with the solver at its leaves.

A simulation walks down the most promising line, has the network judge every move at its end, and
backs the values up: the best move's at a choice, and the value of the secret game at a bid. No hand
enters the tree, so no line of it can use what its seat would not know.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from haru_ichiban.kernel.bids import FLOWERS, MIXES_ROWS, Doubles, dealt_mixes, open_mix
from haru_ichiban.kernel.bits import count
from haru_ichiban.kernel.boards import NOBODY, RED, YELLOW, half
from haru_ichiban.kernel.compiling import compiled, entry, inline
from haru_ichiban.kernel.features import FEWEST_FLOWERS, orientation_of
from haru_ichiban.kernel.greedy import Stakes
from haru_ichiban.kernel.network import Judge, estimate, stake_of
from haru_ichiban.kernel.rounds import (
    BID,
    CROAK,
    DARK,
    HAND_SIZE,
    OVER,
    WIND,
    Round,
    choices,
    next_choice,
    play,
)
from haru_ichiban.kernel.solver import Memo, after_bids, key_of, solve

NODE = np.dtype(
    [
        ("value", np.float32),  # red's chance to win the game
        ("first_look", np.float32),  # the same, before any search
        ("share", np.float32),  # of the attention at a bid
        ("visits", np.int32),
        ("first", np.int32),  # its children stand together, from here
        ("children", np.int8),
        ("move", np.int8),  # for a pair of bids, 8 * red's rank + yellow's
        ("twin", np.int8),  # which sibling, perhaps itself, stands for it
        ("step", np.int8),
        ("actor", np.int8),
        ("left", np.int8),  # flowers that each seat has still to bid
        ("solved", np.bool_),
    ],
    align=True,
)
Nodes = NDArray[Any]
ROOT = 0
MOST_CHILDREN = FLOWERS * FLOWERS + 1

_EXPLORATION = 0.05  # the bonus of a move not yet searched, as a share of what is at stake
_CURIOSITY = 0.4  # the attention that goes to bids outside the mix
_KINSHIP = 4.0  # how many visits of its own a pair of bids needs to outweigh its kin
_PATIENCE = 40  # simulations that cost about as much as solving turn 6 from its bloom
_THOROUGH_AFTER = 1000  # visits
_SOLVER_NODES_PER_SIMULATION = 100
_LONGEST_LINE = 64


class Tree(NamedTuple):
    nodes: Nodes
    line: NDArray[np.int64]
    table: Doubles
    mixes: Doubles
    kin: Doubles
    keys: NDArray[np.int64]
    memo: Memo


def new_tree(nodes: Nodes, memo: Memo) -> Tree:
    line, keys = np.zeros(_LONGEST_LINE, np.int64), np.zeros(MOST_CHILDREN, np.int64)
    table, mixes = np.zeros((FLOWERS, FLOWERS)), np.zeros((MIXES_ROWS, FLOWERS))
    return Tree(nodes, line, table, mixes, np.zeros((2, 3)), keys, memo)


@compiled
def after_move(now: Round, move: int) -> Round:
    return after_bids(now, move // FLOWERS, move % FLOWERS) if now.step == BID else play(now, move)


@inline
def _place(node: Any, now: Round, move: int, twin: int) -> None:
    node.move, node.twin, node.step, node.actor = move, twin, now.step, now.actor
    node.left = count(half(now.supply.hands, RED))
    node.visits, node.children, node.solved = 0, 0, False


@inline
def _expand(tree: Tree, judge: Judge, at: int, now: Round, used: int) -> int:
    nodes, orientation, left = tree.nodes, orientation_of(now), int(tree.nodes[at].left)
    if now.step == BID:
        # Each of the first `left` bytes gets its first `left` bits.
        low, high = ((1 << left) - 1) * (0x0101010101010101 >> FLOWERS * (FLOWERS - left)), 0
    else:
        low, high = choices(now)
    number = 0
    while low or high:
        move, low, high = next_choice(low, high)
        after, child, twin = after_move(now, move), nodes[used + number], number
        if now.step == BID:
            tree.keys[number], twin = key_of(after), 0
            while tree.keys[twin] != tree.keys[number]:
                twin += 1
        _place(child, after, move, twin)
        if twin == number:
            child.solved = after.step == OVER or child.left < FEWEST_FLOWERS
            if child.solved:
                child.value = solve(after, -math.inf, math.inf, tree.memo)
            else:
                child.value = estimate(judge, after, orientation)
            child.first_look = child.value
        number += 1
    nodes[at].first, nodes[at].children = used, number
    return used + number


@inline
def _fill_table(tree: Tree, node: Any) -> None:
    """Bids with the same senior lead to the same pond, so what one search finds counts for all."""
    nodes, left, news, weights = tree.nodes, int(node.left), tree.kin[0], tree.kin[1]
    for senior in (NOBODY, RED, YELLOW):
        news[senior], weights[senior] = 0.0, 1.0
    for number in range(node.children):
        child = nodes[node.first + number]
        if child.visits:
            news[child.actor] += math.sqrt(child.visits) * (child.value - child.first_look)
            weights[child.actor] += math.sqrt(child.visits)
    for number in range(node.children):
        child = nodes[node.first + nodes[node.first + number].twin]
        by_kin = child.first_look + news[child.actor] / weights[child.actor]
        pull = 0.0 if child.solved else _KINSHIP / (_KINSHIP + child.visits)
        tree.table[number // left, number % left] = child.value + pull * (by_kin - child.value)


@inline
def _back_up_bid(tree: Tree, node: Any) -> None:
    nodes, mixes, left = tree.nodes, tree.mixes, int(node.left)
    _fill_table(tree, node)
    if left <= HAND_SIZE:
        open_mix(tree.table, left, YELLOW, mixes)
        node.value = open_mix(tree.table, left, RED, mixes)
    else:
        node.value = dealt_mixes(tree.table, left, mixes)
    floor = _CURIOSITY / left
    for number in range(node.children):
        child = nodes[node.first + number]
        child.share = 0.0  # a twin stands before all that it stands for
        share = (mixes[RED, number // left] + floor) * (mixes[YELLOW, number % left] + floor)
        nodes[node.first + child.twin].share += share


@inline
def _back_up(tree: Tree, node: Any, stakes: Stakes) -> None:
    sign, best, whole, solved, won = 1 - 2 * node.actor, -math.inf, 0.0, True, False
    five = stakes[-1, 0] if node.actor == RED else stakes[0, -1]  # nothing is worth more
    for number in range(node.children):
        child = tree.nodes[node.first + number]
        best, whole = max(best, sign * child.value), whole + child.value
        solved &= child.solved or child.twin != number
        won |= child.solved and child.value == five
    node.solved = solved or (won and node.actor != NOBODY)
    if node.step == BID:
        _back_up_bid(tree, node)
    else:
        node.value = whole / 2 if node.step == CROAK else sign * best


@inline
def _select(tree: Tree, node: Any, at_stake: float, is_root: bool) -> int:
    # Coming back to a solved move learns nothing, but cheaply sends the parent elsewhere.
    thorough = is_root or node.actor == NOBODY or node.visits > _THOROUGH_AFTER
    # A fourth root and not a logarithm, whose last bit differs between machines.
    bonus = _EXPLORATION * at_stake * math.sqrt(math.sqrt(node.visits + 1))
    is_choice, best, most = node.actor != NOBODY, 0, -math.inf
    for number in range(node.children):
        child = tree.nodes[node.first + number]
        if child.twin != number or (child.solved and thorough):
            continue
        if is_choice:
            promise = (1 - 2 * node.actor) * child.value
            promise += 0.0 if child.solved else bonus / math.sqrt(child.visits + 1)
        else:
            promise = (child.share if node.step == BID else 1.0) / (child.visits + 1)
        if promise > most:
            best, most = number, promise
    return int(node.first + best)


@inline
def _is_ripe(node: Any) -> bool:
    """Whether a node comes after turn 6's bids, and its visits have cost what solving it will."""
    patience = 0 if node.step in (DARK, BID) else _PATIENCE // 4 if node.step == WIND else _PATIENCE
    return bool(node.left < HAND_SIZE and node.visits >= patience)


@entry
def plant(tree: Tree, now: Round) -> int:
    """Starts a new tree, and returns how many nodes it uses."""
    _place(tree.nodes[ROOT], now, 0, 0)
    return ROOT + 1


@entry
def grow(tree: Tree, judge: Judge, start: Round, used: int, simulations: int) -> int:
    """Stops early once the root is solved or the tree is full. A solved leaf counts by its cost."""
    nodes, root = tree.nodes, tree.nodes[ROOT]
    at_stake = stake_of(judge.stakes)
    # From turn 6 on, every move is solved outright.
    to_the_end = root.left + (root.step != BID) <= HAND_SIZE
    while simulations > 0 and not root.solved and used + MOST_CHILDREN <= len(nodes):
        at, now, depth, solver_nodes = ROOT, start, 0, tree.memo.nodes
        while not nodes[at].solved:
            node = nodes[at]
            if depth and (to_the_end or _is_ripe(node)):
                node.value, node.solved = solve(now, -math.inf, math.inf, tree.memo), True
                break
            tree.line[depth], depth = at, depth + 1
            if not node.children:
                used = _expand(tree, judge, at, now, used)
                break
            at = _select(tree, node, at_stake, at == ROOT)
            now = after_move(now, int(nodes[at].move))
        nodes[at].visits += nodes[at].solved
        for level in range(depth - 1, -1, -1):
            node = nodes[tree.line[level]]
            _back_up(tree, node, judge.stakes)
            node.visits += 1
        simulations -= 1 + (tree.memo.nodes - solver_nodes) // _SOLVER_NODES_PER_SIMULATION
    return used
