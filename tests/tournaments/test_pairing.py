"""Whole seeded tournaments, with latecomers, withdrawals and forfeits."""

from collections import Counter
from functools import cache
from itertools import combinations
from random import Random

import pytest

from haru_ichiban.match.referee import Conflict
from haru_ichiban.rules.seats import SEATS
from haru_ichiban.tournaments import results, roster, rounds
from haru_ichiban.tournaments.model import Entrant, Result, Tournament
from haru_ichiban.tournaments.standings import standings_of
from tests.support.scale import scaled


def with_people(count, kind="swiss", **settings):
    tournament = Tournament("Test", kind, {}, **settings)
    roster.add(tournament, [f"P{number}" for number in range(count)])
    return tournament


def play_round(tournament, rng, **options):
    number = len(tournament.rounds) + 1
    everyone = {each.id for each in tournament.entrants}
    rounds.draft_round(tournament, number, everyone, rng, **{"anyway": False} | options)
    rounds.start_round(tournament, number, 0)
    for place, table in enumerate(tables := tournament.rounds[-1].tables, 1):
        if table.yellow:
            forfeit = rng.random() < 0.1 and Result(rng.choice([*SEATS, None]))
            results.rule(tournament, number, place, forfeit or Result(rng.choice(SEATS), 5, 5))
    return tables


def change_entrants(tournament, rng):
    if rng.random() < 0.2 and len(tournament.people) < 64:
        roster.add(tournament, [f"Late {len(tournament.rounds)}"])
    if rng.random() < 0.2 and len(tournament.playing) > 2:
        roster.set_status(tournament, rng.choice(tournament.playing), "left")
    elif gone := rng.random() < 0.2 and [e.id for e in tournament.people if e.status == "left"]:
        roster.join(tournament, "", rng.choice(gone))


class Tally:
    """The test's own count, by which it judges each round."""

    def __init__(self):
        self.met, self.reds, self.byes, self.points = set(), Counter(), Counter(), Counter()

    def may_meet(self, one, other):
        is_uneven = self.reds[one] == self.reds[other] in (2, -2)
        return frozenset((one, other)) not in self.met and not is_uneven

    def least_gaps(self, people):
        """The least sum of squared differences in points of any legal pairing, by brute force."""

        @cache
        def least(left):
            if not left:
                return 0
            one, *rest = left
            gaps = [
                (self.points[one] - self.points[other]) ** 2
                + least(tuple(each for each in rest if each != other))
                for other in rest
                if self.may_meet(one, other)
            ]
            return min(gaps, default=float("inf"))

        return least(tuple(people))

    def has_a_legal_round(self, playing):
        fewest = min(self.byes[each] for each in playing)
        idle = [e for e in playing if self.byes[e] == fewest] if len(playing) % 2 else [None]
        return any(self.least_gaps(set(playing) - {each}) < float("inf") for each in idle)

    def check(self, tables, playing):
        seated = [each for table in tables for each in table.seats.values()]
        assert len(seated) == len(set(seated))
        assert set(seated) <= set(playing)
        for table in tables:
            if table.yellow:
                assert self.may_meet(table.red, table.yellow)
                self.met.add(frozenset(table.seats.values()))
                self.reds.update({table.red: 1, table.yellow: -1})
            else:
                assert self.byes[table.red] == min(self.byes[each] for each in playing)
                self.byes[table.red] += 1
            if table.result.winner:
                self.points[table.seats[table.result.winner]] += 1
        assert max(map(abs, self.reds.values())) <= 2
        return seated


@pytest.mark.parametrize("part", range(4))
def test_every_swiss_round_is_legal_and_one_is_refused_only_if_none_is(part):
    for seed in range(part, scaled(120, 4000), 4):
        rng, tally = Random(seed), Tally()
        tournament = with_people(2 + seed % 63, swiss_rounds=rng.randint(1, 9))
        while not tournament.is_finished:
            change_entrants(tournament, rng)
            playing = tournament.playing
            try:
                tables = play_round(tournament, rng)
            except Conflict:
                assert not tally.has_a_legal_round(playing), seed
                break
            assert sorted(tally.check(tables, playing)) == sorted(playing)
        lines = standings_of(tournament)
        assert {line.entrant: line.points for line in lines if line.points} == tally.points


