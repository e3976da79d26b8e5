"""A game between two seats, rebuilt from its header and log."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from haru_ichiban.match.header import Header
from haru_ichiban.match.log import (
    Entry,
    Played,
    RaceOpened,
    Reacted,
    TakenBack,
)
from haru_ichiban.match.offers import Offers
from haru_ichiban.match.status import Ending, Status
from haru_ichiban.rules.actions import Action, Verb
from haru_ichiban.rules.events import Kind
from haru_ichiban.rules.game import Game, Move
from haru_ichiban.rules.legality import choices_of
from haru_ichiban.rules.position import Step
from haru_ichiban.rules.seats import SEATS, Seat
from haru_ichiban.rules.shapes import Shape, best_shapes
from haru_ichiban.rules.view import as_seen

_MOVES_KEPT = 8  # an action, and the draws of a new round


class RoundEnd(NamedTuple):
    """A finished round, and the shapes that ended it."""

    round: int
    shapes: dict[Seat, Shape]


class _Snapshot(NamedTuple):
    """At one version: how many actions were played, and whose bid lay face down."""

    actions: int
    face_down: Seat | None


class _Answer(NamedTuple):
    action: Action
    opened_at: int
    """How many actions had been played when its decision opened."""


class Match:
    """The state of a stored game.

    It changes only through `extend`, with entries that `referee` made and storage has saved.
    """

    def __init__(self, header: Header) -> None:
        self.header = header
        self.status = Status.at_start(header)
        self.offers = Offers()
        self.reactions: dict[tuple[str, Seat], int | None] = {}
        """By decision and seat. Those of the open race are secret."""
        self.race_results: dict[int, dict[Seat, int | None]] = {}
        """The reactions that decided a croak, by the croak's index in the history."""
        self.round_ends: list[RoundEnd] = []
        self.taken_back_at = 0
        """The version that the last take-back made."""
        self._latest_moves: list[Move] = []
        self._tried: list[tuple[Entry, Status]] = []
        self._decision_version = 0
        self._snapshots = [_Snapshot(0, None)]
        self._answers: dict[tuple[str, Seat], _Answer] = {}
        self._take_back_points: list[int] = []

    @property
    def version(self) -> int:
        """The number of entries in the log."""
        return len(self._snapshots) - 1

    @property
    def decision(self) -> str | None:
        """The name of the open decision, which is never used again."""
        return None if self.ended else f"d{self._decision_version}"

    @property
    def game(self) -> Game:
        return self.status.game

    @property
    def ended(self) -> Ending | None:
        return self.status.ended

    @property
    def race(self) -> RaceOpened | None:
        return self.status.race

    @property
    def shown_game(self) -> Game:
        """The game as a table shows it. After a round limit, the last round stays on the pond."""
        if self.ended != "rounds":
            return self.game
        (last,) = self.moves_since(self.game.action_count - 1)
        end = next(each.position for each in last.events if each.kind is Kind.ROUND_END)
        return replace(self.game, position=end._replace(step=Step.OVER))

    def status_after(self, entries: Iterable[Entry]) -> Status:
        """Returns the status that these entries would give, without changing the match.

        Each step is cached, so an entry is played only once on its way into the log.
        """
        status, tried = self.status, self._tried
        for index, entry in enumerate(entries):
            if index == len(tried) or tried[index][0] is not entry:
                tried[index:] = [(entry, status.after(entry))]
            status = tried[index][1]
        return status

    def legal(self, seat: Seat | None) -> tuple[Action, ...]:
        return () if self.ended else choices_of(seat, self.game.position, self.game.rules)

    def answer(self, decision: str, seat: Seat) -> Action | None:
        """Returns the action with which a seat answered a decision, if it has."""
        answer = self._answers.get((decision, seat))
        return answer.action if answer else None

    def open_reactions(self) -> dict[Seat, int | None]:
        keys = [(self.decision or "", seat) for seat in SEATS]
        return {key[1]: self.reactions[key] for key in keys if key in self.reactions}

    def take_back_point(self) -> int | None:
        """Returns how many actions a take-back would keep: those before a person's last choice."""
        is_final = self.status.resigned or self.status.timed_out
        return self._take_back_points[-1] if self._take_back_points and not is_final else None

    def actions_at(self, version: int) -> int:
        return self._snapshots[version].actions

    def moves_since(self, count: int) -> Iterable[Move]:
        """Returns the moves after the first `count`. The latest few need no replay."""
        kept_from = self.game.action_count - len(self._latest_moves)
        if count >= kept_from:
            return self._latest_moves[count - kept_from :]
        return self.game.moves_since(count)

    def history(self, seat: Seat | None, since: int = 0) -> tuple[int, tuple[Action, ...]]:
        """Returns the seat's history from the first change after a version, with its index."""
        if since > self.version:  # the caller has seen another log, so it needs all of this one
            since = 0
        then = self._snapshots[since]
        start = min(snapshot.actions for snapshot in self._snapshots[since:])
        if then.face_down not in (None, seat) and start == then.actions < self.game.action_count:
            start -= 1  # that bid has been shown since
        return start, as_seen(self.game.actions_since(start), self.game.position, seat)

    def extend(self, entries: Iterable[Entry]) -> None:
        """Applies entries that have been stored."""
        for entry in entries:
            after = self.status_after([entry])
            del self._tried[0]
            match entry:
                case Played() if after.last_move:
                    self._note_move(after.last_move)
                case Reacted(seat, ms):
                    self.reactions[self.decision or "", seat] = ms
                case TakenBack():
                    self._forget_after(after.game)
                case _:
                    self.offers.note(entry, self.version + 1, self.decision)
            self.status = after
            bids = after.game.position.bids
            face_down = next((seat for seat in SEATS if bids[seat]), None)
            self._snapshots.append(_Snapshot(after.game.action_count, face_down))
            if not face_down and isinstance(entry, Played | RaceOpened | TakenBack):
                self._decision_version = self.version

    def _note_move(self, move: Move) -> None:
        action, events, count = move.action, move.events, self.game.action_count
        self._latest_moves = [*self._latest_moves[1 - _MOVES_KEPT :], move]
        if not action.is_chance:
            header, opened_at = self.header, self.actions_at(self._decision_version)
            self._answers[self.decision or "", action.seat] = _Answer(action, opened_at)
            by_a_person = action.seat is not header.computer
            if header.policy.take_backs and by_a_person and len(self.legal(action.seat)) > 1:
                self._take_back_points.append(opened_at)
        elif action.verb is Verb.CROAK and self.race:
            self.race_results[count] = self.open_reactions()
        for end in (event.position for event in events if event.kind is Kind.ROUND_END):
            self.round_ends.append(RoundEnd(end.round, best_shapes(end.pond.flowers)))

    def _forget_after(self, kept: Game) -> None:
        count = kept.action_count
        self.taken_back_at, self._latest_moves = self.version + 1, []
        while self._answers and next(reversed(self._answers.values())).opened_at >= count:
            self._answers.popitem()
        del self._take_back_points[bisect_left(self._take_back_points, count) :]
        self.race_results = {at: race for at, race in self.race_results.items() if at < count}
        del self.round_ends[kept.position.round - self.header.start.round :]
