"""Play for the environments' tests, and what the rules library says that they should show."""

import numpy as np

from haru_ichiban import Action, Game
from haru_ichiban.envs import action_mask, action_to_index, encode

SEATS = ("red", "yellow")


def lively(game, seat, rng):
    """An action's index, with more ties and shapes than chance gives: they are the rare paths."""
    view = game.view(seat)
    legal, own = view.legal_actions(), view.pond.flowers[seat]
    ties = [a for a in legal if a.verb == "bid" and a.number == game.position.bids.red]
    if ties and rng.random() < 0.5:
        return action_to_index(ties[0])
    if legal[0].verb == "bloom" and rng.random() < 0.8:
        in_line = [sum(a.cell[0] == c[0] or a.cell[1] == c[1] for c in own) for a in legal]
        return action_to_index(legal[in_line.index(max(in_line))])
    return action_to_index(rng.choice(legal))


def result_of(game, max_rounds):
    """Red's reward, or None while the game goes on."""
    if game.winner:
        return 1 if game.winner == "red" else -1
    if game.position.round > max_rounds:
        return np.sign(game.score["red"] - game.score["yellow"])
    return None


def assert_shows(view, observation, mask=None):
    assert np.array_equal(observation, encode(view)), view
    assert mask is None or np.array_equal(mask, action_mask(view)), view


def with_other_secrets(game, seat, rng):
    """The game with another hand, and face-down bid, for the other seat. Made without `envs`."""
    position, other = game.position, SEATS[1 - SEATS.index(seat)]
    secrets = [n for n in (*position.hands[other], position.bids[other]) if n]
    pool = [*secrets, *position.unseen(other)]
    swap = dict(zip(secrets, rng.sample(pool, len(secrets)), strict=True))
    twin, this_round = Game.new(game.rules), game.rounds[-1].actions_before
    for at, action in enumerate(game.history):
        if at >= this_round and action.seat == other and action.number in swap:
            action = Action(f"{other} {action.verb} {swap[action.number]}")
        twin = twin.apply(action)
    return twin
