"""What a route can ask for: the hall, the caller's seat, the caller's player key."""

from typing import Annotated

from fastapi import Depends, Header, Query
from starlette.requests import HTTPConnection

from haru_ichiban.server.errors import Unauthorized
from haru_ichiban.server.hall import Hall, Sitting


async def _hall(connection: HTTPConnection) -> Hall:
    hall: Hall = connection.app.state.hall
    return hall


async def _bearer(authorization: Annotated[str, Header()] = "") -> str:
    scheme, _, secret = authorization.partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else ""


TheHall = Annotated[Hall, Depends(_hall)]
Bearer = Annotated[str, Depends(_bearer)]


async def _sitting(game_id: str, hall: TheHall, token: Bearer) -> Sitting:
    return await hall.enter(game_id, token)


async def _player(key: Bearer) -> str:
    if not key:
        raise Unauthorized("no_player", "send the player's key as Authorization: Bearer KEY")
    return key


Seated = Annotated[Sitting, Depends(_sitting)]
Player = Annotated[str, Depends(_player)]
Since = Annotated[int | None, Query(ge=0)]
