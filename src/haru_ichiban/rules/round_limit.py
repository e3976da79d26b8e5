"""Ends a short game after a set number of rounds. `Game` itself knows of no such limit."""

from haru_ichiban.rules.game import Game
from haru_ichiban.rules.seats import RED, YELLOW, Seat

MOST_ROUNDS = 99


def winner_by_rounds(game: Game, limit: int | None) -> Seat | None:
    """Returns the seat that leads once so many rounds are over. Level scores play on."""
    if not limit or game.position.round < game.start.round + limit:
        return None
    red, yellow = game.score.red, game.score.yellow
    return None if red == yellow else RED if red > yellow else YELLOW
