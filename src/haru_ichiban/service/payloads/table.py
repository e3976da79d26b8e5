"""Positions, events and choices, worked out so fully that the page needs no rules."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NotRequired, TypedDict

from haru_ichiban.rules.actions import Action, Verb
from haru_ichiban.rules.events import Kind
from haru_ichiban.rules.game import Game, Move
from haru_ichiban.rules.grid import CELLS, DIRECTIONS, Direction
from haru_ichiban.rules.legality import legal_actions, lily_refusal
from haru_ichiban.rules.pond import lily_pushed_off, slid
from haru_ichiban.rules.position import NO_BIDS, Position, Step
from haru_ichiban.rules.seats import BySeat, PerSeat, Seat
from haru_ichiban.rules.shapes import Shape, ShapeName, best_shape, best_shapes

PositionFilter = Callable[[Position], Position]
"""Removes from a position what the viewer may not know."""

_PLACES = [(cell, cell, None) for cell in CELLS]
_PUSHES = [(f"{cell} {direction}", cell, direction) for cell in CELLS for direction in DIRECTIONS]


class ShapePayload(TypedDict):
    """A scoring shape on the pond."""

    name: ShapeName
    points: int
    cells: Sequence[str]


class PondPayload(TypedDict):
    """All that is drawn on the water."""

    lilies: Sequence[str]
    flowers: PerSeat[Sequence[str]]
    dark: str | None
    double: str
    eggs: PerSeat[str]
    frogs: PerSeat[str] | None
    shapes: dict[Seat, ShapePayload]


class PositionPayload(PondPayload):
    """A whole position. A number that the viewer may not know is 0."""

    score: PerSeat[int]
    round: int
    turn: int
    step: Step
    senior: Seat | None
    hands: PerSeat[tuple[int, ...]]
    bids: PerSeat[int | None]
    spent: PerSeat[tuple[int, ...]]


class EventPayload(TypedDict):
    """One thing to animate. `by`, `verb` and `at` (an index in the history) name its action."""

    at: int
    by: Seat
    verb: Verb
    kind: Kind
    seat: Seat | None
    cell: str | None
    direction: Direction | None
    moves: Mapping[str, str]
    position: PositionPayload
    reactions: NotRequired[dict[Seat, int | None] | None]


class ChoicePayload(TypedDict):
    """A legal action with its preview. `moves` maps each lily that slides to its new cell."""

    action: str
    cell: str | None
    direction: Direction | None
    moves: Mapping[str, str]
    shapes: dict[Seat, ShapePayload]


class RefusalPayload(TypedDict):
    """Why a cell or a push is not a legal choice."""

    code: str
    cell: str


class OptionsPayload(TypedDict):
    """A position, its choices, and the refusals by cell or by "cell direction"."""

    position: PositionPayload
    actors: Sequence[Seat]
    displaced: Seat | None
    choices: list[ChoicePayload]
    refusals: dict[str, RefusalPayload]


class ScenePayload(OptionsPayload):
    """A position with its options, and the events that led to it."""

    events: list[EventPayload]


class PracticePayload(ScenePayload):
    """The table of a lesson or a preview."""

    layout: str
    winner: Seat | None


def position_payload(position: Position) -> PositionPayload:
    pond = position.pond
    lilies, flowers, shapes = _pond_parts(pond.lilies, pond.flowers.red, pond.flowers.yellow)
    return {
        "lilies": lilies,
        "flowers": flowers,
        "dark": position.dark,
        "double": position.double,
        "eggs": position.eggs.as_dict(),
        "frogs": position.frogs.as_dict() if position.frogs else None,
        "shapes": shapes,
        "score": position.score.as_dict(),
        "round": position.round,
        "turn": position.turn,
        "step": position.step,
        "senior": position.senior,
        "hands": position.hands.as_dict(),
        "bids": position.bids.as_dict(),
        "spent": position.spent.as_dict(),
    }


@lru_cache(64)  # most positions in the two seats' frames have the same pond
def _pond_parts(
    lilies: frozenset[str], red: frozenset[str], yellow: frozenset[str]
) -> tuple[Sequence[str], PerSeat[Sequence[str]], dict[Seat, ShapePayload]]:
    """Returns the lilies, the flowers and the shapes."""
    shapes = shape_payloads(best_shapes(BySeat(red, yellow)))
    return (*sorted(lilies),), {"red": (*sorted(red),), "yellow": (*sorted(yellow),)}, shapes


def shape_payloads(shapes: Mapping[Seat, Shape]) -> dict[Seat, ShapePayload]:
    return {
        s: {"name": it.name, "points": it.points, "cells": it.cells} for s, it in shapes.items()
    }


def event_payloads(
    moves: Iterable[Move], first: int, visible: PositionFilter
) -> list[EventPayload]:
    """Returns the events of these moves, the first of which has that index in the history."""
    events = [(at, move.action, e) for at, move in enumerate(moves, first) for e in move.events]
    next_kinds = [event.kind for _, _, event in events[1:]]
    return [
        {
            "at": at,
            "by": action.seat,
            "verb": action.verb,
            "kind": event.kind,
            "seat": event.seat,
            "cell": event.cell,
            "direction": event.direction,
            "moves": dict(event.moves),
            "position": position_payload(visible(event.position)),
        }
        for (at, action, event), next_kind in zip_longest(events, next_kinds)
        # Nobody needs to watch the flowers being drawn one by one.
        if not event.kind == next_kind == Kind.DRAW
    ]


def options_payload(
    game: Game, visible: PositionFilter, *, may_act: Iterable[str]
) -> OptionsPayload:
    """Returns the position, with choices and refusals if a seat that `may_act` is to move."""
    seen, actors = visible(game.position), game.position.actors
    seats = set(actors).intersection(may_act)
    # A bid's choices are the hand, which only its owner is shown; and chance is not chosen.
    on_pond = seen.step in (Step.BLOOM, Step.FROG, Step.WIND, Step.DARK) and bool(seats)
    legal = legal_actions(seen, game.rules) if on_pond else ()
    return {
        "position": position_payload(seen),
        "actors": actors,
        "displaced": seen.displaced_frog if seen.step is Step.FROG else None,
        "choices": [choice_payload(seen, action) for action in legal],
        "refusals": dict(_refusals(seen)) if on_pond else {},
    }


def choice_payload(position: Position, action: Action) -> ChoicePayload:
    red, yellow, moves = position.pond.flowers.red, position.pond.flowers.yellow, {}
    if action.cell and action.direction:
        moves = position.pond.run(action.cell, action.direction)
        red, yellow = slid(red, moves), slid(yellow, moves)
    elif action.cell and action.verb is Verb.BLOOM:
        flowers = position.pond.with_flower(action.seat, action.cell).flowers
        red, yellow = flowers.red, flowers.yellow
    # This runs for every choice of every frame, and nearly none makes a shape.
    has_shape = best_shape(red) or best_shape(yellow)
    return {
        "action": action,
        "cell": action.cell,
        "direction": action.direction,
        "moves": moves,
        "shapes": shape_payloads(best_shapes(BySeat(red, yellow))) if has_shape else {},
    }


def with_open_hands(position: Position) -> Position:
    """Shows both hands. A face-down bid stays in its hand, or its absence would give it away."""
    if position.bids == NO_BIDS:
        return position
    hands = BySeat.of(
        lambda seat: tuple(sorted(filter(None, (*position.hands[seat], position.bids[seat]))))
    )
    return position.seen_by(None)._replace(hands=hands)


def _refusals(position: Position) -> Iterator[tuple[str, RefusalPayload]]:
    lilies, is_wind = position.pond.lilies, position.step is Step.WIND
    for target, cell, direction in _PUSHES if is_wind else _PLACES:
        if cell not in lilies:
            yield target, {"code": "no_lily", "cell": cell}
        elif direction:
            if last := lily_pushed_off(lilies, cell, direction):
                yield target, {"code": "off_pond", "cell": last}
        elif code := lily_refusal(position, position.step is Step.FROG, cell):
            yield target, {"code": code, "cell": cell}
