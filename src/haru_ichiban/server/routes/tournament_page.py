"""The page's routes for tournaments."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from haru_ichiban.server.routes import tournament_bodies as bodies
from haru_ichiban.server.routes.dependencies import (
    CallerDep,
    CommunityDep,
    PathId,
    PlayerKeyDep,
    TokenDep,
)
from haru_ichiban.server.routes.links import LinkMakerDep
from haru_ichiban.server.routes.responses import json_response
from haru_ichiban.service.payloads.tournaments import MyTournamentsPayload

router = APIRouter(prefix="/internal/tournaments")


@router.get("")
async def mine(key: PlayerKeyDep, community: CommunityDep) -> Response:
    return json_response(MyTournamentsPayload(tournaments=await community.entrants.mine(key)))


@router.get("/{tournament_id}")
async def view(
    tournament_id: str,
    key: TokenDep,
    community: CommunityDep,
    number: Annotated[int | None, Query(alias="round", ge=1)] = None,
    ponds: bool = False,
) -> Response:
    return json_response(
        await community.entrants.view(tournament_id, key, number, with_ponds=ponds)
    )


@router.get("/{tournament_id}/invitation")
async def invitation(tournament_id: PathId, link_to: LinkMakerDep) -> Response:
    return json_response(await link_to(f"/tournament/{tournament_id}"))


@router.post("/{tournament_id}/leave")
async def leave(
    tournament_id: str, key: PlayerKeyDep, caller: CallerDep, community: CommunityDep
) -> Response:
    await community.entrants.leave(tournament_id, key, caller)
    return json_response({})


@router.post("/{tournament_id}/report")
async def report(
    tournament_id: str,
    body: bodies.TableResult,
    key: PlayerKeyDep,
    caller: CallerDep,
    community: CommunityDep,
) -> Response:
    place, score = (body.round, body.table), body.score.model_dump()
    await community.entrants.report(tournament_id, key, place, score, body.winner, caller)
    return json_response({})


@router.post("/{tournament_id}/use-link")
async def use_link(
    tournament_id: str,
    body: bodies.UseLink,
    key: PlayerKeyDep,
    caller: CallerDep,
    community: CommunityDep,
) -> Response:
    used = await community.entrants.use_link(
        tournament_id, key, body.secret, caller, agreed=body.agreed
    )
    return json_response(used)


@router.post("/{tournament_id}/link")
async def new_link(
    tournament_id: str,
    body: bodies.LinkFor,
    key: PlayerKeyDep,
    caller: CallerDep,
    community: CommunityDep,
    link_to: LinkMakerDep,
) -> Response:
    path = await community.organisers.new_link(tournament_id, key, body.entrant or "", caller)
    return json_response(await link_to(path))


@router.post("/{tournament_id}/settings")
async def configure(
    tournament_id: str,
    body: bodies.TournamentSettings,
    key: PlayerKeyDep,
    caller: CallerDep,
    community: CommunityDep,
) -> Response:
    settings = body.model_dump(exclude_unset=True)
    await community.organisers.configure(tournament_id, key, settings, caller)
    return json_response({})


@router.post("/{tournament_id}/names")
async def read_names(
    tournament_id: str,
    body: bodies.PastedList,
    key: PlayerKeyDep,
    caller: CallerDep,
    community: CommunityDep,
) -> Response:
    return json_response(
        await community.organisers.read_names(tournament_id, key, body.text, caller)
    )


@router.post("/{tournament_id}/entrant")
async def edit_entrant(
    tournament_id: str,
    body: bodies.EntrantChange,
    key: PlayerKeyDep,
    caller: CallerDep,
    community: CommunityDep,
) -> Response:
    changes = body.model_dump(exclude_unset=True)
    await community.organisers.edit_entrant(tournament_id, key, body.entrant, changes, caller)
    return json_response({})


@router.post("/{tournament_id}/pair")
async def pair(
    tournament_id: str,
    body: bodies.Pairing,
    key: PlayerKeyDep,
    caller: CallerDep,
    community: CommunityDep,
) -> Response:
    await community.organisers.pair(
        tournament_id,
        key,
        body.round,
        caller,
        start=body.start,
        anyway=body.anyway,
        as_drafted=body.as_drafted,
    )
    return json_response({})


@router.post("/{tournament_id}/together")
async def seat_together(
    tournament_id: str,
    body: bodies.Together,
    key: PlayerKeyDep,
    caller: CallerDep,
    community: CommunityDep,
) -> Response:
    await community.organisers.seat_together(
        tournament_id, key, body.one, body.other, caller, anyway=body.anyway
    )
    return json_response({})


@router.post("/{tournament_id}/table")
async def move_table(
    tournament_id: str,
    body: bodies.TableKind,
    key: PlayerKeyDep,
    caller: CallerDep,
    community: CommunityDep,
) -> Response:
    await community.organisers.move_table(
        tournament_id, key, body.table, caller, on_devices=body.on_devices
    )
    return json_response({})


@router.post("/{tournament_id}/forfeit")
async def forfeit(
    tournament_id: str,
    body: bodies.Forfeit,
    key: PlayerKeyDep,
    caller: CallerDep,
    community: CommunityDep,
) -> Response:
    place = body.round, body.table
    await community.organisers.enter_result(tournament_id, key, place, None, body.winner, caller)
    return json_response({})


@router.post("/{tournament_id}/again")
async def again(
    tournament_id: str, key: PlayerKeyDep, caller: CallerDep, community: CommunityDep
) -> Response:
    return json_response(await community.organisers.again(tournament_id, key, caller))


@router.get("/{tournament_id}/records")
async def records(
    tournament_id: str, key: PlayerKeyDep, caller: CallerDep, community: CommunityDep
) -> Response:
    return Response(
        await community.organisers.records(tournament_id, key, caller), media_type="application/zip"
    )
