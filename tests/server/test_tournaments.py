import io
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from haru_ichiban import Record, Seat
from tests.support.clock import pass_time
from tests.support.http import Chair, error_of, eventually
from tests.support.profiles import Person
from tests.support.tournaments import Event, under_way


def on_devices(client, people=2, **body):
    event = Event(Person(client), **body)
    for number in range(people):
        event.join(f"Player {number}")
    return event


def both_bid(event, table):
    for chair in (chairs := event.chairs(table)):
        chair.act()
    return chairs


def test_a_whole_tournament_on_devices_and_boards(client):
    event = on_devices(client, 4, format="round_robin", round_limit=2, game_seconds=600)
    (cleo,) = event.post("entrants", names=["Cleo"])["entrants"]
    for number in range(1, 6):
        assert not event.get()["finished"]
        tables = event.start(number)
        assert error_of(event.call("rounds", round=number + 1))[0] == 409
        for table in tables:
            assert bool(table["game"]) == bool(table["yellow"] and cleo not in table.values())
            if table["game"]:
                red, yellow = both_bid(event, table)
                assert red.state()["clocks"]["red"] <= 600_000
                yellow.post("/resign")
            elif table["yellow"]:
                event.enter(number, table["table"])
    final = event.get()
    assert final["finished"]
    assert sum(event.points().values()) == 10 + 5
    assert {table["winner"] for tables in final["rounds"] for table in tables} == {"red"}
    assert error_of(event.call("rounds", round=6)) == (409, "tournament_over")
    assert error_of(event.call("join", by=Person(client), name="Late")) == (409, "tournament_over")
    sheet = client.get(f"/api/tournaments/{event.id}/standings.csv")
    assert (sheet.headers["content-type"][:8], sheet.text.count("\n")) == ("text/csv", 6)
    saved = event.organiser.call("GET", f"/internal/tournaments/{event.id}/records").content
    with zipfile.ZipFile(io.BytesIO(saved)) as archive:
        records = [Record.parse(archive.read(name)) for name in archive.namelist()]
    assert [(r.headers["Title"], r.headers["RoundLimit"]) for r in records] == [
        ("Club night", "2")
    ] * 6


def test_a_request_that_is_repeated_or_races_counts_once(client):
    event = Event(organiser := Person(client), key="once")
    assert Event(organiser, key="once").id == event.id != Event(Person(client), key="once").id
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(event.join, "ABCDEFGH"))) == 8
        assert event.join("Another name", event.people["e1"]) == "e1"
        lists = pool.map(lambda _: event.post("entrants", names=["X", "Y"], key="k"), range(3))
        assert list(lists) == [{"entrants": ["e9", "e10"]}] * 3
        first, *others = pool.map(event.start, [1] * 8)
    assert others == [first] * 7
    assert max(len(person.games()) for person in event.people.values()) == 1


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("/api/entrants", {"names": ["X"]}),
        ("/api/rounds", {"round": 1}),
        ("/api/results", {"round": 1, "table": 1, "score": {"red": 5, "yellow": 0}}),
        ("/internal/forfeit", {"round": 1, "table": 1, "winner": "red"}),
        ("/internal/settings", {"was_ended": True}),
        ("/internal/names", {"text": "X"}),
        ("/internal/entrant", {"entrant": "e1", "is_in": False}),
        ("/internal/pair", {"round": 2}),
        ("/internal/together", {"one": "e1", "other": "e2"}),
        ("/internal/table", {"table": 1, "on_devices": False}),
        ("/internal/link", {"entrant": "e2"}),
        ("/internal/again", {}),
    ],
)
@pytest.mark.one_database
def test_only_the_organiser_can_change_a_tournament(client, route, body):
    event = on_devices(client)
    event.start(1)
    before, (_, root, name) = event.get(), route.split("/")
    for person in (event.people["e1"], Person(client)):
        assert error_of(event.call(name, root, person, **body)) == (403, "not_organiser")
        assert person.call("GET", f"/internal/tournaments/{event.id}/records").status_code == 403
    assert event.get() == before


