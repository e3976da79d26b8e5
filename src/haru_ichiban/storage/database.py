"""Opening a database, and bringing it up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from haru_ichiban.rules.errors import HaruError, quoted
from haru_ichiban.storage.schema import metadata

_MIGRATIONS = Path(__file__).with_name("migrations")
_REVISION = sa.Table(
    "alembic_version", sa.MetaData(), sa.Column("version_num", sa.String(32), primary_key=True)
)
_LOCK_WAIT_S = 10


class StorageError(HaruError):
    """The database cannot be used, now or at all."""


class Database:
    def __init__(self, url: str) -> None:
        self.path = _sqlite_path(url)
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise self._unavailable(error.strerror) from error
        address = sa.URL.create("sqlite", database=str(self.path))
        self._engine = sa.create_engine(
            address, connect_args={"timeout": _LOCK_WAIT_S}, hide_parameters=True
        )
        sa.event.listen(self._engine, "connect", _prepare_connection)
        try:
            self._migrate()
        except BaseException:
            self.close()
            raise

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except sa.exc.IntegrityError:
            raise
        except sa.exc.DatabaseError as error:
            raise self._unavailable(error.orig) from error

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """One transaction, which is on the disk when the block ends."""
        with self.reading() as connection:
            # Taking the write lock at once makes other writers wait their turn, not fail.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            connection.commit()

    def close(self) -> None:
        self._engine.dispose()

    def _migrate(self) -> None:
        known = sorted(path.name[:4] for path in _MIGRATIONS.glob("versions/[0-9]*.py"))
        with self.writing() as connection:
            tables = sa.inspect(connection).get_table_names()
            revision = connection.scalar(_REVISION.select()) if _REVISION.name in tables else None
            if not tables:
                # The same as every migration in turn, without the time that Alembic takes to load.
                metadata.create_all(connection)
                _REVISION.create(connection)
                connection.execute(_REVISION.insert().values(version_num=known[-1]))
            elif revision not in known:
                maker = "a newer release: upgrade haru" if revision else "another program"
                raise StorageError("unknown_database", f"the database {self.path} is from {maker}")
            elif revision != known[-1]:
                upgrade(connection)
        # Only now, as this changes the file, and a refused database is left untouched.
        with self.reading() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL").close()

    def _unavailable(self, cause: object) -> StorageError:
        message = f"the database {self.path} cannot be used: {cause}"
        return StorageError("storage_unavailable", message, cause=str(cause))


def _sqlite_path(url: str) -> Path:
    scheme, _, file = url.partition(":///")
    if scheme != "sqlite" or file in ("", ":memory:"):
        shown = quoted(url.partition("://")[0] + "://..." if "@" in url else url)  # no password
        message = f"this release keeps games in SQLite: give sqlite:///FILE, not {shown}"
        raise StorageError("unknown_database", message)
    return Path(file).expanduser()


def _prepare_connection(connection: sqlite3.Connection, _: Any) -> None:
    connection.isolation_level = None  # transactions begin where `writing` says
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")


def upgrade(connection: sa.Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
