import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import PHONE, Visitor, launch_chromium, seeded_server


@pytest.fixture(scope="session")
def chromium():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with seeded_server(tmp_path_factory.mktemp("browser") / "haru.db") as process:
        yield process


@pytest.fixture
def visitor(chromium, server):
    """Makes visitors. Any script error or breach of the page's policy fails the test."""
    made = []

    def visit(device=PHONE, url=None, prefs=None, **options):
        context = chromium.new_context(**device, **options)
        made.append(Visitor(context, url or server.url, touch="has_touch" in device, **prefs or {}))
        return made[-1]

    yield visit
    for each in made:
        each.page.context.close()
    assert [fault for each in made for fault in each.faults] == []
