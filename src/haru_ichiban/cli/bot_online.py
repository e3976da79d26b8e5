"""`haru bot --connect`: runs a player on a server."""

import hashlib
import signal
import sys
from collections.abc import Mapping
from contextlib import closing, suppress
from functools import partial
from random import Random

from haru_ichiban.bots.external_bot import BotFailed, ExternalBot, command_for, is_external
from haru_ichiban.bots.levels import split_time, strength_of
from haru_ichiban.bots.online.client import Client
from haru_ichiban.bots.online.visitor import Visitor
from haru_ichiban.bots.protocol import request_for
from haru_ichiban.files import kept_key
from haru_ichiban.folders import data_dir
from haru_ichiban.rules.errors import HaruError
from haru_ichiban.rules.game import Game
from haru_ichiban.rules.seats import RED
from haru_ichiban.server.settings import origin_of


def play_online(
    player: str, url: str, name: str | None, ms: int, terms: Mapping[str, object]
) -> None:
    if not (name := (name or "").strip()):
        raise HaruError("name_needed", "--connect needs --name, which the bot's opponents will see")
    url, (plain, own_ms) = origin_of(url, "the server's URL"), split_time(player)
    if not is_external(plain):
        strength_of(player, command_line=True)  # refuses an unknown one
    built_in = [sys.executable, "-P", "-m", "haru_ichiban", "bot", player]
    with closing(ExternalBot(command_for(plain) if is_external(plain) else built_in)) as bot:
        _try_out(bot)
        client = Client(url, _key_for(url, name))
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            Visitor(client, bot.ask, own_ms or ms, terms, partial(print, flush=True)).run(name)


def _try_out(bot: ExternalBot) -> None:
    """Asks for one bid, so that no person waits for a bot that is compiling or broken."""
    game, rng = Game.new(), Random(0)
    while game.position.step == "draw":
        game = game.apply(rng.choice(game.legal_actions()))
    try:
        bot.ask(request_for(game, RED, 10, 0))
    except BotFailed as error:
        raise HaruError("bot_failed", f"the bot cannot play: {error}") from None


def _key_for(url: str, name: str) -> str:
    """Returns the key of that name on that server, so that a restart keeps its games and rating."""
    digest = hashlib.sha256(f"{url} {name}".encode(errors="replace")).hexdigest()[:16]
    return kept_key(data_dir() / "bots" / f"{digest}.key")
