"""Finds the records among files and folders."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from haru_ichiban.rules.errors import counted


def record_files(sources: Iterable[Path], skip: Callable[[str], None]) -> list[Path]:
    """Returns each file once, in order. `skip` is told what a folder holds that cannot be used."""
    found: dict[str, Path] = {}
    for source in sources:
        # Unlike `Path.is_dir`, this never raises, which leaves the error to the file's reader.
        for path in _in_folder(source, skip) if os.path.isdir(source) else [source]:  # noqa: PTH112
            found.setdefault(os.path.realpath(path), path)
    return list(found.values())


def _in_folder(folder: Path, skip: Callable[[str], None]) -> list[Path]:
    records: list[Path] = []
    others: list[Path] = []
    for path in sorted(_visible_files(folder, skip)):
        # An editor may add an ending of its own, as in `game.haru.txt`.
        (records if path.name.lower().endswith((".haru", ".haru.txt")) else others).append(path)
    if others:
        which = f"{counted(len(others), 'file')} without the ending .haru"
        skip(f"{folder} holds {which}, such as {others[0].name}")
    elif not records:
        skip(f"{folder} holds no record")
    return records


def _visible_files(folder: Path, skip: Callable[[str], None]) -> Iterator[Path]:
    def unreadable(error: OSError) -> None:
        skip(f"cannot read {error.filename}: {error.strerror}")

    for place, folders, files in os.walk(folder, onerror=unreadable):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for link in filter(Path.is_symlink, (Path(place, name) for name in folders)):
            skip(f"{link} is a link to a folder, which is read only if it is named")
        yield from (Path(place, name) for name in files if not name.startswith("."))
