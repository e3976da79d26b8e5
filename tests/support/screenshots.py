"""Takes the pictures for `scripts/screenshots`: a wind that scores, a tournament, the icons."""

import base64
import sys
import tempfile
from pathlib import Path
from random import Random

from playwright.sync_api import sync_playwright

from haru_ichiban import Record
from haru_ichiban.server.static import FILES_PATH, WEB
from tests.support.browser import DESKTOP, PHONE, Visitor, launch_chromium, seeded_server
from tests.support.games import DATA
from tests.support.http import step
from tests.support.meetings import NAMES, on_the_network
from tests.support.process import client_of
from tests.support.profiles import Person
from tests.support.tournaments import Event

GAME = Record.load(DATA / "formats" / "record-1.haru").game
PICTURES = {
    "desktop": DESKTOP,
    "phone": PHONE | {"color_scheme": "dark", "device_scale_factor": 1.25},
}
# The flower stays within the middle four fifths, since a phone may cut the icon to a circle.
ICON = """<body style="margin: 0; background: linear-gradient(#1b476b, #2c6a87 45% 70%, #1b476b)">
  <div style="display: grid; place-items: center; height: 100vh">
    <img src="{pieces}/lily-bare.svg" style="grid-area: 1/1; width: 80vw">
    <img src="{pieces}/flower-red.svg" style="grid-area: 1/1; width: 80vw">"""
PREVIEW = """<body style="margin: 0; background: #efe5cf; color: #26282e;
  font: 38px Noto Serif, serif">
  <div style="display: flex; align-items: center; justify-content: space-evenly; height: 100vh">
    <div><div style="font-size: 84px">Haru Ichiban</div>
      <i style="color: #5c5446">Secret bids and<br>sliding water lilies</i></div>
    <img src="data:image/png;base64,{pond}" height="560">"""


def draw(browser, html, name, width, height, **options):
    page = browser.new_page(viewport={"width": width, "height": height})
    page.set_content(html)
    page.screenshot(path=WEB / "pictures" / name, **options)


def tournament_pictures(browser, server, folder):
    with client_of(server) as client:
        host = Visitor(browser.new_context(**PHONE), on_the_network(server.url), touch=True)
        event = Event(Person(client, key=host.player), game_seconds=720, increment_seconds=3)
        host.go("/tournaments").page.screenshot(path=folder / "tournament-new.png")
        for name in (*NAMES[2:], "Inés", "Jon", "Kofi", "Lena"):
            event.join(name)
        event.post("entrants", names=["Mateo"])
        host.go(f"/tournament/{event.id}").page.wait_for_selector(".tools")
        host.page.screenshot(path=folder / "tournament-joining.png")
        rng = Random(2)
        for table in event.start(1):
            event.enter(1, table["table"], *rng.sample([5, 3], 2))
        for table in event.start(2):
            if table["game"]:
                chairs = event.chairs(table)
                for _ in range(rng.randint(12, 22)):
                    step(chairs, rng)
        wall = Visitor(browser.new_context(**DESKTOP), host.url, touch=False)
        wall.go(f"/wall/{event.id}").page.wait_for_load_state("networkidle")
        wall.page.screenshot(path=folder / "tournament-wall.jpg", quality=80)


with (
    tempfile.TemporaryDirectory() as scratch,
    seeded_server(Path(scratch, "haru.db")) as server,
    sync_playwright() as playwright,
):
    chromium, wind = launch_chromium(playwright), GAME.history[-1]
    for name, device in PICTURES.items():
        visitor = Visitor(chromium.new_context(**device), server.url, touch=name == "phone")
        visitor.sit_at(Record(GAME.rewound(GAME.action_count - 1)))
        visitor.press(visitor.cell(wind.cell), f"Push {wind.cell} {wind.direction}")
        visitor.page.mouse.move(0, 0)
        visitor.page.screenshot(path=Path(sys.argv[1], f"{name}.png"), animations="disabled")
        if name == "desktop":
            visitor.button("Hint").evaluate("button => button.remove()")
            pond = visitor("main .pond").first.screenshot(animations="disabled")
    tournament_pictures(chromium, server, Path(sys.argv[1]))
    preview = PREVIEW.format(pond=base64.b64encode(pond).decode())
    draw(chromium, preview, "preview.jpg", 1200, 630, quality=82)
    for size in (180, 192, 512):
        icon = ICON.format(pieces=f"{server.url}{FILES_PATH}/pieces")
        draw(chromium, icon, f"icon-{size}.png", size, size)
