"""Every screen: no axe violation, big enough targets, and nothing cut off."""

import json
import re
from itertools import islice

import pytest
from playwright.sync_api import expect

from haru_ichiban.bots.levels import LEVELS
from haru_ichiban.server.static import WEB
from tests.support.access import ALL, DEVICES, LAYOUT_FAULTS, SOME, faults_in
from tests.support.meetings import lobby_screens, tournament_screens
from tests.support.profiles import loses_a_game
from tests.support.scale import scaled
from tests.support.scenes import (
    Friends,
    finished_against,
    first_bid,
    invitation_from,
    one_push_from_a_line,
    tie_in_a_race,
)


def screens(ana):
    """Goes through the page, pausing at each screen. It names no text, so any language will do."""
    yield ana.go() and "home"
    ana.more("home.twoPlayers")
    ana.page.wait_for_selector("summary")
    ana.press(*ana("summary").all())
    yield "new game"
    ana.go().press(ana(".links button").first, ana(".levels input").last)
    yield "levels"
    ana.go().more("settings.title")
    yield ana.page.wait_for_selector("[value=instant]") and "settings"
    ana.go().press(ana(".big-button.primary"))
    ana.wait_for() and ana.choose()
    yield "bid"
    ana.confirm()
    ana.act()
    if ana.wait_for() and ana(".menu").is_visible():
        ana.press(ana(".menu"))
        yield "menu"
    ana.press(ana(".moves .turn").first)
    yield ana.wait_for("replay")
    ana.go("/games").page.wait_for_selector(".games li")
    yield "my games"
    yield ana.sit_at(first_bid(Red="Maximiliano José García")).wait_for("cover")
    ana.sit_at(one_push_from_a_line()).press(ana(".peek"))
    yield "peek"
    ana.press(ana("dialog .secondary").first)
    yield ana.page.wait_for_selector("dialog .card") and "peeked"
    for score, ending in (("0,0", "round-end"), ("4,0", "over")):
        ana.sit_at(one_push_from_a_line(score)).press(ana.cell("d1"), ana("[data-direction=up]"))
        yield "wind"
        ana.confirm()
        yield ana.wait_for(ending)
    yield ana.page.wait_for_selector(".result-card") and "result"
    ana.go("/games").page.wait_for_selector(".games li")
    yield "finished games"
    for level, won in zip(list(LEVELS)[-2:], (True, False), strict=True):
        finished_against(ana, level, won=won)
        yield "next level"
    tie_in_a_race(ana)
    yield "race"
    yield ana.go("/learn#5") and "tutorial"
    ana.go("/rules").press(ana("summary").first)
    yield "rules"


def friend_screens(ana):
    """As `screens`, for play by link."""
    ana.go().more("home.friend")
    yield ana.page.wait_for_selector("summary") and "friend's terms"
    terms = {"move_seconds": 86_400, "hide_spent": True, "score": {"red": 1}}
    ana.go(
        invitation_from(ana, player="someone else", name="Maximiliano Ibáñez", **terms)[
            "invite_url"
        ]
    )
    yield "join"
    made = invitation_from(ana)
    yield ana.go(made["invite_url"]) and "own invitation"
    reach = {"reach": "network"}
    ana.page.route("**/invitation", lambda route: route.fulfill(json=route.fetch().json() | reach))
    yield ana.go(made["url"]).page.wait_for_selector(".qr") and "invitation"
    ana.page.keyboard.press("Escape")
    ana.act()
    yield ana.wait_for("waiting")
    friends = Friends(ana, move_seconds=3600).sit_down("red")
    ana.press(ana(".greet"))
    yield "greetings"
    ana.press(ana(".greetings button").last)
    yield ana.page.wait_for_selector(".bubble:not(:empty)") and "clock and greeting"
    friends.call("yellow", "/resign", method="POST")
    friends.call("yellow", "/rematch", "internal", wanted=True)
    expect(ana.page).to_have_title(re.compile("●"))
    yield "rematch offered"
    watched = Friends(ana, player="someone else", move_seconds=3600)
    yield ana.go(f"/game/{watched.id}") and "watching"


def profile_screens(ana):
    """As `screens`, for what a player comes back to."""
    for path in ("/progress", "/mistakes"):
        yield ana.go(path) and f"a newcomer's {path}"
    ana.go().press(ana(".links .more"))
    yield ana.page.wait_for_selector(".more-menu") and "more"
    ana.call("/api/me", ana.player, name="Maximiliano José García Ibáñez")
    for _ in range(2):
        loses_a_game(ana)
    made = ana.call("/api/games", opponent="computer", level="4", player=ana.player, rated=True)
    path = f"/api/games/{made['id']}"
    while not (state := ana.call(path, made["token"]))["ended"]:
        for action in state["legal"][:1]:
            ana.call(f"{path}/actions", made["token"], decision=state["decision"], action=action)
    ana.go(made["url"]).page.wait_for_selector(".next-step a", timeout=120_000)
    yield "graded result"
    for path in ("/", "/progress", "/mistakes", "/puzzles", "/profile"):
        yield ana.go(path) and path
    for part in ("recovery", "devices"):
        ana.go("/profile").press(ana(f".{part} button").first)
        yield ana.page.wait_for_selector("dialog input") and part


