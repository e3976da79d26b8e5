"""Web Push, end to end against a push service on loopback."""

import pytest

from haru_ichiban.server.push.addresses import BROWSERS_SERVICES, origin_of_service
from haru_ichiban.service.notifications.ports import MOST_SUBSCRIPTIONS
from haru_ichiban.service.notifications.service import DELAY_S
from haru_ichiban.service.storage import GameEvent
from tests.support.clock import pass_time
from tests.support.http import against_computer, error_of, eventually, invite, join
from tests.support.profiles import Person
from tests.support.push import push_service

HOUR, DAY = 3600, 86_400


@pytest.fixture
def push(tmp_path, monkeypatch):
    with push_service(tmp_path) as service:
        monkeypatch.setenv("SSL_CERT_FILE", str(service.certificate))
        yield service


@pytest.fixture
def client(push, start, database_url):
    return start(database_url, push_services=(push.host,), rate_limits=False)


@pytest.fixture
def ana(client, push):
    return subscribed(Person(client, "Ana"), push)


def subscribed(person, push, language="en"):
    person.browser = push.browser()
    person.post("/internal/push", **person.browser.subscription(language))
    return person


def later(client, seconds=DELAY_S + 1):
    """Lets so much time pass, and waits until all that is then due has been sent."""
    runtime = client.app.state.runtime
    eventually(lambda: client.portal.call(runtime.services.events.dispatch) or not _events(runtime))
    pass_time(client, seconds)
    client.portal.call(runtime.community.notifications.send_due)
    eventually(lambda: not runtime.push._sending)


def _events(runtime):
    with runtime.store.database.reading() as db:
        return db.exec_driver_sql("SELECT count(*) FROM events").scalar()


def game_with(ana, name="Ben", **terms):
    mine = invite(ana.client, player=ana.key, **terms)
    return mine, join(mine, name=name)


def test_a_wait_is_told_once_and_then_its_clock_and_its_result(client, push, ana):
    mine, theirs = game_with(ana, move_seconds=DAY)
    later(client)
    assert ana.browser.messages == [
        {
            "title": "Your move",
            "body": "It is your turn against \u2068Ben\u2069.",
            "path": f"/game/{mine.id}",
            "key": client.get("/internal/push").json()["key"],
            "audience": f"https://{push.host}",
        }
    ]
    repeat = GameEvent(mine.id, mine.state()["version"], "your_move", ("red",))
    client.portal.call(client.app.state.runtime.community.notifications.handle, [repeat])
    theirs.act()
    later(client, 19 * HOUR)
    assert ana.browser.titles == ["Your move"]
    for _ in range(2):
        later(client, 2 * HOUR)
        assert ana.browser.titles == ["Your move", "Your time is nearly up"]
    later(client, 2 * HOUR)
    assert mine.state()["ended"] == "timeout"
    later(client)
    assert ana.browser.messages[2]["body"] == "You lost to \u2068Ben\u2069."


def test_nothing_comes_to_a_player_who_is_looking_or_has_moved(client, ana):
    looked_at, _ = game_with(ana, move_seconds=DAY)
    moved, _ = game_with(ana, move_seconds=DAY)
    behind, _ = game_with(ana, move_seconds=DAY)
    resigned, _ = game_with(ana)
    against_computer(client, player=ana.key)
    moved.act()
    resigned.post("/resign")
    with looked_at.socket() as first, behind.socket(hidden=True) as second:
        first(), second()
        later(client)
    later(client)
    assert [message["path"] for message in ana.browser.messages] == [f"/game/{behind.id}"]


def test_a_game_that_began_before_the_subscription_gets_its_warning(client, push):
    game_with(ana := Person(client), move_seconds=3 * DAY)
    later(client)
    subscribed(ana, push, "es")
    later(client)
    later(client, 61 * HOUR)
    assert ana.browser.titles == ["Se te acaba el tiempo"]


def test_a_challenge_is_told_once_on_each_device_with_the_name_as_text(client, push, ana):
    ben = Person(client, "<b>\u202e{name}\nBen")
    ana.meets(ben)[0].post("/resign")
    phone = subscribed(ana.second_device(), push)
    ben.offers(to=ana.me()["id"])
    later(client)
    later(client)
    for browser in (ana.browser, phone.browser):
        assert [m["body"] for m in browser.messages] == [
            "You have a challenge from \u2068<b>{name} Ben\u2069."
        ]


@pytest.mark.parametrize(("status", "count"), [(410, 1), (500, 2), (307, 2)])
@pytest.mark.one_database
def test_a_gone_subscription_is_dropped_and_nothing_is_retried_or_redirected(
    client, push, ana, status, count
):
    ana.browser.status = status
    for _ in range(2):
        game_with(ana)
        later(client)
    assert sum(len(each.messages) for each in push.browsers.values()) == count


@pytest.mark.one_database
def test_a_silent_service_delays_no_move(client, push, ana):
    push.answering.clear()
    mine, theirs = game_with(ana)
    eventually(lambda: pass_time(client, 3) or ana.browser.messages)
    mine.act()
    assert theirs.act()["history"]
    assert client.app.state.runtime.push._sending
    push.answering.set()
    later(client)


def test_a_device_that_is_signed_out_or_turned_off_gets_no_more(client, push, ana):
    phone, tablet = (subscribed(ana.second_device(), push) for _ in range(2))
    own = next(each for each in phone.get("devices")["devices"] if each["is_this_one"])
    ana.call("DELETE", f"devices/{own['id']}").raise_for_status()
    tablet.call("DELETE", "/internal/push").raise_for_status()
    game_with(ana)
    game_with(phone)
    later(client)
    assert [len(each.browser.messages) for each in (ana, phone, tablet)] == [1, 0, 0]


@pytest.mark.one_database
def test_a_player_has_a_stated_number_of_subscriptions(client, push, ana):
    for _ in range(MOST_SUBSCRIPTIONS):
        pass_time(client, 1)
        subscribed(ana.second_device(), push)
    game_with(ana)
    later(client)
    assert [len(each.messages) for each in push.browsers.values()] == [0] + [1] * MOST_SUBSCRIPTIONS


@pytest.mark.one_database
def test_a_subscription_needs_the_hosts_service_and_real_keys(client, push, ana):
    good = push.browser().subscription()
    plain = good | {"endpoint": good["endpoint"].replace("https", "http")}
    assert error_of(ana.call("POST", "/internal/push", **plain)) == (422, "unknown_push_service")
    for key in ("AAAA", "B" * 87, "=", "ñ"):
        assert ana.call("POST", "/internal/push", **good | {"p256dh": key}).status_code == 422


@pytest.mark.parametrize(
    ("endpoint", "is_allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b-c", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
        ("https://web.push.apple.com/a", True),
        ("https://wns2-db5p.notify.windows.com/w/?token=a%2b", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.example.org/a", False),
        ("https://fcm.googleapis.com@example.org/a", False),
        ("https://example.org/.push.apple.com/a", False),
        ("https://example.org\\.push.apple.com/a", False),
        ("https://example.org#.push.apple.com/a", False),
        ("https://127.0.0.1/a", False),
        ("https://fcm.googleapis.com/a\r\nHost: example.org", False),
    ],
)
def test_only_the_browsers_services_are_allowed(endpoint, is_allowed):
    assert bool(origin_of_service(endpoint, BROWSERS_SERVICES)) == is_allowed
