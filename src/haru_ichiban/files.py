"""Writes a file atomically, and keeps a key in one."""

import os
from pathlib import Path


def replace_file(path: Path, content: bytes) -> None:
    """Replaces the file in one step, so that an interruption leaves the old one whole."""
    target = path.resolve()
    temporary = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        with temporary.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)


def kept_key(path: Path) -> str:
    """Returns the random key in a private file, which it makes the first time."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(0o600)
    if not path.read_bytes().strip():
        path.write_text(os.urandom(16).hex())
    return path.read_bytes().strip().decode("ascii", "ignore")
