"""Numbered jobs on every core, in processes that end when their owner does, however it ends."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, suppress
from itertools import islice
from typing import Any, TypeVar

from haru_ichiban.rules.errors import HaruError

T = TypeVar("T")

at_worker_exit = ExitStack()
"""What a job leaves running for the next one is closed through this."""

_AHEAD = 16  # jobs a worker, so that one long job keeps nobody idle


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def in_order(job: Callable[[int], T], count: int, workers: int) -> Generator[T, None, None]:
    """`job(0)`, `job(1)` and so on. Closing the generator stops the workers at once."""
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(min(workers, count), context, _watch, (lifeline,))
    numbers, pending = iter(range(count)), deque[Future[T]]()
    try:
        while True:
            room = _AHEAD * workers - len(pending)
            pending.extend(pool.submit(job, number) for number in islice(numbers, room))
            if not pending:
                return
            yield pending.popleft().result()
    except BrokenProcessPool:
        raise HaruError("worker_lost", "a worker process was killed or ran out of memory") from None
    finally:
        held.close()
        pool.shutdown()
        lifeline.close()


def _watch(lifeline: Any) -> None:
    def leave(*_: object) -> None:
        with leaving:
            at_worker_exit.close()
            os._exit(0)

    def wait() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        leave()

    # The owner hears these too and lets go of the lifeline, or the pool sends one after a loss.
    leaving = threading.Lock()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for name in ("SIGTERM", "SIGHUP"):
        if number := getattr(signal, name, None):
            signal.signal(number, lambda *_: threading.Thread(target=leave).start())
    threading.Thread(target=wait, daemon=True).start()
