"""The research examples, run as their own first lines say."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.process import HARU


@pytest.fixture
def clone(tmp_path):
    shutil.copytree(Path(__file__).parents[2] / "examples", tmp_path / "examples")
    return tmp_path


def arena(folder, a, b, games):
    command = [*HARU, "arena", a, b, "--games", str(games), "--seed", "1", "--jobs", "1", "--json"]
    result = json.loads(subprocess.check_output(command, cwd=folder))
    assert (result["games"], result["forfeits"]) == (games, [])
    return result


def test_a_trained_agent_beats_random_and_plays_the_levels(clone):
    subprocess.run([sys.executable, "examples/ppo.py"], cwd=clone, check=True)
    assert arena(clone, "py:examples.ppo:play@5000", "random", 100)["wins"] >= 90
    assert arena(clone, "py:examples.ppo:play@5000", "7", 4)["losses"] >= 3


def test_openspiels_search_plays_in_the_arena(clone):
    assert arena(clone, "py:examples.ismcts:play@30000", "random", 4)["wins"] >= 3
