"""The inbox, planned blooms, game clocks and short games."""

from random import Random

import pytest

from haru_ichiban import Record
from tests.support.clock import pass_time
from tests.support.http import (
    Chair,
    against_computer,
    bearer,
    error_of,
    eventually,
    invite,
    join,
    step,
    two_friends,
)
from tests.support.profiles import Person

DAY = 86_400


def test_the_inbox_has_the_most_urgent_first(client):
    ana, ben = Person(client), Person(client)

    def game(**terms):
        join(mine := invite(client, player=ana.key, **terms), player=ben.key)
        return mine

    week, untimed, day, answered, over = (
        game(move_seconds=s) for s in (7 * DAY, None, DAY, 60, 60)
    )
    computer = against_computer(client, player=ana.key)
    answered.act()
    over.post("/resign")
    listed = ana.get("/api/me/games")["games"]
    order = day, week, untimed, computer, over, answered
    assert [each["id"] for each in listed] == [chair.id for chair in order]
    assert [each["my_move"] for each in listed] == [True] * 4 + [False] * 2
    assert listed[0]["left_ms"] == pytest.approx(DAY * 1000, abs=60_000)
    assert (listed[2]["left_ms"], listed[4]["ended"], listed[4]["winner"]) == (
        None,
        "resigned",
        "yellow",
    )
    first = ana.get("/internal/my-games")["games"][0]
    assert first["pond"]["lilies"] == day.frame()["position"]["lilies"]
    assert error_of(Person(client).call("POST", f"/api/me/games/{day.id}/open"))[0] == 404


def test_the_inbox_is_paged_and_an_old_game_that_waits_is_on_the_first_page(client):
    ana = Person(client)
    join(waiting := invite(client, player=ana.key))
    for _ in range(33):
        against_computer(client, player=ana.key).post("/resign")
    first = ana.get("/api/me/games")
    rest = ana.get(f"/api/me/games?offset={first['next']}")
    assert (first["games"][0]["id"], rest["next"]) == (waiting.id, None)
    assert len({each["id"] for each in first["games"] + rest["games"]}) == 34


def test_the_state_names_its_players_and_gives_a_bots_view(client):
    ana = Person(client, "Ana")
    red = invite(client, player=ana.key)
    assert red.state()["players"] == {"red": ana.me()["id"], "yellow": None}
    assert join(red, name="Ben").state()["players"]["yellow"] is None
    state = red.get(view=True).json()
    assert (state["names"], state["clocks"]["red"]) == ({"red": "Ana", "yellow": "Ben"}, None)
    assert [f"red bid {number}" for number in state["view"]["hands"]["red"]] == state["legal"]
    assert state["view"]["hands"]["yellow"] == [0, 0, 0]
    watching = Chair(client, red.id, None, None).get(view=True).json()["view"]
    assert watching["hands"]["red"] == [0, 0, 0]
    assert "view" not in red.state()
    other = Person(client, "Other")
    ana.use(other.link())
    other.post("link/status", agreed=True)
    eventually(lambda: red.state()["players"]["red"] == other.me()["id"])


def bid(chair, choose, plan=None):
    state = chair.state()
    return chair.post(
        "/actions", decision=state["decision"], action=choose(state["legal"]), plan=plan
    )


def test_a_planned_bloom_is_played_only_for_a_senior(client):
    seen = set()
    for _ in range(12):
        red, yellow = two_friends(client)
        high, low = int(max(red.state()["legal"])[-1]), int(min(yellow.state()["legal"])[-1])
        bid(red, max, "red bloom a1").raise_for_status()
        assert red.frame()["plan"] == "a1"
        state = bid(yellow, min, "yellow bloom e5").json()
        blooms = [action for action in state["history"] if "bloom" in action]
        assert blooms == (["red bloom a1"] if high > low else ["yellow bloom e5"] * (high < low))
        assert red.frame()["plan"] is None
        seen.add(len(blooms))
    assert 1 in seen


def test_nobody_else_can_tell_that_a_bid_has_a_plan(client):
    def seen_by_others(plan):
        client.app.state.runtime.services.context.rng.seed(5)
        red, yellow = two_friends(client)
        bid(red, min, plan).raise_for_status()
        others = yellow, Chair(client, red.id, None, None)
        return [
            (c.frame(), c.get(view=True).json(), c.get("/rounds/1", "internal").json())
            for c in others
        ]

    assert seen_by_others("red bloom a1") == seen_by_others(None)


