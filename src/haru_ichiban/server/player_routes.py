"""The page's routes for a player and their games. They may change in any release."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Request

from haru_ichiban.bots.names import LEVELS
from haru_ichiban.match.exchange import from_record
from haru_ichiban.match.log import Header, Json
from haru_ichiban.records.record import Record
from haru_ichiban.server.access import Player, TheHall
from haru_ichiban.server.api import admission, today
from haru_ichiban.server.errors import no_such_game
from haru_ichiban.server.frames import setup_of
from haru_ichiban.server.guard import IMPORT_PATH, is_from_this_computer
from haru_ichiban.server.page import languages
from haru_ichiban.server.settings import Settings

router = APIRouter()

_PAGE_OF_GAMES = 30


@router.get("/internal/welcome")
async def welcome(request: Request, hall: TheHall) -> Json:
    settings: Settings = request.app.state.settings
    at_home = is_from_this_computer(request)
    return {
        "player": settings.home_player if at_home else None,
        "lan": settings.lan_invitation if at_home else None,
        "levels": list(LEVELS),
        "languages": languages(),
        "computer_ready": hall.engine.ready,
    }


@router.get("/internal/my-games")
async def my_games(
    player: Player, hall: TheHall, offset: Annotated[int, Query(ge=0, le=10**9)] = 0
) -> Json:
    found = await asyncio.to_thread(hall.store.games_of, player, offset, _PAGE_OF_GAMES + 1)
    games = [
        {"id": id_, "setup": setup_of(Header.from_json(header)), "updated": updated, **summary}
        for id_, header, summary, updated in found[:_PAGE_OF_GAMES]
    ]
    return {"games": games, "more": len(found) > _PAGE_OF_GAMES}


@router.post("/internal/my-games/{game_id}/reopen")
async def reopen(game_id: str, player: Player, hall: TheHall) -> Json:
    if not (tokens := await asyncio.to_thread(hall.store.reopen, game_id, player)):
        raise no_such_game()
    return admission(game_id, tokens)


@router.delete("/internal/my-games/{game_id}")
async def delete(game_id: str, player: Player, hall: TheHall) -> Json:
    if not await asyncio.to_thread(hall.store.delete, game_id, player):
        raise no_such_game()
    return {}


@router.post(IMPORT_PATH)
async def import_record(request: Request, player: Player, hall: TheHall) -> Json:
    record = await asyncio.to_thread(Record.parse, await request.body())
    room, tokens = await hall.create(*from_record(record, today()), player, None)
    warnings = [{"code": warning.code, "line": warning.line} for warning in record.warnings]
    return admission(room.id, tokens) | {"warnings": warnings}
