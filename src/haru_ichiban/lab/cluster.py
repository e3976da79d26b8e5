"""Runs jobs on a Dask cluster."""

import logging
import pickle
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from distributed import Client, Future, KilledWorker
from distributed.client import ClosedClientError

from haru_ichiban import __version__
from haru_ichiban.lab.jobs import JOBS_QUEUED_PER_WORKER, S, T, at_worker_exit, workers_lost
from haru_ichiban.rules.errors import HaruError, quoted

_CONNECT_S = 10


@contextmanager
def connected(address: str) -> Iterator["Cluster"]:
    """Connects to a scheduler and yields its cluster, with a warning if it is badly set up."""
    for name in ("distributed", "distributed.client", "tornado.application"):
        # Silence Dask, because each fault is reported once as a `HaruError`. Its event loop,
        # Tornado, would also print a traceback for some Ctrl-Cs.
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        if not address.strip():
            raise ValueError("the address is empty")
        client = Client(address, timeout=_CONNECT_S, set_as_default=False)
    except (OSError, ValueError) as error:
        message = f"cannot reach a Dask scheduler at {quoted(address)}: {error.__cause__ or error}"
        raise HaruError("no_scheduler", message) from None
    with client:
        if not (threads := client.nthreads()):
            print("The cluster has no workers yet: waiting for one.", file=sys.stderr)
        elif max(threads.values()) > 1:
            advice = (
                "A worker plays one game at a time: start one for each core, with --nthreads 1."
            )
            print(advice, file=sys.stderr)
        yield Cluster(client)


class Cluster(NamedTuple):
    """`Workers` on a Dask cluster."""

    client: Client
    is_local: bool = False

    def map(self, job: Callable[[S], T], items: Sequence[S]) -> Generator[T, None, None]:
        waiting, pending = enumerate(items), deque[Future]()
        try:
            # Share the job as a task's result. Scattered data would be lost with its worker.
            shared = self.client.submit(bytes, pickle.dumps(job), pure=False)
            while True:
                if not (pending and pending[0].done()):
                    room = JOBS_QUEUED_PER_WORKER * max(len(self.client.nthreads()), 1) - len(
                        pending
                    )
                    pending.extend(
                        self.client.submit(
                            _run,
                            _engine_id(),
                            shared,
                            pickle.dumps(item),
                            pure=False,
                            priority=-place,
                        )
                        for place, item in islice(waiting, max(room, 0))
                    )
                if not pending:
                    return
                if isinstance(result := pickle.loads(pending.popleft().result()), tuple):
                    raise HaruError(*result)
                yield result[0]
        except KilledWorker:
            raise workers_lost() from None
        except (OSError, CancelledError, ClosedClientError):
            raise HaruError("scheduler_lost", "the Dask scheduler stopped answering") from None
        except ImportError as error:
            message = f"install this release on the scheduler and on every worker: {error}"
            raise HaruError("other_engine", message) from None
        finally:
            # Dask cancels a task once nothing refers to it.
            pending.clear()


@cache
def _engine_id() -> str:
    from haru_ichiban.lab.signature import signature

    return f"haru {__version__} with engine signature {signature()}"


_job_lock = threading.Lock()
"""Runs one job at a time: players keep state, and threads would take each other's thinking time."""


def _run(engine: str, job: bytes, item: bytes) -> bytes:
    """Runs a job on a worker. Returns `[result]` or an error's `(code, message)`, pickled."""
    result: list[Any] | tuple[str, str]
    # The worker outlives the match, so whatever a job starts is closed when the job ends.
    with _job_lock, at_worker_exit:
        try:
            if _engine_id() != engine:
                raise HaruError(
                    "other_engine", f"a worker has {_engine_id()}, and this is {engine}"
                )
            result = [pickle.loads(job)(pickle.loads(item))]
        except HaruError as error:
            result = error.code, f"on the cluster: {error}"
    return pickle.dumps(result)
