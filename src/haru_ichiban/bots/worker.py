"""The process behind `Engine`. It answers pickled requests until its input closes."""

import os
import pickle
import sys
from random import Random

from haru_ichiban.bots.names import Strength
from haru_ichiban.bots.players import choose
from haru_ichiban.rules.chance import after_chance
from haru_ichiban.rules.game import Game


def main() -> None:
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr  # a library's stray print must not land among the answers
    rng = Random()
    answer = choose(Strength("mcts", 1), after_chance(Game.new(), rng).view("red"), rng)  # compiles
    try:
        while True:
            answers.write(f"{answer}\n".encode())
            answers.flush()
            strength, view, seed = pickle.load(requests)
            answer = choose(strength, view, Random(seed))
    except (EOFError, OSError):
        os._exit(0)  # an orderly exit would flush to the closed pipe, and complain


if __name__ == "__main__":
    main()
