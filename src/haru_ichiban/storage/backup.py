"""Backs up, restores and prunes a database. Each is safe while games are being played."""

import os
from contextlib import closing
from pathlib import Path

import sqlalchemy as sa

from haru_ichiban.service.errors import StorageError
from haru_ichiban.storage.challenges import IS_OPEN, delete_challenges, lock_lobby
from haru_ichiban.storage.database import REVISION_TABLE, Database, upgrade
from haru_ichiban.storage.schema import challenges, games, tournaments
from haru_ichiban.storage.sqlite import Sqlite
from haru_ichiban.storage.tournaments import delete_tournament

_ROWS_AT_ONCE = 5000
_PRUNED_AT_ONCE = 100  # so that no move waits long for the lock


def back_up(url: str, file: Path) -> int:
    """Writes one moment of the database to a new SQLite file, and returns its number of games."""
    if file.exists():
        raise StorageError("file_exists", f"{file} exists already: choose another name")
    draft = file.with_name(f".{file.name}.{os.getpid()}.tmp")
    try:
        with closing(Database(url, create=False)) as source:
            draft.touch(0o600)
            with closing(Database(f"sqlite:///{draft.absolute()}")) as target:
                count = _copy(source, target)
        draft.replace(file)
    except OSError as error:
        raise StorageError("cannot_write", f"cannot write {file}: {error.strerror}") from None
    finally:
        if draft.exists():
            draft.unlink()
    return count


def restore(file: Path, url: str) -> int:
    """Copies a backup into an empty database, and returns its number of games."""
    with (
        closing(Database(f"sqlite:///{file.absolute()}", create=False)) as source,
        closing(Database(url)) as target,
    ):
        return _copy(source, target)


def prune_meetings(url: str, before: float, *, dry_run: bool) -> tuple[int, int]:
    """Deletes old challenges, and idle tournaments with no result. Returns how many of each."""
    with closing(Database(url, create=False)) as database:
        with database.reading() as db:
            if _revision_of_games(database, db) < "0006":
                return 0, 0
            is_old = challenges.c.created < before
            old = db.scalars(sa.select(challenges.c.id).where(is_old, IS_OPEN)).all()
            idle = sa.select(*tournaments.c["id", "summary"]).where(tournaments.c.updated < before)
            unplayed = [row.id for row in db.execute(idle) if _has_no_result(row.summary)]
        if (old or unplayed) and not dry_run:
            with database.writing() as db:
                lock_lobby(database, db)
                delete_challenges(db, is_old & IS_OPEN)
                for each in unplayed:
                    delete_tournament(db, each, before)
        return len(old), len(unplayed)


def _has_no_result(summary: object) -> bool:
    return isinstance(summary, dict) and not summary.get("has_results", True)


def prune(url: str, before: float, *, dry_run: bool) -> int:
    """Deletes the unfinished games that nobody has played since then, and returns how many."""
    unplayed = games.c.updated < before
    with closing(Database(url, create=False)) as database:
        if isinstance(database.backend, Sqlite) and not dry_run:
            database.backend.warn_if_shared()
        with database.reading() as db:
            _revision_of_games(database, db)
            # By the summary, since a database that awaits its upgrade has no `winner` column.
            old = db.execute(sa.select(games.c.id, games.c.header, games.c.summary).where(unplayed))
            found = [row.id for row in old if _gets_no_result(row.header, row.summary)]
        if dry_run:
            return len(found)
        deleted = 0
        for start in range(0, len(found), _PRUNED_AT_ONCE):
            some = games.c.id.in_(found[start : start + _PRUNED_AT_ONCE])
            with database.writing() as db:
                deleted += db.execute(games.delete().where(some, unplayed)).rowcount
        return deleted


def _gets_no_result(header: object, summary: object) -> bool:
    # A damaged summary may be that of a finished game, so it is kept.
    if not isinstance(summary, dict) or summary.get("winner", True):
        return False
    # A rated game in play will be lost on time, and a tournament waits for its games.
    is_awaited = isinstance(header, dict) and (header.get("rated") or header.get("tournament"))
    return bool(not is_awaited or summary.get("ended") or summary.get("waiting"))


def _revision_of_games(database: Database, db: sa.Connection) -> str:
    if not (revision := database.revision(db)):
        raise StorageError("unknown_database", f"the database {database.backend.place} is empty")
    return revision


def _copy(source: Database, target: Database) -> int:
    """Copies at the source's revision, so that a backup before an upgrade fits the old release."""
    with source.reading() as old:
        old.exec_driver_sql(source.backend.begin_snapshot)
        revision = _revision_of_games(source, old)
        with target.writing() as new:
            target.backend.lock_schema(new)
            if target.revision(new):
                message = f"the database {target.backend.place} is in use: restore into a new one"
                raise StorageError("not_empty", message)
            upgrade(new, revision)
            schema = sa.MetaData()
            schema.reflect(new)
            for table in schema.sorted_tables:
                if table.name != REVISION_TABLE.name:
                    _copy_table(source, old, new, table)
            return new.scalar(sa.select(sa.func.count()).select_from(games)) or 0


def _copy_table(source: Database, old: sa.Connection, new: sa.Connection, table: sa.Table) -> None:
    # A page at a time by its key, since a driver would otherwise fetch the whole table.
    keys = list(table.primary_key)
    page = first = table.select().order_by(*keys).limit(_ROWS_AT_ONCE)
    while True:
        with source.translating_errors():
            rows = old.execute(page).mappings().all()
        if not rows:
            return
        new.execute(table.insert(), [dict(row) for row in rows])
        page = first.where(sa.tuple_(*keys) > tuple(rows[-1][key.name] for key in keys))
