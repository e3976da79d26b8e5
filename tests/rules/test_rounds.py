"""How rounds and games end, and how the next round starts."""

import pytest

from haru_ichiban import Game
from tests.support.ponds import after, choices, drawn, game_at, refused, rows

BOTH_ONE_PUSH_AWAY = """
    o . . R .
    R R R Y .
    Y Y Y . .
    . r y o .
    o o . o o
"""
RED_NEEDS_DARK = """
    R R R D .
    . o y o .
    Y Y . o Y
    . o o r .
    . . o . o
"""
FIVES = """
    R R . R R
    Y Y R Y Y
    . . Y . .
    . r y o .
    o o . . o
"""
FULL = """
    R . Y . R
    . Y R Y .
    R Y . R Y
    . R Y R .
    Y . R . Y
"""


def test_one_wind_can_score_for_both():
    game = game_at(BOTH_ONE_PUSH_AWAY, "wind", senior="yellow").apply("red wind d5 down")
    assert game.score == {"red": 2, "yellow": 2}


@pytest.mark.parametrize(
    ("score", "winner"), [("3,4", "yellow"), ("4,3", "red"), ("3,2", "red"), ("2,2", None)]
)
def test_five_points_and_more_than_the_other_win(score, winner):
    game = game_at(BOTH_ONE_PUSH_AWAY, "wind", senior="yellow", score=score)
    assert game.apply("red wind d5 down").winner == winner


def test_level_at_five_or_more_plays_on():
    game = game_at(BOTH_ONE_PUSH_AWAY, "wind", senior="yellow", score="4,4")
    game = game.apply("red wind d5 down")
    assert (game.score, game.winner, game.position.round) == ({"red": 6, "yellow": 6}, None, 2)


def test_a_five_wins_against_a_higher_total():
    game = game_at(
        """
        R R . R R
        Y Y R Y o
        . . Y . Y
        . r y o .
        o . . . o
        """,
        "wind",
        senior="yellow",
        score="0,4",
    ).apply("red wind c3 up")
    assert (game.score, game.winner) == ({"red": 5, "yellow": 6}, "red")


@pytest.mark.parametrize(("score", "winner"), [("0,1", "yellow"), ("1,1", None)])
def test_two_fives_leave_it_to_the_totals(score, winner):
    game = game_at(FIVES, "wind", senior="yellow", score=score).apply("red wind c3 up")
    assert (game.score["yellow"], game.winner) == (6, winner)


def test_the_game_ends_with_the_pond_as_it_is():
    game = after(game_at(RED_NEEDS_DARK, "bid", score="3,0"), "red bid 1", "yellow bid 2")
    assert (game.winner, game.legal_actions()) == ("red", ())
    assert game.pond.points("red") == 2
    with refused("game_over"):
        game.apply("yellow bloom a3")


def test_a_senior_who_never_bloomed_chooses_the_first_dark_lily():
    game = game_at(RED_NEEDS_DARK, "bid", eggs="e1,b2", double="a5")
    game = after(game, "red bid 1", "yellow bid 2")
    assert drawn(game) == rows("""
        o o o o .
        . o o o .
        o o . o o
        . y o o .
        . . o . r
    """)
    assert game.position.hands == game.position.spent == {"red": (), "yellow": ()}
    assert choices(game) == game.pond.lilies
    game = after(game, "yellow dark e1", "yellow frog c1")
    assert (game.position.frogs["red"], game.position.step) == ("c1", "draw")


def test_first_dark_double_starts_on_the_double_dark_lily():
    game = game_at(RED_NEEDS_DARK, "bid", double="e3", rules={"first_dark": "double"})
    game = after(game, "red bid 1", "yellow bid 2")
    assert (game.position.dark, game.position.step) == ("e3", "draw")


def test_new_round_reset_returns_the_lilies():
    game = game_at(RED_NEEDS_DARK, "bid", rules={"new_round": "reset"})
    game = after(game, "red bid 1", "yellow bid 2", "yellow dark d4")
    assert drawn(game) == drawn(Game.new())
    assert game.position.double == "d4"


def test_eight_turns_without_a_shape_score_nothing():
    game = game_at(FULL, "wind", senior="yellow").apply("red calm")
    assert (game.position.round, game.score) == (2, {"red": 0, "yellow": 0})


def test_wind_required_forbids_calm():
    game = game_at(FULL, "wind", senior="yellow", rules={"wind": "required"})
    assert "red calm" not in game.legal_actions()
    with refused("wind_required"):
        game.apply("red calm")
