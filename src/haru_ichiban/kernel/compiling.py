"""How kernel functions are compiled, and where the result is kept."""

import hashlib
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

from haru_ichiban.folders import cache_dir

F = TypeVar("F", bound=Callable[..., Any])

# No kernel function allocates, so none needs Numba's reference counting (`_nrt`).
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def _cache_folder() -> str | None:
    """Named for all of the kernel's source: Numba itself misses a change in another file."""
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    folder = cache_dir() / f"kernel-{hashlib.sha256(sources).hexdigest()[:16]}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return str(folder)


_CACHE_FOLDER = _cache_folder()


def inline(function: F) -> F:
    """For small functions, which are called only from compiled code."""
    return cast(F, numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function))


def compiled(function: F) -> F:
    """For larger functions, which are called only from compiled code."""
    return cast(F, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def entry(function: F) -> F:
    """For functions that Python calls. They are cached on disk, if there is a writable folder."""
    if _CACHE_FOLDER is None:
        return cast(F, numba.njit(**_OPTIONS)(function))
    # Numba reads the setting as it decorates. Putting it back leaves the caller's own cache alone.
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, _CACHE_FOLDER
    try:
        return cast(F, numba.njit(cache=True, **_OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = usual
