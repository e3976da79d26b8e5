"""Links: to invite a friend, to watch, and to move a seat."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, INSECURE_HOST, PHONE, PUBLIC_HOST
from tests.support.nginx import proxying
from tests.support.process import free_port, serving
from tests.support.scenes import Friends, first_bid, invitation_from


def link_on_show(visitor):
    return visitor("dialog input[readonly]").input_value()


def path_of(url):
    return re.sub(r"^https?://[^/]+", "", url)


@pytest.mark.full
def test_from_home_through_a_proxy_to_a_first_turn(visitor):
    port = free_port()
    public = f"http://{PUBLIC_HOST}:{port}"
    with (
        serving("play", "--no-browser", "--port", "0", "--public-url", public) as haru,
        proxying(haru.port, port=port),
    ):
        ana, ben, sockets = visitor(DESKTOP, haru.url).go(haru.path), visitor(PHONE, public), []
        ana.more("home.friend")
        ana.page.get_by_label("Your name").fill("Ana")
        expect(ana.page.get_by_label("A coin decides").filter(visible=True)).to_be_checked()
        ana.page.get_by_label("5 min", exact=True).check()
        expect(ana.page.get_by_label("A race to tap").filter(visible=True)).to_be_checked()
        ana.page.get_by_label("A coin decides").filter(visible=True).check()
        ana.press("Get the link")
        expect(ana(".reach")).to_contain_text("works from anywhere")
        expect(ana(".qr")).to_be_visible()
        assert link_on_show(ana).startswith(f"{public}/join/")

        ben.page.on("websocket", lambda opened: opened.on("framereceived", sockets.append))
        ben.go(path_of(link_on_show(ana)))
        expect(ben("main")).to_contain_text("Ana invites you to play")
        expect(ben(".terms")).to_contain_text("5 min a move")
        ben.page.get_by_label("Your name").fill("Ben")
        ben.press("Join the game")
        expect(ana("dialog")).to_have_count(0)
        for each, friend in ((ana, "Ben"), (ben, "Ana")):
            expect(each(".far h2")).to_have_text(friend)
            expect(each(".far .presence")).to_contain_text("here")
            expect(each(".near .clock")).to_contain_text(re.compile(r"[45]:\d\d"))
            each.act()
        for each in (ana, ben):
            expect(each("[data-flower]").first).to_be_attached()
        assert sockets, "the proxy let no socket through"


@pytest.mark.full
def test_a_preview_leaves_the_seat_free_and_a_third_person_watches(visitor):
    ana, preview, ben = visitor(), visitor(), visitor()
    made = invitation_from(ana)
    ana.go(made["url"]).press("Close")
    ana.act()
    expect(ana.sentence).to_contain_text("when your friend joins")
    assert preview.page.request.get(preview.url + made["invite_url"]).ok
    expect(preview.go(made["invite_url"]).button("Join the game")).to_be_visible()
    expect(ana(".far .presence")).to_contain_text("not joined yet")

    ben.go(made["invite_url"]).press("Join the game")
    ben.wait_for("choosing")
    preview.press("Join the game")
    expect(preview(".watching")).to_have_text("You are watching")
    expect(ana(".near .status")).to_contain_text("1 watching")
    ben.go(made["invite_url"]).act()
    for each in (ana, ben, preview):
        expect(each("[data-flower]").first).to_be_attached()


@pytest.mark.full
def test_a_spectators_page_is_the_same_whatever_the_secrets(visitor):
    cai, pages = visitor(DESKTOP), {}
    while len(pages) < 2:
        friends = Friends(cai, player="someone else")
        hands = (*friends.hand("red"), *friends.hand("yellow"))
        cai.go(friends.invite_url)
        expect(cai.sentence).to_contain_text("Both are choosing")
        friends.send(f"red bid {hands[len(pages)]}")
        expect(cai.sentence).to_contain_text("Ben is choosing a bid")
        pages[hands] = cai.page.content()
    first, second = pages.values()
    assert first == second
    expect(cai(".cards .card, .corner")).to_have_count(0)
    expect(cai(".side-content > .row button").filter(visible=True)).to_have_count(0)


@pytest.mark.full
def test_the_address_bar_holds_no_seat_and_a_seat_link_does(visitor):
    ana, other = visitor(), visitor(DESKTOP)
    friends = Friends(ana).sit_down("red")
    assert ana.page.url == f"{ana.url}/game/{friends.id}"
    expect(other.go(path_of(ana.page.url))(".watching")).to_be_visible()

    ana.menu("Move to another device")
    expect(ana("dialog")).to_contain_text("Keep it to yourself")
    with other.page.expect_response("**/adopt"):
        other.page.goto(link_on_show(ana))
    other.go().press(other(".big-button").filter(has_text="Your move"))
    other.wait_for("choosing")
    assert other(".cards").text_content() == ana(".cards").text_content()
    other.act()
    expect(ana(".near .card")).to_have_class("card back")


@pytest.mark.full
def test_a_game_for_two_at_one_device_moves_with_both_seats(visitor):
    pair, other = visitor().sit_at(first_bid()), visitor()
    pair.menu("Move to another device")
    other.go(path_of(link_on_show(pair)))
    assert [other.act() for _ in range(4)] == ["cover", "bid", "cover", "bid"]
    expect(other.go()(".home-menu")).to_contain_text("Continue")


@pytest.mark.full
def test_the_inviters_own_link_offers_their_table_or_the_other_seat(visitor):
    ana = visitor()
    made = invitation_from(ana)
    ana.go(made["invite_url"]).press("Go to my table")
    expect(ana("dialog")).to_contain_text("only on this computer")
    expect(ana(".reach")).to_contain_text("haru play --lan")
    ana.go(made["invite_url"]).press("Take the other seat here")
    expect(ana(".near.yellow")).to_be_visible()
    ana.page.reload()
    expect(ana(".near.yellow")).to_be_visible()
    ana.go("/games").press("Continue")
    expect(ana(".near.red")).to_be_visible()


@pytest.mark.full
def test_the_link_is_copied_over_plain_http(visitor):
    ana = visitor()
    made = invitation_from(ana)
    ana.url = ana.url.replace("127.0.0.1", INSECURE_HOST)
    ana.go(made["url"]).press("Copy link")
    expect(ana(".reach")).to_contain_text("haru play --public-url")
    expect(ana.button("Copied")).to_be_focused()
    link, field = link_on_show(ana), ana("dialog input")
    field.evaluate("field => Object.assign(field, {readOnly: false, value: ''})")
    field.press("ControlOrMeta+v")
    expect(field).to_have_value(link)


@pytest.mark.parametrize("cut", [3, 100])
@pytest.mark.full
def test_a_broken_invitation_says_so(visitor, cut):
    ben = visitor()
    path, secret = invitation_from(ben)["invite_url"].split("#")
    expect(ben.go(f"{path}#{secret[:-cut]}")("[role=alert]")).to_contain_text("cut short")


@pytest.mark.full
def test_a_withdrawn_invitation_seats_nobody(visitor):
    ana, ben = visitor(), visitor()
    made = invitation_from(ana)
    ana.go(made["url"]).press("Close")
    ana.menu("Withdraw invitation")
    ana.press(ana("dialog .primary"))
    expect(ana.sentence).to_have_text("The invitation was withdrawn.")
    expect(ben.go(made["invite_url"]).sentence).to_have_text("The invitation was withdrawn.")


@pytest.mark.full
def test_a_name_stays_text(visitor):
    ben, name = visitor(), "<img src=x>*{name}*"
    ben.go(invitation_from(ben, name=name, player="someone else")["invite_url"])
    expect(ben("main h2")).to_have_text(f"{name} invites you to play")
    ben.press("Join the game")
    ben.act()
    expect(ben(".far h2")).to_have_text(name)
    expect(ben.page).to_have_title(f"Waiting for {name} · Haru Ichiban")
    expect(ben("img[src=x]")).to_have_count(0)
