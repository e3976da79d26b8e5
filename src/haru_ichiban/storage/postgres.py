"""What is particular to PostgreSQL, which also carries news between server processes."""

import contextlib
import threading
from collections.abc import Callable, Sequence

import psycopg
import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import insert

from haru_ichiban.storage.errors import StorageError, unavailable

_CHANNEL = "haru"
_SCHEMA_LOCK = int.from_bytes(b"haru")
_NOTIFY = sa.text(f"SELECT pg_notify('{_CHANNEL}', news) FROM unnest(CAST(:news AS text[])) news")
# Every entry goes in before any game is locked, so no two batches can wait for each other.
_APPEND = f"""
WITH added AS (
    INSERT INTO entries (game_id, version, entry)
    SELECT item ->> 0, (item ->> 1)::integer, (item ->> 2)::json
    FROM json_array_elements(%(rows)s::json) item
    RETURNING game_id, version
), latest AS (
    SELECT game_id, max(version) AS version FROM added GROUP BY game_id
), touched AS (
    UPDATE games SET summary = (%(summaries)s::json ->> id)::json, updated = %(now)s
    WHERE id = ANY (ARRAY(SELECT game_id FROM latest))
)
SELECT count(pg_notify('{_CHANNEL}', json_build_object('game', game_id, 'version', version)::text))
FROM latest
"""
_PATIENCE = {"connect_timeout": "4", "keepalives_idle": "20", "tcp_user_timeout": "10000"}
_LISTEN_S = 0.25


class Postgres:
    begin = "BEGIN"
    begin_snapshot = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"

    def __init__(self, url: str) -> None:
        try:
            address = sa.make_url(url).set(drivername="postgresql+psycopg")
            address = address.set(query={**_PATIENCE, **address.query})
            self.engine = sa.create_engine(
                address, isolation_level="AUTOCOMMIT", hide_parameters=True, pool_size=10
            )
        except (sa.exc.ArgumentError, ValueError):
            message = "the database's address must be like postgresql://USER:PASSWORD@HOST/NAME"
            raise StorageError("unknown_database", message) from None
        if "@" in (address.host or ""):  # what follows the first @ would be shown as the host
            raise StorageError("unknown_database", "write an @ in the database's password as %40")
        self.place = f"{address.database or ''} on {address.host or 'this computer'}"

    def failure(self, error: object) -> StorageError:
        is_full = isinstance(error, psycopg.errors.DiskFull)
        # Later lines can quote a row.
        detail = str(error).partition("\n")[0]
        return unavailable(self.place, detail, "the disk is full" if is_full else "no connection")

    def insert_if_new(self, table: sa.Table) -> sa.Insert:
        return insert(table).on_conflict_do_nothing()

    def append(self, connection: sa.Connection, rows: str, summaries: str, now: float) -> None:
        """Also tells the other processes of each game's new version."""
        connection.exec_driver_sql(_APPEND, {"rows": rows, "summaries": summaries, "now": now})

    def lock_schema(self, connection: sa.Connection) -> None:
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_SCHEMA_LOCK})")

    def adopt(self, connection: sa.Connection) -> None:
        """Its settings are its owner's."""

    def tell(self, connection: sa.Connection, news: Sequence[str]) -> None:
        connection.execute(_NOTIFY, {"news": list(news)})

    def listen(self, hear: Callable[[str], object], stop: threading.Event) -> None:
        """Blocks until `stop`. What is told while the database is away is never heard."""
        _, settings = self.engine.dialect.create_connect_args(self.engine.url)
        while not stop.is_set():
            with (
                contextlib.suppress(psycopg.Error),
                psycopg.connect(**settings, autocommit=True) as connection,
            ):
                connection.execute(f"LISTEN {_CHANNEL}")
                while not stop.is_set():
                    for news in connection.notifies(timeout=_LISTEN_S):
                        hear(news.payload)
            stop.wait(_LISTEN_S)
