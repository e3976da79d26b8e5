"""Ranks the entrants, and writes the standings for a spreadsheet."""

import csv
import io
from collections import defaultdict
from typing import Literal, NamedTuple

from haru_ichiban.rules.seats import Seat
from haru_ichiban.tournaments.model import Table, Tournament

Mark = Literal[
    "won", "lost", "bye", "won_by_forfeit", "forfeited", "no_result", "playing", "rested", "missed"
]
_WORTH_A_POINT = ("won", "bye", "won_by_forfeit")


class Standing(NamedTuple):
    """One entrant's line. The three figures decide the rank, in their order."""

    entrant: str
    rank: int
    points: int
    opponents_points: int
    beaten_points: int
    """The points of those opponents whom they beat."""
    marks: list[Mark]
    """How each round went."""


def standings_of(tournament: Tournament) -> list[Standing]:
    """Returns the people, best first. Those who are level on all three figures share a rank."""
    marks = {each.id: list[Mark]() for each in tournament.people}
    opponents, beaten = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
    for each in tournament.rounds:
        found: dict[str, Mark] = dict.fromkeys(each.resting, "rested")
        for table in each.tables:
            for seat, entrant in table.seats.items():
                found[entrant] = _mark(table, seat)
                if table.result and (other := table.seats.get(seat.other)):
                    opponents[entrant].append(other)
                    beaten[entrant] += [other] * (table.result.winner is seat)
        for entrant in marks:
            marks[entrant].append(found.get(entrant, "missed"))
    points = {each: sum(mark in _WORTH_A_POINT for mark in marks[each]) for each in marks}

    def figures(entrant: str) -> tuple[int, int, int]:
        met, won = (
            sum(points.get(each, 0) for each in ids[entrant]) for ids in (opponents, beaten)
        )
        return points[entrant], met, won

    ranks: dict[tuple[int, int, int], int] = {}
    return [
        Standing(each, ranks.setdefault(figures(each), place), *figures(each), marks[each])
        for place, each in enumerate(sorted(marks, key=figures, reverse=True), 1)
    ]


def standings_csv(tournament: Tournament) -> bytes:
    """Returns the standings in UTF-8, with the byte order mark by which Excel knows that."""
    names = {each.id: each.name for each in tournament.entrants}
    rounds = (f"round {number + 1}" for number in range(len(tournament.rounds)))
    writer = csv.writer(text := io.StringIO())
    writer.writerow(
        ["rank", "name", "points", "opponents' points", "beaten opponents' points", *rounds]
    )
    for entrant, rank, points, met, beaten, marks in standings_of(tournament):
        words = (mark.replace("_", " ") for mark in marks)
        writer.writerow([rank, _as_text(names[entrant]), points, met, beaten, *words])
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """Keeps a spreadsheet from reading a name as a formula, a number or a date."""
    # Where the separator is a semicolon, what follows one starts a cell of its own.
    parts = name.split(";")
    return ";".join(part if part.lstrip()[:1].isalpha() else f"'{part}" for part in parts)


def _mark(table: Table, seat: Seat) -> Mark:
    if not (result := table.result):
        return "playing"
    if not table.yellow:
        return "bye"
    if result.red is None:
        return "won_by_forfeit" if result.winner is seat else "forfeited"
    return "no_result" if not result.winner else "won" if result.winner is seat else "lost"
