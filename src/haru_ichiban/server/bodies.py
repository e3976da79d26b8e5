"""What requests may hold."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt, StringConstraints

from haru_ichiban.match.exchange import LONGEST_NAME
from haru_ichiban.rules.position import POINTS_TO_WIN

SeatName = Literal["red", "yellow"]
Key = Annotated[str, StringConstraints(min_length=1, max_length=200)]
Text = Annotated[str, StringConstraints(max_length=400)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_NAME)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class NewGame(Body):
    opponent: Literal["computer", "friend", "local"]
    level: Text | StrictInt | None = None
    seat: SeatName | None = None
    rules: dict[Text, Text] | None = None
    croak: Literal["coin", "race"] = "coin"
    names: dict[SeatName, Name] = {}
    score: dict[SeatName, Annotated[StrictInt, Field(ge=0, lt=POINTS_TO_WIN)]] = {}
    open_hands: StrictBool = False
    player: Key | None = None
    key: Key | None = None


class Act(Body):
    decision: Text
    action: Text


class Croak(Body):
    decision: Text
    reaction_ms: Annotated[float, Field(ge=0, le=10**9, strict=True)] | None


class TakeBack(Body):
    version: StrictInt


class Hello(Body):
    """A socket's first message: a token in the address would end up in logs."""

    token: Key
    since: Annotated[StrictInt, Field(ge=0)] | None = None


class Practice(Body):
    start: Text | None = None
    rules: dict[Text, Text] = {}
    actions: Annotated[list[Text], Field(max_length=200)] = []
    since: Annotated[StrictInt, Field(ge=0)] = 0
