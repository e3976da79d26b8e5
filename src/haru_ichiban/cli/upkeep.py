"""`haru backup`, `haru restore` and `haru prune`: database maintenance."""

import json
import time
from pathlib import Path
from typing import Annotated

import typer

from haru_ichiban.cli.options import AsJson
from haru_ichiban.cli.serve import DatabaseUrl, default_database
from haru_ichiban.rules.errors import counted

_DAY_S = 24 * 3600


def backup(
    file: Annotated[Path, typer.Argument(help="A new SQLite file.", show_default=False)],
    database: DatabaseUrl = None,
    as_json: AsJson = False,
) -> None:
    """Copy every game, profile and tournament to a file. It is safe while people play."""
    from haru_ichiban.storage.backup import back_up

    count = back_up(database or default_database(), file)
    _report(count, f"Copied {counted(count, 'game')} to {file}.", as_json)


def restore(
    file: Annotated[Path, typer.Argument(help="What haru backup made.", show_default=False)],
    database: DatabaseUrl = None,
    as_json: AsJson = False,
) -> None:
    """Copy a backup into a new or empty database, of either kind."""
    from haru_ichiban.storage import backup

    count = backup.restore(file, database or default_database())
    _report(count, f"Restored {counted(count, 'game')}.", as_json)


def prune(
    days: Annotated[
        int, typer.Option(min=0, max=100_000, help="How long a game must have lain unplayed.")
    ] = 90,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only count them.")] = False,
    database: DatabaseUrl = None,
    as_json: AsJson = False,
) -> None:
    """Delete abandoned games, challenges and tournaments. No result or profile is ever deleted."""
    from haru_ichiban.storage import backup

    url, before = database or default_database(), time.time() - days * _DAY_S
    challenges, tournaments = backup.prune_meetings(url, before, dry_run=dry_run)
    count = backup.prune(url, before, dry_run=dry_run)
    others = {"challenge": challenges, "tournament": tournaments}
    parts = [counted(count, "game"), *(counted(n, kind) for kind, n in others.items() if n)]
    sentence = f"{'Would delete' if dry_run else 'Deleted'} {' and '.join(parts)}."
    _report(count, sentence, as_json, challenges=challenges, tournaments=tournaments)


def _report(count: int, sentence: str, as_json: bool, **more: int) -> None:
    print(json.dumps({"games": count, **more}) if as_json else sentence)
