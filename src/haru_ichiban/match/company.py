"""What two friends have said to each other at a table."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from haru_ichiban.match.log import Continued, Entry, Greeted, HintsAnswered, RematchAnswered
from haru_ichiban.rules.seats import SEATS, Seat

Greeting = Literal["hello", "good_luck", "nice_move", "oops", "thanks", "good_game"]


class Said(NamedTuple):
    greeting: str
    version: int


@dataclass
class Company:
    latest: dict[Seat, Said] = field(default_factory=dict)
    said_during: dict[Greeted, str | None] = field(default_factory=dict)
    """The decision that was open when a greeting was last sent."""
    offers: set[Seat] = field(default_factory=set)
    offers_made: int = 0
    next_game: str | None = None
    want_hints: set[Seat] = field(default_factory=set)
    hints_asked: int = 0

    @property
    def rematch_agreed(self) -> bool:
        return len(self.offers) == len(SEATS)

    @property
    def hints_agreed(self) -> bool:
        return len(self.want_hints) == len(SEATS)

    def note(self, entry: Entry, version: int, decision: str | None) -> None:
        match entry:
            case Greeted(seat, greeting):
                self.latest[seat], self.said_during[entry] = Said(greeting, version), decision
            case RematchAnswered(seat, wanted):
                self.offers = self.offers | {seat} if wanted else set()
                self.offers_made += wanted
            case HintsAnswered(seat, wanted):
                self.want_hints = self.want_hints | {seat} if wanted else set()
                self.hints_asked += wanted
            case Continued(game_id):
                self.next_game = game_id
