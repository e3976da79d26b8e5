"""`haru export`."""

import json
from random import Random

import numpy as np
import pytest

from haru_ichiban import Game, Record, Seat
from haru_ichiban.envs import action_mask, encode, index_to_action
from haru_ichiban.envs.export.examples import examples_of, labels_of
from haru_ichiban.rules.view import as_seen
from tests.support.envs import SEATS, with_other_secrets
from tests.support.games import DATA, played, reference_game
from tests.support.ponds import after

WHOLE = reference_game()
BEGUN = WHOLE.rewound(11)


def exported(haru, folder, *sources):
    outcome = haru("export", *sources, "--out", folder / "out.npz", "--json")
    assert outcome.status == 0, outcome.err
    with np.load(folder / "out.npz") as arrays:
        return json.loads(outcome.out), dict(arrays), outcome.err


def choices(game):
    return [at for at, action in enumerate(game.history) if not action.is_chance]


def test_each_decision_is_a_row_in_the_environments_encoding(haru, tmp_path):
    (tmp_path / "in" / "deeper").mkdir(parents=True)
    paths = tmp_path / "in" / "a.haru", tmp_path / "in" / "deeper" / "B.HARU"
    for game, path in zip((WHOLE, BEGUN), paths, strict=True):
        Record(game).save(path)
    facts, arrays, err = exported(haru, tmp_path, tmp_path / "in", paths[0])
    assert (facts["games"], facts["skipped"]) == (2, [])
    assert facts["examples"] == len(arrays["actions"])
    assert arrays["at"].tolist() == choices(WHOLE) + choices(BEGUN)
    assert (arrays["files"].tolist(), arrays["encoding_version"]) == (list(map(str, paths)), 1)
    assert "skipped:" not in err
    for row, at in enumerate(arrays["at"]):
        game, seat = (WHOLE, BEGUN)[arrays["games"][row]], SEATS[arrays["seats"][row]]
        view = game.rewound(at).view(seat)
        assert index_to_action(arrays["actions"][row], seat) == game.history[at]
        assert (arrays["observations"][row] == encode(view)).all()
        assert (arrays["masks"][row] == action_mask(view)).all()
        outcome = 0 if not game.winner else 1 if game.winner == seat else -1
        assert (arrays["outcomes"][row], arrays["finished"][row]) == (outcome, bool(game.winner))


@pytest.mark.parametrize(
    ("headers", "reds"),
    [
        ({"Resigned": "red"}, -1),
        ({"Timeout": "yellow"}, 1),
        ({"Timeout": "both"}, 0),
        ({"Termination": "red forfeits (timeout): it gave no answer"}, -1),
        ({"Termination": "red wins at the cap of 1 round"}, 1),
        ({"Termination": "a draw at the cap of 1 round"}, 0),
    ],
)
def test_a_game_that_ended_off_the_pond_has_its_result(headers, reds):
    found = examples_of(Record(BEGUN, headers))
    assert found["finished"].all()
    assert found["outcomes"].tolist() == [-reds if seat else reds for seat in found["seats"]]


def test_the_other_seats_secrets_change_no_example_or_label():
    deal = [f"{seat} draw {number}" for seat in SEATS for number in (2, 5, 8)]
    games = [played([*deal, "red bid 5"])]
    games.append(with_other_secrets(games[0], "yellow", Random(1)))
    assert games[0].position.bids != games[1].position.bids
    one, other = (
        examples_of(Record(game)) | labels_of(game)
        for game in (each.apply("yellow bid 2") for each in games)
    )
    assert all((one[name][1] == other[name][1]).all() for name in one if name != "outcomes")
    assert (one["observations"][0] != other["observations"][0]).any()


def test_a_record_with_unknown_flowers_gives_only_what_it_shows(haru, tmp_path):
    history = as_seen(BEGUN.history, BEGUN.position, Seat.RED)
    Record(after(Game.new(BEGUN.rules, allow_unknown=True), *history)).save(tmp_path / "a.haru")
    facts, arrays, _ = exported(haru, tmp_path, tmp_path / "a.haru")
    whole = examples_of(Record(BEGUN))
    assert (arrays["observations"] == whole["observations"][whole["seats"] == 0]).all()
    assert facts["left_out"] == whole["seats"].sum() > 0


def test_a_bad_or_missing_file_is_named_and_skipped(haru, tmp_path):
    Record(BEGUN).save(tmp_path / "good.haru.txt")
    for name, text in ("bad.haru", "red blom c3"), ("empty.haru", ""), ("notes.md", "Hello"):
        (tmp_path / name).write_text(text)
    (tmp_path / "none").mkdir()
    (tmp_path / "linked").symlink_to(DATA / "formats")
    facts, _, err = exported(haru, tmp_path, tmp_path / "gone.haru", tmp_path, tmp_path / "none")
    assert (facts["games"], len(facts["skipped"])) == (1, 6)
    for cause in (
        "gone.haru: No such",
        "bad.haru: line 1",
        "empty.haru holds no decision\n",
        "linked is a link",
        "notes.md",
        "none",
    ):
        assert cause in err


def test_nothing_is_written_or_replaced_by_mistake(haru, tmp_path):
    record, out = DATA / "formats" / "record-1.haru", tmp_path / "out.npz"
    out.write_text("earlier")
    (other := tmp_path / "game.haru").write_text("mine")
    for source, target, cause in (
        (tmp_path / "gone", out, "no game could be read"),
        (record, other, "only a file that ends in .npz"),
        (record, tmp_path / "gone" / "out.npz", "cannot write to"),
    ):
        outcome = haru("export", source, "--out", target)
        assert (outcome.status, outcome.out) == (1, "")
        assert cause in outcome.err
    assert (out.read_text(), other.read_text()) == ("earlier", "mine")


@pytest.mark.process
@pytest.mark.full
def test_labels_are_the_seats_chances_and_know_a_win(haru, tmp_path):
    Record(WHOLE).save(tmp_path / "a.haru")
    _, arrays, _ = exported(haru, tmp_path, tmp_path / "a.haru", "--labels", "--jobs", 1)
    illegal = arrays["masks"] == 0
    assert not arrays["policies"][illegal].any()
    assert not arrays["action_values"][illegal].any()
    assert arrays["policies"].sum(axis=1) == pytest.approx(1, abs=1e-4)
    assert 0.3 < arrays["values"][0] < 0.7
    assert arrays["action_values"][-1, arrays["actions"][-1]] == (arrays["outcomes"][-1] + 1) / 2
    assert len(str(arrays["signature"])) == 8
