from random import Random

from haru_ichiban import Rules, Seat
from haru_ichiban.lab.games import play_game
from haru_ichiban.rules.seats import BySeat


def at_random(game, seat, seed):
    return Random(seed).choice(game.view(seat).legal_actions())


def game_of(deal, leg, max_rounds=3):
    return play_game(BySeat(at_random, at_random), Rules(), deal, leg, max_rounds)


def draws(played):
    rounds = played.game.rounds[:3]
    return [
        [action for action in each.actions if action.startswith(f"{seat} draw")][:6]
        for each in rounds
        for seat in ("red", "yellow")
    ]


def test_both_legs_have_the_same_draws_however_they_are_played():
    first, second, other = game_of("1 0", 0), game_of("1 0", 1), game_of("1 1", 0)
    assert first.game.history != second.game.history
    assert draws(first) == draws(second) != draws(other)
    assert first == game_of("1 0", 0)


def test_at_the_cap_the_higher_score_wins_and_level_scores_draw():
    outcomes = set()
    for deal in range(40):
        played = game_of(str(deal), 0, max_rounds=2)
        lead = played.game.score["red"] - played.game.score["yellow"]
        assert played.game.winner or played.game.position.round == 3
        assert played.points(Seat.RED) == (0.5 if not lead else lead > 0)
        outcomes.add(played.winner)
    assert outcomes == {"red", "yellow", None}
