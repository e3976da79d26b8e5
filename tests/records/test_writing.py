import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from haru_ichiban import Game, InvalidRecord, Record
from tests.support.games import DATA, any_rules, random_play, reference_game, seeds


def test_the_layout_by_round_and_turn():
    path = DATA / "formats" / "record-1.haru"
    assert str(Record.load(path)) == path.read_text(encoding="utf-8")


@given(any_rules, seeds, st.integers(0, 150))
def test_any_game_from_any_start_round_trips(rules, seed, skipped):
    *_, earlier = random_play(seed, rules, limit=skipped)
    *_, game = random_play(seed, rules, start=earlier.position, limit=120)
    assert Record.parse(str(Record(game))).game == game


@settings(max_examples=200)
@given(
    st.text()
    | st.sampled_from(['"]\nred draw 1', "red draw 1", "a\u2028b", "\\", "# x", "\x1b[2J"])
)
def test_a_name_stays_text(name):
    record = Record(Game.new(), {"Red": name, "Event": name})
    assert Record.parse(str(record).encode()) == record


@pytest.mark.parametrize("name", ["Wind", "last_tie", "Two words", ""])
def test_a_header_that_would_not_read_back_is_refused(name):
    with pytest.raises(InvalidRecord):
        Record(Game.new(), {name: "required"})


def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch):
    path = tmp_path / "game.haru"
    Record(reference_game()).save(path)

    def full_disk(_):
        raise OSError("no space left")

    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(OSError, match="no space"):
        Record(Game.new()).save(path)
    assert Record.load(path).game == reference_game()
    assert list(tmp_path.iterdir()) == [path]
