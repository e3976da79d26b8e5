"""The bodies that requests may have. Those of public routes are named in `/openapi.json`."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt, StringConstraints

from haru_ichiban.match.deadlines import LONGEST_GAME_S, LONGEST_INCREMENT_S, LONGEST_MOVE_S
from haru_ichiban.match.log import Greeting
from haru_ichiban.match.policy import Opponent
from haru_ichiban.match.record_import import LONGEST_NAME
from haru_ichiban.rules.position import POINTS_TO_WIN
from haru_ichiban.rules.round_limit import MOST_ROUNDS

SeatName = Literal["red", "yellow"]
Key = Annotated[str, StringConstraints(min_length=1, max_length=200)]
Text = Annotated[str, StringConstraints(max_length=400)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_NAME)]
ID_PATTERN = "^[0-9A-Za-z_-]{1,64}$"
Id = Annotated[str, StringConstraints(pattern=ID_PATTERN)]
HeadStart = Annotated[StrictInt, Field(ge=0, lt=POINTS_TO_WIN)]


class Body(BaseModel):
    """A request body, which refuses unknown fields."""

    model_config = ConfigDict(extra="forbid")


class GameTerms(Body):
    """The terms that a game, a challenge and a tournament all have."""

    rules: dict[Text, Text] | None = None
    croak: Literal["coin", "race"] = "coin"
    move_seconds: Annotated[StrictInt, Field(ge=1, le=LONGEST_MOVE_S)] | None = None
    game_seconds: Annotated[StrictInt, Field(ge=1, le=LONGEST_GAME_S)] | None = None
    increment_seconds: Annotated[StrictInt, Field(ge=0, le=LONGEST_INCREMENT_S)] | None = None
    round_limit: Annotated[StrictInt, Field(ge=1, le=MOST_ROUNDS)] | None = None
    hide_spent: StrictBool = False
    rated: StrictBool = False


class NewGame(GameTerms):
    """A new game's terms. `player` is a player's key, and `key` a retry key."""

    opponent: Opponent
    level: Text | StrictInt | None = None
    seat: SeatName | None = None
    name: Name = ""
    names: dict[SeatName, Name] = {}
    score: dict[SeatName, HeadStart] = {}
    open_hands: StrictBool = False
    player: Key | None = None
    key: Key | None = None


class Join(Body):
    """An invitation, and who accepts it."""

    invite: Text
    name: Name = ""
    player: Key | None = None
    key: Key | None = None


class Preview(Body):
    """An invitation, and who looks at it."""

    invite: Text
    player: Key


class AddToList(Body):
    """The player whose list gets the game."""

    player: Key


class SeatLink(Body):
    """The tokens of any other seat that the link should open."""

    tokens: dict[SeatName, Key] = {}


class Greet(Body):
    """One of the set phrases."""

    greeting: Greeting


class Vote(Body):
    """A yes or no to a rematch or to hints."""

    wanted: StrictBool


class AtDecision(Body):
    """The decision that a question is about."""

    decision: Text


class ReviewRequest(Body):
    """How many judged decisions the page already has."""

    known: Annotated[StrictInt, Field(ge=0)] = 0
    other_token: Key | None = None
    """Whoever holds both seats may see both hands before the end."""


class SharedReview(Body):
    """The secret from a review's link, and how many judged decisions the page already has."""

    secret: Text
    known: Annotated[StrictInt, Field(ge=0)] = 0


class Act(Body):
    """An action, and the decision that it answers. A bid's `plan` is its bloom, if it is senior."""

    decision: Text
    action: Text
    plan: Text | None = None


class Croak(Body):
    """A reaction time, and the race that it is for."""

    decision: Text
    reaction_ms: Annotated[float, Field(ge=0, le=10**9, strict=True)] | None


class TakeBack(Body):
    """The version that the player saw when they asked."""

    version: StrictInt


class ListHello(Body):
    """The first message on a list's socket."""

    player: Key


class TableHello(Body):
    """The first message on a table's socket. A token in the address would end up in logs."""

    token: Key | None = None
    since: Annotated[StrictInt, Field(ge=0)] | None = None
    hidden: StrictBool = False


class Practice(Body):
    """A start and the actions from it. Events come back from action `since` on."""

    start: Text | None = None
    rules: dict[Text, Text] = {}
    actions: Annotated[list[Text], Field(max_length=200)] = []
    since: Annotated[StrictInt, Field(ge=0)] = 0