def test_a_place_comes_back_by_a_one_use_link_and_never_by_its_name(client):
    event, phone = on_devices(client), Person(client)
    (table,) = event.start(1)
    assert error_of(event.call("join", by=phone, name="player 0")) == (409, "name_taken")
    secret = event.post("link", "internal", entrant="e1")["url"].partition("#")[2]
    assert secret not in str(event.view()) + str(event.get())
    rival = event.call("use-link", "internal", event.people["e2"], secret=secret, agreed=True)
    assert error_of(rival) == (409, "has_a_place")
    assert event.post("use-link", "internal", phone, secret=secret) == {"name": "Player 0"}
    assert event.view(phone)["you"] is None
    lost = event.people["e1"].reopen(table["game"])
    lost.state()
    event.post("use-link", "internal", phone, secret=secret, agreed=True)
    assert (event.view(phone)["you"], event.view(event.people["e1"])["you"]) == ("e1", None)
    assert table[phone.reopen(table["game"]).seat] == "e1"
    eventually(lambda: lost.get().status_code == 401)
    assert not event.people["e1"].games()
    again = event.call("use-link", "internal", Person(client), secret=secret, agreed=True)
    assert error_of(again) == (403, "bad_place_link")


def test_a_second_device_shares_the_running(client):
    event, helper = under_way(Person(client), 2), Person(client)
    secret = event.post("link", "internal", entrant=None)["url"].partition("#")[2]
    event.post("use-link", "internal", helper, secret=secret, agreed=True)
    event.post("results", by=helper, round=1, table=1, score={"red": 1, "yellow": 5})
    assert event.view()["is_organiser"]
    assert event.get()["rounds"][0][0]["winner"] == "yellow"


def test_a_correction_moves_the_standings_and_ratings_but_no_pairing(client):
    event = on_devices(client, 4, rated=True, rounds=2)
    for table in (tables := event.start(1)):
        both_bid(event, table)[1].post("/resign")
    red, yellow = (event.people[tables[0][seat]] for seat in ("red", "yellow"))
    high, low = red.me()["rating"], yellow.me()["rating"]
    second = event.start(2)
    assert high > 800 > low
    assert event.enter(1, 1, 3, 5)["rounds"][1] == second
    assert (event.points()[tables[0]["red"]], event.points()[tables[0]["yellow"]]) == (0, 1)
    assert (red.me()["rating"], yellow.me()["rating"], red.me()["rated_games"]) == (low, high, 1)
    event.post("forfeit", "internal", round=1, table=1, winner=None)
    assert (red.me()["rating"], red.me()["rated_games"]) == (800, 0)
    event.enter(1, 1)
    assert (red.me()["rating"], yellow.me()["rating"]) == (high, low)


def test_a_no_show_forfeits_after_the_wait_and_not_after_their_clock(start):
    event = on_devices(start(), 6, game_seconds=1800, no_show_seconds=120)
    one_came, nobody_came, both_came = tables = event.start(1)
    event.chairs(one_came)[1].act()
    both_bid(event, both_came)
    pass_time(event.organiser.client, 122)
    eventually(lambda: sum(table["ended"] for table in event.get()["rounds"][0]) == 2)
    marks = {line["entrant"]: line["marks"] for line in event.view()["standings"]}
    assert [marks[table[seat]] for table in tables for seat in ("red", "yellow")] == [
        *(["forfeited"], ["won_by_forfeit"]),
        *(["forfeited"], ["forfeited"]),
        *(["playing"], ["playing"]),
    ]
    assert not event.people[nobody_came["red"]].get("/internal/profile")["games"]


