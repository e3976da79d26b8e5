"""Which puzzles a player has tried and solved."""

import time
from typing import NamedTuple

import sqlalchemy as sa

from haru_ichiban.storage.database import Database
from haru_ichiban.storage.keys import hashed
from haru_ichiban.storage.schema import players, puzzle_results


class Result(NamedTuple):
    solved: bool
    first_try: bool


def results_of(database: Database, player: str) -> dict[str, Result]:
    columns = puzzle_results.c.puzzle, puzzle_results.c.solved, puzzle_results.c.first_try
    with database.reading() as db:
        rows = db.execute(sa.select(*columns).filter_by(player=hashed(player)))
        return {puzzle: Result(solved, first_try) for puzzle, solved, first_try in rows}


def note_result(database: Database, player: str, puzzle: str, solved: bool) -> None:
    """Only the first result settles `first_try`, and no later miss undoes a solution."""
    now, insert_if_new = time.time(), database.backend.insert_if_new
    key = {"player": hashed(player), "puzzle": puzzle}
    first = {"solved": solved, "first_try": solved, "updated": now}
    with database.writing() as db:
        db.execute(insert_if_new(players), {"key_hash": key["player"], "created": now})
        db.execute(insert_if_new(puzzle_results), key | first)
        if solved:
            db.execute(puzzle_results.update().filter_by(**key).values(solved=True, updated=now))
