"""The services with no server: a real database, and no thread, process or HTTP."""

import time
from types import SimpleNamespace

from haru_ichiban.bots.simple import simple_greedy
from haru_ichiban.server.protection.rate_limits import LimitedCaller, RateLimits
from haru_ichiban.server.workers.async_store import AsyncStore
from haru_ichiban.service.application import Services
from haru_ichiban.service.context import Context, Requester
from haru_ichiban.service.games import Seated
from haru_ichiban.service.terms import Terms
from haru_ichiban.storage import games

ANYONE = LimitedCaller(Requester(""), RateLimits(time, per_client=False))


class InlineStore(AsyncStore):
    def __init__(self, database):
        self.database, self.faults = database, 0

    async def run(self, query, *arguments):
        return query(self.database, *arguments)

    async def append(self, addition):
        return games.append(self.database, [addition])[0]


def services_on(database, clock, rng):
    async def inline(work):
        return work()

    async def choose(_who, _strength, view):
        return simple_greedy(view, rng)

    computer = SimpleNamespace(
        choose=choose, require_capacity=lambda *_: None, is_ready_for=lambda _: True
    )
    workers = computer, None, inline, lambda _, work: inline(work)
    return Services(Context(InlineStore(database), clock, rng, *workers, lambda: None))


async def seated_by(services, admission):
    return Seated(*await services.games.enter(admission["id"], admission["token"]))


async def friends_at(services, **terms):
    """Ana as red and Ben as yellow."""
    made = await services.games.start(Terms("friend", seat="red", **terms), "ana", None, ANYONE)
    joined = await services.friends.join(made["id"], made["invite"], "Ben", "ben", None)
    return await seated_by(services, made), await seated_by(services, joined)


async def act(services, seated, choose=min):
    state = await services.games.state(seated, None)
    await services.games.act(seated, state["decision"], choose(state["legal"]))
    return await services.games.state(seated, None)
