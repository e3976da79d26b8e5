"""`haru players`: lets a server's host find, rename and bar players."""

from __future__ import annotations

import json
from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import typer

from haru_ichiban.cli.options import AsJson
from haru_ichiban.cli.serve import DatabaseUrl, default_database
from haru_ichiban.rules.errors import HaruError, quoted

if TYPE_CHECKING:
    from haru_ichiban.service.lobby.storage import Card
    from haru_ichiban.storage.database import Database

app = typer.Typer(help="Find, rename and bar a server's players.", no_args_is_help=True)

PlayerId = Annotated[str, typer.Argument(help="As haru players list shows it.", show_default=False)]


@app.command("list")
def list_players(
    text: Annotated[str, typer.Argument(help="Part of a name or an id.", show_default=False)] = "",
    database: DatabaseUrl = None,
    as_json: AsJson = False,
) -> None:
    """List the players who have a name."""
    from haru_ichiban.storage.moderation import find

    with closing(_opened(database)) as opened:
        _show(find(opened, text), as_json)


@app.command()
def rename(player: PlayerId, name: str, database: DatabaseUrl = None) -> None:
    """Change a player's name, in their profile and their challenges."""
    from haru_ichiban.match.record_import import LONGEST_NAME
    from haru_ichiban.storage import moderation

    if len(name := name.strip()) > LONGEST_NAME or not name.isprintable():
        raise HaruError("invalid_name", f"a name is one line of up to {LONGEST_NAME} characters")
    with closing(_opened(database, to_write=True)) as opened:
        _show([moderation.rename(opened, player, name)])


@app.command()
def bar(
    player: PlayerId,
    undo: Annotated[bool, typer.Option("--undo", help="Let them back in.")] = False,
    database: DatabaseUrl = None,
) -> None:
    """Keep a player out of the lobby, and hide their public page."""
    from haru_ichiban.storage.moderation import set_barred

    with closing(_opened(database, to_write=True)) as opened:
        _show([set_barred(opened, player, not undo)])


def _opened(url: str | None, *, to_write: bool = False) -> Database:
    from haru_ichiban.storage.database import REVISIONS, Database
    from haru_ichiban.storage.sqlite import Sqlite

    database = Database(url or default_database(), create=False)
    if to_write and isinstance(database.backend, Sqlite):
        database.backend.warn_if_shared()
    with database.reading() as db:
        revision = database.revision(db)
    if revision != REVISIONS[-1]:
        database.close()
        raise HaruError("old_database", "start this release's server once, to upgrade the database")
    return database


def _show(cards: list[Card], as_json: bool = False) -> None:
    rows = [
        {"id": c.id, "name": c.name, "rating": round(c.rating.value)}
        | {"public": c.is_public, "bot": c.is_bot, "barred": c.is_barred}
        for c in cards
    ]
    if as_json:
        print(json.dumps({"players": rows}))
        return
    for row in rows:
        marks = " ".join(mark for mark in ("public", "bot", "barred") if row[mark])
        print(f"{row['id']}  {row['rating']:>4}  {quoted(row['name'], 60)}  {marks}".rstrip())
    if not rows:
        print("No player was found.")
