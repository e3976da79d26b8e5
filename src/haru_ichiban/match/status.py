"""How a match stands: its game, plus what the rules do not cover, such as a resignation."""

from __future__ import annotations

from typing import Literal, NamedTuple, NotRequired, TypedDict, cast

from haru_ichiban.match.header import Header
from haru_ichiban.match.log import (
    CalledOff,
    ClockStarted,
    ClockStopped,
    Entry,
    Helped,
    Joined,
    Played,
    RaceOpened,
    Reseated,
    Resigned,
    TakenBack,
    TimedOut,
)
from haru_ichiban.rules.actions import Action, Verb
from haru_ichiban.rules.game import Game, Move
from haru_ichiban.rules.round_limit import winner_by_rounds
from haru_ichiban.rules.seats import SEATS, BySeat, PerSeat, Seat
from haru_ichiban.rules.shapes import FIVE_POINTS

Ending = Literal["points", "five", "rounds", "resigned", "timeout", "abandoned"]


class Outcome(TypedDict):
    """The result so far."""

    score: PerSeat[int]
    round: int
    winner: Seat | None
    ended: Ending | None
    assisted: bool


class Summary(Outcome):
    """What a list of games shows. It is stored, so that a list replays no log."""

    names: PerSeat[str]
    actors: tuple[Seat, ...]
    waiting: bool
    absent: tuple[Seat, ...]
    """The seats that have yet to make their first bid."""
    pond: str
    dark: str | None
    frogs: PerSeat[str] | None
    allowances: NotRequired[dict[Seat, float]]
    """While a clock runs, the seconds that each timed seat has for the open decision."""


class Status(NamedTuple):
    """An immutable snapshot of a match, so that entries can be tried before they are stored."""

    game: Game
    names: BySeat[str]
    free_seat: Seat | None
    assisted: bool
    resigned: Seat | None = None
    timed_out: TimedOut | None = None
    winner: Seat | None = None
    ended: Ending | None = None
    last_move: Move | None = None
    race: RaceOpened | None = None
    clock_started: float = 0.0
    reseatings: BySeat[int] = BySeat(0, 0)
    round_limit: int | None = None
    clocks_ms: BySeat[int] = BySeat(0, 0)
    """What each seat had left of its game clock, when that last stopped."""
    absent: tuple[Seat, ...] = SEATS
    plans: BySeat[Action | None] = BySeat(None, None)
    """What came with each seat's latest bid. They are secret."""

    @classmethod
    def at_start(cls, header: Header) -> Status:
        game = Game.new(header.rules, header.start)
        assisted = "Assisted" in header.imported
        status = cls(game, header.names, header.invited, assisted, reseatings=header.reseatings)
        clock_ms = 1000 * (header.game_seconds or 0)
        limits = status._replace(
            round_limit=header.round_limit, clocks_ms=BySeat(clock_ms, clock_ms)
        )
        return limits._with_game(game)

    def after(self, entry: Entry) -> Status:
        """Returns the status after one more entry."""
        match entry:
            case Played(action, plan):
                return self._after_action(action, plan)
            case TakenBack(actions_kept):
                return self._with_game(self.game.rewound(actions_kept))._replace(assisted=True)
            case RaceOpened():
                return self._replace(race=entry)
            case ClockStarted(at):
                return self._replace(clock_started=at)
            case ClockStopped(seat, left_ms):
                return self._replace(clocks_ms=self.clocks_ms.replacing(seat, left_ms))
            case Helped():
                return self._replace(assisted=True)
            case Resigned() | TimedOut() | CalledOff():
                return self._ended_by(entry)
            case Reseated(seat):
                counts = self.reseatings.replacing(seat, self.reseatings[seat] + 1)
                return self._replace(reseatings=counts)
            case Joined(seat, name):
                names = self.names.replacing(seat, name or self.names[seat])
                return self._replace(free_seat=None, names=names)
            case _:
                return self

    def outcome(self) -> Outcome:
        return {
            "score": self.game.score.as_dict(),
            "round": self.game.position.round,
            "winner": self.winner,
            "ended": self.ended,
            "assisted": self.assisted,
        }

    def summary(self) -> Summary:
        position, outcome = self.game.position, cast("Summary", self.outcome())
        return outcome | {
            "names": self.names.as_dict(),
            "actors": () if self.ended else position.actors,
            "waiting": self.free_seat is not None,
            "absent": self.absent,
            "pond": str(position.pond),
            "dark": position.dark,
            "frogs": position.frogs.as_dict() if position.frogs else None,
        }

    def _after_action(self, action: Action, plan: Action | None) -> Status:
        after = self._with_game(*self.game.step(action))
        if action.verb is Verb.BID and (self.absent or plan != self.plans[action.seat]):
            absent = tuple(seat for seat in self.absent if seat is not action.seat)
            return after._replace(absent=absent, plans=self.plans.replacing(action.seat, plan))
        return after

    def _ended_by(self, entry: Resigned | TimedOut | CalledOff) -> Status:
        if isinstance(entry, Resigned):
            return self._forfeited_by(entry.seat, "resigned")._replace(resigned=entry.seat)
        if isinstance(entry, TimedOut):
            return self._forfeited_by(entry.seat, "timeout")._replace(timed_out=entry)
        return self._forfeited_by(None, "abandoned")

    def _with_game(self, game: Game, move: Move | None = None) -> Status:
        ended: Ending | None = None
        if winner := game.winner:
            points = game.pond.points
            ended = "five" if points(winner) == FIVE_POINTS > points(winner.other) else "points"
        elif winner := winner_by_rounds(game, self.round_limit):
            ended = "rounds"
        return self._replace(game=game, winner=winner, ended=ended, last_move=move, race=None)

    def _forfeited_by(self, loser: Seat | None, cause: Ending) -> Status:
        """Ends the game. It has no winner if both seats are at fault, or one was never taken."""
        if loser and not self.free_seat:
            return self._replace(winner=loser.other, ended=cause, race=None)
        return self._replace(ended="abandoned", race=None)
