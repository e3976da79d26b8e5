"""Writing a file safely."""

import os
from pathlib import Path


def replace_file(path: Path, content: bytes) -> None:
    """In one step, so that an interruption leaves the old file whole."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
