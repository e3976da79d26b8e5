"""A game between two seats, as its log has it so far."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable
from typing import NamedTuple

from haru_ichiban.match.company import Company
from haru_ichiban.match.log import (
    ClockStarted,
    Entry,
    Header,
    Played,
    RaceOpened,
    Reacted,
    Resigned,
    TakenBack,
    TimedOut,
)
from haru_ichiban.match.standing import Standing
from haru_ichiban.rules.actions import Action, Verb
from haru_ichiban.rules.events import Kind
from haru_ichiban.rules.game import Game, Move
from haru_ichiban.rules.legality import choices_of
from haru_ichiban.rules.seats import SEATS, Seat
from haru_ichiban.rules.shapes import Shape, best_shapes
from haru_ichiban.rules.view import as_seen

_MOVES_KEPT = 8  # an action, and the draws of a new round


class RoundEnd(NamedTuple):
    round: int
    shapes: dict[Seat, Shape]


class _Moment(NamedTuple):
    actions: int
    face_down: Seat | None


class _Answer(NamedTuple):
    action: Action
    opened_at: int
    """How many actions had been played when its decision opened."""


class Match:
    """Changes only by `extend`, with entries that `referee` has drawn up and storage has kept."""

    def __init__(self, header: Header) -> None:
        self.header = header
        self.standing = Standing.at_start(header)
        self.company = Company()
        self.clock_started = 0.0
        self.race: RaceOpened | None = None
        self.reactions: dict[tuple[str, Seat], int | None] = {}
        """By decision and seat. Those of the open race are secret."""
        self.race_results: dict[int, dict[Seat, int | None]] = {}
        """The reactions that decided a croak, by the croak's place in the history."""
        self.round_ends: list[RoundEnd] = []
        self.taken_back_at = 0
        """The version that the last take-back made."""
        self._latest: list[Move] = []
        self._foreseen: list[tuple[Entry, Standing]] = []
        self._decision_version = 0
        self._moments = [_Moment(0, None)]
        self._answers: dict[tuple[str, Seat], _Answer] = {}
        self._take_back_points: list[int] = []

    @property
    def version(self) -> int:
        return len(self._moments) - 1

    @property
    def decision(self) -> str | None:
        return None if self.ended else f"d{self._decision_version}"

    @property
    def game(self) -> Game:
        return self.standing.game

    @property
    def ended(self) -> str | None:
        return self.standing.ended

    def standing_after(self, entries: Iterable[Entry]) -> Standing:
        """The steps are kept, so that an entry is played once on its way into the log."""
        standing, foreseen = self.standing, self._foreseen
        for index, entry in enumerate(entries):
            if index == len(foreseen) or foreseen[index][0] is not entry:
                foreseen[index:] = [(entry, standing.after(entry))]
            standing = foreseen[index][1]
        return standing

    def legal(self, seat: Seat | None) -> tuple[Action, ...]:
        return () if self.ended else choices_of(seat, self.game.position, self.game.rules)

    def answer(self, decision: str, seat: Seat) -> Action | None:
        answer = self._answers.get((decision, seat))
        return answer.action if answer else None

    def open_reactions(self) -> dict[Seat, int | None]:
        keys = [(self.decision or "", seat) for seat in SEATS]
        return {key[1]: self.reactions[key] for key in keys if key in self.reactions}

    def take_back_point(self) -> int | None:
        """How many actions stand before the last real choice that a person made."""
        is_final = self.standing.resigned or self.standing.timed_out
        return self._take_back_points[-1] if self._take_back_points and not is_final else None

    def actions_at(self, version: int) -> int:
        return self._moments[version].actions

    def moves_since(self, count: int) -> Iterable[Move]:
        """As `Game.moves_since`, but with no replay for someone who is nearly up to date."""
        kept_from = self.game.action_count - len(self._latest)
        if count >= kept_from:
            return self._latest[count - kept_from :]
        return self.game.moves_since(count)

    def history(self, seat: Seat | None, since: int = 0) -> tuple[int, tuple[Action, ...]]:
        """The seat's history from the first entry that changed after a version, and its place."""
        if since > self.version:  # the asker has seen another log, so it needs all of this one
            since = 0
        then = self._moments[since]
        start = min(moment.actions for moment in self._moments[since:])
        if then.face_down not in (None, seat) and start == then.actions < self.game.action_count:
            start -= 1  # that bid has been shown since
        return start, as_seen(self.game.actions_since(start), self.game.position, seat)

    def extend(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            after = self.standing_after([entry])
            del self._foreseen[0]
            match entry:
                case Played() if after.last_move:
                    self._note_move(after.last_move)
                case RaceOpened():
                    self.race = entry
                case Reacted(seat, ms):
                    self.reactions[self.decision or "", seat] = ms
                case TakenBack():
                    self._forget_after(after.game)
                case Resigned() | TimedOut():
                    self.race = None
                case ClockStarted(at):
                    self.clock_started = at
                case _:
                    self.company.note(entry, self.version + 1, self.decision)
            self.standing = after
            bids = after.game.position.bids
            face_down = next((seat for seat in SEATS if bids[seat]), None)
            self._moments.append(_Moment(after.game.action_count, face_down))
            if not face_down and isinstance(entry, Played | RaceOpened | TakenBack):
                self._decision_version = self.version

    def _note_move(self, move: Move) -> None:
        action, events, count = move.action, move.events, self.game.action_count
        self._latest = [*self._latest[1 - _MOVES_KEPT :], move]
        if not action.is_chance:
            header, opened_at = self.header, self.actions_at(self._decision_version)
            self._answers[self.decision or "", action.seat] = _Answer(action, opened_at)
            is_a_persons = action.seat is not header.computer
            if header.allows_take_backs and is_a_persons and len(self.legal(action.seat)) > 1:
                self._take_back_points.append(opened_at)
        elif action.verb is Verb.CROAK and self.race:
            self.race_results[count], self.race = self.open_reactions(), None
        for end in (event.position for event in events if event.kind is Kind.ROUND_END):
            self.round_ends.append(RoundEnd(end.round, best_shapes(end.pond.flowers)))

    def _forget_after(self, kept: Game) -> None:
        count = kept.action_count
        self.race, self.taken_back_at, self._latest = None, self.version + 1, []
        while self._answers and next(reversed(self._answers.values())).opened_at >= count:
            self._answers.popitem()
        del self._take_back_points[bisect_left(self._take_back_points, count) :]
        self.race_results = {at: race for at, race in self.race_results.items() if at < count}
        del self.round_ends[kept.position.round - self.header.start.round :]
