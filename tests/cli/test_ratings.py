"""`haru arena` with many players, and `haru rate`, with real processes."""

import json
import shutil
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from haru_ichiban import Record
from tests.support.cluster import cluster_in
from tests.support.games import DATA
from tests.support.http import eventually
from tests.support.process import HARU, is_running

pytestmark = pytest.mark.process

EXAMPLE = Path(__file__).parents[2] / "examples" / "bot.py"
QUICK = "--max-rounds", 1, "--jobs", 1
FUNCTION = """
import random
print("hello")
def play(view):
    "Returns a move for the input (a View), and leaves stdin alone."
    return random.choice(view.legal_actions())
if __name__ == "__main__":
    input("Press Enter")
"""
SPY = """
import json, os, sys
for line in sys.stdin:
    request = json.loads(line)
    if len(request["history"]) <= 7:
        with open("log", "a") as log: print(os.getpid(), file=log)
    print(json.dumps({"action": request["legal"][0]}))
"""


@pytest.fixture(autouse=True)
def in_a_folder_with_a_class(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("class").mkdir()


def answer(haru, *arguments):
    outcome = haru(*arguments, "--json")
    assert outcome.status == 0, outcome.err
    return json.loads(outcome.out)


def test_a_folder_of_bots_plays_all_and_a_bad_one_is_skipped(haru):
    shutil.copy(EXAMPLE, "class/ana maría.py")
    Path("class/random.py").write_text(FUNCTION, encoding="utf-8-sig", newline="\r\n")
    Path("class/cheat.py").write_text(
        'play = \'{"action": "pass"}\'\nfor _ in open(0):\n    print(play)\n'
    )
    bad = {"typo.py": "def play(view)\n", "idle.py": "def choose(view): ...\n", "a.py.txt": ""}
    bad["raises.py"] = "def play(view):\n    return veiw\n"
    for name, text in {**bad, ".hidden": ""}.items():
        Path("class", name).write_text(text)
    players = "class", "1", "gone.py", "bset"
    found = answer(haru, "arena", *players, "--games", 2, "--records", "games", *QUICK)

    skipped = {Path(each["name"]).name: each["message"] for each in found["skipped"]}
    assert set(skipped) == {*bad, "gone.py", "bset"}
    assert "line 1" in skipped["typo.py"]
    assert "NameError" in skipped["raises.py"]
    assert "must define play(view)" in skipped["idle.py"]
    table = {Path(each["name"]).name: each for each in found["players"]}
    assert set(table) == {"ana maría.py", "random.py", "cheat.py", "1"}
    assert (list(table)[-1], table["cheat.py"]["score"]) == ("cheat.py", 0)
    assert (table["1"]["rating"], table["1"]["interval"]) == (400, [400, 400])
    assert Counter((Path(f["player"]).name, f["cause"]) for f in found["forfeits"]) == {
        ("cheat.py", "illegal"): 6
    }
    records = [Record.load(path) for path in sorted(Path("games").iterdir())]
    assert len({(each.headers["Red"], each.headers["Yellow"]) for each in records}) == 12
    assert len({each.game.history[:6] for each in records}) == 6  # a deal for each pairing
    assert all(
        "forfeits" in records[f["game"] - 1].headers["Termination"] for f in found["forfeits"]
    )
    for each in found["players"]:
        assert each["games"] == 6
        assert each["interval"][0] <= each["rating"] <= each["interval"][1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["arena", 1], "name a second player"),
        (["arena", "class"], "it is a folder with no bots"),
        (["arena", 1, "no", "nor"], "fewer than two"),
        (["arena", 1, 2, 3, "--sprt"], "for two players"),
        (["arena", 1, 2, "--anchor", 1], "for three or more"),
        (["arena", 1, 2, 3, "--games", 10**9], "the most is 2,000,000"),
        (["arena", 1, "gone.py"], 'no file "gone.py"'),
        (["rate", "bset"], 'did you mean "best"'),
    ],
)
def test_a_bad_command_line_fails_with_its_cause(haru, arguments, cause):
    outcome = haru(*arguments)
    assert (outcome.status > 0, outcome.out) == (True, "")
    assert cause in outcome.err


