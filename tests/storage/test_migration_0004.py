"""A database of schema 0003, beside the answers that its own release gave."""

import json
import subprocess
import sys
from contextlib import closing

import pytest
import sqlalchemy as sa
from fastapi.testclient import TestClient

from haru_ichiban.match.header import Header
from haru_ichiban.match.log import entry_from_json
from haru_ichiban.match.match import Match
from haru_ichiban.server.app import create_app
from haru_ichiban.server.settings import Settings
from haru_ichiban.service.changes import change_for
from haru_ichiban.storage import games, players, schema, seating
from haru_ichiban.storage.database import Database
from tests.support.http import Chair, bearer, join
from tests.support.samples import FORMATS, load_sample

BEFORE = json.loads((FORMATS / "database-3-seats.json").read_bytes())

_DIES_AT = """
import os, sys, sqlalchemy as sa
from haru_ichiban.storage.database import Database

@sa.event.listens_for(sa.Engine, "after_cursor_execute")
def die(connection, cursor, statement, *_):
    if statement.strip().startswith(sys.argv[2]):
        os._exit(9)

Database.opened(sys.argv[1])
"""


@pytest.fixture
def old_url(database_url):
    load_sample("database-3-seats.sql", database_url)
    return database_url


def assert_opens_whole(url):
    with TestClient(create_app(Settings(url)), "http://127.0.0.1") as client:
        for key, listed in BEFORE["lists"].items():
            now = client.get("/internal/my-games", headers=bearer(key)).json()["games"]
            assert {game["id"] for game in now} == {game["id"] for game in listed}
            for old in listed:
                new = next(game for game in now if game["id"] == old["id"])
                assert new["setup"].items() >= old["setup"].items()
                # That release also counted a bid before the friend had come, and not a local game.
                is_turn = (
                    new["your_move"] if old["waiting"] or not old["seat"] else old["your_move"]
                )
                assert new.items() >= (old | {"setup": new["setup"], "your_move": is_turn}).items()
        chairs = {}
        for name, game in BEFORE["games"].items():
            chairs[name] = Chair(client, game["id"], game["seat"], game["token"])
            chairs[name].invite = game["invite"]
            assert chairs[name].state().items() >= game["state"].items()
        assert join(chairs["invitation"], player="eve").seat == "yellow"
        retry = {"opponent": "friend", "player": "ana-laptop", "key": "ana-retry"}
        assert client.post("/api/games", json=retry).json()["id"] == chairs["resigned"].id
        assert chairs["rematch"].act()["version"] > BEFORE["games"]["rematch"]["state"]["version"]


def test_its_lists_tokens_invitations_and_retry_keys_still_work(old_url):
    assert_opens_whole(old_url)


def test_each_key_becomes_its_own_player_and_a_shared_seat_is_the_first_ones(old_url):
    with closing(Database.opened(old_url)) as database, database.reading() as db:
        ids = {key: db.scalar(sa.select(players.player_of(key))) for key in BEFORE["lists"]}
        first, rematch = (
            seating.players_at(database, BEFORE["games"][name]["id"])
            for name in ("resigned", "rematch")
        )
    assert len(set(ids.values()) - {None}) == len(ids)
    assert first.red[0] == rematch.yellow[0] == ids["ana-laptop"]
    assert set(first.red[1:]) == set(rematch.yellow[1:]) == {ids["ana-phone"], ids["ana-tablet"]}
    assert first.yellow == rematch.red == [ids["ben"]]


def test_the_new_columns_are_what_each_log_gives(old_url):
    with closing(Database.opened(old_url)) as database, database.reading() as db:
        rows = db.execute(schema.games.select()).all()
        for row in rows:
            log = [*map(entry_from_json, games.entries_after(database, row.id, 0))]
            wanted = change_for(Match(Header.from_json(row.header)), log, row.updated).columns
            assert (row.status, row.winner) == (wanted.status, wanted.winner)
            assert row.deadline == pytest.approx(wanted.deadline, abs=0.001)
            assert row.time_allowed == pytest.approx(wanted.time_allowed)
            assert row.ended_at == (row.updated if row.summary["ended"] else None)
    assert {row.status for row in rows} == {"waiting", "playing", "finished", "abandoned"}
    assert sum(row.deadline is not None for row in rows) == 2


@pytest.mark.process
@pytest.mark.parametrize(
    "statement", ["UPDATE games", pytest.param("DROP TABLE players", marks=pytest.mark.full)]
)
@pytest.mark.one_database
def test_a_migration_that_is_killed_half_way_can_be_run_again(old_url, statement):
    assert subprocess.call([sys.executable, "-c", _DIES_AT, old_url, statement]) == 9
    with closing(Database(old_url)) as database, database.reading() as db:
        assert database.revision(db) == "0003"
    assert_opens_whole(old_url)
