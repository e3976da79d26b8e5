"""Finding an opponent, and playing over days."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import seeded_server
from tests.support.http import eventually
from tests.support.meetings import on_the_network
from tests.support.process import client_of, serving
from tests.support.profiles import Person
from tests.support.push import push_service

DAY = 86_400


@pytest.fixture
def own_server(tmp_path):
    """One whose list no other test has touched."""
    with seeded_server(tmp_path / "haru.db") as server, client_of(server) as server.client:
        yield server


@pytest.fixture
def client(server):
    with client_of(server) as client:
        yield client


def slow_game(ana, rival, days=3):
    """Returns the rival's chair at a game that waits for Ana."""
    return rival.accepts(Person(rival.client, key=ana.player).offers(move_seconds=days * DAY))


def test_someone_who_plays_the_computer_meanwhile_is_brought_to_their_table(visitor, server):
    ana, ben = visitor().go("/lobby"), visitor().go("/lobby")
    ana("input[autocomplete=nickname]").fill("<i>Ana")
    ana(".pair .primary").first.dblclick()
    ana.press("Play the computer meanwhile")
    ana.wait_for("choosing")
    expect(ben.button("Play <i>Ana")).to_have_count(1)
    ben.press("Play <i>Ana")
    for player in (ana, ben):
        player.page.wait_for_selector(".between-friends .clock:not([data-stopped])")
    assert ana.page.url == ben.page.url
    ana.act()
    expect(ana(".clock[data-stopped]")).to_be_visible()
    ana.page.go_back()
    ana.wait_for("choosing")
    expect(ana(".between-friends")).to_have_count(0)


@pytest.mark.full
def test_an_empty_list_offers_something_and_the_same_terms_pair_two(visitor, own_server):
    ana, ben = (visitor(url=own_server.url).go("/lobby") for _ in range(2))
    expect(ana.button("Play the computer")).to_be_visible()
    ana.press(ana(".pair .primary").last)
    expect(ana.button("Withdraw")).to_be_visible()
    ana.page.reload()
    expect(ben.button("Play Guest")).to_be_visible()
    expect(ana.button("Withdraw")).to_be_visible()
    ben.press(ben(".pair .primary").last)
    for player in (ana, ben):
        player.wait_for("choosing")
    assert ana.page.url == ben.page.url


@pytest.mark.full
def test_a_past_opponent_is_challenged_and_then_blocked(visitor, own_server):
    ana, ben = visitor(url=own_server.url), Person(own_server.client, "Ben")
    slow_game(ana, ben).post("/resign")
    ana.go("/lobby").press("Challenge", "Send the challenge")
    (received,) = eventually(lambda: ben.agenda()["received"])
    ben.call("DELETE", f"/api/challenges/{received['id']}")
    expect(ana.button("Withdraw")).to_have_count(0)
    ben.offers(to=received["player"])
    ana.go()
    expect(ana.page).to_have_title("(1) Haru Ichiban")
    ana.press(ana.page.get_by_text("Ben challenges you"), "Block")
    ana.press(ana("dialog .primary"))
    expect(ana.button("Unblock")).to_be_visible()
    expect(ana.button("Play Ben")).to_have_count(0)


@pytest.mark.full
def test_a_challenge_that_goes_while_there_is_no_network_gets_a_message(visitor, own_server):
    ben = Person(own_server.client, "Ben")
    made, ana = ben.offers(), visitor(url=own_server.url).go("/lobby")
    ana.page.context.set_offline(True)
    ana.press("Play Ben")
    expect(ana("dialog")).to_contain_text("There is no connection")
    Person(own_server.client).accepts(made)
    ana.page.context.set_offline(False)
    ana.page.keyboard.press("Escape")
    expect(ana.button("Play Ben")).to_have_count(0)


@pytest.mark.full
def test_the_inbox_leads_from_one_waiting_game_to_the_next(visitor, client):
    ana, ben = visitor(), Person(client, "Ben")
    ana.page.add_init_script("navigator.setAppBadge = async (count) => { window.badge = count }")
    later, urgent = slow_game(ana, ben, 7), slow_game(ana, ben, 1)
    ana.go("/games")
    expect(ana.page).to_have_title("(2) My games · Haru Ichiban")
    expect(ana(".games .time-left")).to_have_text(["23 hr left", "6 days left"])
    ana.press(ana(".games .small-pond").first)
    ana.act()
    assert ana.page.url.endswith(urgent.id)
    ana.press("Next game")
    ana.page.wait_for_url(f"**/{later.id}")
    ana.act()
    expect(ana.button("Notify me")).to_be_visible()
    eventually(lambda: ana.page.evaluate("window.badge") == 0)


