"""`random`, `greedy` and `mcts`, on the kernel."""

from functools import cache
from random import Random

import numpy as np

from haru_ichiban.bots.bridge import seat_number, to_move, to_round
from haru_ichiban.bots.names import Strength
from haru_ichiban.bots.simple import gains
from haru_ichiban.bots.stakes import red_chance_after
from haru_ichiban.kernel.dice import Dice, new_dice
from haru_ichiban.kernel.greedy import Stakes, greedy_move
from haru_ichiban.kernel.random_play import random_move
from haru_ichiban.kernel.search import Unknowns, best_move, new_tree, search
from haru_ichiban.rules.actions import UNKNOWN, Action
from haru_ichiban.rules.errors import HaruError
from haru_ichiban.rules.position import Position, Step
from haru_ichiban.rules.seats import RED, YELLOW, BySeat, Seat
from haru_ichiban.rules.shapes import FIVE_POINTS
from haru_ichiban.rules.view import View


def choose(strength: Strength, view: View, rng: Random) -> Action:
    legal = view.legal_actions()
    if not legal:
        raise HaruError("nothing_to_choose", f"{view.seat} has nothing to choose now")
    dice = new_dice(rng.getrandbits(64))
    if len(legal) == 1:
        return legal[0]
    if strength.takes_any_shape:
        action, gain = max(gains(view).items(), key=lambda item: item[1])
        if gain > 0:
            return action
    now = to_round(view.position, view.rules)
    if strength.method == "mcts":
        move = searched_move(view, strength.simulations, dice)
    elif strength.method == "greedy" and view.position.step is not Step.BID:
        move = greedy_move(now, stakes_at(view.score), dice)
    else:
        move = random_move(now, seat_number(view.seat), dice)
    return next(action for action in legal if to_move(action) == move)


def searched_move(view: View, simulations: int, dice: Dice) -> int:
    position, tree = view.position, new_tree(simulations)
    unknowns = _unknowns(position, RED), _unknowns(position, YELLOW)
    search(tree, to_round(position, view.rules), unknowns, simulations, stakes_at(view.score), dice)
    return best_move(tree, seat_number(view.seat))


def _unknowns(position: Position, seat: Seat) -> Unknowns:
    held = [*position.hands[seat], position.bids[seat]]
    return Unknowns(held.count(UNKNOWN), position.spent[seat].count(UNKNOWN))


@cache
def stakes_at(score: BySeat[int]) -> Stakes:
    points = range(FIVE_POINTS + 1)
    return np.array([[red_chance_after(score, BySeat(r, y)) for y in points] for r in points])