def test_a_checkpoint_of_format_1_is_read(haru):
    shutil.copy(DATA / "formats" / "all-play-all-1.json", "table.json")
    command = "arena", 1, 1, "random", "--games", 3, "--checkpoint", "table.json"
    found = answer(haru, *command, "--max-rounds", 3)
    assert (found["games"], found["seed"], found["signature"]) == (9, 1, "fc8f8810")
    assert found["pairings"] == json.loads(Path("table.json").read_text())["pairings"]
    assert "with max_rounds 3, not 30" in haru(*command).err


@pytest.mark.parametrize("other", [(1, "random", "--seed", 2), (1, "greedy", "--seed", 1)])
def test_resuming_never_replaces_another_matchs_records(haru, other):
    ours = "arena", 1, "random", "--seed", 1, "--games", 2, "--checkpoint", "match.json", *QUICK
    answer(haru, "arena", *other, "--games", 2, "--records", "theirs", *QUICK)
    answer(haru, *ours, "--records", "ours")
    assert "holds another match's records" in haru(*ours, "--records", "theirs").err
    assert answer(haru, *ours, "--records", "ours")["games"] == 2


@pytest.mark.full
def test_a_mended_bot_joins_on_resuming_and_changes_no_other_game(haru):
    command = "arena", "class", 1, "--games", 3, "--seed", 1, *QUICK
    shutil.copy(EXAMPLE, "class/b.py")
    Path("class/a.py").write_text("import numpie")
    first = answer(haru, *command, "--checkpoint", "table.json")
    assert "No module named 'numpie'" in first["skipped"][0]["message"]
    assert "cannot play" in haru("arena", "class/a.py", 1).err
    Path("class/a.py").write_text(FUNCTION)
    second = answer(haru, *command, "--checkpoint", "table.json")
    assert (first["games"], second["games"], second["skipped"]) == (3, 9, [])
    assert second["players"] == answer(haru, *command)["players"]


@pytest.mark.full
def test_a_large_class_keeps_few_processes_and_leaves_none(haru):
    for number in range(10):
        Path(f"class/{number}.py").write_text(SPY)
    assert answer(haru, "arena", "class", "--games", 2, *QUICK)["forfeits"] == []
    pids = set(Path("log").read_text().split())
    assert len(pids) > 10 + 2 * 10  # more than the trials and one for each leg, so some restarted
    assert not any(map(is_running, pids))


@pytest.mark.full
@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
def test_an_interrupted_table_is_printed_and_resumes_on_a_cluster(haru, tmp_path):
    command = ["arena", "1", "1", "greedy", "--games", "60", "--max-rounds", "2", "--seed", "1"]
    kept = ["--checkpoint", "table.json", "--records", "parts"]
    with subprocess.Popen(
        [*HARU, *command, *kept, "--jobs", "1"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as arena:
        eventually(Path("parts/game-009.haru").exists)
        arena.send_signal(signal.SIGINT)
        out, err = arena.communicate()
    assert arena.returncode == 130
    assert b"1 (2)\n" in out
    assert b"of 180 games. The same command goes on" in err
    with cluster_in(tmp_path) as cluster:
        cluster.add_worker()
        resumed = answer(haru, *command, *kept, "--scheduler", cluster.address)
    assert resumed == answer(haru, *command, "--jobs", 1, "--records", "whole")
    parts, whole = ({p.name: p.read_text() for p in Path(f).iterdir()} for f in ("parts", "whole"))
    assert parts == whole


@pytest.mark.full
def test_rate_finds_a_known_rating(haru):
    found = answer(haru, "rate", "rated:1200", "--games", 61, "--seed", 1, "--records", "games")
    low, high = found["interval"]
    assert found["games"] == len(list(Path("games").iterdir())) == 61
    assert low < found["rating"] < high < low + 300
    assert abs(found["rating"] - 1200) < 200


@pytest.mark.full
def test_rate_counts_a_forfeit_as_a_loss(haru):
    bot = "def play(view):\n    return 1 / 0 if view.position.turn > 1 else view.legal_actions()[0]"
    Path("cheat.py").write_text(bot)
    out = haru("rate", "cheat.py", "--games", 1, "--jobs", 1).out
    assert "It lost every game" in out
    assert "ZeroDivisionError: division by zero (cheat.py, line 2)" in out
