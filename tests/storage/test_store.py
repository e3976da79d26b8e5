import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from haru_ichiban.storage.database import Database, StorageError, upgrade
from haru_ichiban.storage.schema import metadata
from haru_ichiban.storage.store import Overtaken, Store


@pytest.fixture
def database(tmp_path):
    with closing(Database(f"sqlite:///{tmp_path}/a folder 100%?/haru.db")) as opened:
        yield opened


@pytest.fixture
def store(database):
    return Store(database)


def create(store, player="ana-key", **options):
    return store.create({"h": 1}, [{"n": 1}], {}, player=player, player_seats=["red"], **options)


def test_the_migrations_make_the_schema_that_a_new_database_gets(database):
    engine = sa.create_engine("sqlite://")
    with engine.begin() as migrated, database.reading() as new:
        upgrade(migrated)
        contexts = [MigrationContext.configure(connection) for connection in (migrated, new)]
        assert compare_metadata(contexts[0], metadata) == []
        assert contexts[0].get_current_revision() == contexts[1].get_current_revision()
    engine.dispose()


def test_a_commit_reaches_the_disk(database):
    with database.reading() as connection:
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2


def test_entries_are_added_all_together_or_not_at_all(store):
    game, _ = create(store)
    store.append(game, 2, [{"n": 3}], {})
    with pytest.raises(Overtaken):
        store.append(game, 1, [{"n": 2}, {"n": 33}], {"changed": True})
    assert store.entries_after(game, 0) == [{"n": 1}, {"n": 3}]
    assert store.games_of("ana-key", 0, 5)[0].summary == {}


def test_keys_and_tokens_are_stored_only_as_hashes(database, store):
    game, tokens = create(store, retry_key="retry-key")
    assert store.seat_of(game, tokens["red"]) == "red"
    stored = b"".join(path.read_bytes() for path in database.path.parent.iterdir())
    assert game.encode() in stored
    for secret in (tokens["red"], "ana-key", "retry-key"):
        assert secret.encode() not in stored


def test_a_token_opens_one_game_and_a_player_their_own(store):
    (game, tokens), (other, _) = create(store), create(store, "ben-key")
    assert store.seat_of(other, tokens["red"]) is None
    assert (store.reopen(other, "ana-key"), store.delete(other, "ana-key")) == ({}, False)
    assert [listed.id for listed in store.games_of("ana-key", 0, 5)] == [game]


def test_retries_at_the_same_instant_get_one_game(store):
    with ThreadPoolExecutor(6) as pool:
        made = list(pool.map(lambda _: create(store, retry_key="k"), range(6)))
    assert len({game for game, _ in made}) == 1
    assert {store.seat_of(game, tokens["red"]) for game, tokens in made} == {"red"}
    assert create(store, "ben-key", retry_key="k")[0] != made[0][0]


def test_deleting_a_game_leaves_nothing_of_it(store):
    game, tokens = create(store)
    assert store.delete(game, "ana-key")
    assert (store.entries_after(game, 0), store.seat_of(game, tokens["red"])) == ([], None)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("CREATE TABLE alembic_version AS SELECT '9999' AS version_num", "a newer release"),
        ("CREATE TABLE recipes (name)", "another program"),
    ],
)
def test_a_foreign_database_is_refused_untouched(tmp_path, script, cause):
    path = tmp_path / "other.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
    before = path.read_bytes()
    with pytest.raises(StorageError, match=cause):
        Database(f"sqlite:///{path}")
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("sqlite:///{}/notes.txt", "file is not a database"),
        ("sqlite:///{}/notes.txt/haru.db", "cannot be used"),
        ("haru.db", "give sqlite:///FILE"),
        ("postgresql://ana:secret@localhost/haru", 'not "postgresql://..."$'),
    ],
)
def test_an_unusable_database_names_the_cause(tmp_path, url, cause):
    (tmp_path / "notes.txt").write_text("shopping list " * 100)
    with pytest.raises(StorageError, match=cause):
        Database(url.format(tmp_path))
