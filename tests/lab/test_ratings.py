"""The fit of ratings, the schedules that feed it, and what is said about it."""

import math
from collections import Counter
from random import Random
from statistics import fmean

import pytest

from benchmarks.intervals import CHAIN, chain, coverage, placed
from haru_ichiban import HaruError
from haru_ichiban.lab.checkpoints import Engine
from haru_ichiban.lab.ratings.entrants import entrants_for
from haru_ichiban.lab.ratings.fit import fit_ratings
from haru_ichiban.lab.ratings.pairings import Tally, Terms
from haru_ichiban.lab.ratings.round_robin import RoundRobin
from haru_ichiban.lab.ratings.table import anchors_among, table_as_text
from tests.support.scale import scaled


def event_of(*names, games=2):
    return RoundRobin(list(names), entrants_for(names), {}, games, Terms(1, 0), Engine("0", "0"))


@pytest.mark.parametrize("wins", [0, 15, 20])
def test_two_players_differ_by_their_score_with_one_draw_added(wins):
    lead = 400 * math.log10((wins + 0.5) / (20.5 - wins))
    points = {("a", "b"): (wins, 20 - wins)}
    anchored, relative = fit_ratings(points, {"b": 400, "absent": 900}), fit_ratings(points, {})
    assert anchored["b"] == (400, 400, 400)
    assert anchored["a"].rating == pytest.approx(400 + lead, abs=0.5)
    assert relative["a"] == pytest.approx([(each - 400) / 2 for each in anchored["a"]], abs=1)
    assert relative["b"].rating == pytest.approx(-lead / 2, abs=0.5)


def test_a_large_even_match_has_the_textbook_interval():
    margin = 1.96 * 400 / math.log(10) / math.sqrt(10_000 / 4)
    found = fit_ratings({("a", "b"): (5000, 5000)}, {"b": 0})["a"]
    assert found == pytest.approx((0, -margin, margin), abs=0.05)


@pytest.mark.parametrize("anchors", [{}, {0: 400}, {0: 400, 11: 2400}, {0: 2400, 11: 400}])
@pytest.mark.parametrize("games", [1, 1000])
def test_a_table_of_perfect_scores_is_finite_and_in_order(anchors, games):
    points = {(b, a): (games, 0) for a in range(12) for b in range(a + 1, 12)}
    found = [rating for name, rating in sorted(fit_ratings(points, anchors).items())][1:-1]
    assert found == sorted(found)
    assert all(-50_000 < each.low < each.rating < each.high < 50_000 for each in found)


def test_players_with_no_chain_of_games_to_an_anchor_get_a_vast_interval():
    found = fit_ratings({("a", "b"): (1, 1), ("c", "d"): (2, 0)}, {"a": 400})
    assert found["c"].high - found["c"].low > 10_000 > found["b"].high - found["b"].low


def test_a_long_chain_of_lopsided_results_is_not_shrunk():
    rng, runs = Random(1), scaled(30, 600)
    tops = [chain(100, rng)[-1] for _ in range(runs)]
    # The top rating's standard error is about 130, and a draw in each pairing would cost it 700.
    assert fmean(top.rating for top in tops) == pytest.approx(CHAIN[-1], abs=3 * 130 / runs**0.5)
    assert coverage(tops, CHAIN[-1]) > scaled(0.85, 0.93)


@pytest.mark.parametrize("truth", scaled([200, 1770], [0, 200, 400, 1030, 1770, 2400, 2800]))
def test_one_players_interval_covers_its_rating(truth):
    rng = Random(truth)
    placements = [placed(truth, 600, rng) for _ in range(scaled(15, 400))]
    ratings = [each.rating() for each in placements]
    assert scaled(0.75, 0.92) < coverage(ratings, truth) <= scaled(1, 0.985)
    for (rating, low, high), each in zip(ratings, placements, strict=True):
        is_cut_short = truth in (0, 2800) and each.results.games == 600  # far off the scale
        assert max(rating - low, high - rating) <= 50 or is_cut_short
    assert not 400 <= truth <= 2400 or fmean(each.results.games for each in placements) < 230


@pytest.mark.parametrize(
    ("truth", "games", "told"),
    [
        (-9000, 41, "lost every game"),
        (9000, 1, "won every game"),
        (0, 200, "weaker than the weakest"),
        (2800, 200, "stronger than the strongest"),
    ],
)
def test_a_player_off_the_scale_is_told_so(truth, games, told):
    placement = placed(truth, games, Random(1))
    assert placement.results.games == games
    assert told in str(placement)


def test_everyone_meets_before_anyone_meets_again_and_colours_are_shared():
    pairs = event_of("1", "1", "random", "greedy", "mcts", games=5).pairs_left()
    assert len({(pair.a, pair.b) for pair in pairs[:10]}) == 10
    games = Counter(frozenset((pair.a, pair.b)) for pair in pairs for _ in pair.legs)
    assert list(games.values()) == [5] * 10
    reds = Counter(pair.seated(leg).red.label for pair in pairs for leg in pair.legs)
    assert set(reds) == {"1", "1 (2)", "random", "greedy", "mcts"}
    assert 9 <= min(reds.values()) <= max(reds.values()) <= 11


@pytest.mark.parametrize(
    ("names", "asked", "anchors"),
    [
        ("best rated:900@5 1 8", [], {"rated:900@5": 900, "1": 400}),
        ("best rated:900 1", ["1"], {"1": 400}),
        ("rated:900 1 1", [], {"1": 400}),
        ("best greedy 3=weights.npz", [], {}),
    ],
)
def test_which_ratings_are_fixed(names, asked, anchors):
    assert anchors_among(entrants_for(names.split()), asked) == anchors


def test_an_anchor_must_take_part():
    with pytest.raises(HaruError, match='not "2"'):
        anchors_among(entrants_for(["1", "3", "best"]), ["2"])


def test_the_table_says_what_its_ratings_mean():
    event = event_of("1", "cmd:a\x1b[2J", "random")
    event.results.tallies = {("cmd:a\x1b[2J", "random"): Tally(2, 0, 0)}
    before_the_anchor_plays = table_as_text(event, {"1": 400}, [])
    assert "relative to the players' mean, which is 0" in before_the_anchor_plays
    assert (
        "cmd:a\\x1b[2J won every game, so its rating may be far higher" in before_the_anchor_plays
    )
    assert "\x1b" not in before_the_anchor_plays
    event.results.tallies["1", "random"] = Tally(1, 1, 0)
    assert "400      fixed        50.0%       2  1\n" in table_as_text(event, {"1": 400}, [])
