"""One script of requests gets the same answers from a server and from a device."""

import json
import re
from random import Random

import httpx2
import pytest

from haru_ichiban import Game
from haru_ichiban.device.routes import ROUTES
from haru_ichiban.puzzles.catalog import shipped
from haru_ichiban.server.app import PAGE_ROUTERS, create_app
from haru_ichiban.server.routes import (
    accounts,
    lobby,
    notifications,
    profiles,
    public_api,
    tournament_page,
)
from haru_ichiban.server.settings import Settings
from tests.support.games import DATA

pytestmark = pytest.mark.anyio

ANA = "ana's key"
RECORD = (DATA / "formats" / "record-1.haru").read_bytes()
SERVER_ONLY = {
    "GET /home/{home_pass}",
    "GET /internal/welcome",
    "GET /api/games/{game_id}/record",
    "GET /api/me/games",
    "POST /api/me/games/{game_id}/open",
    "POST /internal/remember",
    "POST /internal/puzzle-results",
    "POST /api/games/{game_id}/join",
    "POST /internal/games/{game_id}/shared-review",
    *(
        f"POST /internal/games/{{game_id}}/{name}"
        for name in ("invitation", "reseating-link", "invited", "greet", "rematch", "hints-wanted")
    ),
}


async def play(ask):
    terms = {"opponent": "local", "croak": "race", "names": {"red": "Íñigo"}, "player": ANA}
    made = await ask("POST", "/api/games", body=terms | {"key": "once"})
    assert (await ask("POST", "/api/games", body=terms | {"key": "once"}))["id"] == made["id"]
    public, own, tokens = (
        f"/api/games/{made['id']}",
        f"/internal/games/{made['id']}",
        made["tokens"],
    )
    red, rng = tokens["red"], Random(3)
    await ask("GET", public, "a wrong token")
    await ask("GET", "/api/games/abc", red)
    for _ in range(12):
        for token in tokens.values():
            state = await ask("GET", f"{public}?since=2", token)
            at = {"decision": state["decision"]}
            if state["race"]:
                await ask(
                    "POST", f"{public}/croak", token, at | {"reaction_ms": rng.random() * 999}
                )
            elif state["legal"]:
                await ask("POST", f"{public}/actions", token, at | {"action": "red bloom z9"})
                await ask("POST", f"{public}/actions", token, at | {"action": min(state["legal"])})
        await ask("GET", f"{own}/frame?since={state['version']}", red)
    await ask("POST", f"{public}/croak", red, {"decision": "d0", "reaction_ms": None})
    await ask("GET", f"{own}/hand", red)
    await ask("GET", f"{own}/rounds/1", red)
    await ask("POST", f"{own}/threats", red)
    await ask(
        "POST", f"{own}/take-back", red, {"version": (await ask("GET", public, red))["version"]}
    )
    await ask("POST", f"{own}/review", red, {"known": 0})
    await ask("POST", f"{own}/adopt", red, {"player": ANA})
    await ask("POST", f"{public}/resign", red)
    await ask("POST", f"{own}/result", red)
    await ask("GET", f"{own}/export", red)
    await ask("POST", "/internal/import", ANA, RECORD.decode().encode("utf-16"))
    await ask("POST", "/internal/import", ANA, b"red bid 9")
    await ask("GET", "/internal/my-games?offset=1", ANA)
    await ask("POST", f"/internal/my-games/{made['id']}/reopen", ANA)
    await ask("DELETE", f"/internal/my-games/{made['id']}", ANA)
    await ask("GET", "/internal/my-games", ANA)


async def explore(ask):
    line = {"rules": {"wind": "required"}, "actions": ["red draw 1", "red draw 2", "red draw 3"]}
    await ask("POST", "/internal/practice", body=line | {"since": 1})
    for route in ("position", "events", "record"):
        await ask("POST", f"/internal/board/{route}", body=line)
    await ask("POST", "/internal/board/paste", body={"text": RECORD.decode()})
    by_seat = dict.fromkeys(("rules", "frogs", "eggs", "score", "hands", "spent"), {})  # noqa: RUF024
    drawn = {"pond": str(Game.new().pond), "dark": None, "double": None, "round": 1, "moment": None}
    await ask("POST", "/internal/board/sketch", body=by_seat | drawn)
    puzzle = f"/internal/puzzles/{shipped().puzzles[0].id}"
    await ask("POST", puzzle, body={"player": ANA})
    await ask("POST", puzzle, body={"player": ANA, "give_up": True, "theme": "bid"})
    await ask("POST", "/internal/puzzles/none", body={"player": ANA})
    await ask("POST", "/internal/puzzles", body={"player": ANA, "day": "2026-12-26"})
    await ask("POST", "/api/me", ANA, {"name": " Íñigo "})
    for path in ("/api/me", "/internal/profile", "/internal/progress", "/internal/exercises"):
        await ask("GET", path, ANA)
    await ask("POST", "/internal/exercises/none", ANA, {"action": None})
    start = {"position": str(Game.new().position), "seat": "red", "player": ANA, "key": "k"}
    await ask("POST", "/internal/board/play-out", body=start)


