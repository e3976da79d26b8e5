"""What the public routes answer, and the same as shapes for the OpenAPI description."""

from functools import lru_cache
from typing import Any, Literal
from urllib.parse import urlencode

import orjson
from fastapi import Response
from pydantic import BaseModel, Field

from haru_ichiban.match.log import Json
from haru_ichiban.match.match import Match
from haru_ichiban.rules.position import Position
from haru_ichiban.rules.seats import SEATS, Seat


class Admission(BaseModel):
    id: str
    seat: Seat | None = Field(description="Null for someone who came too late, and watches.")
    token: str | None
    url: str = Field(description="The path that opens the table in a browser.")
    tokens: dict[Seat, str] | None = Field(None, description="For two at one device.")
    invite: str | None = Field(None, description="What a friend joins with.")
    invite_url: str | None = Field(None, description="The path at which a friend joins.")


class Race(BaseModel):
    delay_ms: int


class State(BaseModel):
    seat: Seat | None
    version: int
    decision: str | None
    legal: list[str]
    race: Race | None
    first: int = Field(alias="from", description="The place in the game of `history`'s first.")
    history: list[str]
    rules: dict[str, str]
    start: str
    score: dict[Seat, int]
    winner: Seat | None
    ended: Literal["points", "five", "resigned", "timeout", "abandoned"] | None
    left_ms: int | None = Field(description="For the open decision, under a time limit.")


class Refusal(BaseModel):
    error: str = Field(description="A stable code.")
    message: str


REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"model": Refusal, "description": "A refusal"} for status in ("4XX", 503)
}


def to_json(answer: Json) -> bytes:
    return orjson.dumps(answer, option=orjson.OPT_NON_STR_KEYS)  # a Seat is not quite a str


def as_json(answer: Json) -> Response:
    """Several times as fast as FastAPI's own way, which checks the answer first."""
    return Response(to_json(answer), media_type="application/json")


def admission(game_id: str, tokens: dict[str, str], preferred: Seat = Seat.RED) -> Json:
    """What lets a player in. The fragment of the `url` never reaches a server or its logs."""
    if not tokens:
        return {"id": game_id, "seat": None, "token": None, "url": f"/game/{game_id}"}
    seat = preferred if preferred in tokens else preferred.other
    url = f"/game/{game_id}#{urlencode(tokens)}"
    both = {"tokens": tokens} if len(tokens) == len(SEATS) else {}
    return {"id": game_id, "seat": seat, "token": tokens[seat], "url": url, **both}


def invite_path(game_id: str, invite: str) -> str:
    return f"/join/{game_id}#{invite}"


def state(match: Match, seat: Seat | None, since: int | None, left_ms: int | None) -> Json:
    start, history = match.history(seat, since or 0)
    return {
        "seat": seat,
        "version": match.version,
        "decision": match.decision,
        "legal": match.legal(seat),
        "race": {"delay_ms": match.race.delay_ms} if match.race else None,
        "from": start,
        "history": history,
        "rules": match.header.rules.changes(),
        "start": _start_text(match.header.start, seat),
        "score": match.game.score.as_dict(),
        "winner": match.standing.winner,
        "ended": match.ended,
        "left_ms": left_ms,
    }


@lru_cache(256)
def _start_text(start: Position, seat: Seat | None) -> str:
    return str(start.seen_by(seat))
