import json

import pytest

from haru_ichiban.match.header import Header
from tests.support.device import Browser, Tab
from tests.support.games import DATA

pytestmark = pytest.mark.anyio

SAMPLE = (DATA / "formats" / "device-backup-1.json").read_bytes()


async def saved(tab):
    return (await tab.ask("POST", "/device/backup", body={"settings": {"name": "Íñigo"}})).encode()


def restore(tab, content):
    return tab.ask("POST", "/device/restore", body=content)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
async def test_backup_1_restores_all_that_the_device_held_and_only_once(browser, tab, encoding):
    content = json.dumps(json.loads(SAMPLE), indent=1).replace("\n", "\r\n").encode(encoding)
    first, second = await restore(tab, content), await restore(tab, content)
    assert first == {"games": 2, "damaged": 0, "puzzles": 1, "browser": first["browser"]}
    assert first["browser"]["settings"]["name"] == "Íñigo"
    assert (second["games"], second["puzzles"]) == (0, 0)
    original = Tab(Browser(json.loads((DATA / "formats" / "device-1.json").read_bytes())))
    lists = [await each.ask("GET", "/internal/my-games") for each in (tab, original)]
    assert lists[0] == lists[1]
    games = json.loads(await saved(tab))["games"]
    for game_id, old in json.loads(SAMPLE)["games"].items():
        new = games.pop(game_id)
        assert Header.from_json(new.pop("header")) == Header.from_json(old.pop("header"))
        assert new == old
    assert games == {}


@pytest.mark.parametrize(("query", "listed"), [("", 0), ("?no_server=1", 2)])
async def test_games_that_a_server_took_are_listed_again_where_there_is_none(tab, query, listed):
    content = json.loads(SAMPLE)
    for game in content["games"].values():
        game["sent"] = True
    await tab.ask("POST", f"/device/restore{query}", body=json.dumps(content).encode())
    assert len(await tab.listed()) == listed


async def test_the_longer_of_two_copies_wins_and_copies_that_have_parted_are_both_kept(tab):
    game_id, other = await tab.start(), Tab(Browser())
    early = await saved(tab)
    await restore(other, early)
    ahead = await tab.act(game_id)
    assert (await restore(tab, early))["games"] == 0
    assert (await restore(other, await saved(tab)))["games"] == 1
    assert await other.state(game_id) == await tab.state(game_id) == ahead

    await tab.act(game_id, min)
    await other.act(game_id, max)
    for added in (1, 0):
        assert (await restore(tab, await saved(other)))["games"] == added
    (copy,) = set(await tab.listed()) - {game_id}
    assert await tab.state(copy, "yellow") == await other.state(game_id, "yellow")
    assert await tab.state(copy, "yellow") != await tab.state(game_id, "yellow")


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"", "not_a_backup"),
        (SAMPLE[:-9], "not_a_backup"),
        (b'[Haru "1"]\n', "not_a_backup"),
        (b"[" * 100_000, "not_a_backup"),
        (b"\xff\xd8\xff", "not_a_backup"),
        (b'{"haru_backup": 1, "games": 3}', "not_a_backup"),
        (b'{"haru_backup": 2}', "newer_backup"),
    ],
    ids=range(7),
)
async def test_another_file_is_refused_and_changes_nothing(browser, tab, content, code):
    assert await restore(tab, content) == {"error": code}
    assert browser.texts == {}


@pytest.mark.parametrize(
    "damage",
    [{"log": [{"x": 1}]}, {"header": None}, {"seats": []}, {"review": 5}, {"updated": "x"}],
)
async def test_a_damaged_game_is_counted_and_the_rest_is_restored(tab, damage):
    content = json.loads(SAMPLE)
    next(iter(content["games"].values())).update(damage)
    answer = await restore(tab, json.dumps(content).encode())
    assert (answer["games"], answer["damaged"], len(await tab.listed())) == (1, 1, 1)
