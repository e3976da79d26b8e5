"""What is particular to SQLite."""

import sqlite3
import time
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.sqlite import insert

from haru_ichiban.storage.errors import StorageError, unavailable

_LOCK_WAIT_S = 8
_ADD_ENTRIES = """
INSERT INTO entries (game_id, version, entry)
SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]'), json_extract(value, '$[2]')
FROM json_each(?)
"""
_TOUCH_GAMES = """
UPDATE games SET summary = json_extract(:summaries, '$."' || id || '"'), updated = :now
WHERE id IN (SELECT key FROM json_each(:summaries))
"""


class Sqlite:
    # Taking the write lock at once makes other writers wait their turn, not fail.
    begin = "BEGIN IMMEDIATE"
    begin_snapshot = "BEGIN"

    def __init__(self, path: Path, *, create: bool) -> None:
        self.place = str(path)
        try:
            if create:
                path.parent.mkdir(parents=True, exist_ok=True)
                if not path.exists():
                    path.touch(0o600)  # it holds the hands of games in play
            else:
                path.stat()
        except OSError as error:
            raise unavailable(path, error.strerror, "no file") from error
        address = sa.URL.create("sqlite", database=self.place)
        self.engine = sa.create_engine(
            address, connect_args={"timeout": _LOCK_WAIT_S}, hide_parameters=True, pool_size=10
        )
        sa.event.listen(self.engine, "connect", _prepare_connection)

    def failure(self, error: object) -> StorageError:
        return unavailable(self.place, error, str(error))

    def insert_if_new(self, table: sa.Table) -> sa.Insert:
        return insert(table).on_conflict_do_nothing()

    def append(self, connection: sa.Connection, rows: str, summaries: str, now: float) -> None:
        """A batch comes as JSON, since each statement or row must wait for the interpreter."""
        connection.exec_driver_sql(_ADD_ENTRIES, (rows,))
        connection.exec_driver_sql(_TOUCH_GAMES, {"summaries": summaries, "now": now})

    def lock_schema(self, connection: sa.Connection) -> None:
        """`begin` has locked the whole file."""

    def adopt(self, connection: sa.Connection) -> None:
        # SQLite does not wait for the lock that this needs, when two processes start at once.
        patience = time.monotonic() + _LOCK_WAIT_S
        while True:
            try:
                return connection.exec_driver_sql("PRAGMA journal_mode = WAL").close()
            except sa.exc.OperationalError as error:
                if "locked" not in str(error.orig) or time.monotonic() > patience:
                    raise
                time.sleep(0.02)


def _prepare_connection(connection: sqlite3.Connection, _: Any) -> None:
    connection.isolation_level = None  # transactions begin where `Database.writing` says
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")
