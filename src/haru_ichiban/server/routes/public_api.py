"""The public routes. `docs/http.md` describes them, and later releases keep them."""

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse

from haru_ichiban.server.routes import bodies
from haru_ichiban.server.routes.dependencies import (
    CallerDep,
    SeatedDep,
    ServicesDep,
    Since,
    VisitDep,
    WithView,
)
from haru_ichiban.server.routes.responses import REFUSALS, Admission, State, json_response
from haru_ichiban.service.terms import Terms

router = APIRouter(prefix="/api/games", responses=REFUSALS)

_NEEDS_TOKEN: dict[str, object] = {"security": [{"seat": []}]}


@router.post("/{game_id}/actions", response_model=State, openapi_extra=_NEEDS_TOKEN)
async def act(
    body: bodies.Act,
    seated: SeatedDep,
    services: ServicesDep,
    since: Since = None,
    view: WithView = False,
) -> Response:
    """Answer the open decision. Sending an accepted action again changes nothing."""
    await services.games.act(seated, body.decision, body.action, body.plan)
    return json_response(await services.games.state(seated, since, view=view))


@router.post("", response_model=Admission)
async def create_game(body: bodies.NewGame, caller: CallerDep, services: ServicesDep) -> Response:
    """Start a game against the computer, a friend, or someone at the same device."""
    terms = Terms(**body.model_dump(exclude={"player", "key"}))
    return json_response(await services.games.start(terms, body.player, body.key, caller))


@router.post("/{game_id}/join", response_model=Admission)
async def join(game_id: str, body: bodies.Join, services: ServicesDep) -> Response:
    """Take the free seat. A player who has a seat gets it again, and later comers watch."""
    made = await services.friends.join(game_id, body.invite, body.name, body.player, body.key)
    return json_response(made)


@router.get("/{game_id}", response_model=State, openapi_extra={"security": [{"seat": []}, {}]})
async def get_game(
    visit: VisitDep, services: ServicesDep, since: Since = None, view: WithView = False
) -> Response:
    """The game as this seat sees it. A game between friends can be watched with no token."""
    return json_response(await services.games.state(visit, since, view=view))


@router.post("/{game_id}/croak", response_model=State, openapi_extra=_NEEDS_TOKEN)
async def croak(
    body: bodies.Croak,
    seated: SeatedDep,
    services: ServicesDep,
    since: Since = None,
    view: WithView = False,
) -> Response:
    """Give this seat's reaction in a croak race; null is a false start."""
    await services.games.croak(seated, body.decision, body.reaction_ms)
    return json_response(await services.games.state(seated, since, view=view))


@router.post("/{game_id}/resign", response_model=State, openapi_extra=_NEEDS_TOKEN)
async def resign(
    seated: SeatedDep, services: ServicesDep, since: Since = None, view: WithView = False
) -> Response:
    """Give up. Before a friend has joined, this abandons the game."""
    await services.games.resign(seated)
    return json_response(await services.games.state(seated, since, view=view))


@router.get(
    "/{game_id}/record",
    response_class=Response,
    responses={200: {"content": {"text/plain": {"schema": {"type": "string"}}}}},
    openapi_extra=_NEEDS_TOKEN,
)
async def get_record(seated: SeatedDep, services: ServicesDep) -> Response:
    """The record of a game that is over."""
    return PlainTextResponse(await services.games.record(seated))
