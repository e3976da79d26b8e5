"""Moments that the page's tests and screenshots start from."""

from haru_ichiban import Record
from tests.support.games import played
from tests.support.ponds import game_at

DEAL = [f"red draw {n}" for n in (2, 5, 8)] + [f"yellow draw {n}" for n in (1, 5, 7)]


def first_bid(**headers):
    return Record(played(DEAL), headers)


def one_push_from_a_line(score="0,0", **headers):
    """Red's d1 up moves two lilies and scores 2."""
    pond = """
        Y . o . Y
        . y Y r .
        R R R . o
        . . o R .
        Y . o o o
    """
    return Record(
        game_at(pond, "wind", senior="yellow", score=score, eggs="d4,b4", double="c2"), headers
    )


def tie_in_a_race(visitor):
    """Deals until two open hands share a number, and bids it for both."""
    shared = None
    while not shared:
        visitor.start(opponent="local", croak="race", open_hands=True).wait_for("choosing")
        red, yellow = (
            visitor(f".seat.{seat} .held").all_inner_texts() for seat in ("red", "yellow")
        )
        shared = set(red) & set(yellow)
    for seat in ("red", "yellow"):
        visitor.press(visitor(f".cards.{seat} button[value='{min(shared)}']"))
        visitor.confirm()
    visitor.wait_for("race")


def rewrite_frames(visitor, game_id, **changes):
    """With its socket silent, the page polls, and each frame that it gets is changed."""
    visitor.page.route_web_socket(f"**/games/{game_id}/socket", lambda _: None)
    visitor.page.route(
        f"**/games/{game_id}/frame*",
        lambda route: route.fulfill(json=route.fetch().json() | changes),
    )


def finished_against(visitor, level, *, won, assisted=False):
    """Nothing makes the computer lose on demand, so the page is only told the result."""
    game = {"opponent": "computer", "level": level, "seat": "red"}
    made = visitor.page.request.post(f"{visitor.url}/api/games", data=game).json()
    winner = "red" if won else "yellow"
    rewrite_frames(visitor, made["id"], ended="five", winner=winner, assisted=assisted)
    visitor.go(made["url"]).wait_for("over")
