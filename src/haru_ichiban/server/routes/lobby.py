"""The routes for challenges, which are public, and the page's for other players."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Response
from pydantic import BaseModel, Field, StrictBool

from haru_ichiban.rules.seats import Seat
from haru_ichiban.server.routes.bodies import Body, GameTerms, HeadStart, Id, Key, Name, SeatName
from haru_ichiban.server.routes.dependencies import (
    CallerDep,
    CommunityDep,
    PathId,
    PlayerKeyDep,
    TokenDep,
    require_lobby,
)
from haru_ichiban.server.routes.responses import NEEDS_KEY, REFUSALS, Admission, json_response
from haru_ichiban.service.terms import Terms

_ONLY_WITH_A_LOBBY = [Depends(require_lobby)]
public_router = APIRouter(
    prefix="/api/challenges", responses=REFUSALS, dependencies=_ONLY_WITH_A_LOBBY
)
router = APIRouter(prefix="/internal", dependencies=_ONLY_WITH_A_LOBBY)


class NewChallenge(GameTerms):
    """A friend game's terms. `to` is a player's id, and `key` a retry key."""

    opponent: Literal["friend"] = "friend"
    seat: SeatName | None = None
    name: Name = ""
    score: dict[SeatName, HeadStart] = Field(default_factory=dict)
    to: Id | None = None
    bot: Annotated[StrictBool, Field(description="Marks the player as a program, for good.")] = (
        False
    )
    key: Key | None = None


class Challenge(BaseModel):
    """An open challenge, with its terms."""

    id: str
    player: str
    name: str
    rating: int
    provisional: bool
    bot: bool
    seat: Seat | None
    score: dict[Seat, int]
    rules: dict[str, str]
    croak: Literal["coin", "race"]
    move_seconds: int | None
    game_seconds: int | None
    increment_seconds: int
    round_limit: int | None
    hide_spent: bool
    rated: bool


class Challenges(BaseModel):
    """The open challenges."""

    challenges: list[Challenge]


class MadeChallenge(BaseModel):
    """A new challenge."""

    id: str
    game: Admission | None = Field(description="If it was paired at once.")


class Switch(Body):
    """Turns something on or off."""

    on: StrictBool


@public_router.get("", response_model=Challenges)
async def list_challenges(key: TokenDep, community: CommunityDep) -> Response:
    """The open challenges. With a player's key, those that a block forbids are left out."""
    return json_response(await community.challenges.listing(key))


@public_router.post("", response_model=MadeChallenge, openapi_extra=NEEDS_KEY)
async def make_challenge(
    body: NewChallenge, key: PlayerKeyDep, caller: CallerDep, community: CommunityDep
) -> Response:
    """Ask for a game. If someone waits with the same terms, it starts at once."""
    terms = Terms(**body.model_dump(exclude={"to", "bot", "key"}))
    made = await community.challenges.offer(
        key, terms, caller, to_player=body.to, is_bot=body.bot, retry_key=body.key
    )
    return json_response(made)


@public_router.delete("/{challenge_id}", openapi_extra=NEEDS_KEY)
async def withdraw_challenge(
    challenge_id: PathId, key: PlayerKeyDep, caller: CallerDep, community: CommunityDep
) -> Response:
    """Withdraw your own challenge, or decline one that was sent to you."""
    await community.challenges.withdraw(challenge_id, key, caller)
    return json_response({})


@public_router.post("/{challenge_id}/accept", response_model=Admission, openapi_extra=NEEDS_KEY)
async def accept_challenge(
    challenge_id: PathId, key: PlayerKeyDep, caller: CallerDep, community: CommunityDep
) -> Response:
    """Take a challenge. All but the first to do so get 409."""
    return json_response(await community.challenges.accept(challenge_id, key, caller))


@router.get("/contacts")
async def contacts(key: PlayerKeyDep, caller: CallerDep, community: CommunityDep) -> Response:
    return json_response(await community.people.contacts(key, caller))


@router.post("/blocks/{player_id}")
async def block(
    player_id: PathId, body: Switch, key: PlayerKeyDep, caller: CallerDep, community: CommunityDep
) -> Response:
    await community.people.block(key, player_id, caller, is_blocked=body.on)
    return json_response({})


@router.post("/public-page")
async def show_publicly(
    body: Switch, key: PlayerKeyDep, caller: CallerDep, community: CommunityDep
) -> Response:
    await community.people.show(key, caller, is_public=body.on)
    return json_response({})


@router.get("/players")
async def ranking(community: CommunityDep) -> Response:
    return json_response(await community.people.ranking())


@router.get("/players/{player_id}")
async def player_page(player_id: PathId, caller: CallerDep, community: CommunityDep) -> Response:
    return json_response(await community.people.page(player_id, caller))
