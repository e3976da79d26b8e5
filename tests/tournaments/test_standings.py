import csv
import io
import json

import pytest

from haru_ichiban.rules.errors import HaruError
from haru_ichiban.rules.seats import RED, YELLOW
from haru_ichiban.tournaments import roster
from haru_ichiban.tournaments.model import Result, Round, Table, Tournament
from haru_ichiban.tournaments.name_lists import names_in
from haru_ichiban.tournaments.results import result_from
from haru_ichiban.tournaments.standings import standings_csv, standings_of


def played(names, *rounds):
    """Each round is pairs of the winner's and the loser's number."""
    tournament = Tournament("Test", "swiss", {}, 9)
    roster.add(tournament, names)
    for pairs in rounds:
        tables = [Table(f"e{won}", f"e{lost}", result=Result(RED, 5, 1)) for won, lost in pairs]
        tournament.rounds.append(Round(tables, started=0))
    return tournament


def test_ties_go_by_opponents_points_then_by_whom_one_beat_and_are_then_shared():
    tournament = played("ABCDEF", [(1, 2), (3, 4), (5, 6)], [(1, 3), (2, 6), (4, 5)])
    assert [line[:5] for line in standings_of(tournament)] == [
        ("e1", 1, 2, 2, 2),
        ("e3", 2, 1, 3, 1),
        ("e4", 3, 1, 2, 1),
        ("e2", 4, 1, 2, 0),
        ("e5", 5, 1, 1, 0),
        ("e6", 6, 0, 2, 0),
    ]
    assert [line.rank for line in standings_of(played("ABCD", [(1, 2), (3, 4)]))] == [1, 1, 3, 3]


def test_a_tournament_is_the_same_after_storage():
    tournament = played("ABCD", [(1, 2), (3, 4)])
    tournament.draft = Round([Table("e1", "e3", reports={"red": Result(YELLOW, 2, 5)})])
    stored = json.loads(json.dumps(tournament.to_json()))
    assert Tournament.from_json(stored) == tournament
    assert tournament.to_json() == stored


def test_a_name_stays_text_in_a_spreadsheet():
    names = ["=1+1", "+34 600", "-x", "@a", "007", "1-2", 'Ana "A", Ñ', "a;=B1", "李"]
    content = standings_csv(played(names))
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert [row["name"] for row in rows] == [
        *(f"'{name}" for name in names[:6]),
        'Ana "A", Ñ',
        "a;'=B1",
        "李",
    ]


@pytest.mark.parametrize(
    ("red", "yellow", "limit", "winner"),
    [
        *[(5, 0, None, RED), (4, 9, None, YELLOW), (7, 6, None, RED), (11, 6, None, RED)],
        *[(3, 2, None, None), (5, 5, None, None), (10, 4, None, None), (52, 3, None, None)],
        *[(1, 0, 2, RED), (0, 0, 2, None), (30, 0, 2, None)],
    ],
)
def test_a_score_that_cannot_end_a_game_needs_its_winner(red, yellow, limit, winner):
    tournament, score = (
        Tournament("", "swiss", {"round_limit": limit}, rounds=[Round([Table("e1", "e2")])]),
        {"red": red, "yellow": yellow},
    )
    assert result_from(tournament, (1, 1), score, YELLOW) == (YELLOW, red, yellow)
    if winner:
        assert result_from(tournament, (1, 1), score, None) == (winner, red, yellow)
    else:
        with pytest.raises(HaruError, match="cannot end a game"):
            result_from(tournament, (1, 1), score, None)


@pytest.mark.parametrize(
    "text",
    [
        "Ana López\nBen\nZoë",
        "\ufeff  Ana\u00a0 López \r\n\r\nBen\u200b\r\nZoe\u0308\r\n",
        "Ana López, Ben and Zoë.",
        "Vienen: Ana López; Ben y Zoë",
        "Tonight:\n1. Ana López\n2) Ben\n3 - Zoë\n4.",
        "- Ana López,\n• Ben,\n* Zoë",
        "Ana López\t5B\tana@example.org\nBen\t5A\t\nZoë\t6B\t12/03/2016",
        "1\tAna\tLópez\n2\tBen\t\n3\tZoë\t",
        "Nº;Nombre;Apellido;Tutor\n1;Ana;López;Eva\n2;Ben;;Eva\n3;Zoë;;Luis",
        "Chess club; winter\nExported: 2026-12-01\nName,Class\nAna López,5B\nBen,5A\nZoë,6B",
        'Name\tNotes\nAna López\t"late\r\nby ""ten"" minutes"\nBen\t"fine\n"Zoë"\t',
        "*Ana López*\n**Ben**\nZoë",
        "```\nAna López\nBen\nZoë\n```",
        'Name,Town\n"Ana López",Vigo\nBen,"Hull, UK"\nZoë,Gent',
        "[29/12/26, 18:02:11] Ana López: me!\n[29/12/26, 18:03:40] Ben: me\ntoo\n"
        "[29/12/26, 18:04:00] Ana López: good\n\u200e[29/12/26, 18:05:00] Zoë: +1",
        "29/12/26, 6:02 pm - Ana López: yo\n29/12/26, 6:03 pm - Ben: y yo\n"
        "30/12/26, 9:00 am - Zoë: sí",
    ],
)
def test_a_list_is_read_as_it_comes_from_a_spreadsheet_or_a_chat(text):
    assert names_in(text) == ["Ana López", "Ben", "Zoë"]


def test_names_that_look_alike_are_the_same_name():
    tournament = played(["Ana", "Zoë"])
    assert roster.repeated(tournament, ["ANA", "Ben", "ben", "\uff21na", "Zoe"]) == [
        "ANA",
        "ben",
        "\uff21na",
    ]
    with pytest.raises(HaruError, match="two people called"):
        roster.add(tournament, ["Cleo", " a\u200bna "])
    with pytest.raises(HaruError, match="needs a name"):
        roster.add(tournament, ["\u200d \u202e"])
    assert len(tournament.entrants) == 2