def test_the_wait_for_a_no_show_is_not_taken_from_their_clock(start):
    event = on_devices(start(), game_seconds=180, no_show_seconds=600)
    red, yellow = event.chairs(event.start(1)[0])
    pass_time(event.organiser.client, 400)
    red.act()
    yellow.post("/resign")
    assert red.state()["clocks"] == {"red": 180_000, "yellow": 180_000}
    assert [line["marks"] for line in event.view()["standings"]] == [["won"], ["lost"]]


def test_someone_who_has_left_is_called_to_no_round(client):
    event = on_devices(client, 3)
    event.post("leave", "internal", event.people["e3"])
    assert [len(each.agenda()["tournaments"]) for each in event.people.values()] == [1, 1, 0]


def test_pairings_that_the_organiser_did_not_see_or_mean_get_a_question(client):
    event = under_way(Person(client), 4)
    first = event.enter(1, 1) and event.enter(1, 2)["rounds"][0][0]
    event.post("pair", "internal", round=2, start=False)
    both = {"one": first["red"], "other": first["yellow"]}
    assert error_of(event.call("together", "internal", **both)) == (409, "repeats_pairing")
    event.post("together", "internal", **both, anyway=True)
    event.join("Late")
    started = event.call("pair", "internal", round=2, as_drafted=True)
    assert error_of(started) == (409, "draft_dropped")


def test_games_that_still_run_at_the_end_are_played_out_and_count(client):
    event = on_devices(client, rounds=3)
    (table,) = event.start(1)
    red, _ = both_bid(event, table)
    event.post("settings", "internal", was_ended=True)
    assert event.get()["finished"]
    assert [line["marks"] for line in event.view()["standings"]] == [["playing"]] * 2
    assert not red.state()["ended"]
    red.post("/resign")
    assert event.points()[table["yellow"]] == 1


def test_a_table_changes_only_before_play(client):
    event = on_devices(client, 5)
    event.post("entrant", "internal", entrant="e1", head_start=2)
    event.post("pair", "internal", round=1, start=False)
    assert event.get()["rounds"] == []
    assert event.view(event.people["e1"])["round"] is None
    event.post("together", "internal", one="e1", other="e2")
    event.post("together", "internal", one="e3", other="e4")
    tables = {frozenset((t["red"], t["yellow"])): t for t in event.start(1)}
    assert set(tables) == {frozenset(pair) for pair in (("e1", "e2"), ("e3", "e4"), ("e5", None))}
    old = event.people["e1"].reopen(tables[frozenset(("e1", "e2"))]["game"])
    assert old.state()["score"][old.seat] == 2
    below = event.call(
        "results",
        round=1,
        table=tables[frozenset(("e1", "e2"))]["table"],
        score={old.seat: 0, Seat(old.seat).other: 5},
    )
    assert error_of(below)[1] == "impossible_score"
    event.post("together", "internal", one="e1", other="e5")
    assert (old.state()["ended"], event.points()["e2"]) == ("abandoned", 1)
    both_bid(event, begun := tables[frozenset(("e3", "e4"))])
    assert error_of(event.call("together", "internal", one="e1", other="e3")) == (
        409,
        "table_begun",
    )
    moved = event.call("table", "internal", table=begun["table"], on_devices=False)
    assert error_of(moved) == (409, "table_begun")


def test_two_reports_from_a_real_board_count_once_they_agree(client):
    event = on_devices(client, 4)
    table, other = event.start(1)
    game = event.chairs(table)[0]
    event.post("table", "internal", table=1, on_devices=False)
    assert game.state()["ended"] == "abandoned"

    def report(entrant, red):
        score = {"red": red, "yellow": 3}
        return event.call(
            "report", "internal", event.people[entrant], round=1, table=1, score=score
        )

    assert error_of(report(other["red"], 5)) == (403, "not_your_table")
    assert error_of(report(table["red"], 4)) == (422, "impossible_score")
    report(table["red"], 5)
    report(table["yellow"], 6)
    assert set(event.view()["round"]["tables"][0]["reports"]) == {"red", "yellow"}
    assert not event.get()["rounds"][0][0]["ended"]
    report(table["yellow"], 5)
    assert event.get()["rounds"][0][0]["score"] == {"red": 5, "yellow": 3}
    assert error_of(report(table["yellow"], 7)) == (409, "already_decided")


