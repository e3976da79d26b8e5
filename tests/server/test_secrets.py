"""Every answer and frame that a seat or spectator gets, over random games.

Two games are played alike in all that one viewer may know, and differently in all the rest. What
the viewer is sent must then be the same, to the byte, whatever form a leak might take.
"""

import re
from contextlib import ExitStack
from random import Random

import pytest

from haru_ichiban import Game, Seat
from haru_ichiban.rules.actions import NUMBERS
from tests.support.http import Chair, bearer, error_of, frame_where, invite, join
from tests.support.scale import scaled


class Dealer(Random):
    """Deals each seat its flowers in a planned order. All other luck is the same in both games."""

    def __init__(self, orders):
        super().__init__(0)
        self.orders = orders

    def choice(self, options):
        seat, verb = options[0].split()[:2]
        if verb != "draw":
            return super().choice(options)
        drawn = {int(option[-1]): option for option in options}
        return next(drawn[number] for number in self.orders[seat] if number in drawn)


def deal_for(bids, rng):
    """Any order of draws that has each bid in hand in time."""
    while True:
        order = rng.sample(NUMBERS, len(NUMBERS))
        if all(bid in order[: turn + 3] for turn, bid in enumerate(bids)):
            return order


class Table:
    def __init__(self, client, viewer, orders, sockets):
        self.context, self.dealer = client.app.state.runtime.services.context, Dealer(orders)
        self.context.rng = self.dealer
        ana = invite(client, croak="race", player=f"{id(self)}")
        self.chairs = {"red": ana, "yellow": join(ana), None: Chair(client, ana.id, None, None)}
        self.viewer, self.since = self.chairs[viewer], 0
        self.receive = sockets.enter_context(self.viewer.socket())
        self.receive()

    def send(self, seat, path, **body):
        self.context.rng = self.dealer
        decision = self.chairs[seat].state()["decision"]
        answer = self.chairs[seat].post(path, decision=decision, **body).raise_for_status()
        version = answer.json()["version"]
        seen = [answer.text] if seat == self.viewer.seat else []
        pushed = frame_where(self.receive, lambda frame: frame["version"] == version)
        seen += [str(pushed), *self.ask_everything(decision)]
        self.since = version
        return [re.sub(r'computer_ready\W+\w+|"players":{.*?}', "", text) for text in seen]

    def ask_everything(self, decision):
        viewer, since = self.viewer, {"since": self.since}
        yield from (viewer.get().text, viewer.get(**since).text, viewer.get("/record").text)
        for path, query in [("/frame", {}), ("/frame", since), ("/rounds/1", {}), ("/hand", {})]:
            yield viewer.get(path, "internal", **query).text
        for seat in set(Seat) - {viewer.seat}:
            guess = f"{seat} bid {self.since % 8 + 1}"
            yield viewer.post("/actions", decision=decision, action=guess).text
        if viewer.seat == "red":
            listed = viewer.client.get("/internal/my-games", headers=bearer(f"{id(self)}")).text
            yield re.sub(r'"(id|updated)":[^,]+', "", listed)


@pytest.fixture
def client(client):
    rng = client.app.state.runtime.services.context.rng
    yield client
    client.app.state.runtime.services.context.rng = rng


@pytest.mark.parametrize("seed", range(scaled(1, 2)))
@pytest.mark.parametrize("viewer", ["red", "yellow", None])
@pytest.mark.one_database
def test_what_a_viewer_is_sent_does_not_depend_on_secrets(client, viewer, seed):
    rng, game = Random(f"{seed} {viewer}"), Game.new()
    bids = {seat: rng.sample(NUMBERS, len(NUMBERS)) for seat in Seat}
    tie = bids["yellow"].index(bids["red"][1])  # so that turn 2 has a race
    bids["yellow"][1], bids["yellow"][tie] = bids["yellow"][tie], bids["yellow"][1]
    deals = [{seat: deal_for(bids[seat], rng) for seat in Seat} for _ in range(2)]
    deals[1] |= {seat: order for seat, order in deals[0].items() if seat == viewer}
    assert deals[0] != deals[1]
    with ExitStack() as sockets:
        tables = [Table(client, viewer, orders, sockets) for orders in deals]
        while game.action_count < scaled(24, 10_000) and not game.winner:
            seat, position = rng.choice(game.position.actors), game.position
            if position.step == "draw":
                game = game.apply(Dealer(deals[0]).choice(game.legal_actions()))
            elif position.step == "croak":
                for racer in (seat, seat.other):
                    ms = 200 if racer is seat else 300
                    one, other = (t.send(racer, "/croak", reaction_ms=ms) for t in tables)
                    assert one == other
                game = game.apply(f"{seat} croak")
            else:
                action = rng.choice(game.view(seat).legal_actions())
                if position.step == "bid":
                    action = f"{seat} bid {bids[seat][position.turn - 1]}"
                one, other = (table.send(seat, "/actions", action=action) for table in tables)
                game = game.apply(action)
                if game.winner and viewer:  # the record is now the seats' to have
                    one, other = ([t for t in each if "[Haru" not in t] for each in (one, other))
                assert one == other


@pytest.mark.parametrize("viewer", ["yellow", None])
@pytest.mark.one_database
def test_nor_on_a_face_down_bid_or_the_first_reaction(client, viewer):
    orders = {"red": NUMBERS, "yellow": NUMBERS}
    with ExitStack() as sockets:
        tables = [Table(client, viewer, orders, sockets) for _ in range(4)]
        sent = [
            t.send("red", "/actions", action=f"red bid {n}")
            for t, n in zip(tables, "1233", strict=True)
        ]
        assert sent[0] == sent[1] == sent[2]
        for table in tables[2:]:
            table.send("yellow", "/actions", action="yellow bid 3")
        one, other = tables[2:]
        assert one.send("red", "/croak", reaction_ms=150) == other.send(
            "red", "/croak", reaction_ms=None
        )


def test_a_spectator_gets_no_record_and_no_game_but_one_between_friends(client):
    ana = invite(client)
    ana.post("/resign")
    assert error_of(Chair(client, ana.id, None, None).get("/record")) == (401, "bad_token")
    made = client.post("/api/games", json={"opponent": "local", "open_hands": True}).json()
    watcher = Chair(client, made["id"], None, None)
    assert error_of(watcher.get("/frame", "internal")) == (401, "bad_token")
    with watcher.socket() as receive:
        assert receive() == {"error": "bad_token"}
