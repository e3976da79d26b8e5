"""The page's routes for a player's list of games."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import PlainTextResponse

from haru_ichiban.server.protection.request_checks import IMPORT_PATH
from haru_ichiban.server.routes import bodies
from haru_ichiban.server.routes.dependencies import (
    CallerDep,
    CommunityDep,
    Offset,
    PlayerKeyDep,
    SeatedDep,
    ServicesDep,
)
from haru_ichiban.server.routes.responses import json_response

router = APIRouter()


@router.get("/internal/my-games")
async def my_games(
    key: PlayerKeyDep, services: ServicesDep, community: CommunityDep, offset: Offset = 0
) -> Response:
    page = await services.history.games(key, offset)
    if not offset:
        page["agenda"] = await community.agenda(key)
    return json_response(page)


@router.post("/internal/my-games/{game_id}/reopen")
async def reopen(game_id: str, key: PlayerKeyDep, services: ServicesDep) -> Response:
    return json_response(await services.history.reopen(game_id, key))


@router.delete("/internal/my-games/{game_id}")
async def delete(game_id: str, key: PlayerKeyDep, services: ServicesDep) -> Response:
    await services.history.delete(game_id, key)
    return json_response({})


@router.post("/internal/games/{game_id}/adopt")
async def add_to_list(body: bodies.AddToList, seated: SeatedDep, services: ServicesDep) -> Response:
    await services.history.add(seated, body.player)
    return json_response({})


@router.get("/internal/games/{game_id}/export")
async def export(seated: SeatedDep, caller: CallerDep, services: ServicesDep) -> Response:
    return PlainTextResponse(await services.history.export(seated, caller))


@router.post(IMPORT_PATH)
async def import_record(
    request: Request,
    key: PlayerKeyDep,
    caller: CallerDep,
    services: ServicesDep,
    retry_key: Annotated[bodies.Key | None, Query(alias="key")] = None,
) -> Response:
    """Only an installed app sends a retry key, with a game that it finished offline."""
    content, history = await request.body(), services.history
    if retry_key:
        return json_response(await history.add_offline_game(content, key, caller, retry_key))
    return json_response(await history.import_record(content, key, caller))
