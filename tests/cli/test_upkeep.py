import json
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from random import Random

import pytest
from fastapi.testclient import TestClient

from haru_ichiban.server.app import create_app
from haru_ichiban.server.settings import Settings
from haru_ichiban.storage import backup
from haru_ichiban.storage.database import Database
from haru_ichiban.storage.schema import games
from tests.support.games import DATA
from tests.support.http import Chair, bearer, error_of, eventually, invite, step, two_friends
from tests.support.profiles import Person
from tests.support.tournaments import Event, under_way


@contextmanager
def server_on(url):
    app = create_app(Settings(url, rate_limits=False), Random(1))
    with TestClient(app, "http://127.0.0.1") as client:
        yield client


@pytest.mark.one_database
def test_a_backup_during_play_is_one_whole_moment(haru, database_url, tmp_path, monkeypatch):
    monkeypatch.setattr(backup, "_ROWS_AT_ONCE", 7)
    file, done, played = tmp_path / "backup.db", threading.Event(), []

    def play():
        while not done.is_set():
            chairs = two_friends(client, player="ana")
            played.append((chairs[0], step(chairs, Random(1))))

    with server_on(database_url) as client, ThreadPoolExecutor(1) as pool:
        playing = pool.submit(play)
        eventually(lambda: len(played) > 5)
        known = [(chair, chair.state()) for chair, _ in played[:5]]
        result = haru("backup", file, "--database", database_url, "--json")
        done.set()
        playing.result()
    assert json.loads(result.out)["games"] >= 5
    assert "exists already" in haru("backup", file, "--database", database_url).err
    with server_on(f"sqlite:///{file}") as client:
        for chair, state in known:
            assert Chair(client, chair.id, chair.seat, chair.token).state() == state
        for listed in client.get("/internal/my-games", headers=bearer("ana")).json()["games"]:
            frame = Chair(client, listed["id"], None, None).frame()
            assert bool(frame["friend"]["free"]) == listed["waiting"]
            assert ("red" in frame["actors"] and not listed["waiting"]) == listed["your_move"]


def test_a_backup_keeps_an_old_schema_and_restores_into_either_kind(haru, database_url, tmp_path):
    old, file = tmp_path / "old.db", tmp_path / "backup.db"
    with closing(sqlite3.connect(old)) as database:
        database.executescript((DATA / "formats" / "database-1.sql").read_text(encoding="utf-8"))
    assert haru("backup", file, "--database", f"sqlite:///{old}").out.startswith("Copied 1 game ")
    for path in (old, file):
        with closing(sqlite3.connect(path)) as database:
            assert database.execute("SELECT * FROM alembic_version").fetchall() == [("0001",)]
    assert haru("restore", file, "--database", database_url).out == "Restored 1 game.\n"
    assert "restore into a new one" in haru("restore", file, "--database", database_url).err
    with ThreadPoolExecutor(4) as pool:  # as when several processes start on an upgraded release
        list(pool.map(lambda _: Database.opened(database_url).close(), range(4)))
    with server_on(database_url) as client:
        (listed,) = client.get("/internal/my-games", headers=bearer("a-player-key")).json()["games"]
        assert (listed["winner"], listed["setup"]["names"]["red"]) == ("red", "Inés")


@pytest.mark.parametrize("command", [["backup", "copy.db"], ["prune"]])
def test_a_mistyped_database_is_not_made(haru, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    result = haru(*command, "--database", "sqlite:///typo.db")
    assert "typo.db cannot be used: No such file" in result.err
    assert result.status == 1
    assert list(tmp_path.iterdir()) == []


@pytest.mark.one_database
def test_only_old_games_without_a_result_are_pruned(haru, database_url):
    with server_on(database_url) as client:
        (finished, _), (left, _) = two_friends(client), two_friends(client, name="\0")
        unanswered, withdrawn, (revived, _) = invite(client), invite(client), two_friends(client)
        finished.post("/resign")
        withdrawn.post("/resign")
        with closing(Database(database_url)) as database, database.writing() as db:
            db.execute(games.update().values(updated=games.c.updated - 100 * 24 * 3600))
        revived.act()
        prune = "prune", "--database", database_url
        assert haru(*prune, "--days", 101).out == "Deleted 0 games.\n"
        assert haru(*prune, "--dry-run").out == "Would delete 3 games.\n"
        with left.socket() as receive:
            receive()
            assert haru(*prune).out == "Deleted 3 games.\n"
            assert eventually(lambda: receive().get("error")) == "no_such_game"
        chairs = finished, revived, left, unanswered, withdrawn
        assert [chair.get().status_code for chair in chairs] == [200, 200, 404, 404, 404]


def test_a_backup_restores_profiles_challenges_and_tournaments(haru, database_url, tmp_path):
    source, file = f"sqlite:///{tmp_path}/old.db", tmp_path / "backup.db"

    def seen(client):
        ana.client = client
        return ana.me(), ana.agenda(), event.get(), ana.get("/internal/contacts")

    with server_on(source) as client:
        ana = Person(client, "Ana")
        ana.offers(rated=True)
        ana.post(f"/internal/blocks/{Person(client, 'Ben').me()['id']}", on=True)
        (event := under_way(ana, 4)).enter(1, 1)
        before = seen(client)
    haru("backup", file, "--database", source)
    haru("restore", file, "--database", database_url)
    with server_on(database_url) as client:
        assert seen(client) == before
        assert event.enter(1, 2)["rounds"][0][1]["ended"]


@pytest.mark.one_database
def test_pruning_takes_old_challenges_and_unplayed_tournaments_and_no_profile(haru, database_url):
    with server_on(database_url) as client:
        ana = Person(client, "Ana")
        ana.offers()
        unplayed, league = Event(ana), Event(ana, move_seconds=604_800)
        for name in "ABCD":
            league.join(name)
        _, running = league.start(1)
        league.chairs(league.start(1)[0])[0].post("/resign")
        eventually(lambda: ana.get("/internal/tournaments")["tournaments"][0]["has_results"])
        result = haru("prune", "--days", 0, "--database", database_url)
        assert result.out == "Deleted 0 games and 1 challenge and 1 tournament.\n"
        assert client.get(f"/api/tournaments/{unplayed.id}").status_code == 404
        assert league.chairs(running)[0].act()
        assert (ana.me()["name"], ana.sees()) == ("Ana", [])


def test_a_host_finds_renames_and_bars_a_player(haru, database_url):
    def players(*arguments):
        return haru("players", *arguments, "--database", database_url)

    with server_on(database_url) as client:
        ana, ben = Person(client), Person(client, "Ben")
        ana.offers(name="\x1b[2JRude")
        ana.post("/internal/public-page", on=True)
        (found,) = json.loads(players("list", "rude", "--json").out)["players"]
        assert "\x1b" not in players("list").out
        assert '"Ana"  public' in players("rename", found["id"], "Ana").out
        assert (
            client.get("/api/challenges").json()["challenges"][0]["name"]
            == ana.me()["name"]
            == "Ana"
        )
        players("bar", found["id"])
        assert ben.sees() == []
        assert client.get(f"/internal/players/{found['id']}").status_code == 404
        for path in ("/api/challenges", f"/api/challenges/{ben.offers()['id']}/accept"):
            assert error_of(ana.call("POST", path)) == (403, "barred")
        players("bar", found["id"], "--undo")
        assert ana.offers()["game"]
    assert "no player with the id" in players("bar", "nobody").err
