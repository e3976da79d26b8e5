"""The page's WebSockets, for a table, a list of games, the lobby and a tournament.

On each, the page sends one message to say who it is. After that only the server speaks.
"""

import asyncio
import contextlib
from collections.abc import AsyncGenerator, Awaitable, Callable, Mapping
from typing import TypeVar

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from haru_ichiban.rules.errors import HaruError
from haru_ichiban.server.protection.rate_limits import LimitedCaller
from haru_ichiban.server.routes.bodies import Body, ListHello, TableHello
from haru_ichiban.server.routes.dependencies import (
    CallerDep,
    CommunityDep,
    PathId,
    ServicesDep,
    require_lobby,
)
from haru_ichiban.server.routes.responses import to_json
from haru_ichiban.service.payloads.host import ErrorPayload, HeartbeatPayload

router = APIRouter(prefix="/internal")

Hello = TypeVar("Hello", bound=Body)
_Messages = AsyncGenerator[str, None]

HELLO_WITHIN_S = 10
HEARTBEAT_S = 15


@router.websocket("/games/{game_id}/socket")
async def table_socket(
    websocket: WebSocket, game_id: str, caller: CallerDep, services: ServicesDep
) -> None:
    async def frames() -> _Messages:
        hello = await _receive_hello(websocket, TableHello)
        visit = await services.games.enter(game_id, hello.token)
        token, since = hello.token or "", hello.since
        return services.table.follow(visit, token, since, _encode, is_hidden=hello.hidden)

    await _serve(websocket, caller, frames)


@router.websocket("/my-games/socket")
async def list_socket(websocket: WebSocket, caller: CallerDep, services: ServicesDep) -> None:
    async def revisions() -> _Messages:
        return services.lists.follow((await _receive_hello(websocket, ListHello)).player, _encode)

    await _serve(websocket, caller, revisions)


@router.websocket("/lobby/socket")
async def lobby_socket(websocket: WebSocket, caller: CallerDep, community: CommunityDep) -> None:
    async def listings() -> _Messages:
        await require_lobby(websocket)
        hello = await _receive_hello(websocket, ListHello)
        return community.challenges.follow(hello.player, _encode)

    await _serve(websocket, caller, listings)


@router.websocket("/tournaments/{tournament_id}/socket")
async def tournament_socket(
    websocket: WebSocket, tournament_id: PathId, caller: CallerDep, community: CommunityDep
) -> None:
    async def revisions() -> _Messages:
        await _receive_hello(websocket, Body)
        return community.entrants.revisions.follow(tournament_id, _encode)

    await _serve(websocket, caller, revisions)


async def _serve(
    websocket: WebSocket, caller: LimitedCaller, subscribe: Callable[[], Awaitable[_Messages]]
) -> None:
    """Accepts and counts a socket, and sends it what it subscribes to. A refusal closes it."""
    with contextlib.suppress(WebSocketDisconnect):
        await websocket.accept()
        try:
            with caller.limits.socket_for(caller.requester.address):
                await _send_all(websocket, await subscribe())
        except HaruError as error:
            await websocket.send_json(ErrorPayload(error=error.code))
            await websocket.close(1008)


async def _receive_hello(websocket: WebSocket, model: type[Hello]) -> Hello:
    try:
        first = await asyncio.wait_for(websocket.receive(), HELLO_WITHIN_S)
        if first["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        return model.model_validate_json(first.get("text") or "")
    except (TimeoutError, ValidationError):
        raise HaruError("invalid_request", "begin by saying who you are") from None


async def _send_all(websocket: WebSocket, messages: _Messages) -> None:
    """Sends the messages until the page leaves, with a heartbeat while there are none."""
    is_quiet = True

    async def send() -> None:
        nonlocal is_quiet
        async with contextlib.aclosing(messages):
            async for text in messages:
                await websocket.send_text(text)
                is_quiet = False

    async def beat() -> None:
        # A page cannot see pings, and needs some sign that a quiet socket is alive.
        nonlocal is_quiet
        while True:
            await asyncio.sleep(HEARTBEAT_S)
            if is_quiet:
                await websocket.send_json(HeartbeatPayload(beat=True))
            is_quiet = True

    async def wait_for_goodbye() -> None:
        if (await websocket.receive())["type"] != "websocket.disconnect":
            raise HaruError("invalid_request", "this socket takes one message")

    tasks = [asyncio.create_task(work()) for work in (send, beat, wait_for_goodbye)]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
    with contextlib.suppress(RuntimeError):  # the socket closed during a send
        await asyncio.gather(*done)


def _encode(payload: Mapping[str, object]) -> str:
    return to_json(payload).decode()
