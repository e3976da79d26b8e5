"""Plays whole games between two computer players: python benchmarks/strength.py A B GAMES"""

import math
import sys
from random import Random

from haru_ichiban import Game, Seat
from haru_ichiban.bots.names import Strength, strength_of
from haru_ichiban.bots.players import choose
from haru_ichiban.rules.chance import after_chance


def winner(strengths: dict[Seat, Strength], rng: Random) -> Seat:
    game = after_chance(Game.new(), rng)
    while game.winner is None:
        seat = game.position.actors[0]
        game = after_chance(game.apply(choose(strengths[seat], game.view(seat), rng)), rng)
    return game.winner


def wilson_interval(wins: int, games: int, z: float = 1.96) -> tuple[float, float]:
    centre = (wins + z * z / 2) / (games + z * z)
    margin = z * math.sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return centre - margin, centre + margin


def main(first: str, second: str, games: int) -> None:
    a, b = (strength_of(name, command_line=True) for name in (first, second))
    wins = 0
    for number in range(games):
        seat = list(Seat)[number % 2]
        wins += winner({seat: a, seat.other: b}, Random(number)) is seat
    low, high = wilson_interval(wins, games)
    print(f"{first} against {second}: {wins / games:.0%} of {games} ({low:.0%} to {high:.0%})")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]))
