"""Real servers that are killed, or lose their disk or their database, while games are played."""

import resource
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from random import Random

import pytest

from haru_ichiban import Action
from haru_ichiban.storage.database import Database
from haru_ichiban.storage.games import entries_after
from tests.support.faults import Insisting, serve
from tests.support.http import error_of, eventually, frame_where, invite, join, step, two_friends
from tests.support.postgres import PASSWORD, throwaway_postgres
from tests.support.process import client_of, free_port, serving
from tests.support.scale import scaled

pytestmark = pytest.mark.process


@pytest.mark.one_database
def test_kill_9_under_play_loses_and_doubles_nothing(database_url):
    port, rng, done = free_port(), Random(1), threading.Event()

    def play(number):
        with client_of(f"http://127.0.0.1:{port}") as client:
            insisting, luck = clients[number], Random(number)
            insisting._client = client
            while not done.is_set():
                ana = invite(insisting, key=str(luck.random()))
                chairs = ana, join(ana, key=str(luck.random()))
                while not done.is_set() and step(chairs, luck):
                    pass
        return insisting

    def actions():
        return sum(len(sent) for each in clients for sent in list(each.acknowledged.values()))

    def cut_off():
        return sum(client.unanswered for client in clients)

    def play_on():
        wanted = actions() + rng.randrange(20, 60)
        eventually(lambda: actions() > wanted or any(player.done() for player in players))

    clients, least, kills = [Insisting(None) for _ in range(8)], scaled(1, 50), 0
    with ThreadPoolExecutor(len(clients)) as pool:
        players = [pool.submit(play, number) for number in range(len(clients))]
        while not done.is_set():
            with serve(database_url, "--no-rate-limits", port=port) as server:
                play_on()
                # An answer may beat the kill, so it goes on until actions have been cut off.
                if kills < least or (cut_off() < least and kills < least + 10):
                    eventually(lambda: any(client.pending for client in clients))
                    server.kill()
                    kills += 1
                else:
                    done.set()
                    for player in players:
                        player.result()
    with closing(Database.opened(database_url)) as database:
        for client in clients:
            for game, acknowledged in client.acknowledged.items():
                stored = [entry.get("action") for entry in entries_after(database, game, 0)]
                assert [a for a in stored if a and not Action(a).is_chance] == acknowledged
    print(f"{actions()} actions, {kills} kills, {cut_off()} actions cut off")
    assert cut_off() >= least


def assert_refused_until(mend, ana, ben, receive):
    state = ben.before
    move = {"decision": state["decision"], "action": state["legal"][0]}
    refused = ben.post("/actions", **move)
    assert error_of(refused) == (503, "storage_unavailable")
    assert "haru.db" not in refused.text
    assert "127.0.0.1" not in refused.text
    mend()
    eventually(lambda: ben.post("/actions", **move).status_code == 200)
    after = ana.state()
    assert after["history"][6:8] == [ana.bid, move["action"]]
    assert frame_where(receive, lambda frame: frame["version"] == after["version"])


def half_bid(client):
    ana, ben = two_friends(client, move_seconds=3600)
    ana.bid, ben.before = ana.act()["history"][-1], ben.state()
    return ana, ben


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
def test_a_full_disk_gives_503_and_play_resumes(tmp_path):
    def allow(size):
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    with (
        serve(f"sqlite:///{tmp_path}/haru.db", stderr=subprocess.DEVNULL) as server,
        client_of(server) as client,
    ):
        ana, ben = half_bid(client)
        with ana.socket() as receive:
            receive()
            allow((tmp_path / "haru.db-wal").stat().st_size)
            assert ana.state()["history"][-1] == ana.bid
            assert_refused_until(lambda: allow(resource.RLIM_INFINITY), ana, ben, receive)


def test_a_lost_database_gives_503_and_play_resumes():
    with ExitStack() as running:
        postgres = running.enter_context(throwaway_postgres())
        server = running.enter_context(serve(postgres.new_database(), stderr=subprocess.PIPE))
        ana, ben = half_bid(client := running.enter_context(client_of(server)))
        with ana.socket() as receive:
            receive()
            postgres.stop()
            assert error_of(client.get("/healthz")) == (503, "storage_unavailable")
            assert_refused_until(postgres.start, ana, ben, receive)
        server.terminate()
        log = server.stderr.read()
    assert "cannot be used" in log
    assert PASSWORD not in log
    assert "Traceback" not in log


@pytest.mark.parametrize(
    "stop", [signal.SIGTERM, pytest.param(signal.SIGINT, marks=pytest.mark.full)]
)
def test_a_signal_ends_the_server_cleanly_and_its_log_holds_no_secret(tmp_path, stop):
    settings = {"HARU_ACCESS_LOG": "1", "HARU_DATABASE": f"sqlite:///{tmp_path}/haru.db"}
    with (
        serving("serve", stderr=subprocess.PIPE, HARU_PORT=0, **settings) as server,
        client_of(server) as client,
    ):
        ana, ben = two_friends(client, player="anas-key", name="Ana")
        ana.act()
        client.get(f"/api/games/{ana.id}/{ben.token}?token={ben.token}")
        metrics = client.get("/metrics").text
        with ana.socket() as receive:
            receive()
            assert "haru_sockets 1.0" in client.get("/metrics").text
            server.send_signal(stop)
            assert server.wait() == 0
        log = server.stderr.read()
    assert "POST /api/games/{game_id}/actions 200" in log
    assert 'method="POST",route="/api/games/{game_id}/actions",status="200"} 1.0' in metrics
    for secret in (ana.id, ana.token, ben.token, ana.invite, "anas-key", "bid", "Traceback"):
        assert secret not in log + metrics
    assert [path.name for path in tmp_path.glob("haru.db*")] == ["haru.db"]


@pytest.mark.full
def test_two_processes_that_start_at_once_share_a_game(database_url):
    with ExitStack() as running, ThreadPoolExecutor(2) as pool:
        servers = list(pool.map(running.enter_context, [serve(database_url), serve(database_url)]))
        ana, ben = two_friends(*(running.enter_context(client_of(each)) for each in servers))
        rng, receive = Random(1), running.enter_context(ana.socket())
        with ThreadPoolExecutor(2) as both:
            bids = list(both.map(lambda chair: chair.act()["history"], [ana, ben]))
        assert max(map(len, bids)) >= 8
        for _ in range(scaled(10, 400)):
            step([ana, ben], rng)
            assert ana.state()["version"] == ben.state()["version"]
        version = ben.post("/greet", "internal", greeting="oops").json()["version"]
        assert frame_where(receive, lambda frame: frame["version"] == version)
        if database_url.startswith("postgres"):
            with ben.socket() as other:
                assert frame_where(receive, lambda frame: frame["friend"]["present"]["yellow"])
                assert frame_where(other, lambda frame: frame["friend"]["present"]["red"])
                servers[1].terminate()
                assert frame_where(receive, lambda frame: not frame["friend"]["present"]["yellow"])
