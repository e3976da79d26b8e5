"""The pond: its lilies, the flowers on them, and the wind that moves both."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from haru_ichiban.rules.errors import IllegalAction, InvalidPosition, one_of, quoted, suggestion
from haru_ichiban.rules.grid import (
    CELLS,
    DIRECTIONS,
    NEIGHBOUR,
    ROWS_FROM_TOP,
    SIZE,
    Cell,
    Direction,
)
from haru_ichiban.rules.seats import RED, SEATS, YELLOW, BySeat, Seat
from haru_ichiban.rules.shapes import Shape, best_shape

LILIES = 16
FLOWERS = 8
WATER, BARE = ".", "o"
FLOWER_SIGNS = BySeat("R", "Y")
_ALL_WATER = dict.fromkeys(CELLS, WATER)
_POND_TEXT = "/".join("".join(f"{{{cell}}}" for cell in row) for row in ROWS_FROM_TOP)


@dataclass(frozen=True, slots=True, repr=False)
class Pond:
    """The lilies and their flowers. Frogs, eggs and the dark lily belong to a `Position`."""

    lilies: frozenset[Cell]
    flowers: BySeat[frozenset[Cell]] = BySeat(frozenset(), frozenset())  # noqa: RUF009

    @classmethod
    def parse(cls, text: str) -> Pond:
        """Reads pond text: the rows from the top, between slashes or on lines of their own."""
        signs = read_lilies(text, BARE + "".join(FLOWER_SIGNS.values()))
        flowers = BySeat.of(
            lambda seat: frozenset(cell for cell in signs if signs[cell] == FLOWER_SIGNS[seat])
        )
        for seat in SEATS:
            if (count := len(flowers[seat])) > FLOWERS:
                raise InvalidPosition("flower_count", f"{seat} has {FLOWERS} flowers, not {count}")
        return cls(frozenset(signs), flowers)

    @property
    def bare(self) -> frozenset[Cell]:
        return self.lilies - self.flowers.red - self.flowers.yellow

    def flower_on(self, cell: Cell) -> Seat | None:
        return RED if cell in self.flowers.red else YELLOW if cell in self.flowers.yellow else None

    def with_flower(self, seat: Seat, cell: Cell) -> Pond:
        return Pond(self.lilies, self.flowers.replacing(seat, self.flowers[seat] | {cell}))

    def shape(self, seat: Seat) -> Shape | None:
        """Returns the seat's best shape, if it has one."""
        return best_shape(self.flowers[seat])

    def points(self, seat: str) -> int:
        """Returns what the seat's best shape is worth, or 0."""
        shape = self.shape(Seat(seat))
        return shape.points if shape else 0

    def pushes(self) -> Iterator[tuple[Cell, Direction]]:
        """Yields every push that keeps all the lilies on the pond."""
        for cell in sorted(self.lilies):
            for direction in DIRECTIONS:
                if not lily_pushed_off(self.lilies, cell, direction):
                    yield cell, direction

    def run(self, cell: Cell, direction: Direction) -> dict[Cell, Cell]:
        """Returns where a push takes the lily on `cell` and the unbroken run ahead of it."""
        if cell not in self.lilies:
            raise IllegalAction.because("no_lily", cell=cell)
        moves = {}
        while cell in self.lilies:
            ahead = NEIGHBOUR[direction][cell]
            if ahead is None:
                raise IllegalAction.because("off_pond", cell=cell)
            moves[cell] = ahead
            cell = ahead
        return moves

    def push(self, cell: str, direction: str) -> Pond:
        """Returns the pond after the wind pushes the lily on `cell`."""
        if cell not in CELLS:
            raise IllegalAction.because("unreadable", text=quoted(cell), advice=CELL_HELP)
        if direction not in DIRECTIONS:
            hint = suggestion(direction, DIRECTIONS)
            raise IllegalAction.because("unreadable", text=quoted(direction), advice=hint)
        return self.moved(self.run(cell, Direction(direction)))

    def moved(self, moves: Mapping[Cell, Cell]) -> Pond:
        """Returns the pond after the lilies make the moves that `run` gave."""
        flowers = BySeat(slid(self.flowers.red, moves), slid(self.flowers.yellow, moves))
        return Pond(slid(self.lilies, moves), flowers)

    def __str__(self) -> str:
        red = dict.fromkeys(self.flowers.red, FLOWER_SIGNS.red)
        yellow = dict.fromkeys(self.flowers.yellow, FLOWER_SIGNS.yellow)
        return write_lilies(dict.fromkeys(self.lilies, BARE) | red | yellow)

    def __repr__(self) -> str:
        return f"Pond.parse({str(self)!r})"


CELL_HELP = "a cell is a column a to e and a row 1 to 5, such as c3"


def slid(cells: frozenset[Cell], moves: Mapping[Cell, Cell]) -> frozenset[Cell]:
    """Returns where these cells' contents are after the moves of a push."""
    return cells if cells.isdisjoint(moves) else frozenset(map(moves.get, cells, cells))


def lily_pushed_off(lilies: frozenset[Cell], cell: Cell, direction: Direction) -> Cell | None:
    """Returns the lily, if any, that a push of the one on `cell` would send off the pond."""
    neighbour = NEIGHBOUR[direction]
    while (ahead := neighbour[cell]) is not None:
        if ahead not in lilies:
            return None
        cell = ahead
    return cell


def read_lilies(text: str, lily_signs: str) -> dict[Cell, str]:
    """Reads five rows of text, and returns the character on each of the sixteen lilies."""
    if not isinstance(text, str):
        raise InvalidPosition("unreadable", f"a pond is written as text, not {type(text).__name__}")
    rows = ["".join(row.split()) for row in text.strip().replace("/", "\n").splitlines()]
    if len(rows) != SIZE:
        raise InvalidPosition("unreadable", f"a pond has {SIZE} rows, not {len(rows)}")
    signs = {}
    for cells, row in zip(ROWS_FROM_TOP, rows, strict=True):
        if len(row) != SIZE:
            message = (
                f"a row has {SIZE} cells, but row {cells[0][1]}, {quoted(row)}, has {len(row)}"
            )
            raise InvalidPosition("unreadable", message)
        for cell, sign in zip(cells, row, strict=True):
            if sign in lily_signs:
                signs[cell] = sign
            elif sign != WATER:
                known = one_of(f'"{known}"' for known in WATER + lily_signs)
                raise InvalidPosition("unreadable", f"{cell} holds {quoted(sign)}: use {known}")
    if len(signs) != LILIES:
        raise InvalidPosition("lily_count", f"a pond has {LILIES} lilies, not {len(signs)}")
    return signs


def write_lilies(signs: Mapping[Cell, str]) -> str:
    """Writes the five rows, with the given character on each lily and water elsewhere."""
    return _POND_TEXT.format_map(_ALL_WATER | dict(signs))
