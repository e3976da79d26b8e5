"""Lists the shapes that score, and finds the best one among a seat's flowers."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from haru_ichiban.rules.grid import CELLS, Cell, shifted
from haru_ichiban.rules.seats import RED, YELLOW, BySeat, Seat

FIVE_POINTS = 5
SMALLEST_SHAPE = 4

ShapeName = Literal["square", "line", "diagonal", "five"]


class Shape(NamedTuple):
    """One placement of a scoring shape on the grid."""

    name: ShapeName
    points: int
    cells: tuple[Cell, ...]


def _placements(name: ShapeName, points: int, offsets: list[tuple[int, int]]) -> Iterator[Shape]:
    for corner in CELLS:
        cells = tuple(filter(None, (shifted(corner, right, up) for right, up in offsets)))
        if len(cells) == len(offsets):
            yield Shape(name, points, cells)


def _lines(
    name: ShapeName, points: int, length: int, slopes: list[tuple[int, int]]
) -> Iterator[Shape]:
    for right, up in slopes:
        yield from _placements(name, points, [(right * n, up * n) for n in range(length)])


_STRAIGHT, _DIAGONAL = [(1, 0), (0, 1)], [(1, 1), (1, -1)]

SHAPES_BEST_FIRST = (
    *_lines("five", FIVE_POINTS, 5, _STRAIGHT + _DIAGONAL),
    *_lines("diagonal", 3, 4, _DIAGONAL),
    *_lines("line", 2, 4, _STRAIGHT),
    *_placements("square", 1, [(0, 0), (1, 0), (1, 1), (0, 1)]),
)
_SHAPE_ON = {frozenset(shape.cells): shape for shape in SHAPES_BEST_FIRST}


@lru_cache(64)  # the same flowers are asked about many times in a row
def best_shape(flowers: frozenset[Cell]) -> Shape | None:
    """Returns the one shape that these flowers score. A five does not also count as two fours."""
    if len(flowers) < SMALLEST_SHAPE:
        return None
    cells = next(filter(flowers.issuperset, _SHAPE_ON), None)
    return _SHAPE_ON[cells] if cells else None


def best_shapes(flowers: BySeat[frozenset[Cell]]) -> dict[Seat, Shape]:
    """Returns the best shape of each seat that has one."""
    red, yellow = best_shape(flowers.red), best_shape(flowers.yellow)
    if not (red or yellow):
        return {}
    return ({RED: red} if red else {}) | ({YELLOW: yellow} if yellow else {})