@pytest.mark.full
def test_a_plan_survives_a_reload_and_is_played_while_its_maker_is_away(visitor, client):
    ana, ben = visitor(), Person(client, "Ben")
    while True:
        theirs = slow_game(ana, ben)
        mine = Person(client, key=ana.player).reopen(theirs.id)
        if max(mine.state()["legal"])[-1] > min(theirs.state()["legal"])[-1]:
            break
    ana.go(f"/game/{mine.id}").wait_for("choosing")
    ana.press(ana("button.card").last, ana.cell("d4"))
    expect(ana.sentence).to_contain_text("a bare lily that is not dark")
    ana.press(ana.cell("e1"))
    ana.confirm()
    ana.wait_for("waiting")
    ana.page.reload()
    expect(ana.sentence).to_contain_text("you will bloom on e1")
    ana.go("/rules")
    assert theirs.act()["history"][-1] == f"{mine.seat} bloom e1"


@pytest.mark.full
def test_a_short_game_is_set_up_played_and_left_on_its_last_shape(visitor):
    ana = visitor().go()
    ana.press(
        "New game",
        ana.page.get_by_text("A short game", exact=True),
        ana.page.get_by_label("1 round"),
    )
    ana.press("Start")
    ana.play_to_the_end()
    while "five in a line" in ana.sentence.inner_text():  # that ends any game
        ana.press("Rematch")
        ana.wait_for("choosing")
        ana.play_to_the_end()
    expect(ana.sentence).to_contain_text("the short game")
    for _ in range(2):
        expect(ana(".lily[data-open]").first).to_be_attached()
        ana.page.reload()
    ana.press("Rematch")
    ana.wait_for("choosing")
    expect(ana(".about")).to_contain_text("1 round")


@pytest.mark.full
def test_a_plain_address_says_why_it_has_no_notifications(visitor, server, client):
    ana = visitor(url=on_the_network(server.url))
    slow_game(ana, Person(client))
    ana.go("/games").press("Notifications")
    expect(ana("dialog")).to_contain_text("only at an https address")
    expect(ana.button("Turn on")).to_have_count(0)


# A headless browser refuses notifications, and a real one would subscribe with its maker's service.
_OWN_PUSH_SERVICE = """({endpoint, p256dh, auth}) => {
  Object.defineProperty(Notification, "permission", {get: () => localStorage.asked ?? "default"});
  Notification.requestPermission = async () => (localStorage.asked = "granted");
  PushManager.prototype.getSubscription = async () => null;
  PushManager.prototype.subscribe = async ({applicationServerKey}) => {
    localStorage.serverKey = applicationServerKey;
    return {toJSON: () => ({endpoint, keys: {p256dh, auth}})};
  };
}"""


@pytest.mark.full
def test_notifications_are_offered_after_a_move_and_then_arrive(visitor, tmp_path):
    with push_service(tmp_path) as push:
        options = "--database", f"sqlite:///{tmp_path}/haru.db", "--push-service", push.host
        trust = {"SSL_CERT_FILE": push.certificate}
        with (
            serving("serve", "--port", 0, *options, **trust) as server,
            client_of(server) as client,
        ):
            ana, browser = visitor(url=server.url, locale="es"), push.browser()
            ana.page.add_init_script(f"({_OWN_PUSH_SERVICE})({json.dumps(browser.subscription())})")
            theirs = slow_game(ana, Person(client, "Ben"))
            ana.go(f"/game/{theirs.id}").act()
            assert ana.page.evaluate("Notification.permission") == "default"
            ana.press("Avísame", "Activar")
            expect(ana("dialog")).to_contain_text("están activados")
            ana.go("/rules")
            theirs.post("/resign")
            (message,) = eventually(lambda: browser.messages)
            key = ana.page.evaluate("localStorage.serverKey")
            assert (message["title"], message["key"]) == ("Has ganado", key)
            ana.go("/games").press("Avisos", "Desactivar")
            expect(ana.button("Activar")).to_be_visible()
