"""The rest of a busy evening: people who watch the lobby, meet there, and are notified."""

import asyncio
import time
from contextlib import AsyncExitStack, closing
from itertools import count

from benchmarks.load.wire import Socket, Wire
from haru_ichiban.service.notifications.ports import Subscription
from haru_ichiban.storage.database import Database
from haru_ichiban.storage.notifications import subscribe
from tests.support.push import PushService

WATCHERS, GUESTS, WAITING = 200, 200, 20
_PAUSE_S = 0.5


def subscribe_all(url: str, push: PushService, games: int) -> None:
    """Gives a subscription to every player at a table, and to every guest."""
    keys = [f"{number} {seat}" for number in range(games) for seat in ("red", "yellow")]
    with closing(Database.opened(url)) as database:
        for key in (*keys, *(f"guest {number}" for number in range(GUESTS))):
            browser = push.browser().subscription()
            own = {name: browser[name] for name in ("p256dh", "auth")}
            subscribe(database, key, Subscription(browser["endpoint"], own, "en"), time.time())


async def watch(port: int, stack: AsyncExitStack) -> list[Socket]:
    """Opens the watchers' sockets, on a list that has some slow challenges."""
    async with Wire(port) as wire:
        await wire.ask("/internal/push")
        for number in range(WAITING):
            await wire.ask(
                "/api/challenges", f"waiting {number}", {"move_seconds": 90_000 + number}
            )
    hellos = ({"player": f"watcher {number}"} for number in range(WATCHERS))
    return [await stack.enter_async_context(Socket(port, "lobby", each)) for each in hellos]


def notified(push: PushService) -> int:
    return sum(len(browser.messages) for browser in push.browsers.values())


async def until_all_notified(push: PushService) -> int:
    """Waits out the notifications that laying the tables caused, and returns their number."""
    while True:
        before = notified(push)
        await asyncio.sleep(3)
        if notified(push) == before:
            return before


async def keep_busy(port: int) -> None:
    """Each second, two guests meet in the lobby and finish a rated game, and one is notified."""
    async with Wire(port) as wire:
        for number in count(step=2):
            keys = [f"guest {(number + side) % GUESTS}" for side in range(2)]
            for key in keys:
                made = await wire.ask("/api/challenges", key, {"rated": True, "game_seconds": 600})
                await asyncio.sleep(_PAUSE_S)
            path = f"/api/games/{made['game']['id']}"
            for key in keys:
                token = (await wire.ask(f"/api/me/games/{made['game']['id']}/open", key, {}))[
                    "token"
                ]
                state = await wire.ask(path, token)
                bid = {"decision": state["decision"], "action": state["legal"][0]}
                await wire.ask(f"{path}/actions", token, bid)
            await wire.ask(f"{path}/resign", token, {})
