"""My games, the tutorial and the rules."""

import json

import pytest
from playwright.sync_api import expect

from haru_ichiban import Record
from haru_ichiban.server.static import WEB
from tests.support.browser import PHONE, SIDEWAYS
from tests.support.games import DATA
from tests.support.scenes import first_bid, one_push_from_a_line

LESSONS = json.loads((WEB / "lessons.json").read_bytes())


def upload(visitor, text):
    file = {"name": "game.haru", "mimeType": "text/plain", "buffer": str(text).encode("utf-16")}
    visitor("input[type=file]").set_input_files(file)


@pytest.mark.both_hosts
def test_import_export_reopen_and_delete(visitor):
    record = Record.load(DATA / "formats" / "record-1.haru")
    ana = visitor().go("/games")
    upload(ana, record)
    expect(ana(".games h2")).to_have_text('Level 2 7 \u2013 0 Nenúfar "3"')
    with ana.page.expect_download() as download:
        ana.press("Export")
    assert Record.load(download.value.path()) == record
    ana.press("Open")
    expect(ana.sentence).to_have_text("Level 2 wins, 7 points to 0.")
    ana.go("/games").press("Delete", ana("dialog .primary"))
    expect(ana("main")).to_contain_text("No games yet")


@pytest.mark.parametrize(
    ("locale", "told"),
    [
        (
            "en",
            'Line 2: "red drwa 2" cannot be read as an action or a header. Did you mean',
        ),
        ("es", 'Línea 2: "red drwa 2" no se entiende'),
    ],
)
@pytest.mark.full
@pytest.mark.both_hosts
def test_a_damaged_file_gets_its_line_and_cause(visitor, locale, told):
    ana = visitor(locale=locale).go("/games")
    upload(ana, "red draw 1\nred drwa 2")
    expect(ana(".import-result")).to_contain_text(told)


@pytest.mark.both_hosts
def test_a_name_stays_text(visitor):
    name = "<img src=x> *{name}* $&"
    ana = visitor().go("/games")
    upload(ana, first_bid(Red=name))
    expect(ana(".games h2")).to_contain_text(name)
    ana.press("Continue")
    expect(ana(".cover b")).to_have_text(name)
    expect(ana("img[src=x]")).to_have_count(0)


def try_action(visitor, action):
    _, verb, target, *direction = action.split()
    visitor.press(f"Flower {target}" if verb == "bid" else visitor.cell(target))
    visitor.press(*(f"Push {target} {way}" for way in direction))
    visitor.confirm()


@pytest.mark.full
@pytest.mark.both_hosts
def test_the_tutorial_corrects_a_wrong_try_and_ends_in_a_game_with_tips(visitor):
    ana = visitor().go()
    ana.press(ana("a.big-button[href*=learn]"))
    try_action(ana, "red bloom e1")
    expect(ana.sentence).to_contain_text("Not yet a square.")
    for number, lesson in enumerate(LESSONS["tutorial"], 1):
        expect(ana(".top-card h2")).to_contain_text(f"{number} of 8")
        for step in lesson["steps"]:
            ana.wait_for("choosing")
            try_action(ana, step.get("accept", ["red any e1"])[-1])
        ana.wait_for("over")
        ana.confirm()
    expect(ana(".top-card h2")).to_have_text("Tip")
    expect(ana(".far h2")).to_have_text("Tadpole")


@pytest.mark.full
@pytest.mark.both_hosts
def test_the_rules_open_over_the_table_and_each_question_plays_through(visitor):
    ana = visitor().sit_at(one_push_from_a_line())
    ana.press(ana.cell("d1"), "Push d1 up")
    ana.menu("Rules")
    expect(ana("dialog summary")).to_have_count(9)
    for question in ana("dialog details").all():
        ana.press(question.locator("summary"))
        question.locator("figure").scroll_into_view_if_needed()
        caption, step = question.locator("figcaption"), question.locator(".primary")
        expect(caption).not_to_be_empty()
        first = caption.text_content()
        while step.text_content() != "Once more":
            step.dispatch_event("click")
        assert caption.text_content() != first
    ana.press("Close")
    expect(ana.sentence).to_contain_text("push d1 up")


@pytest.mark.parametrize("device", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
@pytest.mark.full
def test_what_a_section_unfolds_comes_whole_into_view(visitor, device):
    ana = visitor(device).go()
    ana.press("New game", ana("summary").get_by_text("Pond"))
    expect(ana("dialog .pond")).to_be_in_viewport(ratio=0.99)
    ana.page.get_by_label("Random").check()
    expect(ana.button("Shuffle")).to_be_in_viewport(ratio=0.99)
    expect(ana.button("Start")).to_be_in_viewport(ratio=0.99)
    ana.go("/rules").press(ana("summary").last)
    expect(ana("details[open] figure")).to_be_in_viewport(ratio=0.99)


def test_an_example_marks_the_lily_and_the_push_that_it_tells_of(visitor):
    ana = visitor().go("/rules")
    for name, mark in (("frogs", "[data-ring=selected]"), ("wind", "use[href='#wake']")):
        example = ana(f"[data-example={name}]")
        example.scroll_into_view_if_needed()
        expect(example.locator("figcaption")).not_to_be_empty()
        ana.press(example.locator(".primary"))
        expect(example.locator(mark)).to_have_count(1)


@pytest.mark.parametrize("device", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
@pytest.mark.full
def test_home_has_room_for_a_game_an_invitation_and_the_warming_notice(visitor, device):
    ana = visitor(device, locale="es").go()
    ana.press(ana(".big-button.primary"))
    ana.wait_for()
    news = {"computer_ready": False, "lan": {"url": "http://table.local/", "qr": ["10", "01"]}}
    ana.page.route("**/welcome", lambda route: route.fulfill(json=route.fetch().json() | news))
    expect(ana.go()(".qr")).to_be_in_viewport(ratio=0.99)
    ana.press("Cerrar")
    expect(ana(".warming")).to_contain_text("un minuto")
    for part in ana(".home-menu > *, .warming").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    news["computer_ready"] = True
    expect(ana(".credit")).to_be_visible()


@pytest.mark.both_hosts
def test_settings_of_format_1_still_hold(visitor):
    ana = visitor(prefs=json.loads((DATA / "formats" / "settings-1.json").read_bytes())).go()
    expect(ana("html")).to_have_attribute("data-theme", "dark")
    ana.press("Nueva partida")
    expect(ana(".levels :checked")).to_have_value("2")
    expect(ana.page.get_by_label("El menor tiene que empujar")).to_be_checked()
