"""Sends payloads as JSON, and describes the public ones for `/openapi.json`."""

from collections.abc import Mapping
from typing import Any

import orjson
from fastapi import Response
from pydantic import BaseModel, Field

from haru_ichiban.match.status import Ending
from haru_ichiban.rules.seats import Seat


class Admission(BaseModel):
    """What lets someone into a game."""

    id: str
    seat: Seat | None = Field(description="Null for someone who came too late, and watches.")
    token: str | None
    url: str = Field(description="The path that opens the table in a browser.")
    tokens: dict[Seat, str] | None = Field(None, description="For two at one device.")
    invite: str | None = Field(None, description="What a friend joins with.")
    invite_url: str | None = Field(None, description="The path at which a friend joins.")


class Race(BaseModel):
    """An open croak race."""

    delay_ms: int


class State(BaseModel):
    """A game as one seat or a spectator sees it."""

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
    ended: Ending | None
    left_ms: int | None = Field(description="For the open decision, under a time limit.")
    rated: bool
    names: dict[Seat, str]
    players: dict[Seat, str | None] = Field(description="Their public ids.")
    clocks: dict[Seat, int | None] = Field(description="The ms that are left on a game clock.")
    view: dict[str, Any] | None = Field(None, description="Only with `?view=true`.")


class Refusal(BaseModel):
    """Why a request was refused."""

    error: str = Field(description="A stable code.")
    message: str


REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"model": Refusal, "description": "A refusal"} for status in ("4XX", 503)
}
NEEDS_KEY: dict[str, object] = {"security": [{"player": []}]}


def to_json(payload: Mapping[str, object]) -> bytes:
    return orjson.dumps(payload, option=orjson.OPT_NON_STR_KEYS)  # a Seat is not quite a str


def json_response(payload: Mapping[str, object]) -> Response:
    """Returns a payload as it is. FastAPI's check of it would take several times as long."""
    return Response(to_json(payload), media_type="application/json")
