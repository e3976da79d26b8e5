"""The routes for a player's profile, progress and exercises. Only `/api/me` is public."""

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from haru_ichiban.match.status import Ending
from haru_ichiban.rules.seats import Seat
from haru_ichiban.server.routes.bodies import Body, Name, Text
from haru_ichiban.server.routes.dependencies import (
    CallerDep,
    CommunityDep,
    Offset,
    PlayerKeyDep,
    SeatedDep,
    ServicesDep,
)
from haru_ichiban.server.routes.responses import NEEDS_KEY, REFUSALS, Admission, json_response

public_router = APIRouter(prefix="/api/me", responses=REFUSALS)
router = APIRouter(prefix="/internal")

_WRITE_COST = 20  # requests


class Me(BaseModel):
    """A player, as they see themselves."""

    id: str = Field(description="Public. It tells nothing of a key.")
    name: str
    rating: int
    deviation: int
    provisional: bool
    rated_games: int


class MyGame(BaseModel):
    """One of the player's games."""

    id: str
    my_move: bool
    left_ms: int | None
    ended: Ending | None
    winner: Seat | None


class MyGames(BaseModel):
    """One page of the player's games."""

    games: list[MyGame]
    next: int | None = Field(description="The `offset` of the next page, if there is one.")


class Rename(Body):
    """A player's new name."""

    name: Name


class Answer(Body):
    """An action, or null to be shown the best one."""

    action: Text | None


@public_router.get("", response_model=Me, openapi_extra=NEEDS_KEY)
async def get_me(key: PlayerKeyDep, services: ServicesDep) -> Response:
    """The player's name and rating. A key that has not been seen is a new player."""
    await services.results.count_latest(key)
    return json_response(await services.profiles.me(key))


@public_router.post("", response_model=Me, openapi_extra=NEEDS_KEY)
async def rename(
    body: Rename, key: PlayerKeyDep, caller: CallerDep, services: ServicesDep
) -> Response:
    """Change the player's name."""
    caller.as_player(key).charge_requests(_WRITE_COST)
    return json_response(await services.profiles.rename(key, body.name))


@public_router.get("/games", response_model=MyGames, openapi_extra=NEEDS_KEY)
async def my_games(
    key: PlayerKeyDep, services: ServicesDep, community: CommunityDep, offset: Offset = 0
) -> Response:
    """The player's games. Those that wait on them come first, the most urgent leading."""
    community.note_presence(key)
    return json_response(await services.history.public_games(key, offset))


@public_router.post("/games/{game_id}/open", response_model=Admission, openapi_extra=NEEDS_KEY)
async def open_game(game_id: str, key: PlayerKeyDep, services: ServicesDep) -> Response:
    """A new token for the player's seat in one of their games."""
    return json_response(await services.history.reopen(game_id, key))


@router.get("/profile")
async def summary(key: PlayerKeyDep, services: ServicesDep) -> Response:
    return json_response(await services.profiles.summary(key))


@router.get("/progress")
async def progress(key: PlayerKeyDep, services: ServicesDep) -> Response:
    return json_response(await services.profiles.progress(key))


@router.post("/games/{game_id}/result")
async def result(seated: SeatedDep, caller: CallerDep, services: ServicesDep) -> Response:
    caller.charge_requests(_WRITE_COST)
    return json_response(await services.results.result(seated))


@router.get("/exercises")
async def next_exercise(key: PlayerKeyDep, services: ServicesDep) -> Response:
    return json_response(await services.exercises.next(key))


@router.post("/exercises/{exercise_id}")
async def answer(
    exercise_id: str, body: Answer, key: PlayerKeyDep, caller: CallerDep, services: ServicesDep
) -> Response:
    return json_response(await services.exercises.answer(key, exercise_id, body.action, caller))
