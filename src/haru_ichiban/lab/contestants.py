"""Checks the players of a match by name, and starts them in the process that plays their games."""

import subprocess
import tempfile
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from random import Random

from haru_ichiban.bots.external_bot import (
    FIRST_ANSWER_S,
    BotFailed,
    ExternalBot,
    command_for,
    is_external,
)
from haru_ichiban.bots.levels import split_time, strength_of
from haru_ichiban.bots.players import make_choice, warm_up
from haru_ichiban.bots.protocol import request_for
from haru_ichiban.lab.games import Contestant
from haru_ichiban.lab.jobs import at_worker_exit
from haru_ichiban.rules.chance import resolve_chance
from haru_ichiban.rules.errors import HaruError, escaped
from haru_ichiban.rules.game import Game
from haru_ichiban.rules.seats import RED

_MAX_RUNNING_BOTS = 16
_running: dict[tuple[str, object], ExternalBot] = {}
"""This process's bots, with the one that was used last at the end."""


def contestant(name: str, ms: float, weights: Mapping[str, bytes], process: object) -> Contestant:
    """Returns the player with this name. An external bot has a process for each `process` key."""
    if not is_external(name):
        return _builtin(name, ms, weights.get(name))
    name, own_ms = split_time(name)
    bot = _external(name, process)
    return lambda game, seat, seed: bot.ask(request_for(game, seat, own_ms or ms, seed))


def weights_of(names: Iterable[str]) -> dict[str, bytes]:
    """Checks the built-in players, and returns each weights file's contents by its player."""
    files = {}
    for name in names:
        if not is_external(name) and (path := strength_of(name, command_line=True).weights):
            from haru_ichiban.bots.weights import Weights

            Weights.load(path)
            files[name] = path.read_bytes()
    return files


def uses_engine(name: str) -> bool:
    """Checks whether a change of engine can change how this player plays."""
    return not is_external(name) and strength_of(name, command_line=True).method == "engine"


def check_external(name: str, ms: float) -> None:
    """Raises an error if a bot's program is missing, or its Python module or file does not load."""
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
    elif not name.startswith("cmd:") and (cause := failure_to_start(name, ms)):
        raise HaruError("unknown_player", escaped(f"{name} cannot play: {cause}"))


def failure_to_start(name: str, ms: float) -> str | None:
    """Asks an external bot for one bid, and returns the cause if it raises or gives no answer."""
    try:
        contestant(name, ms, {}, "trial")(resolve_chance(Game.new(), Random(0)), RED, 0)
    except BotFailed as failure:
        return str(failure) if failure.code in ("crashed", "timeout", "error") else None
    except HaruError as error:
        return str(error)
    finally:
        _close_bots()
    return None


@cache
def _builtin(name: str, ms: float, weights: bytes | None) -> Contestant:
    strength = strength_of(name, command_line=True)
    with tempfile.TemporaryDirectory() as folder:
        if weights:
            strength = strength._replace(weights=Path(folder, "weights.npz"))
            Path(folder, "weights.npz").write_bytes(weights)
        # This loads and caches the weights, so the file can then be deleted.
        warm_up(strength)
    return lambda game, seat, seed: make_choice(strength, game.view(seat), Random(seed), ms)


def _external(name: str, process: object) -> ExternalBot:
    if not _running:
        at_worker_exit.callback(_close_bots)
    key = name, process
    bot = _running.pop(key) if key in _running else ExternalBot(command_for(name))
    _running[key] = bot
    if len(_running) > _MAX_RUNNING_BOTS:
        _running.pop(next(iter(_running))).close()
    return bot


def _close_bots() -> None:
    while _running:
        _running.popitem()[1].close()