@pytest.mark.parametrize(("device", "theme", "tag"), ALL[::5] + SOME)
@pytest.mark.full
def test_every_screen_of_a_profile(visitor, device, theme, tag):
    ana = visitor(DEVICES[device], color_scheme=theme, locale=tag)
    assert faults_in(ana, profile_screens(ana)) == []


@pytest.mark.parametrize(("device", "theme", "tag"), scaled(SOME, ALL))
def test_every_screen(visitor, device, theme, tag):
    ana = visitor(DEVICES[device], color_scheme=theme, locale=tag)
    assert faults_in(ana, islice(screens(ana), scaled(5, None))) == []


@pytest.mark.parametrize(("device", "theme", "tag"), ALL)
@pytest.mark.full
def test_every_screen_of_play_by_link(visitor, device, theme, tag):
    ana = visitor(DEVICES[device], color_scheme=theme, locale=tag)
    assert faults_in(ana, friend_screens(ana)) == []


@pytest.mark.parametrize(("device", "theme", "tag"), ALL[::5] + SOME)
@pytest.mark.parametrize("walk", [lobby_screens, tournament_screens])
@pytest.mark.full
def test_every_screen_of_meeting_people(visitor, walk, device, theme, tag):
    ana = visitor(DEVICES[device], color_scheme=theme, locale=tag)
    assert faults_in(ana, walk(ana)) == []


def test_the_table_and_my_games_fit_at_400_percent_zoom(visitor):
    ana = visitor(DEVICES["zoom-400"], locale="es").sit_at(one_push_from_a_line("4,0"))
    ana.press(ana.cell("d1"), ana("[data-direction=up]"))
    assert ana.page.evaluate(LAYOUT_FAULTS) == []
    ana.confirm()
    ana.wait_for("over")
    expect(ana.go("/games")(".games button:visible")).to_have_count(4)
    assert ana.page.evaluate(LAYOUT_FAULTS) == []


@pytest.mark.parametrize("device", ["phone", "sideways"])
def test_every_sentence_fits_its_place(visitor, device):
    files = [*WEB.glob("locales/*.json"), *WEB.glob("locales/friend/*.json")]
    languages = [json.loads(path.read_bytes()) for path in files]
    texts = [entry for language in languages for entry in language.items()]
    guide = [v for k, v in texts if k.startswith("tip.") or k.endswith((".task", ".moral"))]
    said = ("ask.", "confirm.", "refused.", "wait.", "tell.", "end.", "rematch.", "plan.")
    sentences = [v for k, v in texts if k.startswith(said) or k.endswith(".wrong")]
    too_long = """([selector, lines, texts]) => texts.filter((text) => {
      const place = document.querySelector(selector);
      const parts = text.replace("{name}", "Spring Wind").replace(/{\\w+}/g, "d4").split("*");
      const bold = (part) => Object.assign(document.createElement("b"), {textContent: part});
      place.replaceChildren(...parts.map((part, index) => (index % 2 ? bold(part) : part)));
      return place.offsetHeight > (lines + 0.5) * parseFloat(getComputedStyle(place).lineHeight);
    })"""
    page = visitor(DEVICES[device]).go("/learn").page
    assert page.evaluate(too_long, [".top-card p", 3, guide]) == []
    assert page.evaluate(too_long, [".prompt", 2, sentences]) == []


@pytest.mark.full
def test_reduced_motion_leaves_only_short_fades(visitor):
    ana = visitor(reduced_motion="reduce").sit_at(one_push_from_a_line("4,0"))
    ana.page.evaluate("""() => {
      window.moved = new Set();
      const note = () => {
        for (const { effect } of document.getAnimations()) {
          Object.keys(effect.getKeyframes()[0]).forEach((key) => moved.add(key));
        }
        requestAnimationFrame(note);
      };
      note();
    }""")
    ana.press(ana.cell("d1"), "Push d1 up", "Confirm")
    ana.wait_for("over")
    moved = set(ana.page.evaluate("[...moved]"))
    assert moved - {"offset", "computedOffset", "easing", "composite"} == {"opacity"}


def test_the_first_move_needs_under_200_kb_and_no_other_site(visitor, server):
    ana, requests = visitor(), []
    ana.page.on("requestfinished", lambda request: requests.append((request.url, request.sizes())))
    ana.go().press(ana(".big-button.primary"))
    ana.act()
    assert all(url.startswith(server.url) for url, _ in requests)
    weight = sum(sizes["responseBodySize"] + sizes["responseHeadersSize"] for _, sizes in requests)
    print(f"{weight} bytes in {len(requests)} requests")
    assert 30_000 < weight < 200_000
