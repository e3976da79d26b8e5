"""What a route can ask for: the hall, the caller's place at a table, the caller's player key."""

from typing import Annotated, NamedTuple

from fastapi import Depends, Query, Request
from starlette.requests import HTTPConnection

from haru_ichiban.rules.seats import Seat
from haru_ichiban.server.addresses import client_of
from haru_ichiban.server.errors import Unauthorized, bad_token
from haru_ichiban.server.hall import Hall, Visit
from haru_ichiban.server.rooms import Room

_ENTRIES_A_REQUEST = 2000  # a game far longer than real ones counts as several


class Sitting(NamedTuple):
    room: Room
    seat: Seat


def hall_of(connection: HTTPConnection) -> Hall:
    hall: Hall = connection.app.state.hall
    return hall


def bearer_of(request: Request) -> str:
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else ""


async def _hall(connection: HTTPConnection) -> Hall:
    return hall_of(connection)


async def _visit(game_id: str, request: Request) -> Visit:
    hall = hall_of(request)
    visit = await hall.enter(game_id, bearer_of(request), fresh=request.method == "GET")
    if extra := visit.room.match.version // _ENTRIES_A_REQUEST:
        hall.limits.count_requests(client_of(request.scope), extra)
    return visit


async def seated(game_id: str, request: Request) -> Sitting:
    room, seat = await _visit(game_id, request)
    if not seat:
        raise bad_token()
    return Sitting(room, seat)


async def _player(request: Request) -> str:
    if not (key := bearer_of(request)):
        raise Unauthorized("no_player", "send the player's key as Authorization: Bearer KEY")
    return key


TheHall = Annotated[Hall, Depends(_hall)]
Visiting = Annotated[Visit, Depends(_visit)]
Seated = Annotated[Sitting, Depends(seated)]
Player = Annotated[str, Depends(_player)]
Since = Annotated[int | None, Query(ge=0, description="Send only what changed after this version.")]
