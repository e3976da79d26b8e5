"""Frames: all that the page needs to draw a stored game, with the events since the last."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Literal, TypedDict

from haru_ichiban.match import deadlines, friends
from haru_ichiban.match.header import Header
from haru_ichiban.match.match import Match
from haru_ichiban.match.offers import SentGreeting
from haru_ichiban.match.policy import Opponent
from haru_ichiban.match.status import Outcome
from haru_ichiban.rules.legality import choices_of
from haru_ichiban.rules.options import OPTIONS
from haru_ichiban.rules.position import POINTS_TO_WIN, Position, Step
from haru_ichiban.rules.seats import RED, SEATS, YELLOW, BySeat, PerSeat, Seat
from haru_ichiban.service.live.presence import Present
from haru_ichiban.service.payloads.table import (
    EventPayload,
    PositionFilter,
    PositionPayload,
    ScenePayload,
    ShapePayload,
    event_payloads,
    options_payload,
    position_payload,
    shape_payloads,
    with_open_hands,
)


class SetupPayload(TypedDict):
    """A game's terms. `score` is the head start."""

    opponent: Opponent
    computer: Seat | None
    level: str | None
    croak: Literal["coin", "race"]
    names: PerSeat[str]
    open_hands: bool
    move_seconds: int | None
    hide_spent: bool
    rated: bool
    round_limit: int | None
    game_seconds: int | None
    increment_seconds: int
    rules: dict[str, str]
    score: PerSeat[int]


class OriginPayload(TypedDict):
    """How a game between two devices came about, and what follows from that."""

    from_challenge: Literal["open", "direct"] | None
    tournament: str | None
    bots: Sequence[Seat]
    is_quick: bool
    may_reseat: bool
    may_rematch: bool


class RoundPayload(TypedDict):
    """A finished round."""

    round: int
    shapes: dict[Seat, ShapePayload]


class RacePayload(TypedDict):
    """An open croak race. `due` holds the viewer's seats that have yet to react."""

    delay_ms: int
    due: list[Seat]


class ClockPayload(TypedDict):
    """A seat's time: for the open decision while it runs, and otherwise on its game clock."""

    left_ms: int
    is_running: bool


class RematchVotePayload(TypedDict):
    """The seats that want a rematch, who last said no, who has deleted the game, and its id."""

    offers: list[Seat]
    cleared_by: Seat | None
    left: list[Seat]
    next: str | None


class FriendPayload(TypedDict):
    """What only a game between two devices has. `hints` holds the seats that want them."""

    free: Seat | None
    present: PerSeat[bool]
    watchers: int
    tally: PerSeat[int]
    origin: OriginPayload
    clocks: PerSeat[ClockPayload | None]
    greetings: PerSeat[SentGreeting | None]
    hints: list[Seat]
    hints_cleared_by: Seat | None
    reseatings: PerSeat[int]
    rematch: RematchVotePayload


class FramePayload(ScenePayload, Outcome):
    """A table. A `fresh` one has the whole round so far, to be shown without animation."""

    version: int
    decision: str | None
    fresh: bool
    seat: Seat | None
    setup: SetupPayload
    rounds: list[RoundPayload]
    race: RacePayload | None
    can_take_back: bool
    has_hints: bool
    plan: str | None
    """The lily that the viewer's face-down bid has chosen for a bloom."""
    computer_ready: bool
    friend: FriendPayload | None


class PastRoundPayload(TypedDict):
    """How a round began, its events, and the index of each action that was the only choice."""

    start: PositionPayload
    events: list[EventPayload]
    forced: list[int]


class HandPayload(TypedDict):
    """One seat's flowers."""

    hand: Sequence[int]


class VersionPayload(TypedDict):
    """The game's version after a change."""

    version: int


def frame_payload(
    match: Match,
    seat: Seat | None,
    since: int | None,
    friend: FriendPayload | None,
    *,
    computer_ready: bool,
) -> FramePayload:
    header, game = match.header, match.shown_game
    _, first = game.round_opening(game.position.round)
    fresh = since is None or not match.taken_back_at <= since <= match.version
    if since is not None and not fresh:
        first = match.actions_at(since)
    own_seats = SEATS if header.policy.shared_device else (seat,) if seat else ()
    plan = seat and game.position.bids[seat] and match.status.plans[seat]
    race: RacePayload | None = None
    if match.race:
        due = [each for each in own_seats if each not in match.open_reactions()]
        race = {"delay_ms": match.race.delay_ms, "due": due}
    return {
        "version": match.version,
        "decision": match.decision,
        "fresh": fresh,
        "seat": seat,
        "setup": setup_payload(header, match.status.names),
        "events": _events(match, seat, first),
        "rounds": [
            {"round": end.round, "shapes": shape_payloads(end.shapes)} for end in match.round_ends
        ],
        **options_payload(game, _filter(header, seat), may_act=() if match.ended else own_seats),
        "race": race,
        "can_take_back": match.take_back_point() is not None,
        "has_hints": header.policy.hints != "never",
        "plan": plan.cell if plan else None,
        "computer_ready": computer_ready,
        "friend": friend,
        **match.status.outcome(),
    }


