"""The public routes for tournaments. `docs/http.md` describes them."""

from fastapi import APIRouter, Response

from haru_ichiban.server.routes import tournament_bodies as bodies
from haru_ichiban.server.routes.bodies import GameTerms
from haru_ichiban.server.routes.dependencies import CallerDep, CommunityDep, PlayerKeyDep
from haru_ichiban.server.routes.responses import NEEDS_KEY, REFUSALS, json_response
from haru_ichiban.tournaments.model import Tournament

router = APIRouter(prefix="/api/tournaments", responses=REFUSALS)


@router.post("", response_model=bodies.MadeTournament, openapi_extra=NEEDS_KEY)
async def create_tournament(
    body: bodies.NewTournament, key: PlayerKeyDep, caller: CallerDep, community: CommunityDep
) -> Response:
    """Make a tournament, and become its organiser."""
    terms = body.model_dump(include=set(GameTerms.model_fields))
    new = Tournament(body.name, body.format, terms, body.rounds, body.no_show_seconds)
    return json_response(await community.organisers.create(key, new, body.key, caller))


@router.get("/{tournament_id}", response_model=bodies.Tournament)
async def get_tournament(tournament_id: str, community: CommunityDep) -> Response:
    """The entrants, rounds and standings."""
    return json_response(await community.entrants.public(tournament_id))


@router.get(
    "/{tournament_id}/standings.csv",
    response_class=Response,
    responses={200: {"content": {"text/csv": {"schema": {"type": "string"}}}}},
)
async def get_standings(tournament_id: str, community: CommunityDep) -> Response:
    """The standings, for a spreadsheet."""
    return Response(await community.entrants.csv(tournament_id), media_type="text/csv")


@router.post("/{tournament_id}/join", response_model=bodies.Joined, openapi_extra=NEEDS_KEY)
async def join_tournament(
    tournament_id: str,
    body: bodies.JoinTournament,
    key: PlayerKeyDep,
    caller: CallerDep,
    community: CommunityDep,
) -> Response:
    """Take a place. A player who has one gets it again."""
    entrant = await community.entrants.join(tournament_id, key, body.name, caller)
    return json_response({"entrant": entrant})


@router.post(
    "/{tournament_id}/entrants", response_model=bodies.AddedEntrants, openapi_extra=NEEDS_KEY
)
async def add_entrants(
    tournament_id: str,
    body: bodies.Entrants,
    key: PlayerKeyDep,
    caller: CallerDep,
    community: CommunityDep,
) -> Response:
    """Add people who have no device."""
    ids = await community.organisers.add_entrants(tournament_id, key, body.names, body.key, caller)
    return json_response({"entrants": ids})


@router.post("/{tournament_id}/rounds", response_model=bodies.Tournament, openapi_extra=NEEDS_KEY)
async def start_round(
    tournament_id: str,
    body: bodies.NextRound,
    key: PlayerKeyDep,
    caller: CallerDep,
    community: CommunityDep,
) -> Response:
    """Pair and start the next round. The number of an earlier one changes nothing."""
    return json_response(await community.organisers.pair(tournament_id, key, body.round, caller))


@router.post("/{tournament_id}/results", response_model=bodies.Tournament, openapi_extra=NEEDS_KEY)
async def enter_result(
    tournament_id: str,
    body: bodies.TableResult,
    key: PlayerKeyDep,
    caller: CallerDep,
    community: CommunityDep,
) -> Response:
    """Enter a table's score, or correct it."""
    place, score = (body.round, body.table), body.score.model_dump()
    return json_response(
        await community.organisers.enter_result(
            tournament_id, key, place, score, body.winner, caller
        )
    )
