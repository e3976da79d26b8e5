from contextlib import ExitStack
from random import Random

import pytest
from fastapi.testclient import TestClient

from haru_ichiban.server.app import create_app
from haru_ichiban.server.settings import Settings


def _client(settings, rng=None):
    app = create_app(settings, rng or Random(1))
    return TestClient(app, "http://127.0.0.1", client=("127.0.0.1", 1))


@pytest.fixture(
    scope="session", params=["sqlite", pytest.param("postgres", marks=pytest.mark.process)]
)
def running(request, tmp_path_factory):
    url = f"sqlite:///{tmp_path_factory.mktemp('server')}/haru.db"
    if request.param == "postgres":
        url = request.getfixturevalue("postgres").new_database()
    with _client(Settings(url, home_player="home-key", rate_limits=False)) as client:
        yield client


@pytest.fixture
def client(running):
    """A server on each kind of database, which tests share."""
    running.app.state.hall.rng.seed(1)
    return running


@pytest.fixture
def start(tmp_path):
    """Starts a server of the test's own."""
    with ExitStack() as servers:
        yield lambda database=f"sqlite:///{tmp_path}/haru.db", **settings: servers.enter_context(
            _client(Settings(database, **settings))
        )
