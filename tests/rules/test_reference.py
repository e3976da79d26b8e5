"""The rules agree with a separate implementation."""

import zlib

import pytest

from haru_ichiban import Game, Rules
from tests.support.games import REFERENCE_GAMES, played, rows


@pytest.mark.parametrize("row", REFERENCE_GAMES)
def test_recorded_game(row):
    game, rounds = Game.new(Rules(**row["rules"])), []
    for action, crc in zip(row["actions"], row["legal_crc"], strict=True):
        assert zlib.crc32("\n".join(sorted(map(str, game.legal_actions()))).encode()) == crc
        before, game = game, game.apply(action)
        if game.winner or game.position.round != before.position.round:
            rounds.append({"after": game.action_count, "score": game.score, "pond": str(game.pond)})
    assert rounds == row["rounds"]
    assert game.winner == row["winner"]
    assert list(game.history) == row["actions"]


def count_sequences(game, counts, depth=0):
    legal = game.legal_actions()
    counts[depth] += len(legal)
    if depth + 1 < len(counts):
        for action in legal:
            count_sequences(game.apply(action), counts, depth + 1)


@pytest.mark.parametrize("row", rows("perft.jsonl"))
def test_perft(row):
    counts = [0] * len(row["counts"])
    count_sequences(played(row["history"]), counts)
    assert counts == row["counts"]
