"""Turns a command's PLAYER arguments into the players that can take part."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from haru_ichiban.bots.external_bot import is_external
from haru_ichiban.bots.levels import PLAYERS, rating_of, split_time
from haru_ichiban.lab.contestants import failure_to_start, weights_of
from haru_ichiban.lab.jobs import Workers
from haru_ichiban.rules.errors import HaruError


class Entrant(NamedTuple):
    """A player in an all-play-all. A second entry of one player has a label such as `3 (2)`."""

    label: str
    name: str

    @property
    def known_rating(self) -> int | None:
        """The rating of a level or of `rated:N`, unless its strength depends on its time."""
        name = self.name.rpartition("@")[0] or self.name
        return None if name in PLAYERS and PLAYERS[name].most_ms else rating_of(name)


def is_folder(argument: str) -> bool:
    """Checks whether an argument names a folder of bots. A built-in player's name never does."""
    return argument not in PLAYERS and os.path.isdir(argument)  # noqa: PTH112


def entrants_for(arguments: Iterable[str]) -> list[Entrant]:
    """Returns an entrant for each argument, and for each visible file in a folder."""
    entries, entrants = Counter[str](), []
    for name in _names(arguments):
        entries[name] += 1
        entrants.append(Entrant(f"{name} ({entries[name]})" if entries[name] > 1 else name, name))
    return entrants


def reasons_to_skip(entrants: Sequence[Entrant], ms: float, workers: Workers) -> dict[str, str]:
    """Returns, by label, why an entrant cannot play. A bot is tried where it will run."""
    reasons: dict[str, str | None] = {}
    for name in (entrant.name for entrant in entrants):
        try:
            if is_folder(name) and not _files_in(name):
                reasons[name] = "it is a folder with no bots in it"
            elif is_folder(split_time(name)[0]):
                reasons[name] = "it is a folder, and a bot is one file"
            else:
                weights_of([name])
        except HaruError as error:
            reasons[name] = str(error)
    bots = list({e.name: None for e in entrants if is_external(e.name) and e.name not in reasons})
    reasons.update(zip(bots, workers.map(partial(failure_to_start, ms=ms), bots), strict=True))
    return {label: reason for label, name in entrants if (reason := reasons.get(name))}


def _names(arguments: Iterable[str]) -> Iterator[str]:
    for argument in arguments:
        files = _files_in(argument) if is_folder(argument) else []
        yield from files or [argument]


def _files_in(folder: str) -> list[str]:
    """Returns the paths of a folder's visible entries, or none if it cannot be read."""
    try:
        names = [file.name for file in sorted(Path(folder).iterdir())]
    except OSError:
        return []
    # `os.path.join` keeps a leading `./`, which marks the name as a file's.
    return [os.path.join(folder, n) for n in names if not n.startswith((".", "_"))]  # noqa: PTH118
