"""What an earlier release stored still opens whole."""

import json
import sqlite3
import time
from contextlib import closing

from fastapi.testclient import TestClient

from haru_ichiban import Record
from haru_ichiban.coach.sentences import paragraph
from haru_ichiban.coach.verdicts import Verdict
from haru_ichiban.puzzles.collection import load
from haru_ichiban.puzzles.proof import prove
from haru_ichiban.server.app import create_app
from haru_ichiban.server.settings import Settings
from haru_ichiban.terminal.saves import unsealed
from tests.support.clock import FakeClock
from tests.support.games import DATA
from tests.support.http import Chair, bearer
from tests.support.profiles import Person

FORMATS = DATA / "formats"


def restored(sample, folder, clock=time):
    with closing(sqlite3.connect(folder / "haru.db")) as database:
        database.executescript((FORMATS / sample).read_text(encoding="utf-8"))
    app = create_app(Settings(f"sqlite:///{folder}/haru.db"), clock=clock)
    return TestClient(app, "http://127.0.0.1")


def test_terminal_save_1():
    save = unsealed(Record.load(FORMATS / "save-1.haru"))
    assert save.game.position.hands == {"red": (1, 4, 7), "yellow": (5, 7, 8)}
    assert (save.headers["Computer"], save.headers["Level"]) == ("yellow", "1")


def test_database_1(tmp_path):
    player = bearer("a-player-key")
    with restored("database-1.sql", tmp_path) as client:
        (listed,) = client.get("/internal/my-games", headers=player).json()["games"]
        seat = client.post(f"/internal/my-games/{listed['id']}/reopen", headers=player).json()
        chair = Chair(client, listed["id"], "red", seat["token"])
        record, events = Record.parse(chair.get("/record").content), chair.frame()["events"]
    assert (listed["winner"], listed["setup"]["croak"]) == ("red", "race")
    assert record.headers == {
        "Red": "Inés",
        "Date": "2026-12-25",
        "Resigned": "yellow",
        "Assisted": "yes",
    }
    assert (record.game.rules.wind, record.game.score["yellow"]) == ("required", 1)
    assert record.game.history[-2:] == ("red croak", "red frog a1")
    assert events[-2]["reactions"] == {"red": 300, "yellow": None}


def test_database_2(tmp_path):
    player = bearer("bens-key")
    with restored("database-2.sql", tmp_path) as client:
        listed = client.get("/internal/my-games", headers=player).json()["games"]
        first, rematch = sorted(listed, key=lambda game: not game["ended"])
        ended, going = (Chair(client, g["id"], None, None).frame() for g in (first, rematch))
    assert (ended["ended"], ended["winner"], first["seat"]) == ("timeout", "red", "yellow")
    assert ended["friend"]["greetings"]["yellow"]["greeting"] == "hello"
    assert ended["friend"]["rematch"]["offers"] == ["red", "yellow"]
    assert ended["friend"]["rematch"]["next"] == rematch["id"]
    assert going["setup"]["names"] == {"red": "Ben", "yellow": "Inés"}
    assert going["setup"]["move_seconds"] == 3600
    assert going["setup"]["hide_spent"] is True
    assert (going["friend"]["tally"]["yellow"], going["ended"]) == (1, None)


def test_database_3(tmp_path):
    with restored("database-3.sql", tmp_path) as client:
        player = bearer("ines-key")
        (listed,) = client.get("/internal/my-games", headers=player).json()["games"]
        seat = client.post(f"/internal/my-games/{listed['id']}/reopen", headers=player).json()
        chair = Chair(client, listed["id"], "red", seat["token"])
        frame, review = chair.frame(), chair.post("/review", "internal").json()
        puzzles = client.post("/internal/puzzles", json={"player": "ines-key", "day": "2030-03-01"})
    assert frame["assisted"] is True
    assert frame["friend"]["hints"] == ["red", "yellow"]
    verdicts = [decision["verdict"] for decision in review["decisions"]]
    assert [verdict["grade"] for verdict in verdicts] == ["inaccuracy", "blunder", "mistake"]
    assert (verdicts[0]["reasons"][0]["code"], verdicts[2]["line"][1]) == (
        "keeps_low",
        "red frog a3",
    )
    assert review["engines"] == ["fc8f8810"]
    assert all(0 < seat["accuracy"] < 0.6 for seat in review["performances"].values())
    assert (puzzles.json()["all"]["solved"], puzzles.json()["all"]["first_try"]) == (1, 1)


