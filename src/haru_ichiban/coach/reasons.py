"""Why an action is good, where a plain fact about the pond says so."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from haru_ichiban.rules.actions import Action, Verb
from haru_ichiban.rules.grid import Cell
from haru_ichiban.rules.pond import Pond
from haru_ichiban.rules.seats import Seat
from haru_ichiban.rules.view import View

SENTENCES = {
    "makes": "It makes a {shape}, worth {points}.",
    "blocks": "It takes {cell}, where {other}'s flower would have made a {shape}.",
    "stops": "It leaves {other} no lily like {cell}, where a flower would have made a {shape}.",
    "takes_push": "It takes away the push {push}, which would have made {other} a {shape}.",
    "threatens": "It threatens a {shape}, with one more flower on {cell}.",
    "dark_scores": "As junior, {seat} would get a {shape} from that lily.",
    "dark_is_safe": "As junior, {other} would get a {shape} from {cell}, but gets none from there.",
    "seeks_junior": "It is likely to make {seat} the junior, who has the wind.",
    "seeks_senior": "It is likely to make {seat} the senior, who picks the bloom and dark lily.",
}
LIKELY = 0.7


class Reason(NamedTuple):
    code: str
    details: dict[str, object]

    def __str__(self) -> str:
        return SENTENCES[self.code].format(**self.details)


def reasons_for(view: View, action: Action, other_bids: Mapping[int, float]) -> list[Reason]:
    """The weightiest first. There may be none."""
    seat, pond = view.seat, view.pond
    found: Iterator[tuple[str, dict[str, object]]] = iter(())
    if action.number:
        found = _of_bid(action.number, other_bids)
    elif action.cell and action.verb is Verb.DARK:
        found = _of_dark(pond, seat, action.cell)
    elif action.cell and action.direction:
        found = _of_change(pond, pond.push(action.cell, action.direction), action)
    elif action.cell and action.verb is Verb.BLOOM:
        found = _of_change(pond, pond.with_flower(seat, action.cell), action)
    return [Reason(code, {"seat": seat, "other": seat.other, **more}) for code, more in found]


def _of_bid(
    number: int, other_bids: Mapping[int, float]
) -> Iterator[tuple[str, dict[str, object]]]:
    if sum(chance for other, chance in other_bids.items() if other > number) >= LIKELY:
        yield "seeks_junior", {}
    if sum(chance for other, chance in other_bids.items() if other < number) >= LIKELY:
        yield "seeks_senior", {}


def _of_change(
    before: Pond, after: Pond, action: Action
) -> Iterator[tuple[str, dict[str, object]]]:
    seat, other = action.seat, action.seat.other
    if shape := after.shape(seat):
        yield "makes", {"shape": shape.name, "points": shape.points}
    if shape or after.shape(other):
        return
    gaps, is_bloom = _gaps(before, other), action.verb is Verb.BLOOM
    if is_bloom and action.cell in gaps:
        yield "blocks", {"cell": action.cell, "shape": gaps[action.cell or ""]}
    elif gaps and not _gaps(after, other):
        yield "stops", {"cell": min(gaps), "shape": gaps[min(gaps)]}
    if not is_bloom and (pushes := _pushes(before, other)) and not _pushes(after, other):
        yield "takes_push", {"push": min(pushes), "shape": pushes[min(pushes)]}
    if (threats := _gaps(after, seat)) and not _gaps(before, seat):
        yield "threatens", {"cell": min(threats), "shape": threats[min(threats)]}


def _of_dark(pond: Pond, seat: Seat, cell: Cell) -> Iterator[tuple[str, dict[str, object]]]:
    if shape := _as_junior(pond, seat, cell):
        yield "dark_scores", {"shape": shape}
    dangers = {lily: shape for lily in pond.bare if (shape := _as_junior(pond, seat.other, lily))}
    if dangers and cell not in dangers:
        yield "dark_is_safe", {"cell": min(dangers), "shape": dangers[min(dangers)]}


def _gaps(pond: Pond, seat: Seat) -> dict[Cell, str]:
    """The bare lilies on which one flower would complete a shape."""
    shapes = {cell: pond.with_flower(seat, cell).shape(seat) for cell in pond.bare}
    return {cell: shape.name for cell, shape in shapes.items() if shape}


def _pushes(pond: Pond, seat: Seat) -> dict[str, str]:
    shapes = {f"{cell} {way}": pond.push(cell, way).shape(seat) for cell, way in pond.pushes()}
    return {push: shape.name for push, shape in shapes.items() if shape}


def _as_junior(pond: Pond, seat: Seat, dark: Cell) -> str | None:
    """What the seat's flower on that lily makes, at once or with one push."""
    pond = pond.with_flower(seat, dark)
    return (
        shape.name
        if (shape := pond.shape(seat))
        else min(_pushes(pond, seat).values(), default=None)
    )
