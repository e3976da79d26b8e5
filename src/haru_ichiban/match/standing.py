"""How a match stands: its game, and what has happened to it that the rules know nothing of."""

from __future__ import annotations

from typing import NamedTuple

from haru_ichiban.match.log import (
    Entry,
    Header,
    Helped,
    Joined,
    Json,
    Played,
    Resigned,
    TakenBack,
    TimedOut,
)
from haru_ichiban.rules.game import Game, Move
from haru_ichiban.rules.seats import BySeat, Seat
from haru_ichiban.rules.shapes import FIVE_POINTS


class Standing(NamedTuple):
    game: Game
    names: BySeat[str]
    free_seat: Seat | None
    assisted: bool
    resigned: Seat | None = None
    timed_out: TimedOut | None = None
    last_move: Move | None = None

    @classmethod
    def at_start(cls, header: Header) -> Standing:
        game = Game.new(header.rules, header.start)
        return cls(game, header.names, header.invited, assisted="Assisted" in header.imported)

    @property
    def winner(self) -> Seat | None:
        loser = self.timed_out.seat if self.timed_out else self.resigned
        return loser.other if loser and not self.free_seat else self.game.winner

    @property
    def ended(self) -> str | None:
        if self.resigned or self.timed_out:
            return "abandoned" if not self.winner else "resigned" if self.resigned else "timeout"
        if winner := self.game.winner:
            points = self.game.pond.points
            return "five" if points(winner) == FIVE_POINTS > points(winner.other) else "points"
        return None

    def after(self, entry: Entry) -> Standing:
        match entry:
            case Played(action):
                game, move = self.game.step(action)
                return self._replace(game=game, last_move=move)
            case TakenBack(actions_kept):
                return self._replace(game=self.game.rewound(actions_kept), assisted=True)
            case Helped():
                return self._replace(assisted=True)
            case Resigned(seat):
                return self._replace(resigned=seat)
            case TimedOut():
                return self._replace(timed_out=entry)
            case Joined(seat, name):
                names = self.names.replacing(seat, name or self.names[seat])
                return self._replace(free_seat=None, names=names)
            case _:
                return self

    def outcome(self) -> Json:
        return {
            "score": self.game.score.as_dict(),
            "round": self.game.position.round,
            "winner": self.winner,
            "ended": self.ended,
            "assisted": self.assisted,
        }

    def summary(self) -> Json:
        """What a list of games needs."""
        return self.outcome() | {
            "names": self.names.as_dict(),
            "actors": () if self.ended else self.game.position.actors,
            "waiting": self.free_seat is not None,
        }
