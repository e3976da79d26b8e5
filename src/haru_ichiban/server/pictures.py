"""Positions, events and choices as JSON, worked out so fully that the page needs no rules."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from haru_ichiban.match.log import Json
from haru_ichiban.rules.actions import Action, Verb
from haru_ichiban.rules.errors import IllegalAction
from haru_ichiban.rules.events import Event, Kind
from haru_ichiban.rules.game import Game, Move
from haru_ichiban.rules.grid import CELLS, DIRECTIONS
from haru_ichiban.rules.legality import check_legal, legal_actions
from haru_ichiban.rules.options import Rules
from haru_ichiban.rules.pond import Pond
from haru_ichiban.rules.position import Position, Step
from haru_ichiban.rules.seats import SEATS

Eyes = Callable[[Position], Position]
"""Keeps of a position what the watcher may know."""


def picture(position: Position) -> Json:
    return {
        "lilies": sorted(position.pond.lilies),
        "flowers": {seat: sorted(position.pond.flowers[seat]) for seat in SEATS},
        "dark": position.dark,
        "double": position.double,
        "eggs": dict(position.eggs),
        "frogs": dict(position.frogs) if position.frogs else None,
        "shapes": shapes_on(position.pond),
        "score": dict(position.score),
        "round": position.round,
        "turn": position.turn,
        "step": position.step,
        "senior": position.senior,
        "hands": dict(position.hands),
        "bids": dict(position.bids),
        "spent": dict(position.spent),
    }


def shapes_on(pond: Pond) -> Json:
    return {seat: shape._asdict() for seat in SEATS if (shape := pond.shape(seat))}


def events_of(moves: Iterable[Move], first: int, eyes: Eyes) -> list[Json]:
    """`by`, `verb` and `at` (a place in the history) are of the action behind an event."""
    events = [
        {"at": at, "by": move.action.seat, "verb": move.action.verb, **_event(event, eyes)}
        for at, move in enumerate(moves, first)
        for event in move.events
    ]
    # Nobody needs to watch the flowers being drawn one by one.
    return [
        event
        for event, following in pairwise([*events, {"kind": None}])
        if not event["kind"] == following["kind"] == Kind.DRAW
    ]


def _event(event: Event, eyes: Eyes) -> Json:
    return {
        "kind": event.kind,
        "seat": event.seat,
        "cell": event.cell,
        "direction": event.direction,
        "moves": dict(event.moves),
        "position": picture(eyes(event.position)),
    }


def prospects(game: Game, eyes: Eyes, *, may_act: Iterable[str]) -> Json:
    """The position, with each choice of the seats that `may_act` and why the rest are refused."""
    seen, actors = eyes(game.position), game.position.actors
    seats = set(actors).intersection(may_act)
    # A bid's choices are the hand, which only its owner is shown; and chance is not chosen.
    on_pond = seen.step in (Step.BLOOM, Step.FROG, Step.WIND, Step.DARK) and bool(seats)
    legal = legal_actions(seen, game.rules) if on_pond else ()
    return {
        "position": picture(seen),
        "actors": actors,
        "displaced": seen.displaced_frog if seen.step is Step.FROG else None,
        "choices": [_choice(seen, action) for action in legal],
        "refusals": dict(_refusals(seen, game.rules)) if on_pond else {},
    }


def _choice(position: Position, action: Action) -> Json:
    pond, moves = position.pond, {}
    if action.cell and action.direction:
        moves = pond.run(action.cell, action.direction)
        pond = pond.slid(moves)
    elif action.cell and action.verb is Verb.BLOOM:
        pond = pond.with_flower(action.seat, action.cell)
    return {
        "action": action,
        "cell": action.cell,
        "direction": action.direction,
        "moves": moves,
        "shapes": shapes_on(pond),
    }


def _refusals(position: Position, rules: Rules) -> Iterator[tuple[str, Json]]:
    """Keyed by a cell, or for the wind by a cell and a direction."""
    targets = list(CELLS)
    if position.step is Step.WIND:
        targets = [f"{cell} {direction}" for cell in CELLS for direction in DIRECTIONS]
    for target in targets:
        try:
            check_legal(position, rules, Action(f"{position.actors[0]} {position.step} {target}"))
        except IllegalAction as error:
            yield target, {"code": error.code, "cell": error.details["cell"]}
