"""The players' names. This module imports no kernel, so checking a name costs nothing."""

import re
from typing import NamedTuple

from haru_ichiban.rules.errors import HaruError, advice, quoted


class Strength(NamedTuple):
    method: str
    simulations: int = 0
    takes_any_shape: bool = False
    """A short search can misjudge a sure shape, and passing one up looks broken, not gentle."""


LEVELS = {
    "1": Strength("mcts", 4, takes_any_shape=True),
    "2": Strength("mcts", 150, takes_any_shape=True),
    "3": Strength("mcts", 50_000),
}
DEFAULT_LEVEL = "1"
PLAYERS = {
    **LEVELS,
    "random": Strength("random"),
    "greedy": Strength("greedy"),
    "mcts": Strength("mcts", 20_000),
    "best": LEVELS["3"],
}


def strength_of(name: str, *, command_line: bool = False) -> Strength:
    """`mcts:N` lets its user spend any amount of time, so only the command line has it."""
    if command_line and (effort := re.fullmatch("mcts:([1-9][0-9]{0,7})", name)):
        return Strength("mcts", int(effort[1]))
    if name not in PLAYERS:
        message = f"there is no computer player {quoted(name)}: {advice(name, PLAYERS)}"
        raise HaruError("unknown_player", message)
    return PLAYERS[name]
