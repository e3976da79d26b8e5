"""What a route can ask FastAPI for: the services, the caller, their seat, or their player key."""

from typing import Annotated

from fastapi import Depends, Path, Query, Request
from starlette.requests import HTTPConnection

from haru_ichiban.match.referee import Forbidden
from haru_ichiban.server.protection.addresses import client_of
from haru_ichiban.server.protection.rate_limits import LimitedCaller
from haru_ichiban.server.routes.bodies import ID_PATTERN
from haru_ichiban.server.settings import Settings
from haru_ichiban.service.application import Services
from haru_ichiban.service.community import Community
from haru_ichiban.service.context import Requester
from haru_ichiban.service.errors import Unauthorized, bad_token
from haru_ichiban.service.games import Seated, Visit

_ENTRIES_A_REQUEST = 2000  # a game far longer than real ones counts as several

# Each is async, since FastAPI would run a plain function in a thread.


async def services_of(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.runtime.services
    return services


async def _community(connection: HTTPConnection) -> Community:
    community: Community = connection.app.state.runtime.community
    return community


async def require_lobby(connection: HTTPConnection) -> None:
    if not (await _settings(connection)).lobby:
        raise Forbidden("lobby_off", "this server has no lobby: play by invitation")


async def _settings(connection: HTTPConnection) -> Settings:
    settings: Settings = connection.app.state.settings
    return settings


async def _caller(connection: HTTPConnection) -> LimitedCaller:
    return LimitedCaller(
        Requester(client_of(connection.scope)), connection.app.state.runtime.limits
    )


async def _bearer(request: Request) -> str:
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else ""


async def _visit(game_id: str, request: Request) -> Visit:
    # A change need not read first: it finds out at its commit if the game has moved on.
    games = (await services_of(request)).games
    visit = await games.enter(game_id, await _bearer(request), fresh=request.method == "GET")
    if extra := visit.game.match.version // _ENTRIES_A_REQUEST:
        (await _caller(request)).charge_requests(extra)
    return visit


async def seat_of(game_id: str, request: Request) -> Seated:
    game, seat = await _visit(game_id, request)
    if not seat:
        raise bad_token()
    return Seated(game, seat)


async def _player_key(request: Request) -> str:
    if not (key := await _bearer(request)):
        raise Unauthorized("no_player", "send the player's key as Authorization: Bearer KEY")
    return key


async def _player_caller(request: Request) -> LimitedCaller:
    return (await _caller(request)).as_player((await _bearer(request))[:200])


ServicesDep = Annotated[Services, Depends(services_of)]
CommunityDep = Annotated[Community, Depends(_community)]
SettingsDep = Annotated[Settings, Depends(_settings)]
CallerDep = Annotated[LimitedCaller, Depends(_caller)]
PlayerCallerDep = Annotated[LimitedCaller, Depends(_player_caller)]
"""For a route that needs no key, but charges the player if it is given one."""
VisitDep = Annotated[Visit, Depends(_visit)]
SeatedDep = Annotated[Seated, Depends(seat_of)]
TokenDep = Annotated[str, Depends(_bearer)]
PlayerKeyDep = Annotated[str, Depends(_player_key)]
PathId = Annotated[str, Path(pattern=ID_PATTERN)]
Offset = Annotated[int, Query(ge=0, le=10**9)]
Since = Annotated[int | None, Query(ge=0, description="Send only what changed after this version.")]
WithView = Annotated[bool, Query(description="Add the position, as the bot protocol has it.")]
