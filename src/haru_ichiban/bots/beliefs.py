"""What a round's earlier bids say about the hands, to anyone who watched them."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from haru_ichiban.bots.effort import Effort
from haru_ichiban.bots.thinking import Hand, Thought
from haru_ichiban.bots.weights import Weights
from haru_ichiban.kernel.bids import Doubles
from haru_ichiban.rules.actions import UNKNOWN
from haru_ichiban.rules.position import HAND_SIZE, TURNS, Position, Step
from haru_ichiban.rules.seats import SEATS
from haru_ichiban.rules.turn import play
from haru_ichiban.rules.view import View

TRUST = 0.75
"""How far a seat is taken to bid as the engine would. The rest keeps every hand possible."""

_GLANCE, _GLANCE_ROUNDS = Effort(1, 0), 60


def beliefs_at(view: View, weights: Weights) -> Doubles:
    """The chance of each hand, by seat and in the order of `Thought.hands`, at the present bid."""
    position = view.position
    hands = math.comb(TURNS - len(position.spent.red), HAND_SIZE) or 1
    beliefs = None
    if hands > 1 and UNKNOWN not in position.spent.red + position.spent.yellow:
        for earlier in _earlier_bids(view):
            thought = Thought(earlier, view.rules, weights, _GLANCE)
            if beliefs is None:
                beliefs = even_beliefs(len(thought.hands(view.seat)))
            mixes = TRUST * thought.bid_mixes(beliefs, _GLANCE_ROUNDS) + (1 - TRUST) / HAND_SIZE
            bids = [position.spent[seat][earlier.turn - 1] for seat in SEATS]
            beliefs = np.array(
                [
                    after_bid(thought.hands(seat), beliefs[side], mixes[side], bids[side])
                    for side, seat in enumerate(SEATS)
                ]
            )
    return even_beliefs(hands) if beliefs is None else beliefs


def even_beliefs(hands: int) -> Doubles:
    return np.full((len(SEATS), hands), 1 / hands)


def after_bid(hands: list[Hand], belief: Doubles, mixes: Doubles, bid: int) -> Doubles:
    """The chance of each next hand: the two flowers that were kept, and any from the stock."""
    kept: dict[Hand, float] = defaultdict(float)
    for hand, chance, mix in zip(hands, belief.tolist(), mixes.tolist(), strict=True):
        if bid in hand:
            kept[tuple(number for number in hand if number != bid)] = chance * mix[hand.index(bid)]
    unspent = sorted({number for hand in hands for number in hand} - {bid})
    next_hands = combinations(unspent, HAND_SIZE)
    chances = np.array([sum(kept[pair] for pair in combinations(h, 2)) for h in next_hands])
    scaled: Doubles = chances / chances.sum()
    return scaled


def _earlier_bids(view: View) -> Iterator[Position]:
    position = view.round_start
    for action in view.round_actions:
        after, _ = play(position, view.rules, action)
        if position.step is Step.BID and after.spent != position.spent:
            yield position
        position = after
