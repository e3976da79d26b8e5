import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.support.postgres import throwaway_postgres
from tests.support.scale import scaled

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=scaled(20, 300),
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# One folder for all runs, so that the kernel compiles once and not in the user's own cache.
os.environ["HARU_CACHE_DIR"] = str(Path(__file__).parent.parent / ".kernel_cache")

# A run in a shell's background ignores Ctrl-C, and so would the processes that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def data_dir(tmp_path, monkeypatch):
    monkeypatch.setenv("HARU_DATA_DIR", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture(scope="session")
def postgres():
    with throwaway_postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.process)])
def database_url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/a folder 100%?/haru.db"
    return request.getfixturevalue("postgres").new_database()
