"""`haru play`: starts a game in the browser or in the terminal."""

from pathlib import Path
from typing import Annotated

import typer

from haru_ichiban.bots.levels import LEVELS
from haru_ichiban.cli.options import RuleOptions, Seed
from haru_ichiban.cli.serve import (
    DATABASE_HELP,
    DEFAULT_PORT,
    LOBBY_HELP,
    PORT_HELP,
    PUBLIC_URL_HELP,
    SITE_HELP,
    USUAL_DATABASE,
)
from haru_ichiban.rules.errors import HaruError
from haru_ichiban.rules.seats import Seat

# The \b keeps the help's formatter from running the lines together.
LEVELS_HELP = "\b\nLevels, with their ratings:\n" + "\n".join(
    f"{number}  {level.name:<11} {level.rating:>4}  {level.line}"
    for number, level in LEVELS.items()
)


def play(
    file: Annotated[
        Path | None,
        typer.Argument(help="With --terminal: a save or record to go on from.", show_default=False),
    ] = None,
    *,
    port: Annotated[int, typer.Option(min=0, max=65535, help=PORT_HELP)] = DEFAULT_PORT,
    database: Annotated[
        str | None, typer.Option(metavar="URL", help=DATABASE_HELP, show_default=USUAL_DATABASE)
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the table in the browser.")] = True,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let phones and tablets on this network play too.")
    ] = False,
    public_url: Annotated[str | None, typer.Option(metavar="URL", help=PUBLIC_URL_HELP)] = None,
    site: Annotated[Path | None, typer.Option(metavar="FOLDER", help=SITE_HELP)] = None,
    lobby: Annotated[bool | None, typer.Option(help=LOBBY_HELP, show_default="with --lan")] = None,
    terminal: Annotated[
        bool, typer.Option("--terminal", help="Play here, with no browser.")
    ] = False,
    resume: Annotated[
        bool, typer.Option("--resume", help="With --terminal: go on with the last unfinished game.")
    ] = False,
    level: Annotated[
        str | None,
        typer.Option(help="With --terminal: 1 to 8, rated:N, or another of our players."),
    ] = None,
    seat: Annotated[
        Seat | None, typer.Option(case_sensitive=False, help="With --terminal: your colour.")
    ] = None,
    two_players: Annotated[
        bool, typer.Option("--two-players", help="With --terminal: two people, and no computer.")
    ] = False,
    rule: RuleOptions = None,
    seed: Seed = None,
) -> None:
    """Play in the browser, or with --terminal right here."""
    if terminal and (lan or lobby or public_url or database or site or port != DEFAULT_PORT):
        message = (
            "--lan, --lobby, --public-url, --port, --site and --database are for the browser, "
            "not --terminal"
        )
        raise HaruError("needs_browser", message)
    if terminal:
        from haru_ichiban.cli.play_terminal import Seating, play_in_terminal

        play_in_terminal(file, Seating(level, seat, two_players), rule, seed, resume=resume)
    elif any([file, resume, level, seat, two_players, rule, seed is not None]):
        message = "those options need --terminal; in the browser, the page offers them"
        raise HaruError("needs_terminal", message)
    else:
        from haru_ichiban.cli.play_browser import play_in_browser

        play_in_browser(
            port,
            database,
            public_url,
            site,
            lan=lan,
            browser=browser,
            lobby=lan if lobby is None else lobby,
        )