def test_verdicts_2():
    lines = (FORMATS / "verdicts-2.jsonl").read_text(encoding="utf-8").splitlines()
    error, best = (Verdict.from_json(json.loads(line)) for line in lines)
    assert (error.grade, error.best, best.grade) == ("blunder", "red bid 1", None)
    assert "yellow can make a line with the dark lily on c2" in paragraph(error.reasons)
    assert "red can make a diagonal as junior, with the push d3 left" in paragraph(best.reasons)


def test_puzzles_1():
    puzzles = load(FORMATS / "puzzles-1.jsonl")
    assert [puzzle.id for puzzle in puzzles] == ["640f0309", "bb5fd8b2", "64226be1", "f5394315"]
    assert (puzzles[1].goal, puzzles[1].themes) == ((2, 8, "red"), ("bloom", "dark"))
    assert puzzles[0].rating < puzzles[2].rating < puzzles[1].rating < puzzles[3].rating
    assert all(map(prove, puzzles))


def test_database_4(tmp_path):
    def frames(player):
        listed = client.get("/internal/my-games", headers=bearer(player)).json()["games"]
        return [Chair(client, game["id"], None, None).frame() for game in listed]

    with restored("database-4.sql", tmp_path) as client:
        ended, rematch = sorted(frames("ben-again"), key=lambda frame: not frame["ended"])
        (deleted,) = frames("dee")
        assert frames("cai") == []
    assert (ended["winner"], ended["friend"]["reseatings"]) == ("red", {"red": 0, "yellow": 1})
    assert rematch["friend"]["reseatings"] == {"red": 1, "yellow": 0}
    assert max(c["left_ms"] for c in rematch["friend"]["clocks"].values() if c) > 3_000_000
    assert (deleted["winner"], deleted["friend"]["rematch"]["left"]) == ("yellow", ["red"])


def test_database_5(tmp_path):
    with restored("database-5.sql", tmp_path) as client:
        wiped = Person(client)
        assert wiped.use("8YGJ6-F0MY5-WGNN8-4H00R").json()["name"] == "Inés"
        me, progress = wiped.me(), wiped.get("/internal/progress")
        exercise = wiped.get("/internal/exercises")["exercise"]
        listed = wiped.get("/internal/my-games")["games"]
    assert (me["id"], me["rating"], me["deviation"]) == ("3f5482fff1751ff2", 534, 364)
    assert (progress["accuracies"][0][1], progress["losses"]["bid"]) == (0.4326, 0.878)
    assert (progress["puzzle_rating"]["value"], progress["daily_solved_on"]) == (730, "2026-12-29")
    assert (exercise["played"], len(progress["exercises_due"])) == ("red bid 1", 3)
    assert [game["setup"]["rated"] for game in listed] == [True, True]


def test_a_profile_of_database_5_gets_its_card(tmp_path):
    with restored("database-5.sql", tmp_path) as client:
        Person(client, key="ines-key").post("/internal/public-page", on=True)
        (shown,) = client.get("/internal/players").json()["players"]
    assert (shown["name"], shown["rating"]["value"]) == ("Inés", 534)


def test_database_6(tmp_path):
    clock = FakeClock()
    clock.now = 1_798_591_260  # the day on which it was made, since a challenge does not last
    with restored("database-6.sql", tmp_path, clock) as client:
        ines = Person(client, key="ines-key")
        agenda, blocked = ines.agenda(), ines.get("/internal/contacts")["blocked"]
        event = ines.get(f"/internal/tournaments/{agenda['tournaments'][0]['id']}")
        frame = ines.reopen(ines.games()[0]).frame()
    assert [each["move_seconds"] for each in agenda["made"]] == [604_800]
    assert [each["name"] for each in blocked] == ["Cleo"]
    assert [(line["points"], line["marks"]) for line in event["standings"]] == [
        (1, ["won"]),
        (1, ["bye"]),
        (0, ["lost"]),
    ]
    assert (frame["plan"], frame["setup"]["round_limit"]) == ("a1", 2)
    assert frame["friend"]["clocks"][frame["seat"]]["left_ms"] > 172_800_000


def test_a_player_from_before_profiles_keeps_their_games_and_puzzles(tmp_path):
    with restored("database-3.sql", tmp_path) as client:
        ines = Person(client)
        ines.key = "ines-key"
        first, second = ines.get("/internal/progress"), ines.get("/internal/progress")
        assert (len(ines.games()), ines.me()["rated_games"]) == (1, 0)
    assert first == second
    assert first["puzzle_rating"]["games"] == 1
