"""The public routes. `docs/http.md` describes them, and they are offered for good."""

import asyncio
import time

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse

from haru_ichiban.match import friends, referee, timing
from haru_ichiban.match.exchange import to_record
from haru_ichiban.match.log import Json
from haru_ichiban.match.referee import Forbidden
from haru_ichiban.rules.seats import SEATS, Seat
from haru_ichiban.server import answers
from haru_ichiban.server.access import Seated, Since, Sitting, TheHall, Visiting, hall_of
from haru_ichiban.server.addresses import client_of
from haru_ichiban.server.answers import REFUSALS, Admission, State, admission, as_json
from haru_ichiban.server.bodies import Act, Croak, Join, NewGame
from haru_ichiban.server.hall import Hall, Visit, player_key
from haru_ichiban.server.rooms import Room

router = APIRouter(prefix="/api/games", responses=REFUSALS)

_NEEDS_TOKEN: Json = {"security": [{"seat": []}]}


@router.post("/{game_id}/actions", response_model=State, openapi_extra=_NEEDS_TOKEN)
async def act(body: Act, sitting: Seated, request: Request, since: Since = None) -> Response:
    """Answer the open decision. Sending an accepted action again changes nothing."""
    (room, seat), hall = sitting, hall_of(request)
    await hall.change(
        room, lambda now: referee.act(now, seat, body.decision, body.action, hall.rng)
    )
    return _state(hall, sitting, since)


ACT_ROUTE = router.routes[-1]


@router.post("", response_model=Admission)
async def create_game(body: NewGame, request: Request, hall: TheHall) -> Response:
    """Start a game against the computer, a friend, or someone at the same device."""
    header = body.header(Seat(body.seat or hall.rng.choice(SEATS)))
    hall.computer.require_room_for(header)
    hall.limits.count_games(client_of(request.scope))
    game_id, tokens = await hall.create(header, [], body.player, body.key)
    made = admission(game_id, tokens, Seat(body.seat or Seat.RED))
    if header.invited:
        invite = await hall.archive.run(hall.archive.keys.invite, game_id, made["token"])
        made |= {"invite": invite, "invite_url": answers.invite_path(game_id, invite)}
    return as_json(made)


@router.post("/{game_id}/join", response_model=Admission)
async def join(game_id: str, body: Join, hall: TheHall) -> Response:
    """Take the free seat. A player who has a seat gets it again, and later comers watch."""
    room, archive = await invited_room(hall, game_id, body.invite), hall.archive
    player, seat = player_key(body.player, body.key), room.match.standing.free_seat
    if seat and not await archive.run(archive.keys.seats_of, game_id, player):
        await hall.change(room, lambda now: friends.join(now, body.name), (seat, player))
    return as_json(admission(game_id, await archive.run(archive.keys.reopen, game_id, player)))


@router.get("/{game_id}", response_model=State, openapi_extra={"security": [{"seat": []}, {}]})
async def get_game(visit: Visiting, hall: TheHall, since: Since = None) -> Response:
    """The game as this seat sees it. A game between friends can be watched with no token."""
    return _state(hall, visit, since)


@router.post("/{game_id}/croak", response_model=State, openapi_extra=_NEEDS_TOKEN)
async def croak(body: Croak, sitting: Seated, hall: TheHall, since: Since = None) -> Response:
    """Give this seat's reaction in a croak race; null is a false start."""
    room, seat = sitting
    ms = None if body.reaction_ms is None else round(body.reaction_ms)
    await hall.change(room, lambda now: referee.react(now, seat, body.decision, ms, hall.rng))
    return _state(hall, sitting, since)


@router.post("/{game_id}/resign", response_model=State, openapi_extra=_NEEDS_TOKEN)
async def resign(sitting: Seated, hall: TheHall, since: Since = None) -> Response:
    """Give up. Before a friend has joined, this abandons the game."""
    await hall.change(sitting.room, lambda now: referee.resign(now, sitting.seat))
    return _state(hall, sitting, since)


@router.get(
    "/{game_id}/record",
    response_class=Response,
    responses={200: {"content": {"text/plain": {"schema": {"type": "string"}}}}},
    openapi_extra=_NEEDS_TOKEN,
)
async def get_record(sitting: Seated) -> Response:
    """The record of a game that is over."""
    record = to_record(sitting.room.match)
    return PlainTextResponse(await asyncio.to_thread(record.__str__))


async def invited_room(hall: Hall, game_id: str, invite: str) -> Room:
    room = await hall.room(game_id)
    if not await hall.archive.run(hall.archive.keys.is_invite, game_id, invite):
        raise Forbidden("bad_invite", "that is not this game's invitation: ask for the link again")
    return room


def _state(hall: Hall, visit: Visit | Sitting, since: int | None) -> Response:
    match = visit.room.match
    left_ms = timing.left_ms(match, hall.uptime.since, time.time())
    return as_json(answers.state(match, visit.seat, since, left_ms))
