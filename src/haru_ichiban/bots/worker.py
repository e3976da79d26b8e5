"""The process behind `Engine`. It answers pickled requests until its input closes."""

import os
import pickle
import sys
from random import Random

from haru_ichiban.bots.names import PLAYERS, Strength
from haru_ichiban.bots.players import choose, warm_up
from haru_ichiban.rules.errors import HaruError


def main() -> None:
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr  # a library's stray print must not land among the answers
    warm: set[str] = set()

    def warmed(strength: Strength) -> Strength:
        if strength.method not in warm:
            warm_up(strength)
            warm.add(strength.method)
        return strength

    try:
        warmed(next(each for each in PLAYERS.values() if each.method == sys.argv[1]))
        if hasattr(os, "nice"):
            os.nice(10)  # people's moves come before the computer's thoughts
        answer = "ready"
        while True:
            answers.write(f"{answer}\n".encode())
            answers.flush()
            strength, view, seed = pickle.load(requests)
            answer = choose(warmed(strength), view, Random(seed))
    except HaruError as error:
        sys.exit(f"haru: {error}")
    except (EOFError, OSError):
        os._exit(0)  # an orderly exit would flush to the closed pipe, and complain


if __name__ == "__main__":
    main()
