"""Tournaments, as an organiser, a wall and the players' phones see them."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, seeded_server
from tests.support.meetings import NAMES, on_the_network
from tests.support.process import client_of, free_port
from tests.support.profiles import Person
from tests.support.tournaments import Event, under_way


@pytest.fixture
def client(server):
    with client_of(server) as client:
        yield client


def joins(phone, link, name):
    phone.follow(link)("input").fill(name)
    phone.press("Join")
    expect(phone(".own-place")).to_contain_text(f"You are in, {name}")
    return phone


def enters(visitor, red, yellow):
    for field, points in zip(visitor("dialog [type=number]").all(), (red, yellow), strict=True):
        field.fill(str(points))
    visitor.press("Save the score")


def resigns(phone):
    phone.menu("Resign")
    phone.press(phone("dialog .primary"))
    phone.wait_for("over")


def test_a_player_joins_is_called_to_their_table_and_led_back(visitor, server, client):
    event = Event(Person(client), rounds=1)
    rival = event.join("Ben")
    ana = joins(visitor(), f"{server.url}/tournament/{event.id}", "Ana")
    ana.go("/rules")
    (table,) = event.start(1)
    ana.act()
    event.people[rival].reopen(table["game"]).post("/resign")
    ana.wait_for("over")
    ana.press("Standings")
    expect(ana(".own-place")).to_contain_text("Your place: 1")
    expect(ana(".podium")).to_contain_text("Ana")


@pytest.mark.full
def test_a_whole_evening_with_a_server_that_is_killed(visitor, database_url):
    port, servers = free_port(), ExitStack()

    def restart(server=None):
        if server:
            server.kill()
            server.wait()
        return servers.enter_context(seeded_server(database_url, port))

    with servers, client_of(f"http://127.0.0.1:{port}") as client:
        server = restart()
        host = visitor(DESKTOP, on_the_network(server.url)).go("/tournaments")
        host("[type=number]").first.fill("6")
        host.press(host("summary"))
        host("select").nth(0).select_option("swiss")
        host("select").nth(1).select_option("whole")
        host("[type=number]").last.fill("2")
        host.press("Make the tournament", "QR code and link")
        link = host("dialog input").input_value()
        host.page.keyboard.press("Escape")
        wall = visitor(DESKTOP, host.url).follow(link.replace("tournament", "wall"))
        phones = {name: joins(visitor(url=host.url), link, name) for name in NAMES[:6]}
        expect(wall(".standings tbody tr")).to_have_count(6)

        def tables(number):
            state = client.get(f"/api/tournaments/{link.rpartition('/')[2]}").json()
            names = {each["id"]: each["name"] for each in state["entrants"]}
            assert len(state["rounds"]) == number
            return [[phones[names[t[s]]] for s in ("red", "yellow")] for t in state["rounds"][-1]]

        def play(pairs):
            for red, yellow in pairs:
                resigns(yellow)
                for phone in (red, yellow):
                    phone.wait_for("over")
                    phone.press("Standings")

        host.press("See the pairings first", host(".tables button").last, "Play it on a real board")
        expect(host(".tables li").last).to_contain_text("On a real board")
        host.button("Start round 1").dblclick()
        expect(host(".running")).to_contain_text("still playing: 3")
        *on_devices, (red, yellow) = tables(1)
        for phone in (phone for pair in on_devices for phone in pair):
            phone.act()
        expect(wall(".wall-tables .pond")).to_have_count(2)
        server = restart(server)
        play(on_devices)
        expect(red(".own-place")).to_contain_text("Table 3")
        red.press("Report the score")
        enters(red, 3, 6)
        yellow.press("That is right")
        expect(host.button("Start round 2")).to_be_visible()
        server = restart(server)
        host.press("Start round 2")
        expect(host(".running")).to_contain_text("still playing: 3")
        for phone in phones.values():
            phone.act()
        play(tables(2))
        expect(wall(".podium")).to_be_visible()
        assert sum(map(int, wall("td.points").all_inner_texts())) == 6
        red.press(red.page.get_by_role("link", name="Review").last)
        red.page.wait_for_selector(".verdict")
        with host.page.expect_download() as saved:
            host.press("Standings as CSV")
        assert saved.value.path().read_text(encoding="utf-8-sig").count("won") == 6
        host.press("Again, with the same people")
        expect(yellow(".own-place")).to_contain_text("You are in")
        expect(wall(".wall")).to_have_attribute("data-stage", "joining")
        expect(host.button("Start round 1")).to_be_visible()


@pytest.mark.full
def test_a_pasted_list_is_shown_first_and_equal_names_get_a_question(visitor, client):
    host = visitor()
    event = Event(Person(client, key=host.player))
    event.join("Ana")
    host.go(f"/tournament/{event.id}").press("Add names")
    host("textarea").fill("Name\tClass\nana\t5B\n<b>Ben\t5B\nCleo\t5A\nCleo\t5A")
    host.press("Add", "The same person", "Two people")
    expect(host("textarea")).to_have_value("ana 2\n<b>Ben\nCleo")
    host.button("Add").dblclick()
    expect(host(".standings b")).to_have_text(["Ana", "ana 2", "<b>Ben", "Cleo"])


@pytest.mark.full
def test_an_odd_score_gets_a_question_and_no_round_left_an_offer(visitor, client):
    host = visitor()
    event = under_way(Person(client, key=host.player), 2, rounds=3)
    host.go(f"/tournament/{event.id}").press("Result")
    enters(host, 3, 2)
    expect(host("dialog").last).to_contain_text("does not end a game")
    host.press(host("dialog .primary").last, "Start round 2")
    assert event.get()["rounds"][0][0]["winner"] == "yellow"
    expect(host("dialog")).to_contain_text("No round is left")
    host.press(host("dialog .primary"))
    expect(host(".podium")).to_be_visible()
    host.page.emulate_media(media="print")
    expect(host(".running")).to_be_hidden()
    expect(host(".tables li")).to_be_visible()


@pytest.mark.full
def test_a_swap_that_repeats_a_meeting_gets_a_question(visitor, client):
    host = visitor()
    event = under_way(Person(client, key=host.player), 4, format="round_robin")
    for number in (1, 2):
        event.enter(number, 1)
        event.enter(number, 2)
        event.post("pair", "internal", round=number + 1, start=number == 1)
    before = event.view()["round"]["tables"]
    host.go(f"/tournament/{event.id}").press(host(".tables li button").first, "Swap")
    expect(host("dialog").last).to_contain_text("two would meet again")
    host.press(host("dialog .primary").last)
    expect(host("dialog")).to_have_count(0)
    assert event.view()["round"]["tables"] != before


@pytest.mark.full
def test_a_place_moves_to_another_phone_only_by_the_organisers_link(visitor, server, client):
    host, spare = visitor(), visitor()
    event = Event(Person(client, key=host.player))
    event.join("Ana"), event.join("Ben"), event.start(1)
    spare.go(page := f"/tournament/{event.id}")("input").fill("Ana")
    spare.press("Join")
    expect(spare(".form-error")).to_contain_text("ask the organiser for a link")
    host.go(page).press(
        host(
            ".standings button",
        ).filter(has_text="Ana"),
        "Link for another device",
    )
    spare.follow(link := host("dialog input[readonly]").input_value()).press("Yes")
    spare.wait_for("choosing")
    assert re.search("/game/", spare.page.url)
    expect(visitor().follow(link)("dialog")).to_contain_text("has been used")


@pytest.mark.full
def test_someone_at_a_real_board_is_told_of_the_round_on_any_page(visitor, server, client):
    event = Event(Person(client))
    event.post("entrants", names=["Ben"])
    ana = joins(visitor(), f"{server.url}/tournament/{event.id}", "Ana")
    with ana.page.expect_websocket():
        ana.go("/rules")
    ana.page.wait_for_load_state("networkidle")
    event.start(1)
    expect(ana(".own-place")).to_contain_text("against Ben")