@pytest.mark.parametrize("plan", ["red bloom a2", "red bloom d4", "yellow bloom a1", "red dark a1"])
def test_an_impossible_plan_is_refused_with_its_bid(client, plan):
    red, _ = two_friends(client)
    assert error_of(bid(red, min, plan)) == (422, "invalid_plan")
    assert red.state()["legal"]


def test_each_seat_spends_its_own_game_clock_and_gains_the_increment(start):
    red, yellow = two_friends(client := start(), game_seconds=100, increment_seconds=5)
    pass_time(client, 10)
    assert red.act()["clocks"] == {"red": 95_000, "yellow": 90_000}
    pass_time(client, 30)
    assert red.state()["clocks"] == {"red": 95_000, "yellow": 60_000}
    state = yellow.act()
    assert state["clocks"] == {"red": 95_000, "yellow": 65_000}
    mover, waiter = (yellow, red) if state["legal"] else (red, yellow)
    left = state["clocks"][mover.seat]
    assert mover.state()["left_ms"] == left
    pass_time(client, left / 1000 + 0.5)
    assert not mover.state()["ended"]
    pass_time(client, 1)
    final = waiter.state()
    assert (final["ended"], final["winner"]) == ("timeout", waiter.seat)
    assert final["clocks"] == state["clocks"] | {mover.seat: 0}


def test_the_inbox_has_the_players_own_time_when_both_are_to_bid(start):
    ana = Person(client := start())
    yellow = join(red := invite(client, player=ana.key, game_seconds=2 * DAY))
    red.act()
    pass_time(client, DAY)
    while not all(chair.state()["legal"] for chair in (red, yellow)):
        next(chair for chair in (yellow, red) if chair.state()["legal"]).act()
    (listed,) = ana.get("/api/me/games")["games"]
    assert yellow.state()["left_ms"] < 1.1 * DAY * 1000
    assert listed["left_ms"] == pytest.approx(red.state()["left_ms"], abs=60_000)


def test_at_a_bid_the_lower_clock_runs_out_first(start):
    red, yellow = two_friends(client := start(), game_seconds=100)
    pass_time(client, 50)
    red.act()
    yellow.act()
    while "bid" not in (state := (red.state()["legal"] or yellow.state()["legal"]))[0]:
        pass_time(client, 1 if state[0].startswith("red") else 3)
        step((red, yellow), Random(1))
    clocks = red.state()["clocks"]
    pass_time(client, 200)
    assert red.state()["winner"] == max(clocks, key=clocks.get)


def test_an_outage_costs_nobody_their_game_clock(start, clock):
    red, _ = two_friends(client := start(), game_seconds=100)
    clock.now += 5000
    eventually(lambda: client.app.state.runtime.services._outages._checked_at == clock.now)
    assert red.act()["clocks"] == {"red": 100_000, "yellow": 100_000}


@pytest.mark.parametrize(
    "terms",
    [
        {"opponent": "computer", "game_seconds": 60},
        {"opponent": "friend", "increment_seconds": 5},
        {"opponent": "friend", "round_limit": 0},
        {"opponent": "friend", "round_limit": 2, "rated": True, "player": "a"},
    ],
)
def test_impossible_limits_are_refused(client, terms):
    assert error_of(client.post("/api/games", json=terms)) == (422, "invalid_request")


@pytest.mark.one_database
def test_a_short_game_ends_once_a_round_parts_the_scores_and_its_record_says_so(client):
    chairs = two_friends(
        client, round_limit=1, game_seconds=900, increment_seconds=2, move_seconds=60
    )
    red, rng = chairs[0], Random(3)
    assert error_of(red.post("/threats", "internal")) == (403, "hints_off")
    while step(chairs, rng):
        state = red.state()
        assert bool(state["ended"]) == (state["score"]["red"] != state["score"]["yellow"])
    assert (state["ended"], state["winner"]) == (
        "rounds",
        max(state["score"], key=state["score"].get),
    )
    frame = red.frame()
    assert frame["position"]["shapes"]
    assert frame["events"][-1]["kind"] == "round_end"
    record = Record.parse(red.get("/record").content)
    limits = {"RoundLimit": "1", "GameSeconds": "900", "IncrementSeconds": "2", "MoveSeconds": "60"}
    assert record.headers.items() >= limits.items()

    def imported(content):
        made = client.post("/internal/import", content=content, headers=bearer("me")).json()
        return Chair(client, made["id"], made["seat"], made["token"]).frame()

    copy = imported(red.get("/export", "internal").content)
    assert (copy["ended"], copy["winner"], copy["setup"]) == (
        "rounds",
        state["winner"],
        frame["setup"],
    )
    went_on = Record(record.game.apply(record.game.legal_actions()[0]), record.headers)
    assert imported(str(went_on))["ended"] is None
