"""A frame is all that the page needs to draw a table, and the events since its last frame."""

import time
from itertools import takewhile

from haru_ichiban.match import friends, timing
from haru_ichiban.match.log import Header, Json
from haru_ichiban.match.match import Match
from haru_ichiban.rules.options import OPTIONS
from haru_ichiban.rules.position import NO_BIDS, POINTS_TO_WIN, Position, Step
from haru_ichiban.rules.seats import SEATS, BySeat, Seat
from haru_ichiban.server.hall import Hall, Visit
from haru_ichiban.server.pictures import Eyes, events_of, picture, prospects, shapes_of
from haru_ichiban.server.presence import Crowd


def frame(hall: Hall, visit: Visit, since: int | None) -> Json:
    """A `fresh` frame has the round so far, to be shown at once and not played out."""
    match, seat, presence = visit.room.match, visit.seat, visit.room.presence
    header, game = match.header, match.game
    _, first = game.round_opening(game.position.round)
    fresh = since is None or not match.taken_back_at <= since <= match.version
    if since is not None and not fresh:
        first = match.actions_at(since)
    own_seats = SEATS if header.opponent == "local" else (seat,) if seat else ()
    reactions = match.open_reactions()
    return {
        "version": match.version,
        "decision": match.decision,
        "fresh": fresh,
        "seat": seat,
        "setup": setup_of(header, match.standing.names),
        "events": _events(match, seat, first),
        "rounds": [
            {"round": end.round, "shapes": shapes_of(end.shapes)} for end in match.round_ends
        ],
        **prospects(game, _eyes(header, seat), may_act=() if match.ended else own_seats),
        "race": match.race
        and {"delay_ms": match.race.delay_ms, "due": [s for s in own_seats if s not in reactions]},
        "can_take_back": match.take_back_point() is not None,
        "computer_ready": hall.computer.is_ready_for(header),
        "friend": presence and _company(hall, match, presence.everywhere),
        **match.standing.outcome(),
    }


def past_round(match: Match, seat: Seat | None, number: int) -> Json:
    """For stepping back: how a round began, and its events."""
    start, first = match.game.round_opening(number)
    return {
        "start": picture(_eyes(match.header, seat)(start)),
        "events": _events(match, seat, first, number),
    }


def setup_of(header: Header, names: BySeat[str]) -> Json:
    return {
        "opponent": header.opponent,
        "computer": header.computer,
        "level": header.level,
        "croak": header.croak,
        "names": names.as_dict(),
        "open_hands": header.open_hands,
        "move_seconds": header.move_seconds,
        "hide_spent": header.hide_spent,
        "rules": {option: getattr(header.rules, option) for option in OPTIONS},
        "score": _head_start(header.start).as_dict(),
    }


def _head_start(start: Position) -> BySeat[int]:
    """A game that was taken up midway had none, so its rematch is a whole game."""
    is_opening = (start.round, start.turn, start.step) == (1, 1, Step.DRAW)
    return start.score if is_opening and max(start.score.values()) < POINTS_TO_WIN else BySeat(0, 0)


def _company(hall: Hall, match: Match, crowd: Crowd) -> Json:
    company = match.company
    left_ms = timing.left_ms(match, hall.uptime.since, time.time())
    said = {seat: latest._asdict() for seat, latest in company.latest.items()}
    return {
        "free": match.standing.free_seat,
        "present": {seat: seat in crowd.seats for seat in SEATS},
        "watchers": crowd.watchers,
        "tally": friends.tally(match).as_dict(),
        "clock": None
        if left_ms is None
        else {"left_ms": left_ms, "seats": match.game.position.actors},
        "greetings": {seat: said.get(seat) for seat in SEATS},
        "hints": sorted(company.want_hints),
        "rematch": {"offers": sorted(company.offers), "next": company.next_game},
    }


def _events(
    match: Match, seat: Seat | None, first: int, only_round: int | None = None
) -> list[Json]:
    moves = takewhile(
        lambda move: only_round in (None, move.before.round), match.moves_since(first)
    )
    events = events_of(moves, first, _eyes(match.header, seat))
    for event in events:
        if event["kind"] == "croak":
            event["reactions"] = match.race_results.get(event["at"])
    return events


def _eyes(header: Header, seat: Seat | None) -> Eyes:
    if header.open_hands:
        return with_open_hands
    # Two at one device share a screen, so a hand is fetched only when its owner uncovers it.
    watcher = None if header.opponent == "local" else seat
    return lambda position: position.seen_by(watcher)


def with_open_hands(position: Position) -> Position:
    """A face-down bid is still shown in its hand, or its absence would give it away."""
    if position.bids == NO_BIDS:
        return position
    hands = BySeat.of(
        lambda seat: tuple(sorted(filter(None, (*position.hands[seat], position.bids[seat]))))
    )
    return position.seen_by(None)._replace(hands=hands)