@pytest.mark.parametrize("count", [8, 11, 12, 18])
def test_scores_are_as_equal_as_they_can_be(count):
    for seed in range(scaled(3, 100)):
        rng, tally, tournament = Random(seed), Tally(), with_people(count)
        while not tournament.is_finished:
            tables = play_round(tournament, rng)
            pairs = [(table.red, table.yellow) for table in tables if table.yellow]
            gaps = sum((tally.points[red] - tally.points[yellow]) ** 2 for red, yellow in pairs)
            assert gaps == tally.least_gaps(each for pair in pairs for each in pair)
            tally.check(tables, tournament.playing)


@pytest.mark.parametrize(("count", "length"), [(4, 3), (5, 5), (6, 4), (6, 5), (7, 6), (8, 6)])
def test_a_small_swiss_does_not_pair_itself_into_a_corner(count, length):
    for seed in range(scaled(8, 200)):
        rng, tournament = Random(seed), with_people(count, swiss_rounds=length)
        while not tournament.is_finished:
            play_round(tournament, rng)
        assert len(tournament.rounds) == length


@pytest.mark.parametrize("count", scaled([2, 3, 4, 7, 16], range(2, 65)))
def test_all_play_all_in_the_fewest_rounds(count):
    rng, tally, tournament = Random(count), Tally(), with_people(count, "round_robin")
    planned = tournament.planned_rounds
    while not tournament.is_finished:
        tally.check(play_round(tournament, rng), tournament.playing)
        assert tournament.planned_rounds == planned
    assert len(tournament.rounds) == count - 1 + count % 2
    assert len(tally.met) == count * (count - 1) // 2
    assert sum(tally.byes.values()) == count % 2 * count


def test_all_play_all_though_people_come_and_go():
    for seed in range(scaled(40, 1500)):
        rng, tally, tournament = Random(seed), Tally(), with_people(2 + seed % 19, "round_robin")
        while not tournament.is_finished:
            if len(tournament.rounds) < 6:
                change_entrants(tournament, rng)
            if tournament.is_finished:
                break
            try:
                tally.check(play_round(tournament, rng), tournament.playing)
            except Conflict:
                break
        pairs = combinations(tournament.playing, 2)
        assert not any(tally.may_meet(*pair) for pair in pairs), seed
        if tournament.is_finished:
            assert len({tally.byes[each] for each in tournament.playing}) == 1, seed


def test_an_all_play_all_that_someone_ended_by_leaving_goes_on_when_they_are_back():
    rng, tournament = Random(1), with_people(2, "round_robin")
    play_round(tournament, rng)
    tournament.entrants.append(Entrant("e3", "Late", "left"))
    assert tournament.is_finished
    roster.join(tournament, "", "e3")
    assert tournament.planned_rounds == 3
    tournament.was_ended = True
    with pytest.raises(Conflict, match="is over"):
        roster.set_status(tournament, "e3", "in")


def test_when_no_round_is_left_it_says_so_and_can_pair_one_anyway():
    rng, tournament = Random(1), with_people(4, swiss_rounds=4)
    for _ in range(3):
        play_round(tournament, rng)
    with pytest.raises(Conflict, match="no round is left"):
        play_round(tournament, rng)
    assert len(play_round(tournament, rng, anyway=True)) == 2


def test_a_latecomer_gets_no_free_point_and_shows_the_rounds_missed():
    for seed in range(10):
        rng, tournament = Random(seed), with_people(8)
        play_round(tournament, rng)
        (late,) = roster.add(tournament, ["Late"])
        assert play_round(tournament, rng)[-1].red != late
        line = next(each for each in standings_of(tournament) if each.entrant == late)
        assert line.marks[0] == "missed"


def test_the_computer_plays_each_person_before_any_twice():
    rng, tournament = Random(1), with_people(5, swiss_rounds=5, computer_level="3")
    last_tables = [play_round(tournament, rng)[-1] for _ in range(5)]
    assert {each for t in last_tables for each in t.seats.values()} == {
        *tournament.playing,
        "computer3",
    }
    assert len(standings_of(tournament)) == 5
