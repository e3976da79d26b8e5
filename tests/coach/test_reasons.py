"""Each reason is checked by playing on under the rules."""

from collections import Counter

from haru_ichiban.coach.reasons import SENTENCES, reasons_for
from tests.support.games import random_play
from tests.support.scale import scaled


def made_by_flower(pond, seat, cell):
    shape = cell in pond.bare and pond.with_flower(seat, cell).shape(seat)
    return shape and shape.name


def made_by_pushes(pond, seat):
    ponds = (pond.push(cell, way) for cell, way in pond.pushes())
    return {each.shape(seat).name for each in ponds if each.shape(seat)}


def made_as_junior(pond, seat, cell):
    return {
        made_by_flower(pond, seat, cell),
        *made_by_pushes(pond.with_flower(seat, cell), seat),
    } - {None}


def holds(code, before, after, action, seat, other, shape, cell=None, push=None, points=None):
    match code:
        case "makes":
            return after.shape(seat)[:2] == (shape, points)
        case "blocks":
            return made_by_flower(before, other, cell) == shape and after.flower_on(cell) is seat
        case "stops":
            none_left = not any(made_by_flower(after, other, lily) for lily in after.lilies)
            return made_by_flower(before, other, cell) == shape and none_left
        case "takes_push":
            was = before.push(*push.split()).shape(other).name
            return was == shape and not made_by_pushes(after, other)
        case "threatens":
            return made_by_flower(after, seat, cell) == shape and not after.points(seat)
        case "dark_scores":
            return shape in made_as_junior(after, seat, action.cell)
        case "dark_is_safe":
            is_safe = not made_as_junior(after, other, action.cell)
            return shape in made_as_junior(after, other, cell) and is_safe


def test_every_kind_of_reason_is_true_of_the_position():
    met = Counter()
    for seed in range(scaled(7, 60)):
        for game in random_play(seed, limit=60):
            if game.position.step not in ("bloom", "wind", "dark") or game.position.turn < 4:
                continue
            for action in game.legal_actions():
                (move,) = game.apply(action).moves_since(game.action_count)
                for reason in reasons_for(game.view(action.seat), action, {}):
                    after = move.events[0].position.pond
                    assert holds(reason.code, game.pond, after, action, **reason.details), reason
                    met[reason.code] += "{" not in str(reason)
    assert set(+met) == set(SENTENCES) - {"seeks_junior", "seeks_senior"}


def test_a_bid_seeks_the_role_that_it_is_likely_to_get():
    game = next(game for game in random_play(1) if game.position.step == "bid")
    view = game.view("red")
    low, middle, high = view.legal_actions()
    other_bids = {low.number: 0.1, middle.number: 0.8, high.number: 0.1}
    codes = [[r.code for r in reasons_for(view, bid, other_bids)] for bid in (low, middle, high)]
    assert codes == [["seeks_junior"], [], ["seeks_senior"]]