def test_the_computer_fills_an_odd_place(client):
    event = on_devices(client, 3, game_seconds=300, rated=True)
    event.post("settings", "internal", computer_level="1")
    table = event.start(1)[-1]
    (person,) = {table["red"], table["yellow"]} & set(event.people)
    chair = event.people[person].reopen(table["game"])
    for _ in range(4):
        chair.act()
    assert chair.frame()["friend"]["present"]["yellow"]
    chair.post("/resign")
    assert event.get()["rounds"][0][-1]["winner"] == "yellow"


def test_the_wall_shows_no_secret_and_the_coach_no_game_in_play(client):
    event = on_devices(client)
    (table,) = event.start(1)
    red, _ = event.chairs(table)

    def wall():
        return client.get(f"/internal/tournaments/{event.id}?ponds=true").json()["round"]["tables"][
            0
        ]

    red.act()
    assert set(wall()["live"]) == {"score", "absent", "pond"}
    assert not {"hands", "bids"} & set(wall()["live"]["pond"])
    assert event.organiser.me()["id"] not in str(event.view(Person(client)))
    assert Chair(client, red.id, None, None).state()["legal"] == []
    assert error_of(red.post("/threats", "internal")) == (403, "hints_off")
    assert error_of(red.get("/export", "internal")) == (409, "game_not_over")
    assert red.post("/reseating-link", "internal").status_code == 403


def test_a_tournament_keeps_its_games_when_their_players_delete_them(client):
    event = on_devices(client)
    (table,) = event.start(1)
    both_bid(event, table)
    event.people[table["red"]].call(
        "DELETE", f"/internal/my-games/{table['game']}"
    ).raise_for_status()
    event.people[table["yellow"]].call("DELETE", "data").raise_for_status()
    assert event.points()[table["yellow"]] == 1
    assert client.get(f"/api/games/{table['game']}").json()["ended"] == "resigned"


def test_the_next_tournament_has_the_same_people(client):
    event = on_devices(client, 3, rounds=1, round_limit=1)
    event.post("leave", "internal", event.people["e3"])
    assert error_of(event.call("again", "internal")) == (409, "tournament_not_over")
    event.start(1)
    event.enter(1, 1, 1, 0)
    made = event.post("again", "internal")
    assert event.post("again", "internal") == made
    event.id = made["id"]
    view = event.view(event.people["e2"])
    assert (view["you"], len(view["entrants"]), view["terms"]["round_limit"]) == ("e2", 2, 1)
    assert [each["id"] for each in event.people["e2"].agenda()["tournaments"]] == [made["id"]]
    assert event.start(1)[0]["game"]


def test_two_entrants_cannot_become_one_profile_but_a_place_follows_its_profile(client):
    event = on_devices(client)
    event.people["e1"].use(event.people["e2"].link())
    joining = event.people["e2"].call("POST", "link/status", agreed=True)
    assert error_of(joining) == (409, "code_opposed")
    assert event.view(event.people["e1"].second_device())["you"] == "e1"


@pytest.mark.one_database
def test_a_tournament_takes_256_people_and_says_so(client):
    event = under_way(Person(client), 256)
    assert len(event.get()["rounds"][0]) == 128
    assert error_of(event.call("entrants", names=["One more"])) == (422, "too_many_entrants")
    small = Event(event.organiser, format="round_robin")
    assert (
        "takes 64 people" in small.call("entrants", names=[*map(str, range(65))]).json()["message"]
    )
    assert error_of(client.get("/api/tournaments/nothing")) == (404, "no_such_tournament")
