"""The bodies of the tournaments' routes, and the public answers for `/openapi.json`."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, StrictBool, StrictInt, StringConstraints

from haru_ichiban.match.deadlines import LONGEST_MOVE_S
from haru_ichiban.rules.seats import Seat
from haru_ichiban.server.routes.bodies import Body, GameTerms, HeadStart, Id, Key, Name, Text
from haru_ichiban.service.tournaments.organising import NO_SHOW_S
from haru_ichiban.tournaments.model import MOST_SWISS_ROUNDS, Format

Number = Annotated[StrictInt, Field(ge=1, le=10**6)]
Points = Annotated[StrictInt, Field(ge=0, le=99)]
SwissRounds = Annotated[StrictInt, Field(ge=1, le=MOST_SWISS_ROUNDS)]
Wait = Annotated[StrictInt, Field(ge=1, le=LONGEST_MOVE_S)]


class NewTournament(GameTerms):
    """A tournament and its games' terms. `key` is a retry key."""

    name: Annotated[str, StringConstraints(max_length=80)]
    format: Format = "swiss"
    rounds: SwissRounds | None = None
    no_show_seconds: Wait | None = None
    key: Key | None = None


class JoinTournament(Body):
    """The name to play under."""

    name: Name


class Entrants(Body):
    """People who play on a real board. `key` is a retry key."""

    names: list[Name]
    key: Key | None = None


class NextRound(Body):
    """The next round's number, so that a retry pairs nothing twice."""

    round: Number


class Pairing(NextRound):
    """A round to pair: as a draft unless it is to `start`, and with repeats only `anyway`."""

    start: StrictBool = True
    as_drafted: StrictBool = False
    anyway: StrictBool = False


class Score(Body):
    """Each seat's points at the end."""

    red: Points
    yellow: Points


class TableResult(Body):
    """A table's score. One that cannot end a game by itself needs its `winner`."""

    round: Number
    table: Number
    score: Score
    winner: Seat | None = None


class Forfeit(Body):
    """A table that was not played, and who came to it, if anyone."""

    round: Number
    table: Number
    winner: Seat | None


class TournamentSettings(Body):
    """Those of a tournament's settings that are to change."""

    swiss_rounds: SwissRounds | None = None
    no_show_seconds: Wait = NO_SHOW_S
    on_boards: StrictBool = False
    computer_level: Literal["1", "2", "3", "4", "5", "6", "7"] | None = None
    is_closed: StrictBool = False
    was_ended: StrictBool = False


class EntrantChange(Body):
    """An entrant, and what is to change."""

    entrant: Id
    name: Name = ""
    head_start: HeadStart = 0
    is_in: StrictBool = True


class PastedList(Body):
    """Names, as they were pasted."""

    text: Annotated[str, StringConstraints(max_length=40_000)]


class Together(Body):
    """Two entrants who are to play each other."""

    one: Id
    other: Id
    anyway: StrictBool = False


class TableKind(Body):
    """Where a table of the latest round is played."""

    table: Number
    on_devices: StrictBool


class LinkFor(Body):
    """An entrant, or None for a second organiser."""

    entrant: Id | None


class UseLink(Body):
    """A link's secret. Until `agreed`, nothing changes."""

    secret: Text
    agreed: StrictBool = False


class MadeTournament(BaseModel):
    """A new tournament."""

    id: str
    url: str = Field(description="The path of its page, at which people join.")


class Joined(BaseModel):
    """The player's place."""

    entrant: str


class AddedEntrants(BaseModel):
    """The new entrants' ids, in order."""

    entrants: list[str]


class Entrant(BaseModel):
    """Someone in a tournament."""

    id: str
    name: str


class Table(BaseModel):
    """Two entrants who meet in a round."""

    table: int
    red: str
    yellow: str | None = Field(description="Null for a bye.")
    game: str | None = Field(description="Null on a real board.")
    score: dict[Seat, int] | None
    winner: Seat | None
    ended: bool


class Standing(BaseModel):
    """A line of the standings."""

    entrant: str
    rank: int
    points: int


class Tournament(BaseModel):
    """A tournament, as anyone who knows its id may see it."""

    id: str
    name: str
    format: Format
    entrants: list[Entrant]
    rounds: list[list[Table]]
    standings: list[Standing]
    finished: bool
