"""Where the program keeps things for its user."""

import os
from pathlib import Path

import platformdirs

_APP = "haru-ichiban"


def data_dir() -> Path:
    """Saved games: the user's own data."""
    return Path(os.environ.get("HARU_DATA_DIR") or platformdirs.user_data_dir(_APP, False))


def cache_dir() -> Path:
    """Compiled code: safe to delete."""
    return Path(os.environ.get("HARU_CACHE_DIR") or platformdirs.user_cache_dir(_APP, False))
