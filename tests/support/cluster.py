"""A real Dask scheduler, with worker processes, on loopback."""

import json
import subprocess
import sys
from contextlib import ExitStack, contextmanager

from tests.support.http import eventually

_QUIET = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class Cluster:
    def __init__(self, folder, stack):
        self._folder, self._stack = folder, stack
        card = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", 0, "--scheduler-file", card)
        eventually(lambda: card.exists() and card.read_text().rstrip().endswith("}"))
        self.address = json.loads(card.read_text())["address"]

    def add_worker(self, *options):
        """With no nanny, the process is the worker itself, and stays dead."""
        place = "--local-directory", self._folder
        return self._start("worker", self.address, "--no-nanny", "--nthreads", 1, *place, *options)

    def _start(self, kind, *arguments):
        command = [sys.executable, "-m", f"distributed.cli.dask_{kind}", *_QUIET, *arguments]
        process = subprocess.Popen(map(str, command), stderr=subprocess.DEVNULL, cwd=self._folder)
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        return process


@contextmanager
def cluster_in(folder):
    with ExitStack() as stack:
        yield Cluster(folder, stack)
