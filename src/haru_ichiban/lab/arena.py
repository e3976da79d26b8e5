"""A match of two named players, in pairs of games with the same deals and the seats swapped."""

import subprocess
import time
from collections.abc import Generator
from dataclasses import dataclass
from functools import cache

from haru_ichiban.bots.hosting import own_bot
from haru_ichiban.bots.names import strength_of, without_time
from haru_ichiban.bots.outside import FIRST_ANSWER_S, OutsideBot, command_for, is_outside
from haru_ichiban.bots.protocol import Question, request_for
from haru_ichiban.lab.games import MAX_ROUNDS, Contestant, Played, play_game
from haru_ichiban.lab.workers import at_worker_exit, in_order
from haru_ichiban.rules.errors import HaruError
from haru_ichiban.rules.options import DEFAULT_RULES, Rules
from haru_ichiban.rules.seats import SEATS, BySeat


@dataclass(frozen=True)
class Arena:
    """A is red in the first leg of each pair, and yellow in the second."""

    a: str
    b: str
    games: int
    ms: float
    seed: int
    rules: Rules = DEFAULT_RULES
    max_rounds: int = MAX_ROUNDS

    @property
    def pairs(self) -> int:
        return (self.games + 1) // 2

    def check_players(self) -> None:
        """A mistaken name is the user's error, and not a match of forfeits."""
        for name in (self.a, self.b):
            if is_outside(name):
                _check_outside(without_time(name)[0])
            elif weights := strength_of(name, command_line=True).weights:
                from haru_ichiban.bots.weights import weights_in

                weights_in(weights)

    def play(self, workers: int) -> Generator[list[Played], None, None]:
        return in_order(self.play_pair, self.pairs, workers)

    def play_pair(self, pair: int) -> list[Played]:
        played = []
        for leg in range(min(2, self.games - 2 * pair)):
            a, b = (
                _contestant(name, self.ms, role, leg) for role, name in enumerate((self.a, self.b))
            )
            seated = BySeat(b, a) if leg else BySeat(a, b)
            played.append(
                play_game(seated, self.rules, f"{self.seed} {pair}", leg, self.max_rounds)
            )
        return played


def points_of_a(pair: list[Played]) -> list[float]:
    return [played.points(seat) for played, seat in zip(pair, SEATS, strict=False)]


@cache
def _contestant(name: str, ms: float, role: int, leg: int) -> Contestant:
    """One for each role and leg, so that no outside process sees a deal twice."""
    if not is_outside(name):
        bot = own_bot(strength_of(name, command_line=True))
        return lambda game, seat, seed: bot(
            Question(game.view(seat), ms, seed, time.perf_counter())
        )
    name, own_ms = without_time(name)
    outside = OutsideBot(command_for(name))
    at_worker_exit.callback(outside.close)
    return lambda game, seat, seed: outside.ask(request_for(game, seat, own_ms or ms, seed))


def _check_outside(name: str) -> None:
    command = command_for(name)
    if name.startswith("py:"):
        try:
            tried = subprocess.run(command, input=b"", capture_output=True, timeout=FIRST_ANSWER_S)
        except subprocess.TimeoutExpired:
            message = f"{name} did not load within {FIRST_ANSWER_S:.0f} s"
            raise HaruError("unknown_player", message) from None
        if tried.returncode:
            said = tried.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise HaruError("unknown_player", said.removeprefix("haru: ") or f"{name} did not load")
