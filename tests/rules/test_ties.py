from tests.support.ponds import after, choices, drawn, game_at, refused, rows

START = """
    o . o . o
    . o y D .
    o o . o o
    . o o r .
    o . o . o
"""
TURN_7 = """
    R . Y . R
    . Y R Y .
    R Y . R Y
    . r y o .
    Y . R . D
"""
TURN_8 = """
    R . Y . R
    . Y R Y .
    R Y . R Y
    . R Y o .
    Y . R . D
"""
TIE = ("red bid 1", "yellow bid 1")


def test_flowers_go_under_the_frogs_and_the_faster_frog_moves_first():
    game = after(game_at(START, "bid"), *TIE)
    assert game.pond.flowers == {"red": {"d2"}, "yellow": {"c4"}}
    assert game.legal_actions() == ("red croak", "yellow croak")
    game = game.apply("yellow croak")
    with refused("wrong_seat"):
        game.apply("red frog a1")
    game = game.apply("yellow frog a1")
    assert choices(game) == game.pond.bare - {"a1", "d4"}
    assert drawn(game.apply("red frog e5")) == rows("""
        o . o . r
        . o Y D .
        o o . o o
        . o o R .
        y . o . o
    """)


def test_a_new_turn_follows_with_no_wind_and_the_same_dark_lily():
    game = after(game_at(START, "bid"), *TIE, "red croak", "red frog a1", "yellow frog a3")
    assert (game.position.step, game.position.turn, game.position.dark) == ("draw", 2, "d4")


def test_on_turn_7_the_frogs_leave_and_nobody_croaks():
    game = after(game_at(TURN_7, "bid"), *TIE)
    assert drawn(game) == rows(TURN_8)
    assert game.legal_actions() == ("red bid 2", "yellow bid 2")


def test_on_turn_8_the_round_ends_without_a_score():
    game = after(game_at(TURN_8, "bid", double="e3"), *TIE)
    assert (game.position.round, game.score) == (2, {"red": 0, "yellow": 0})
    assert (game.position.dark, game.position.step) == ("e3", "draw")


def test_last_tie_croak_makes_the_faster_seat_senior():
    game = after(game_at(TURN_8, "bid", rules={"last_tie": "croak"}), *TIE, "yellow croak")
    assert game.pond.flower_on("e1") == "red"
    assert game.legal_actions() == ("yellow bloom d2",)


def test_a_tie_can_score_for_both_and_leaves_no_senior():
    game = game_at(
        """
        R R . Y Y
        R r . y Y
        . . D . .
        o o . o o
        o . o . o
        """,
        "bid",
        double="c1",
    )
    game = after(game, *TIE)
    assert game.score == {"red": 1, "yellow": 1}
    assert (game.position.senior, game.position.dark) == (None, "c1")