async def consult(ask):
    made = await ask("POST", "/api/games", body={"opponent": "local", "player": ANA})
    public, own, red = f"/api/games/{made['id']}", f"/internal/games/{made['id']}", made["token"]
    state = await ask("GET", public, red)
    move = {"decision": state["decision"], "action": state["legal"][0]}
    await ask("POST", f"{own}/hint", red, {"decision": state["decision"]})
    await ask("POST", f"{own}/warning", red, move)
    await ask("POST", f"{public}/actions", red, move)
    await ask("POST", f"{public}/resign", red)
    for route in ("review?stored=true", "annotated", "review", "annotated"):
        await ask("POST", f"{own}/{route}", red, {"known": 0})
    line = {"actions": ["red draw 1", "red draw 2", "red draw 3"], "seat": "red"}
    await ask("POST", "/internal/board/advice", body=line)


async def transcript(script, ask):
    said = []

    async def noting(method, url, token="", body=None):
        answer = await ask(method, url, token, body)
        # Ids, tokens and times are all that may differ.
        text = re.sub(
            r'"(id|token|url|updated)": [^,}]+|, "agenda": {.*?}|"(tokens|players)": {.*?}',
            "",
            json.dumps(answer),
        )
        said.append((re.sub("/[0-9a-f]{16,}", "/ID", url), re.sub(r'ready": \w+', "", text)))
        return answer

    await script(noting)
    return said


@pytest.mark.parametrize(
    "script", [play, explore, pytest.param(consult, marks=pytest.mark.process)]
)
async def test_a_device_answers_as_a_server_does(script, tab, tmp_path):
    app = create_app(Settings(f"sqlite:///{tmp_path}/haru.db", rate_limits=False), Random(1))
    client = httpx2.AsyncClient(transport=httpx2.ASGITransport(app), base_url="http://localhost")

    async def over_http(method, url, token, body):
        content = {"content": body} if isinstance(body, bytes) else {"json": body}
        headers = {"Authorization": f"Bearer {token}"}
        while (
            answer := await client.request(method, url, headers=headers, **content)
        ).status_code == 503:
            pass  # the coach's process is starting
        if not answer.is_success:
            return {"error": answer.json()["error"]}
        return answer.json() if "json" in answer.headers["content-type"] else answer.text

    async with app.state.runtime.running(), client:
        if script is consult:
            await app.state.runtime.computer.warm_up()
        expected = await transcript(script, over_http)
    assert await transcript(script, tab.ask) == expected
    assert sum('{"error"' in text for _, text in expected) < len(expected) / 3


def test_every_route_of_the_server_is_on_the_device_or_is_known_not_to_be():
    routers = public_api.router, profiles.public_router, *PAGE_ROUTERS
    with_others = accounts.router, lobby.router, notifications.router, tournament_page.router
    routes = [route for each in routers if each not in with_others for route in each.routes]
    on_server = {f"{method} {route.path}" for route in routes for method in route.methods}
    on_device = {route for route in ROUTES.handlers if " /device/" not in route}
    assert on_device == on_server - SERVER_ONLY


async def test_what_needs_another_person_is_refused_by_name(tab):
    game_id, refused = await tab.start(), {"error": "needs_server"}
    assert await tab.ask("POST", "/api/games", body={"opponent": "friend"}) == refused
    assert await tab.ask("POST", f"/internal/games/{game_id}/invitation", "red") == refused
    link = await tab.ask("POST", f"/internal/games/{game_id}/seat-link", "red")
    assert link == {"error": "kept_on_device"}
    assert await tab.listed() == [game_id]
