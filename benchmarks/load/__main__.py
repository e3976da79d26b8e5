"""The server under load: python -m benchmarks.load [--postgres] [MEASURE ...]"""

import argparse
import asyncio
import gc
import os
import resource
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, ExitStack, contextmanager
from itertools import count
from pathlib import Path

import uvloop

from benchmarks.load import lobby, shares
from benchmarks.load.games import USUAL, lay_tables, scoreless_game, store_many
from benchmarks.load.measures import actions_a_second, keep_level_8_busy, live, steady_play
from benchmarks.load.wire import Wire
from haru_ichiban import Record
from haru_ichiban.server.protection.rate_limits import IMPORT_BYTES
from haru_ichiban.service.reviews import LONGEST_GAME
from tests.support.postgres import throwaway_postgres
from tests.support.process import serving
from tests.support.push import push_service

NewDatabase = Callable[[], str]

_SERVERS = sys.executable, "-m", "benchmarks.load.servers"
_OUTPUT = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
_CLIENTS, _REPEATS, _EVERY_S = 64, 3, 3.0


@contextmanager
def _server(url: str, kind: str = "haru", *more: str, **env: object) -> Iterator[tuple[int, int]]:
    """Its port and process id."""
    with serving(kind, url, *more, command=_SERVERS, **env) as server:
        yield int(server.port), server.pid


async def _until_quiet(port: int) -> None:
    async with Wire(port) as wire:
        while not (await wire.ask("/internal/welcome"))["computer_ready"]:  # noqa: ASYNC110
            await asyncio.sleep(0.2)


def _children(pid: int) -> list[int]:
    return list(map(int, subprocess.check_output(["pgrep", "-P", str(pid)]).split()))


