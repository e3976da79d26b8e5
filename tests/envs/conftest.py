import pytest

from haru_ichiban import Rules
from tests.support.games import EVERY_OPTION
from tests.support.scale import scaled

# Between them the first and the last have both values of every option.
SOME_RULES = [
    Rules(**options, layout=f"random:{number}" if number else "classic")
    for number, options in enumerate(scaled([EVERY_OPTION[0], EVERY_OPTION[-1]], EVERY_OPTION))
]


@pytest.fixture(params=SOME_RULES, ids=lambda rules: "-".join(rules.changes()) or "default")
def rules(request):
    return request.param
