from random import Random

import pytest
from fastapi.testclient import TestClient

from haru_ichiban.server.app import create_app
from haru_ichiban.server.settings import Settings


@pytest.fixture(scope="session")
def settings(tmp_path_factory):
    return Settings(
        f"sqlite:///{tmp_path_factory.mktemp('server')}/haru.db", home_player="home-key"
    )


@pytest.fixture(scope="session")
def running(settings):
    app = create_app(settings, Random())
    with TestClient(app, "http://127.0.0.1", client=("127.0.0.1", 1)) as client:
        yield client


@pytest.fixture
def client(running):
    running.app.state.hall.rng.seed(1)
    return running
