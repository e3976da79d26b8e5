"""Refuses a position whose parts contradict each other, so that any accepted one can be played."""

from haru_ichiban.rules.actions import UNKNOWN
from haru_ichiban.rules.errors import InvalidPosition
from haru_ichiban.rules.pond import FLOWERS
from haru_ichiban.rules.position import (
    FROGS_LEAVE_AT,
    HAND_SIZE,
    NO_BIDS,
    TURNS,
    Position,
    Step,
    winner_after,
)
from haru_ichiban.rules.seats import RED, SEATS, YELLOW, BySeat


def check_possible(position: Position) -> None:
    _check_marks(position)
    _check_numbers(position)
    _check_hands(position)
    _check_score(position)
    if position.step is not Step.OVER:
        _check_roles(position)
        _check_flowers(position)
        _check_dark(position)
        _check_frogs(position)


def _require(holds: object, reason: str) -> None:
    if not holds:
        raise InvalidPosition("impossible_position", reason)


def _check_marks(position: Position) -> None:
    marked = [position.double, *position.eggs.values()]
    _require(len(set(marked)) == len(marked), "the eggs and the double dark side need three lilies")
    for cell in filter(None, [*marked, position.dark, *(position.frogs or {}).values()]):
        _require(cell in position.pond.lilies, f"there is no lily on {cell}")


def _check_numbers(position: Position) -> None:
    shown, step = len(position.spent.red), position.step
    _require(len(position.spent.yellow) == shown, "both seats have spent equally many flowers")
    for seat in SEATS:
        numbers = [*position.hands[seat], *position.spent[seat], position.bids[seat]]
        for number in filter(None, numbers):
            _require(numbers.count(number) == 1, f"{seat} has only one flower {number}")
    if step in (Step.DRAW, Step.BID, Step.DARK):
        _require(shown < TURNS, f"no {step} step follows the bids of turn {TURNS}")
    elif not (step is Step.FROG and position.senior and position.dark):
        _require(shown, f"the {step} step needs this turn's bids in spent")
    _require(step is Step.BID or position.bids == NO_BIDS, "bids lie face down only at step=bid")
    _require(not all(position.bids.values()), "two bids are shown at once: move them to spent")


def _check_hands(position: Position) -> None:
    shown = len(position.spent.red)
    full = min(HAND_SIZE, FLOWERS - shown)
    kept = min(HAND_SIZE - 1, FLOWERS - shown) if shown else 0
    for seat in SEATS:
        held = len(position.hands[seat]) + (position.bids[seat] is not None)
        if position.step is Step.DRAW:
            _require(kept <= held <= full, f"{seat} holds {kept} to {full} flowers, not {held}")
        else:
            due = full if position.step is Step.BID else kept
            _require(held == due, f"{seat} holds {due} flowers at this step, not {held}")
    if position.step is Step.DRAW:
        _require(position.must_draw(YELLOW), "yellow's hand is full, so the draw is over")
        waited = len(position.hands.yellow) == kept
        _require(waited or not position.must_draw(RED), "red fills its hand before yellow draws")


def _check_score(position: Position) -> None:
    points = BySeat.of(position.pond.points)
    if position.step is Step.OVER:
        _require(any(points.values()), "a game ends with a shape on the pond")
        counted = all(position.score[seat] >= points[seat] for seat in SEATS)
        _require(counted, "the score must include the shapes on the pond")
        _require(position.winner, "nobody has won with this score")
    else:
        _require(not any(points.values()), "a shape is on the pond, so the round has ended")
        _require(not winner_after(position.score, points), "this score has ended the game")


def _check_roles(position: Position) -> None:
    step, senior = position.step, position.senior
    if step in (Step.BLOOM, Step.WIND, Step.DARK):
        _require(senior, f"the {step} step needs a senior")
    elif step is not Step.FROG:
        _require(not senior, f"nobody is senior at the {step} step")
    in_tie = step in (Step.CROAK, Step.FROG) and not senior
    _require(not position.faster or (in_tie and step is Step.FROG), "faster follows only a croak")
    last = BySeat.of(lambda seat: position.spent[seat][-1] if position.spent[seat] else UNKNOWN)
    if UNKNOWN in last.values():
        return
    if in_tie:
        _require(last.red == last.yellow, "a tie needs the last spent numbers to be equal")
    elif senior:
        won_last_croak = last.red == last.yellow and position.turn == TURNS
        higher = last[senior] > last[senior.other]
        _require(higher or won_last_croak, f"{senior} is senior without the higher bid")


def _check_flowers(position: Position) -> None:
    shown = len(position.spent.red)
    last_croak = position.step is Step.CROAK and shown == TURNS
    for seat in SEATS:
        still_to_place = last_croak or (position.step is Step.BLOOM and seat is position.senior)
        due, placed = shown - still_to_place, len(position.pond.flowers[seat])
        _require(placed == due, f"{seat} should have {due} flowers on the pond, not {placed}")


def _check_dark(position: Position) -> None:
    step, dark = position.step, position.dark
    if step in (Step.BLOOM, Step.WIND, Step.DARK):
        _require(not dark, f"no lily is dark at the {step} step")
    elif not position.senior:
        _require(dark, f"the {step} step needs a dark lily")
    _require(not dark or dark in position.pond.bare, "the dark lily cannot hold a flower")


def _check_frogs(position: Position) -> None:
    frogs, step = position.frogs, position.step
    if len(position.pond.bare) <= FROGS_LEAVE_AT:
        _require(not frogs, "the frogs have left when two lilies or fewer are bare")
        _require(step is not Step.FROG, "no frog is left to move")
        _require(step is not Step.CROAK or position.turn == TURNS, "nobody croaks on turn 7")
        return
    _require(frogs and frogs.red != frogs.yellow, "the two frogs need a lily each")
    cells = BySeat.of(lambda seat: frogs[seat] if frogs else "")
    on_dark = [seat for seat in SEATS if cells[seat] == position.dark]
    on_flower = {seat: owner for seat in SEATS if (owner := position.pond.flower_on(cells[seat]))}
    if step not in (Step.FROG, Step.CROAK):
        _require(not on_dark and not on_flower, "a frog sits on a bare lily that is not dark")
    elif not position.senior:
        waiting = len(SEATS) if step is Step.CROAK or position.faster else 1
        on_own = all(seat is owner for seat, owner in on_flower.items())
        fits = on_own and len(on_flower) == waiting and not on_dark
        _require(fits, "in a tie, each frog that has yet to move sits on its own seat's flower")
    elif position.dark:
        _require(on_dark and not on_flower, "the frog to move sits on the dark lily")
    else:
        fits = list(on_flower.values()) == [position.senior]
        _require(fits, "the frog to move sits on the senior's flower")
