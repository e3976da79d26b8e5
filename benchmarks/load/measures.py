"""The loads, each against a running server."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from random import Random

from benchmarks.load.games import Move, Table
from benchmarks.load.wire import Socket, Wire

Play = Callable[[Move], Awaitable[float]]


async def _send(wire: Wire, table: Table, move: Move) -> None:
    path = f"/api/games/{table.id}/actions?since={move.since}"
    await wire.ask(path, table.tokens[move.seat], move.body)


async def actions_a_second(port: int, tables: list[Table], bare_route: str = "") -> float:
    """Each table's moves back to back, all tables at once. A bare route gets the same bodies."""

    async def play(table: Table) -> None:
        async with Wire(port) as wire:
            for move in table.moves:
                await (
                    wire.ask(bare_route, "", move.body) if bare_route else _send(wire, table, move)
                )

    began = time.perf_counter()
    await asyncio.gather(*map(play, tables))
    return sum(len(table.moves) for table in tables) / (time.perf_counter() - began)


@asynccontextmanager
async def live(port: int, table: Table) -> AsyncIterator[Play]:
    """Both seats on sockets. Playing a move gives the seconds until the other seat has it."""
    async with AsyncExitStack() as stack:
        wire, sockets = await stack.enter_async_context(Wire(port)), {}
        for seat, token in table.tokens.items():
            socket = Socket(port, f"games/{table.id}", {"token": token})
            sockets[seat] = await stack.enter_async_context(socket)

        async def play(move: Move) -> float:
            began = time.perf_counter()
            other, own = (
                sockets[s].arrival_after(move.since) for s in (move.seat.other, move.seat)
            )
            await _send(wire, table, move)
            await own
            return await other - began

        await wire.ask("/healthz")
        yield play


async def steady_play(plays: list[tuple[Play, list[Move]]], every_s: float) -> list[float]:
    """A move is timed from when it was due, so a slow answer cannot hide the next one's wait."""
    start, rng = time.perf_counter() + 0.5, Random(1)

    async def at_its_pace(play: Play, moves: list[Move], first: float) -> list[float]:
        delays = []
        for number, move in enumerate(moves):
            due = first + number * every_s
            await asyncio.sleep(due - time.perf_counter())
            delays.append(max(time.perf_counter() - due, 0) + await play(move))
        return delays

    games = (at_its_pace(play, moves, start + rng.random() * every_s) for play, moves in plays)
    return [delay for delays in await asyncio.gather(*games) for delay in delays]


async def keep_level_8_busy(port: int, answers: list[float]) -> None:
    """One game after another against it, noting how long each move of its own took."""
    async with Wire(port) as wire:
        while True:
            made = await wire.ask("/api/games", "", {"opponent": "computer", "level": 8})
            path, token = f"/api/games/{made['id']}", made["token"]
            state, since = await wire.ask(path, token), time.perf_counter()
            while not state["ended"]:
                if state["legal"]:
                    move = {"decision": state["decision"], "action": state["legal"][0]}
                    after = await wire.ask(f"{path}/actions", token, move)
                else:
                    await asyncio.sleep(0.25)
                    after = await wire.ask(path, token)
                    if after["version"] == state["version"]:
                        continue
                    answers.append(time.perf_counter() - since)
                state, since = after, time.perf_counter()