def friend_payload(match: Match, present: Present, resumed: float, now: float) -> FriendPayload:
    offers, computer = match.offers, match.header.computer
    greeting_of = offers.latest_greeting.get
    return {
        "free": match.status.free_seat,
        "present": {
            "red": RED in present.seats or computer is RED,
            "yellow": YELLOW in present.seats or computer is YELLOW,
        },
        "watchers": present.spectators,
        "tally": friends.tally(match).as_dict(),
        "origin": origin_payload(match.header),
        "clocks": _clocks(match, resumed, now),
        "greetings": {"red": greeting_of(RED), "yellow": greeting_of(YELLOW)},
        "hints": sorted(offers.hints.in_favour),
        "hints_cleared_by": offers.hints.cleared_by,
        "reseatings": match.status.reseatings.as_dict(),
        "rematch": {
            "offers": sorted(offers.rematch.in_favour),
            "cleared_by": offers.rematch.cleared_by,
            "left": sorted(offers.left),
            "next": offers.rematch_id,
        },
    }


def origin_payload(header: Header) -> OriginPayload:
    return {
        "from_challenge": header.from_challenge,
        "tournament": header.tournament,
        "bots": header.bots,
        "is_quick": header.is_quick,
        "may_reseat": header.policy.reseating,
        "may_rematch": header.policy.rematch_offers,
    }


def _clocks(match: Match, resumed: float, now: float) -> PerSeat[ClockPayload | None]:
    clocks: PerSeat[ClockPayload | None] = {"red": None, "yellow": None}
    if match.header.game_seconds:
        for seat in SEATS:
            if seat is not match.header.computer:
                clocks[seat.value] = {"left_ms": match.status.clocks_ms[seat], "is_running": False}
    for seat, left_ms in deadlines.running_ms(match, resumed, now).items():
        clocks[seat.value] = {"left_ms": left_ms, "is_running": True}
    return clocks


def past_round_payload(match: Match, seat: Seat | None, number: int) -> PastRoundPayload:
    start, first = match.game.round_opening(number)
    moves = takewhile(lambda move: move.before.round == number, match.moves_since(first))
    return {
        "start": position_payload(_filter(match.header, seat)(start)),
        "events": _events(match, seat, first, number),
        "forced": [
            at
            for at, move in enumerate(moves, first)
            if len(choices_of(move.action.seat, move.before, match.game.rules)) == 1
        ],
    }


def setup_payload(header: Header, names: BySeat[str]) -> SetupPayload:
    return {
        "opponent": header.opponent,
        "computer": header.computer,
        "level": header.level,
        "croak": header.croak,
        "names": names.as_dict(),
        "open_hands": header.open_hands,
        "move_seconds": header.move_seconds,
        "hide_spent": header.hide_spent,
        "rated": header.rated,
        "round_limit": header.round_limit,
        "game_seconds": header.game_seconds,
        "increment_seconds": header.increment_seconds,
        "rules": {option: getattr(header.rules, option) for option in OPTIONS},
        "score": _head_start(header.start).as_dict(),
    }


def _head_start(start: Position) -> BySeat[int]:
    # A game that began in mid-play had no head start, so its rematch is a whole game.
    score, is_opening = start.score, (start.round, start.turn, start.step) == (1, 1, Step.DRAW)
    return score if is_opening and max(score.red, score.yellow) < POINTS_TO_WIN else BySeat(0, 0)


def _events(
    match: Match, seat: Seat | None, first: int, only_round: int | None = None
) -> list[EventPayload]:
    moves = takewhile(
        lambda move: only_round in (None, move.before.round), match.moves_since(first)
    )
    events = event_payloads(moves, first, _filter(match.header, seat))
    if match.ended == "rounds" and events and events[-1]["at"] == match.game.action_count - 1:
        events.pop()  # the start of a round that will not be played
    for event in events:
        if event["kind"] == "croak":
            event["reactions"] = match.race_results.get(event["at"])
    return events


def _filter(header: Header, seat: Seat | None) -> PositionFilter:
    if header.open_hands:
        return with_open_hands
    # Two at one device share a screen, so a hand is fetched only when its owner uncovers it.
    viewer = None if header.policy.shared_device else seat
    return lambda position: position.seen_by(viewer)
