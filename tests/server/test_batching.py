import asyncio

from haru_ichiban.server.routes import batching


def handled_at_once(paths, monkeypatch):
    """Which requests reach the app without waiting. All must reach it in the end."""
    monkeypatch.setattr(batching, "monotonic", lambda: 1.0)
    handled = []

    async def app(scope, _receive, _send):
        handled.append(scope["path"])

    async def run():
        middleware = batching.ActionBatching(app)
        calls = [middleware({"method": "POST", "path": path}, None, None) for path in paths]
        tasks = [*map(asyncio.create_task, calls)]
        await asyncio.sleep(0)
        early = [*handled]
        await asyncio.gather(*tasks)
        return early

    early = asyncio.run(run())
    assert sorted(handled) == sorted(paths)
    return early


def test_a_few_fast_games_never_wait(monkeypatch):
    paths = [f"/api/games/{number % 5}/actions" for number in range(500)]
    assert handled_at_once(paths, monkeypatch) == paths


def test_actions_wait_while_many_games_move_and_other_requests_do_not(monkeypatch):
    paths = [f"/api/games/{number}/actions" for number in range(batching.BUSY_GAMES + 20)]
    early = handled_at_once([*paths, "/api/games/1/croak"], monkeypatch)
    assert early == [*paths[: batching.BUSY_GAMES], "/api/games/1/croak"]
