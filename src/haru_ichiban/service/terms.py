"""The terms that a player chooses for a new game, checked and turned into a header."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from haru_ichiban.bots.levels import DEFAULT_LEVEL, Strength, rating_of, strength_of
from haru_ichiban.match.header import Header
from haru_ichiban.match.policy import USUAL_POLICY, Opponent, rated, short
from haru_ichiban.rules.errors import HaruError
from haru_ichiban.rules.game import Game
from haru_ichiban.rules.options import Rules
from haru_ichiban.rules.seats import BySeat, Seat


@dataclass(frozen=True)
class Terms:
    """The fields of a new game, as `docs/http.md` describes them."""

    opponent: Opponent
    level: str | int | None = None
    seat: str | None = None
    rules: Mapping[str, str] | None = None
    croak: Literal["coin", "race"] = "coin"
    name: str = ""
    names: Mapping[str, str] = field(default_factory=dict)
    score: Mapping[str, int] = field(default_factory=dict)
    open_hands: bool = False
    move_seconds: int | None = None
    hide_spent: bool = False
    rated: bool = False
    round_limit: int | None = None
    game_seconds: int | None = None
    increment_seconds: int | None = None

    def header(self, seat: Seat, today: str) -> Header:
        """Returns the header of a game whose maker takes that seat."""
        if self.open_hands and self.opponent != "local":
            raise HaruError("invalid_request", 'open hands need the opponent "local"')
        if (self.move_seconds or self.game_seconds) and self.opponent != "friend":
            raise HaruError("invalid_request", 'a time limit needs the opponent "friend"')
        if self.increment_seconds and not self.game_seconds:
            raise HaruError("invalid_request", 'an increment needs "game_seconds"')
        level = None
        if self.opponent == "computer":
            level = DEFAULT_LEVEL if self.level is None else str(self.level)
            strength_of(level)  # refuses an unknown one
        rules = Rules.from_dict(self.rules or {})
        score = BySeat.of(lambda each: self.score.get(each, 0))
        names = BySeat.of(lambda each: self.names.get(each, ""))
        policy = USUAL_POLICY[self.opponent]
        policy = short(policy) if self.round_limit else policy
        header = Header(
            rules=rules,
            start=Game.new(rules).position._replace(score=score),
            date=today,
            opponent=self.opponent,
            policy=rated(policy) if self.rated else policy,
            croak=self.croak,
            computer=seat.other if level else None,
            level=level,
            names=names.replacing(seat, self.name or names[seat]),
            open_hands=self.open_hands,
            invited=seat.other if self.opponent == "friend" else None,
            move_seconds=self.move_seconds,
            hide_spent=self.hide_spent,
            rated=self.rated,
            round_limit=self.round_limit,
            game_seconds=self.game_seconds,
            increment_seconds=self.increment_seconds or 0,
        )
        if self.rated:
            _require_ratable(header)
        return header


def _require_ratable(header: Header) -> None:
    needs = {
        "an opponent on another device, or the computer": not header.policy.shared_device,
        "a level or rated:N": not header.level or rating_of(header.level),
        "the default rules, no head start and no round limit": header.has_usual_terms,
        'the croak "coin"': header.croak == "coin",
    }
    for need, is_met in needs.items():
        if not is_met:
            raise HaruError("invalid_request", f"a rated game needs {need}")


def require_player(header: Header, key: str | None) -> None:
    if header.rated and not key:
        raise HaruError("invalid_request", 'a rated game needs a "player"')


def computer_strength(header: Header) -> Strength:
    return strength_of(header.level or DEFAULT_LEVEL)
