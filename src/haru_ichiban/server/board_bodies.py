"""What the analysis board's requests may hold."""

from typing import Annotated

from pydantic import Field, StrictInt, StringConstraints

from haru_ichiban.rules.game import Game
from haru_ichiban.rules.options import Rules
from haru_ichiban.rules.pond import FLOWERS, Pond
from haru_ichiban.rules.seats import BySeat
from haru_ichiban.rules.sketch import Sketch
from haru_ichiban.server.bodies import Body, Key, SeatName, Text

ROUND_ACTIONS = 200
"""The page counts from a round's start, and no round comes near this."""

CellName = Annotated[str, StringConstraints(pattern="^[a-e][1-5]$")]
Count = Annotated[StrictInt, Field(ge=0, lt=10**6)]
Numbers = Annotated[list[Annotated[StrictInt, Field(ge=0, le=FLOWERS)]], Field(max_length=FLOWERS)]


class UnderRules(Body):
    rules: dict[Text, Text] = Field(default_factory=dict)


class History(UnderRules):
    start: Text | None = None
    actions: list[Text] = Field(default_factory=list)

    def game(self) -> Game:
        game = Game.new(Rules.from_dict(self.rules), self.start, allow_unknown=True)
        for action in self.actions:
            game = game.apply(action)
        return game


class Line(History):
    actions: list[Text] = Field(default_factory=list, max_length=ROUND_ACTIONS)
    seat: SeatName | None = None


class Pasted(Body):
    text: str


class Drawn(UnderRules):
    pond: Text
    dark: CellName | None = None
    double: CellName | None = None
    frogs: dict[SeatName, CellName | None] = Field(default_factory=dict)
    eggs: dict[SeatName, CellName | None] = Field(default_factory=dict)
    score: dict[SeatName, Count] = Field(default_factory=dict)
    round: Annotated[Count, Field(ge=1)] = 1
    hands: dict[SeatName, Numbers] = Field(default_factory=dict)
    spent: dict[SeatName, Numbers] = Field(default_factory=dict)
    moment: Text | None = None

    def sketch(self) -> Sketch:
        return Sketch(
            rules=Rules.from_dict(self.rules),
            pond=Pond.parse(self.pond),
            dark=self.dark,
            frogs=BySeat(self.frogs.get("red"), self.frogs.get("yellow")),
            eggs=BySeat(self.eggs.get("red"), self.eggs.get("yellow")),
            double=self.double,
            score=BySeat(self.score.get("red", 0), self.score.get("yellow", 0)),
            round=self.round,
            hands=BySeat(tuple(self.hands.get("red", ())), tuple(self.hands.get("yellow", ()))),
            spent=BySeat(tuple(self.spent.get("red", ())), tuple(self.spent.get("yellow", ()))),
        )


class PlayOut(UnderRules):
    position: Text
    seat: SeatName
    level: Text | None = None
    player: Key
    key: Key
