import pytest

from haru_ichiban import Game, InvalidRules, Rules
from tests.support.ponds import drawn, rows

HAND_MADE = """
    r o o o .
    o o o o .
    o o D o .
    o o o y .
    . . . . .
"""


def test_a_hand_made_layout():
    rules = Rules(layout=HAND_MADE)
    assert rules.layout == "rooo./oooo./ooDo./oooy./....."
    assert drawn(Game.new(rules)) == rows(HAND_MADE)


def test_a_seed_always_gives_the_same_pond():
    assert Rules(layout="random:7").layout == "o.ooo/ooo.D/.roy./ooo.o/...o."
    assert len({Rules(layout=f"random:{seed}").layout for seed in range(50)}) == 50


def test_a_random_layout_is_fixed_once_it_is_made():
    rules = Rules(layout="random")
    assert Rules.from_dict(rules.changes()) == rules
    assert rules != Rules(layout="random")


def test_the_classic_rows_are_the_default():
    assert Rules(layout="o.o.o/.oyD./oo.oo/.oor./o.o.o").changes() == {}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"wind": "requierd"}, 'did you mean "required"'),
        ({"wind": True}, "use optional or required"),
        ({"lasttie": "croak"}, 'did you mean "last_tie"'),
        ({"layout": "round"}, "use classic, random"),
        ({"layout": "o.o.o/.ooD./oo.oo/.oor./o.o.o"}, "one yellow egg lily"),
        ({"layout": "o.o.o/.oyD./oo.oo/.oor./o.o.."}, "16 lilies, not 15"),
    ],
)
def test_bad_options_name_the_cause(options, cause):
    with pytest.raises(InvalidRules, match=cause):
        Rules.from_dict(options)
