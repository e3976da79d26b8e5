"""Sets up `.venv` for the scripts beside this file, with nothing but Python."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")
PINS = ROOT / "requirements.txt"
TRAINING_PINS = ROOT / "requirements-training.txt"
TORCH = "torch==2.13.0"
_PIP = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
_UV = [PYTHON, "-m", "uv", "pip", "install", "--quiet", "--compile-bytecode", "--python", PYTHON]


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def succeeds(*command: object) -> bool:
    return subprocess.call([str(part) for part in command], cwd=ROOT, stdout=sys.stderr) == 0


def is_current(stamp: Path, *sources: Path) -> bool:
    return stamp.exists() and stamp.read_text() == _fingerprint(sources)


def mark_current(stamp: Path, *sources: Path) -> None:
    stamp.write_text(_fingerprint(sources))


def _fingerprint(sources: "tuple[Path, ...]") -> str:
    # The folder counts too: a virtual environment does not survive a move.
    content = b"".join(path.read_bytes() for path in sources)
    return hashlib.sha256(os.fsencode(ROOT) + content).hexdigest()


def install(*, with_test_tools: bool) -> None:
    """Installs the pinned packages, unless they are there already."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Haru Ichiban needs Python 3.11 or newer, not {sys.version.split()[0]}.")
    stamp = VENV / ("installed-test" if with_test_tools else "installed-play")
    sources = PINS, ROOT / "pyproject.toml"
    if PYTHON.exists() and is_current(stamp, *sources):
        return
    say("Setting up .venv; this happens once.")
    moved = (VENV / "home").exists() and not is_current(VENV / "home")
    if not succeeds(sys.executable, "-m", "venv", *["--clear"] * moved, VENV):
        sys.exit("Python could not make a virtual environment. On Debian: apt install python3-venv")
    mark_current(VENV / "home")
    wanted = ["-r" if with_test_tools else "-c", PINS.name, "-e", "."]
    # uv is many times faster, but only pip knows of a mirror that was set up for pip.
    if not (succeeds(*_PIP, "-c", PINS.name, "uv") and succeeds(*_UV, *wanted)):
        say("Trying again with pip.")
        if not succeeds(*_PIP, *wanted):
            sys.exit("The packages could not be installed: see the message above.")
    succeeds(PYTHON, "-m", "compileall", "-q", "src")
    mark_current(stamp, *sources)


def install_training() -> None:
    """PyTorch's CPU build and the library that `examples/ppo.py` trains with."""
    stamp, sources = VENV / "installed-training", (TRAINING_PINS, Path(__file__))
    if is_current(stamp, *sources):
        return
    say("Installing PyTorch for the training example; this happens once.")
    # On Linux PyPI's own build brings gigabytes of CUDA. pip may know of a CPU build; uv finds one.
    build = TORCH + "+cpu" * (sys.platform == "linux")
    has_torch = succeeds(*_PIP, "--no-deps", build) or succeeds(
        *_UV, "--no-deps", "--torch-backend", "cpu", TORCH
    )
    if not (has_torch and succeeds(*_PIP, "--no-deps", "-r", TRAINING_PINS.name)):
        sys.exit("PyTorch or its companions could not be installed: see the message above.")
    mark_current(stamp, *sources)


def become(*command: object) -> None:
    """Hands this process over, so that signals reach the command itself."""
    arguments = [str(part) for part in command]
    if os.name != "nt":
        os.execv(arguments[0], arguments)
    try:
        sys.exit(subprocess.call(arguments))
    except KeyboardInterrupt:
        sys.exit(130)
