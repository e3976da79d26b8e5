"""How a match stands: its game, and what has happened to it that the rules know nothing of."""

from __future__ import annotations

from typing import NamedTuple

from haru_ichiban.match.log import Entry, Json, Played, Resigned, TakenBack
from haru_ichiban.rules.game import Game
from haru_ichiban.rules.seats import Seat
from haru_ichiban.rules.shapes import FIVE_POINTS


class Standing(NamedTuple):
    game: Game
    resigned: Seat | None
    assisted: bool

    @property
    def winner(self) -> Seat | None:
        return self.resigned.other if self.resigned else self.game.winner

    @property
    def ended(self) -> str | None:
        if self.resigned:
            return "resigned"
        if winner := self.game.winner:
            points = self.game.pond.points
            return "five" if points(winner) == FIVE_POINTS > points(winner.other) else "points"
        return None

    def after(self, entry: Entry) -> Standing:
        match entry:
            case Played(action):
                return self._replace(game=self.game.apply(action))
            case TakenBack(actions_kept):
                return self._replace(game=self.game.rewound(actions_kept), assisted=True)
            case Resigned(seat):
                return self._replace(resigned=seat)
            case _:
                return self

    def summary(self) -> Json:
        return {
            "score": dict(self.game.score),
            "round": self.game.position.round,
            "winner": self.winner,
            "ended": self.ended,
            "assisted": self.assisted,
        }
