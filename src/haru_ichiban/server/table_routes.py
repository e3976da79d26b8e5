"""The page's routes for one game. They may change in any release."""

import asyncio
import contextlib

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from haru_ichiban.match import referee
from haru_ichiban.match.log import Json
from haru_ichiban.rules.errors import HaruError
from haru_ichiban.rules.game import Game
from haru_ichiban.rules.options import Rules
from haru_ichiban.rules.seats import SEATS
from haru_ichiban.server.access import Seated, Since, TheHall
from haru_ichiban.server.bodies import Hello, Practice, TakeBack
from haru_ichiban.server.frames import frame, past_round, with_open_hands
from haru_ichiban.server.hall import Hall
from haru_ichiban.server.pictures import events_of, prospects

router = APIRouter(prefix="/internal")

_HELLO_WITHIN_S = 10
_HEARTBEAT_S = 15


@router.get("/games/{game_id}/frame")
async def get_frame(sitting: Seated, hall: TheHall, since: Since = None) -> Json:
    match = sitting.room.match
    return frame(match, sitting.seat, since, computer_ready=hall.computer_is_ready(match))


@router.get("/games/{game_id}/rounds/{number}")
async def get_round(sitting: Seated, number: int) -> Json:
    return past_round(sitting.room.match, sitting.seat, number)


@router.get("/games/{game_id}/hand")
async def get_hand(sitting: Seated) -> Json:
    return {"hand": sitting.room.match.game.view(sitting.seat).hand}


@router.post("/games/{game_id}/take-back")
async def take_back(body: TakeBack, sitting: Seated, hall: TheHall) -> Json:
    await hall.change(sitting.room, lambda match: referee.take_back(match, body.version))
    return {"version": sitting.room.match.version}


@router.post("/practice")
async def practice(body: Practice) -> Json:
    """The real rules with nothing stored and nothing hidden, for lessons and pond previews."""
    game = Game.new(Rules.from_dict(body.rules), body.start)
    for action in body.actions:
        game = game.apply(action)
    return {
        **prospects(game, with_open_hands, may_act=SEATS),
        "events": events_of(game.moves_since(body.since), body.since, with_open_hands),
        "layout": game.rules.layout,
        "winner": game.winner,
    }


@router.websocket("/games/{game_id}/socket")
async def socket(websocket: WebSocket, game_id: str, hall: TheHall) -> None:
    """After one `Hello`, the server sends a frame at each change and the page sends nothing."""
    await websocket.accept()
    with contextlib.suppress(WebSocketDisconnect):
        try:
            first = await asyncio.wait_for(websocket.receive(), _HELLO_WITHIN_S)
            if first["type"] == "websocket.disconnect":
                return
            hello = Hello.model_validate_json(first.get("text") or "")
            await _follow(websocket, hall, game_id, hello)
        except (TimeoutError, ValidationError):
            await _refuse(websocket, HaruError("invalid_request", 'begin with {"token": ...}'))
        except HaruError as error:
            await _refuse(websocket, error)


async def _follow(websocket: WebSocket, hall: Hall, game_id: str, hello: Hello) -> None:
    room, seat = await hall.enter(game_id, hello.token)
    since, leaving = hello.since, asyncio.create_task(websocket.receive())
    with room.watched() as changed, contextlib.ExitStack() as cleanup:
        cleanup.callback(leaving.cancel)
        leaving.add_done_callback(lambda _: changed.set())
        while not leaving.done():
            changed.clear()
            latest = frame(
                room.match, seat, since, computer_ready=hall.computer_is_ready(room.match)
            )
            since = latest["version"]
            await websocket.send_json(latest)
            try:
                await asyncio.wait_for(changed.wait(), _HEARTBEAT_S)
            except TimeoutError:
                await hall.enter(game_id, hello.token)  # another process may have played


async def _refuse(websocket: WebSocket, error: HaruError) -> None:
    await websocket.send_json({"error": error.code})
    await websocket.close(1008)