def _peak_mb(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def _processor_s(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


async def rate(new_database: NewDatabase, options: argparse.Namespace) -> None:
    url, rates = new_database(), list[tuple[float, float]]()
    with _server(url) as (port, _), _server(new_database(), "bare") as (bare_port, _):
        await _until_quiet(port)
        for _ in range(_REPEATS):
            tables = lay_tables(url, [number % 16 for number in range(_CLIENTS)], 4 * options.moves)
            routes = "/at-once", "/in-a-thread"
            bare = max([await actions_a_second(bare_port, tables, route) for route in routes])
            rates.append((await actions_a_second(port, tables), bare))
    ours, bare = sorted(rates, key=lambda pair: pair[0] / pair[1])[_REPEATS // 2]
    print(f"{ours:.0f} actions a second, {ours / bare:.2f} times a bare route's {bare:.0f}")


def _report(label: str, delays: list[float]) -> None:
    marks = statistics.quantiles(delays, n=100)
    figures = f"median {marks[49] * 1e3:.0f} ms, p99 {marks[98] * 1e3:.0f} ms"
    print(f"{label}: {figures}, of {len(delays)} actions", flush=True)


async def evening(new_database: NewDatabase, options: argparse.Namespace) -> None:
    """As `crowd`, in rated games, while the lobby is busy and notifications go out."""
    url, lengths = new_database(), [n % 44 * USUAL // 44 for n in range(options.games)]
    tables = lay_tables(url, lengths, options.moves, is_rated=True)
    with tempfile.TemporaryDirectory() as folder, push_service(Path(folder)) as push:
        lobby.subscribe_all(url, push, options.games)
        with _server(url, "haru", push.host, SSL_CERT_FILE=push.certificate) as (port, pid):
            await _until_quiet(port)
            async with AsyncExitStack() as stack:
                watchers = await lobby.watch(port, stack)
                plays = [(await stack.enter_async_context(live(port, t)), t.moves) for t in tables]
                earlier = await lobby.until_all_notified(push)
                gc.collect()
                gc.disable()
                busy, before = asyncio.create_task(lobby.keep_busy(port)), _processor_s(pid)
                delays = await steady_play(plays, _EVERY_S)
                seconds = _processor_s(pid) - before
                gc.enable()
                busy.result() if busy.done() else busy.cancel()
        _report(f"{options.games} rated games", delays)
        lists, sent = sum(w.messages for w in watchers), lobby.notified(push) - earlier
        print(
            f"{seconds / len(delays) * 1e3:.2f} ms an action; {lists} lists, {sent} notifications"
        )


async def crowd(new_database: NewDatabase, options: argparse.Namespace) -> None:
    url, half = new_database(), options.moves
    tables = lay_tables(url, [n % 44 * USUAL // 44 for n in range(options.games)], 2 * half)
    with _server(url) as (port, pid):
        await _until_quiet(port)
        async with AsyncExitStack() as stack:
            plays = [(await stack.enter_async_context(live(port, t)), t.moves) for t in tables]
            gc.collect()
            gc.disable()  # a pause in the load would count against the server
            before = {each: _processor_s(each) for each in (pid, os.getpid())}
            delays = await steady_play([(play, moves[:half]) for play, moves in plays], _EVERY_S)
            _report(f"{options.games} live games", delays)
            server, load = ((_processor_s(p) - s) / len(delays) * 1e3 for p, s in before.items())
            print(f"processor time for an action: {server:.2f} ms, and {load:.2f} ms in the load")
            answers: list[float] = []
            busy = [asyncio.create_task(keep_level_8_busy(port, answers)) for _ in range(10)]
            delays = await steady_play([(play, moves[half:]) for play, moves in plays], _EVERY_S)
            gc.enable()
            for game in busy:
                game.result() if game.done() else game.cancel()
            _report("while ten games wait on level 8", delays)
            print(f"level 8 answered {len(answers)} times, the slowest in {max(answers):.1f} s")
            engine = sum(map(_peak_mb, _children(pid)))
            print(f"peak memory {_peak_mb(pid):.0f} MB, and {engine:.0f} MB for the computer")


async def against(_: NewDatabase, options: argparse.Namespace) -> None:
    """Runs `crowd`'s first half here and in another checkout by turns, for the ratio of the two."""
    if not options.checkout:
        return
    flags = ["--games", options.games, "--moves", options.moves, *["--postgres"] * options.postgres]
    command = sys.executable, "-u", "-m", "benchmarks.load", "crowd", *map(str, flags)

    def processor_ms(folder: Path) -> float:
        env = os.environ | {"PYTHONPATH": str(folder / "src")}
        with subprocess.Popen(command, cwd=folder, env=env, **_OUTPUT) as run:
            lines = [next(run.stdout or iter(())).strip() for _ in range(2)]
            run.send_signal(signal.SIGINT)
        print(f"{folder.name}: {'; '.join(lines)}", flush=True)
        return float(lines[1].split(": ")[1].split()[0])

    folders = options.checkout.absolute(), Path.cwd()
    pairs = [[processor_ms(each) for each in folders] for _ in range(options.repeats)]
    print("ratios:", ", ".join(f"{new / old:.2f}" for old, new in pairs))


async def cost(new_database: NewDatabase, options: argparse.Namespace) -> None:
    """One action at a time, to the other seat's frame. The three cases take turns."""
    small, large = new_database(), options.stored_in or new_database()
    store_many(large, options.stored)
    times: dict[str, list[float]] = {"usual": [], "ten times as long": [], "many stored": []}
    with _server(small) as (small_port, _), _server(large) as (large_port, _):
        for port in (small_port, large_port):
            await _until_quiet(port)
        cases = (
            (small, small_port, USUAL),
            (small, small_port, 10 * USUAL),
            (large, large_port, USUAL),
        )
        for shift in range(_REPEATS):
            async with AsyncExitStack() as stack:
                laid = [(p, *lay_tables(u, [n + shift], 10 * options.moves)) for u, p, n in cases]
                tables = [(await stack.enter_async_context(live(*at)), at[1]) for at in laid]
                for number in range(10 * options.moves):
                    for found, (play, table) in zip(times.values(), tables, strict=True):
                        found.append(await play(table.moves[number]))
    usual = statistics.median(times["usual"])
    for label, found in times.items():
        median = statistics.median(found)
        print(f"an action, {label}: {median * 1e3:.2f} ms, {median / usual:.2f} times the usual")


async def classroom(new_database: NewDatabase, options: argparse.Namespace) -> None:
    with serving("serve", "--port", 0, "--database", new_database()) as server:
        await _until_quiet(port := int(server.port))
        await shares.classroom(port, 1, 0, 1)  # starts the coach's process
        waits, refusals = await shares.classroom(port, 20, 10, options.seconds)
    for kind in ("hint", "review"):
        pupils = [times for pupil, times in waits.items() if pupil.startswith(kind)]
        every, counts = [wait for times in pupils for wait in times], list(map(len, pupils))
        print(
            f"{kind}: {len(pupils)} pupils had {min(counts)} to {max(counts)} answers each;"
            f" median wait {statistics.median(every):.1f} s, longest {max(every):.1f} s"
        )
    print(f"refusals: {dict(refusals)}")


async def imports(new_database: NewDatabase, options: argparse.Namespace) -> None:
    """Ten players fill their client's queue with the longest game allowed, and the largest file."""

    def report(label: str, times: tuple[list[float], list[float]]) -> None:
        move, reply = (statistics.quantiles(each, n=100)[98] * 1e3 for each in times)
        print(f"{label}: p99 {move:.0f} ms for {len(times[0])} moves, {reply:.0f} ms for replies")

    longest = str(Record(scoreless_game(LONGEST_GAME).rewound(LONGEST_GAME))).encode()
    too_long = str(Record(scoreless_game(IMPORT_BYTES // 14))).encode()
    records, done = [longest, too_long[:IMPORT_BYTES].rpartition(b"\n")[0]], Counter[str]()
    with serving("serve", "--port", 0, "--database", new_database()) as server:
        await _until_quiet(port := int(server.port))
        report("quiet", await shares.play_level_1(port, options.seconds / 2))
        importing = [
            asyncio.create_task(shares.keep_importing(port, f"heavy {n % 10}", records, done))
            for n in range(40)
        ]
        report("under imports", await shares.play_level_1(port, options.seconds / 2))
        print(f"imports: {dict(done)}")
        began = time.perf_counter()
        server.terminate()
        status = await asyncio.to_thread(server.wait)
        print(
            f"SIGTERM ended the server in {time.perf_counter() - began:.1f} s, with status {status}"
        )
        await asyncio.gather(*importing, return_exceptions=True)


def main() -> None:
    measures = {
        measure.__name__: measure
        for measure in (rate, crowd, evening, against, cost, classroom, imports)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", nargs="*", choices=[*measures, []])
    parser.add_argument("--postgres", action="store_true", help="on a throwaway PostgreSQL")
    parser.add_argument("--games", type=int, default=1000, help="live at once")
    parser.add_argument("--moves", type=int, default=10, help="in each live game and phase")
    parser.add_argument("--seconds", type=float, default=60, help="of classroom and imports")
    parser.add_argument("--checkout", type=Path, help="another release's folder, for against")
    parser.add_argument("--repeats", type=int, default=_REPEATS, help="of against")
    parser.add_argument("--stored", type=int, default=100_000)
    parser.add_argument("--stored-in", metavar="URL", help="keeps those games for the next run")
    options = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with ExitStack() as stack:
        folder, numbers = stack.enter_context(tempfile.TemporaryDirectory()), count()

        def new_file() -> str:
            return f"sqlite:///{folder}/{next(numbers)}.db"

        postgres = options.postgres and stack.enter_context(throwaway_postgres())
        for name in options.measure or measures:
            uvloop.run(measures[name](postgres.new_database if postgres else new_file, options))


if __name__ == "__main__":
    main()
