"""The lobby, tournaments and bots on real servers: two processes, kills, and the limits."""

import json
import signal
import subprocess
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from random import Random

import pytest

from tests.support.faults import Insisting, serve
from tests.support.http import Chair, bearer, eventually
from tests.support.process import HARU, client_of, free_port, headless
from tests.support.profiles import Person
from tests.support.scale import scaled
from tests.support.tournaments import Event

pytestmark = pytest.mark.process


def ports_for(database_url):
    """SQLite is for one process."""
    return [free_port() for _ in range(1 if database_url.startswith("sqlite") else 2)]


@pytest.mark.full
def test_of_eight_who_accept_at_once_one_gets_it(database_url):
    with ExitStack() as stack, ThreadPoolExecutor(8) as pool:
        servers = [
            stack.enter_context(serve(database_url, "--no-rate-limits", port=port))
            for port in ports_for(database_url)
        ]
        crowd = [
            Person(stack.enter_context(client_of(servers[n % len(servers)]))) for n in range(9)
        ]
        maker, together = crowd.pop(), threading.Barrier(8)

        def accept(person, challenge):
            together.wait()
            answer = person.call("POST", f"/api/challenges/{challenge}/accept")
            return answer.json().get("error", "accepted")

        for _ in range(20):
            answers = pool.map(accept, crowd, [maker.offers()["id"]] * 8)
            assert Counter(answers) == {"accepted": 1, "taken": 7}
        assert len(maker.games()) == 20


@pytest.mark.full
def test_under_kills_each_result_is_rated_once_and_no_plan_leaks(database_url):
    ports, rng, done, finished = ports_for(database_url), Random(1), threading.Event(), Counter()

    def play(number):
        """Two players, each at a process of their own if there are two."""
        with ExitStack() as stack:
            urls = (f"http://127.0.0.1:{ports[side % len(ports)]}" for side in range(2))
            clients = [Insisting(stack.enter_context(client_of(url))) for url in urls]
            keys = [f"player {number} {side}" for side in range(2)]
            while not done.is_set():
                terms = {
                    "rated": True,
                    "move_seconds": 100_000 + number,
                    "key": str(finished[number]),
                }
                for client, key in zip(clients, keys, strict=True):
                    made = client.post("/api/challenges", headers=bearer(key), json=terms).json()
                path, chairs = f"/api/me/games/{made['game']['id']}/open", []
                for client, key in zip(clients, keys, strict=True):
                    seat = client.post(path, headers=bearer(key)).json()
                    chairs.append(Chair(client, seat["id"], seat["seat"], seat["token"]))
                bid_with_a_plan(*chairs)
                chairs[finished[number] % 2].post("/resign").raise_for_status()
                finished[number] += 1

    def bid_with_a_plan(mine, theirs):
        state, plan = mine.state(), f"{mine.seat} bloom a1"
        bid = {"decision": state["decision"], "action": max(state["legal"]), "plan": plan}
        assert mine.post("/actions", **bid).json()["version"] == state["version"] + 1
        for other in (theirs, Chair(theirs.client, mine.id, None, None)):
            assert other.frame()["plan"] is None
            assert "bloom" not in other.get(view=True).text + json.dumps(other.frame()["events"])
        history = theirs.act()["history"]
        bids = [action[-1] for action in history if " bid " in action]
        assert history.count(plan) == (bids[0] > bids[1])

    with ThreadPoolExecutor(4) as pool, ExitStack() as stack:

        def started(port):
            return stack.enter_context(serve(database_url, "--no-rate-limits", port=port))

        servers, players = [*map(started, ports)], [pool.submit(play, n) for n in range(4)]
        for kill in range(scaled(2, 50)):
            wanted = finished.total() + rng.randint(1, 6)
            eventually(lambda n=wanted: finished.total() >= n or any(p.done() for p in players))
            servers[which := kill % len(ports)].kill()
            servers[which].wait()
            servers[which] = started(ports[which])
        done.set()
        for player in players:
            player.result()
        client = stack.enter_context(client_of(servers[0]))
        for number in range(4):
            for side in range(2):
                person = Person(client, key=f"player {number} {side}")
                eventually(lambda p=person, n=number: p.me()["rated_games"] >= finished[n])
                assert person.me()["rated_games"] == finished[number]
    print(f"{finished.total()} rated games")


@pytest.mark.full
def test_64_people_behind_one_address_start_a_round_and_no_limit_refuses_them(tmp_path):
    """Each loads as many files and opens as many sockets as a browser does."""
    with ExitStack() as stack, ThreadPoolExecutor(16) as pool:
        client = stack.enter_context(
            client_of(stack.enter_context(serve(f"sqlite:///{tmp_path}/db")))
        )
        event = Event(Person(client), game_seconds=600)

        def load_a_page():
            for path in ("/", "/internal/welcome", *["/internal/web/js/main.js"] * 110):
                client.get(path).raise_for_status()

        def arrive(number):
            load_a_page()
            person = event.people[event.join(f"Pupil {number}")]
            for _ in range(3):
                event.view(person), person.agenda()

        def sit_down(person):
            (game,) = person.games()
            load_a_page()
            chair = person.reopen(game)
            for _ in range(3):
                assert "version" in stack.enter_context(chair.socket())()
            return chair.frame() and chair.act()

        list(pool.map(arrive, range(64)))
        event.start(1)
        assert len(list(pool.map(sit_down, event.people.values()))) == 64


@pytest.mark.full
def test_a_bot_waits_plays_outlasts_a_restart_and_leaves_tidily(tmp_path, data_dir):
    url, port = f"sqlite:///{tmp_path}/haru.db", free_port()
    address = f"http://127.0.0.1:{port}"
    command = *HARU, "bot", "1", "--connect", address, "--name", "Tadpole"
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with client_of(address) as client, subprocess.Popen(command, env=headless(), **output) as bot:
        ana = Person(client)

        def listed():
            return client.get("/api/challenges").json()["challenges"]

        try:
            with serve(url, port=port) as server:
                (challenge,) = eventually(listed)
                assert (challenge["name"], challenge["bot"]) == ("Tadpole", True)
                (chair := ana.accepts(challenge)).act()
                chair.turn()
                server.kill()
            with serve(url, port=port):
                for _ in range(4):
                    chair.act()
                assert len(eventually(listed)) == 1
                bot.send_signal(signal.SIGTERM)
                said = bot.communicate()[0]
                assert (bot.returncode, listed()) == (0, [])
        finally:
            bot.kill()
    assert "Traceback" not in said
    assert len(list(data_dir.glob("bots/*.key"))) == 1
