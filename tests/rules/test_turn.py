from haru_ichiban import Game
from tests.support.ponds import after, choices, drawn, game_at, refused, rows

DEAL = [f"red draw {n}" for n in (2, 5, 8)] + [f"yellow draw {n}" for n in (1, 5, 7)]
DEALT = after(Game.new(), *DEAL)
RED_IS_SENIOR = after(DEALT, "red bid 8", "yellow bid 1")
YELLOW_TO_PUSH = after(RED_IS_SENIOR, "red bloom a1")


def test_starting_pond():
    assert drawn(Game.new()) == rows("""
        o . o . o
        . o y D .
        o o . o o
        . o o r .
        o . o . o
    """)
    assert Game.new().position.eggs == {"red": "d2", "yellow": "c4"}


def test_red_draws_a_full_hand_then_yellow():
    game = after(Game.new(), "red draw 2")
    assert game.legal_actions() == tuple(f"red draw {n}" for n in (1, 3, 4, 5, 6, 7, 8))
    with refused("not_in_stock", "flower 2 is not in red's stock"):
        game.apply("red draw 2")
    with refused("wrong_seat", "yellow cannot draw now: it is for red to draw"):
        game.apply("yellow draw 2")
    assert DEALT.position.hands == {"red": (2, 5, 8), "yellow": (1, 5, 7)}


def test_bids_come_in_either_order():
    assert len(DEALT.legal_actions()) == 6
    assert after(DEALT, "yellow bid 1", "red bid 8").position == RED_IS_SENIOR.position
    with refused("not_in_hand", "flower 3 is not in red's hand"):
        DEALT.apply("red bid 3")
    with refused("already_bid"):
        after(DEALT, "red bid 2", "red bid 5")


def test_the_lower_bid_is_junior_and_goes_on_the_dark_lily():
    assert (RED_IS_SENIOR.position.senior, RED_IS_SENIOR.position.junior) == ("red", "yellow")
    assert drawn(RED_IS_SENIOR) == rows("""
        o . o . o
        . o y Y .
        o o . o o
        . o o r .
        o . o . o
    """)


def test_the_senior_blooms_on_any_bare_lily():
    assert choices(RED_IS_SENIOR) == RED_IS_SENIOR.pond.lilies - {"d4"}
    with refused("not_bare", "the lily on d4 already has a flower"):
        RED_IS_SENIOR.apply("red bloom d4")
    with refused("no_lily", "there is no lily on c3"):
        RED_IS_SENIOR.apply("red bloom c3")
    with refused("wrong_step", "yellow cannot push a lily now: it is for red to bloom"):
        RED_IS_SENIOR.apply("yellow wind b4 up")


def test_wind_carries_flowers_frogs_eggs_and_the_double_dark_side():
    game = YELLOW_TO_PUSH.apply("yellow wind b4 right")
    assert drawn(game) == rows("""
        o . o . o
        . . o y Y
        o o . o o
        . o o r .
        R . o . o
    """)
    assert (game.position.eggs["yellow"], game.position.double) == ("d4", "e4")


def test_the_junior_may_decline_the_wind():
    assert YELLOW_TO_PUSH.apply("yellow calm").pond == YELLOW_TO_PUSH.pond


def test_the_senior_darkens_any_bare_lily_and_a_new_turn_begins():
    game = YELLOW_TO_PUSH.apply("yellow calm")
    assert choices(game) == game.pond.bare
    game = game.apply("red dark e5")
    assert (game.position.dark, game.position.step, game.position.turn) == ("e5", "draw", 2)


def test_blooming_on_a_frog_moves_it_before_the_wind():
    game = RED_IS_SENIOR.apply("red bloom c4")
    assert choices(game) == game.pond.bare - {"d2"}
    with refused("frog_there", "a frog already sits on d2"):
        game.apply("red frog d2")
    game = game.apply("red frog a5")
    assert drawn(game) == rows("""
        y . o . o
        . o R Y .
        o o . o o
        . o o r .
        o . o . o
    """)
    assert game.position.step == "wind"


def test_darkening_a_frogs_lily_moves_the_frog():
    game = after(YELLOW_TO_PUSH, "yellow calm", "red dark d2")
    with refused("lily_is_dark"):
        game.apply("red frog d2")
    game = game.apply("red frog e1")
    assert (game.position.frogs["red"], game.position.step) == ("e1", "draw")


def test_frogs_leave_at_two_bare_lilies_even_a_displaced_one():
    game = game_at(
        """
        R . Y . R
        . Y R Y .
        R Y . R Y
        . r y o .
        Y . R . Y
        """,
        "bloom",
        senior="red",
    ).apply("red bloom b2")
    assert (game.position.frogs, game.position.step) == (None, "wind")


def test_no_flower_is_drawn_once_the_stock_is_empty():
    game = game_at(
        """
        R . Y . R
        . Y R Y .
        R Y . R Y
        . r y o .
        Y . R . o
        """,
        "dark",
        senior="red",
    ).apply("red dark e1")
    assert (game.position.turn, game.position.step) == (7, "bid")
