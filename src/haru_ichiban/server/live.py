"""The WebSocket. The page sends one `Hello`, and the server then a frame at each change."""

import asyncio
import contextlib

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from haru_ichiban.rules.errors import HaruError
from haru_ichiban.server import limits
from haru_ichiban.server.access import TheHall
from haru_ichiban.server.addresses import client_of
from haru_ichiban.server.answers import to_json
from haru_ichiban.server.bodies import Hello
from haru_ichiban.server.errors import TooMany, no_such_game
from haru_ichiban.server.frames import frame
from haru_ichiban.server.hall import Hall, Visit
from haru_ichiban.server.rooms import Room

router = APIRouter(prefix="/internal")

HELLO_WITHIN_S = 10
HEARTBEAT_S = 15


@router.websocket("/games/{game_id}/socket")
async def socket(websocket: WebSocket, game_id: str, hall: TheHall) -> None:
    with contextlib.suppress(WebSocketDisconnect):
        await websocket.accept()
        try:
            with hall.limits.socket_for(client_of(websocket.scope)):
                if hello := await _hello(websocket):
                    visit = await hall.enter(game_id, hello.token)
                    await _follow(websocket, hall, visit, hello.since)
        except HaruError as error:
            await websocket.send_json({"error": error.code})
            await websocket.close(1008)


async def _hello(websocket: WebSocket) -> Hello | None:
    try:
        first = await asyncio.wait_for(websocket.receive(), HELLO_WITHIN_S)
        if first["type"] == "websocket.disconnect":
            return None
        return Hello.model_validate_json(first.get("text") or "")
    except (TimeoutError, ValidationError):
        raise HaruError("invalid_request", 'begin with {"token": ...}') from None


async def _follow(websocket: WebSocket, hall: Hall, visit: Visit, since: int | None) -> None:
    room = visit.room
    if not visit.seat and room.presence and room.presence.sockets[None] >= limits.WATCHERS_A_GAME:
        raise TooMany("too_many_sockets", "this game has too many spectators", seconds=10)
    leaving = asyncio.create_task(websocket.receive())
    beating = asyncio.create_task(_beat(websocket, room))
    with hall.attendance(visit) as changed, contextlib.ExitStack() as cleanup:
        cleanup.callback(leaving.cancel)
        cleanup.callback(beating.cancel)
        leaving.add_done_callback(lambda _: changed.set())
        text = to_json(frame(hall, visit, since)).decode()
        while not leaving.done():
            since = room.match.version
            await websocket.send_text(text)
            await changed.wait()
            changed.clear()
            if room.is_gone:
                raise no_such_game()
            text = _next_frame(hall, visit, since)
    if leaving.result()["type"] != "websocket.disconnect":
        raise HaruError("invalid_request", "this socket takes one message")


async def _beat(websocket: WebSocket, room: Room) -> None:
    """A page cannot see pings, and needs some sign that a quiet socket is alive."""
    with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # it has just closed
        while True:
            version = room.match.version
            await asyncio.sleep(HEARTBEAT_S)
            if room.match.version == version:
                await websocket.send_json({"beat": True})


def _next_frame(hall: Hall, visit: Visit, since: int) -> str:
    presence = visit.room.presence
    made = presence.shown_to_spectators if presence and not visit.seat else {}
    if since not in made:
        made[since] = to_json(frame(hall, visit, since)).decode()
    return made[since]
