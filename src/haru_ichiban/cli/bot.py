"""The `haru bot` command, which runs a player under the bot protocol or on a server."""

import subprocess
import sys
from contextlib import redirect_stdout
from typing import Annotated

import typer

from haru_ichiban.cli.options import Player
from haru_ichiban.rules.errors import HaruError


def bot(
    player: Player,
    *,
    connect: Annotated[
        str | None, typer.Option(metavar="URL", help="Wait for opponents on this server.")
    ] = None,
    name: Annotated[str | None, typer.Option(help="With --connect: the bot's name there.")] = None,
    rated: Annotated[
        bool, typer.Option("--rated", help="With --connect: offer rated games.")
    ] = False,
    move_seconds: Annotated[
        int, typer.Option(min=5, max=604_800, help="With --connect: the limit for each move.")
    ] = 120,
    ms: Annotated[
        int, typer.Option(min=1, max=600_000, help="With --connect: thinking time a decision.")
    ] = 500,
) -> None:
    """Answer bot-protocol requests on stdin and stdout, or play people on a server."""
    if connect:
        from haru_ichiban.cli.bot_online import play_online

        play_online(player, connect, name, ms, {"move_seconds": move_seconds, "rated": rated})
    elif name or rated:
        raise HaruError("needs_server", "--name and --rated need --connect URL")
    else:
        _answer_requests(player)


def _answer_requests(player: str) -> None:
    from haru_ichiban.bots.adapters import builtin_bot, python_bot
    from haru_ichiban.bots.external_bot import command_for, is_external
    from haru_ichiban.bots.levels import split_time, strength_of
    from haru_ichiban.bots.protocol import answer_requests

    name, _ = split_time(player)
    if is_external(name) and not name.startswith("py:"):
        raise typer.Exit(subprocess.call(command_for(name)))
    out = sys.stdout
    # Keep the bot's own output from mixing with the answers.
    with redirect_stdout(sys.stderr):
        is_python = name.startswith("py:")
        chosen = (
            python_bot(name) if is_python else builtin_bot(strength_of(player, command_line=True))
        )
        for answer in answer_requests(sys.stdin, chosen):
            print(answer, file=out, flush=True)
