"""Registers every subcommand of `haru`."""

from typing import Annotated

import typer

from haru_ichiban import __version__
from haru_ichiban.cli import (
    analyse,
    arena,
    bench,
    bot,
    demo,
    export,
    play,
    players,
    puzzles,
    rate,
    replay,
    review,
    serve,
    site,
    study,
    train,
    upkeep,
)

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command(epilog=play.LEVELS_HELP)(play.play)
_FOR_PROGRAMMERS = (
    arena.arena,
    rate.rate,
    bot.bot,
    export.export,
    bench.bench,
    train.train,
    study.study,
)
_FOR_HOSTS = serve.serve, site.site, upkeep.backup, upkeep.restore, upkeep.prune
for _command in (
    demo.demo,
    replay.replay,
    analyse.analyse,
    review.review,
    *_FOR_HOSTS,
    *_FOR_PROGRAMMERS,
):
    app.command()(_command)
app.add_typer(puzzles.app, name="puzzles")
app.add_typer(players.app, name="players")


@app.callback(invoke_without_command=True)
def haru(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Haru Ichiban: secret bids and sliding lilies. With no command, play in the browser."""
    if version:
        print(f"haru {__version__}")
        raise typer.Exit


def run(arguments: list[str]) -> None:
    """Runs the subcommand that the arguments name."""
    # `haru` and `haru --terminal` mean `haru play` and `haru play --terminal`.
    if not arguments or (
        arguments[0][:1] == "-" and arguments[0] not in ("-h", "--help", "--version")
    ):
        arguments = ["play", *arguments]
    app(arguments, prog_name="haru")
