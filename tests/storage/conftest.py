from contextlib import closing

import pytest

from haru_ichiban.storage.database import Database
from haru_ichiban.storage.store import Store


@pytest.fixture
def database(database_url):
    with closing(Database.opened(database_url)) as opened:
        yield opened


@pytest.fixture
def store(database):
    return Store(database)
