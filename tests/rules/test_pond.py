import pytest

from haru_ichiban import InvalidPosition, Pond
from haru_ichiban.rules.shapes import SHAPES_BEST_FIRST
from tests.support.ponds import refused

POND = Pond.parse("""
    R R R R o
    . o o o .
    o . . o o
    . Y Y Y .
    o . . . o
""")


def points(drawing):
    pond = Pond.parse(drawing)
    return pond.points("red"), pond.points("yellow")


def test_pond_text_round_trips():
    assert str(POND) == "RRRRo/.ooo./o..oo/.YYY./o...o"
    assert Pond.parse(str(POND)) == POND
    assert hash(Pond.parse(str(POND))) == hash(POND)


def test_square_scores_one_and_line_two():
    assert points("""
        R R . . Y
        R R o . Y
        o o . o Y
        . o o . Y
        o . . . o
    """) == (1, 2)


def test_short_diagonals_score_three():
    assert points("""
        o . o R .
        Y o R . o
        o R . . .
        R . Y o .
        o . o Y o
    """) == (3, 0)
    assert points("""
        o . o o .
        Y o R . o
        o Y . . .
        R . Y o .
        o . o Y o
    """) == (0, 3)


def test_five_is_not_also_two_fours():
    assert points("""
        R . o . o
        . R o o .
        o . R . o
        . o o R .
        o . o o R
    """) == (5, 0)


def test_only_the_best_shape_scores():
    assert points("""
        R R R R .
        R R . o .
        o o . o o
        . o o . .
        o . o . o
    """) == (2, 0)


def test_a_gap_breaks_a_shape():
    assert points("""
        R R . R R
        . o . o .
        Y Y o Y Y
        . o . o .
        o . o . o
    """) == (0, 0)


def test_every_placement_of_every_shape_is_known():
    names = [shape.name for shape in SHAPES_BEST_FIRST]
    assert {name: names.count(name) for name in names} == {
        "five": 12,
        "diagonal": 8,
        "line": 20,
        "square": 16,
    }


def test_wind_moves_the_run_ahead_and_nothing_else():
    assert POND.push("d4", "down") == Pond.parse("""
        R R R R o
        . o o . .
        o . . o o
        . Y Y o .
        o . . Y o
    """)


def test_wind_stops_at_the_first_water():
    assert POND.push("b4", "down") == Pond.parse("""
        R R R R o
        . . o o .
        o o . o o
        . Y Y Y .
        o . . . o
    """)


def test_wind_cannot_push_a_lily_off_the_pond():
    with refused("off_pond", "the wind would push e5 off the pond"):
        POND.push("b5", "right")


@pytest.mark.parametrize(
    ("cell", "direction", "code"),
    [("a4", "up", "no_lily"), ("f1", "up", "unreadable"), ("b4", "dwn", "unreadable")],
)
def test_bad_push(cell, direction, code):
    with refused(code):
        POND.push(cell, direction)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "5 rows, not 0"),
        ("o.o.o/.ooo./oo.oo/.ooo.", "5 rows, not 4"),
        ("o.o.o/.ooo./oo.oo/.ooo/o.o.o", 'row 2, ".ooo", has 4'),
        ("o.o.o/.ooo./ooxoo/.ooo./o.o.o", 'c3 holds "x"'),
        ("o.o.o/.ooo./ooooo/.ooo./o.o.o", "16 lilies, not 17"),
        ("R.R.R/.RRR./RR.Ro/.ooo./o.o.o", "red has 8 flowers, not 9"),
        (None, "as text"),
    ],
)
def test_bad_pond_text_names_the_cause(text, cause):
    with pytest.raises(InvalidPosition, match=cause):
        Pond.parse(text)
