"""A whole game in the system's Firefox, which Playwright cannot drive."""

import os
from random import Random

import pytest
from marionette_driver import By, Wait
from marionette_driver.marionette import Marionette

from tests.support.browser import NEEDS_A_PERSON, seeded_server


@pytest.fixture
def firefox(tmp_path):
    log = str(tmp_path / "firefox.log")
    browser = Marionette(bin=os.environ["HARU_FIREFOX"], port=0, headless=True, gecko_log=log)
    browser.start_session()
    browser.timeout.implicit = 60
    yield browser
    browser.quit(in_app=False, clean=True)
    browser.cleanup()


@pytest.mark.filterwarnings("default")  # Marionette's own warnings
def test_a_whole_game_in_firefox(firefox, tmp_path):
    rng, steps = Random(1), set()

    def click(selector):
        rng.choice(firefox.find_elements(By.CSS_SELECTOR, selector)).click()

    with seeded_server(tmp_path / "haru.db") as server:
        firefox.navigate(server.url)
        for control in (".links button", "[value=instant]", ".sheet-head button", ".door.go"):
            click(control)
        waiting = ", ".join(f"main[data-mode={mode}]" for mode in NEEDS_A_PERSON)
        while (table := firefox.find_element(By.CSS_SELECTOR, waiting)).get_attribute(
            "data-mode"
        ) != "over":
            if table.get_attribute("data-mode") == "choosing":
                step = table.get_attribute("data-step")
                steps.add(step)
                click("button.card" if step == "bid" else "[data-target]")
                if step == "wind":
                    click(".arrows button")
            click(".controls .go[aria-disabled=false]")
        banner = firefox.find_element(By.CSS_SELECTOR, ".banner")
        assert Wait(firefox).until(lambda _: banner.text) in ("You win!", "Computer wins")
    assert {"bid", "bloom", "wind", "dark"} <= steps
