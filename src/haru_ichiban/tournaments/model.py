"""A tournament and its parts, with the JSON that it is stored as."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations
from typing import Literal, NamedTuple

from haru_ichiban.match.log import Json
from haru_ichiban.rules.errors import HaruError, quoted
from haru_ichiban.rules.seats import RED, YELLOW, Seat

FORMAT = 1
Format = Literal["swiss", "round_robin"]
MOST_ENTRANTS: dict[Format, int] = {"swiss": 256, "round_robin": 64}
MOST_SWISS_ROUNDS = 30


class Result(NamedTuple):
    """How a table ended. One with no score was not played, so it is a forfeit or a bye."""

    winner: Seat | None
    red: int | None = None
    yellow: int | None = None

    @classmethod
    def from_json(cls, data: list[Seat | int | None]) -> Result:
        winner, *score = data
        return cls(
            Seat(str(winner)) if winner else None, *(None if n is None else int(n) for n in score)
        )


@dataclass
class Entrant:
    """Someone in a tournament, with a device or without."""

    id: str
    name: str
    status: Literal["in", "left", "removed"] = "in"
    """Someone who has `left` may come back by themselves, and someone `removed` may not."""
    head_start: int = 0
    level: str | None = None
    """Only for the computer, which plays whoever would have had a bye."""
    added_with: str | None = None
    """The retry key of the list that they came in."""


@dataclass
class Table:
    """Two entrants who play each other, or with no `yellow` a bye."""

    red: str
    yellow: str | None
    on_devices: bool = False
    game: str | None = None
    start: list[int] = field(default_factory=lambda: [0, 0])
    """Red's and yellow's score at the start."""
    result: Result | None = None
    is_ruled: bool = False
    """Whether people entered the result, which then holds whatever the game says."""
    reports: dict[str, Result] = field(default_factory=dict)
    """What the players at a real board have reported, by seat."""

    @property
    def seats(self) -> dict[Seat, str]:
        return {RED: self.red} | ({YELLOW: self.yellow} if self.yellow else {})


@dataclass
class Round:
    """A round's tables. Until it has `started` it is a draft, which only organisers see."""

    tables: list[Table]
    resting: list[str] = field(default_factory=list)
    """In an all-play-all, those who had nobody left to meet in this round."""
    started: float | None = None


@dataclass
class Tournament:
    """All that is stored of a tournament, except which player is which entrant."""

    name: str
    format: Format
    terms: Json
    """The fields of its games' `Terms`."""
    swiss_rounds: int | None = None
    no_show_seconds: int | None = None
    on_boards: bool = False
    """Whether every table is on a real board, even if both players have a device."""
    computer_level: str | None = None
    is_closed: bool = False
    """Whether it takes no more people by its link."""
    entrants: list[Entrant] = field(default_factory=list)
    entrants_added: int = 0
    """So that the id of someone who was deleted is never used again."""
    rounds: list[Round] = field(default_factory=list)
    draft: Round | None = None
    links: dict[str, str] = field(default_factory=dict)
    """The hash of each unused link, by the entrant whom it stands for. "" is an organiser."""
    was_ended: bool = False
    next_id: str | None = None

    @property
    def people(self) -> list[Entrant]:
        return [each for each in self.entrants if not each.level]

    @property
    def playing(self) -> list[str]:
        """The ids of those who will be paired in the next round."""
        return [each.id for each in self.people if each.status == "in"]

    def tables(self) -> Iterator[Table]:
        return (table for each in self.rounds for table in each.tables)

    def entrant(self, entrant_id: str) -> Entrant:
        for each in self.entrants:
            if each.id == entrant_id:
                return each
        raise HaruError("no_such_entrant", f"there is no entrant {quoted(entrant_id)}")

    def table(self, round_number: int, number: int) -> Table:
        """Returns a table of a round that has started. Both numbers are from 1."""
        tables = (
            self.rounds[round_number - 1].tables if 0 < round_number <= len(self.rounds) else []
        )
        if not 0 < number <= len(tables):
            raise HaruError("no_such_table", f"round {round_number} has no table {number}")
        return tables[number - 1]

    @property
    def is_waiting_for_results(self) -> bool:
        return bool(self.rounds) and not all(table.result for table in self.rounds[-1].tables)

    @property
    def planned_rounds(self) -> int:
        """The number of the last round, which changes when someone joins or leaves."""
        count, played = len(self.playing), len(self.rounds)
        if self.was_ended:
            return played
        if self.format == "swiss":
            return max(played, self.swiss_rounds or math.ceil(math.log2(max(len(self.people), 2))))
        if not played:
            return count - 1 + count % 2 if count > 1 else 1
        unmet = self.unmet_pairs()
        most = max((sum(each in pair for pair in unmet) for each in self.playing), default=0)
        games = math.ceil(len(unmet) / max(count // 2, 1))
        return played + max(most, games, bool(self.owed_a_bye()))

    @property
    def is_finished(self) -> bool:
        is_played_out = len(self.rounds) >= self.planned_rounds and not self.is_waiting_for_results
        return self.was_ended or is_played_out

    @property
    def takes_people_back(self) -> bool:
        """An all-play-all goes on again if it was over only because someone had left."""
        is_closed = self.was_ended or self.next_id or self.format == "swiss"
        return not (self.is_finished and is_closed)

    def owed_a_bye(self) -> list[str]:
        """Returns those who lack the free point that someone else in an all-play-all has had."""
        people = {each.id for each in self.people}
        tables = (table for table in self.tables() if not people >= {table.red, table.yellow})
        had = {each for table in tables for each in table.seats.values()}
        return [each for each in self.playing if each not in had] if had & {*self.playing} else []

    def unmet_pairs(self) -> list[tuple[str, str]]:
        met = {frozenset(table.seats.values()) for table in self.tables()}
        return [pair for pair in combinations(self.playing, 2) if frozenset(pair) not in met]

    def to_json(self) -> Json:
        def round_json(each: Round) -> Json:
            return vars(each) | {"tables": [_copied(table) for table in each.tables]}

        return {
            "haru_tournament": FORMAT,
            **vars(self),
            "entrants": [dict(vars(each)) for each in self.entrants],
            "rounds": [*map(round_json, self.rounds)],
            "draft": self.draft and round_json(self.draft),
            "links": dict(self.links),
        }

    @classmethod
    def from_json(cls, data: Json) -> Tournament:
        def read_round(each: Json) -> Round:
            return Round([*map(_read_table, each["tables"])], each["resting"], each["started"])

        parts: Json = {
            "entrants": [Entrant(**each) for each in data["entrants"]],
            "rounds": [*map(read_round, data["rounds"])],
            "draft": data["draft"] and read_round(data["draft"]),
            "links": dict(data["links"]),
        }
        return cls(**{name: data[name] for name in data if name != "haru_tournament"} | parts)


def _copied(table: Table) -> Json:
    reports = {seat: list(each) for seat, each in table.reports.items()}
    return vars(table) | {"result": table.result and list(table.result), "reports": reports}


def _read_table(data: Json) -> Table:
    parts: Json = {
        "result": data["result"] and Result.from_json(data["result"]),
        "reports": {seat: Result.from_json(each) for seat, each in data["reports"].items()},
    }
    return Table(**data | parts)
