"""Real `haru` processes."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager

HARU = (sys.executable, "-m", "haru_ichiban")


def headless(**changes):
    kept = {
        k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    }
    return kept | {name: str(value) for name, value in changes.items()}


@contextmanager
def serving(*arguments, command=HARU, cwd=None, **env):
    """Yields the process, with `url` set to the address that it printed."""
    with subprocess.Popen(
        [*map(str, command), *map(str, arguments)],
        stdout=subprocess.PIPE,
        text=True,
        env=headless(**env),
        cwd=cwd,
    ) as process:
        try:
            process.url = re.search(r"http://\S+(?=/)", process.stdout.readline())[0]
            process.port = process.url.rpartition(":")[2]
            yield process
        finally:
            process.terminate()


def is_running(pid):
    """A process that has ended, but that nobody has waited for, is not."""
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")
