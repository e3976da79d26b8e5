"""A stored game's header, and its JSON."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field, fields
from functools import cached_property, lru_cache
from typing import Literal

from haru_ichiban.match.log import Json
from haru_ichiban.match.policy import USUAL_POLICY, Opponent, Policy
from haru_ichiban.rules.game import Game
from haru_ichiban.rules.options import Rules
from haru_ichiban.rules.position import Position
from haru_ichiban.rules.seats import SEATS, BySeat, Seat

FORMAT = 5
"""The version of a header and its log. An older release is kept out by the schema's revision."""
DAY_S = 24 * 3600


@dataclass(frozen=True)
class Header:
    """The terms of a game, which never change once it is made."""

    rules: Rules
    start: Position
    date: str
    opponent: Opponent
    policy: Policy
    croak: Literal["coin", "race"] = "coin"
    computer: Seat | None = None
    level: str | None = None
    names: BySeat[str] = BySeat("", "")  # noqa: RUF009
    open_hands: bool = False
    imported: dict[str, str] = field(default_factory=dict)
    """The headers of the record that the game came from."""
    invited: Seat | None = None
    """The seat that starts free, for whoever opens the invitation."""
    move_seconds: int | None = None
    hide_spent: bool = False
    tally: BySeat[int] = BySeat(0, 0)  # noqa: RUF009
    """The games that each player won before this rematch."""

    reseatings: BySeat[int] = BySeat(0, 0)  # noqa: RUF009
    """1 for a seat that was given out again before this rematch. Whoever got it has it here too."""
    rated: bool = False
    round_limit: int | None = None
    game_seconds: int | None = None
    """Each seat's time for the whole game."""
    increment_seconds: int = 0
    no_show_seconds: int | None = None
    """The most that a seat gets for its first bid, where the server has seated it."""
    from_challenge: Literal["open", "direct"] | None = None
    bots: tuple[Seat, ...] = ()
    """The seats of players that are marked as programs."""
    tournament: str | None = None
    """The id of the tournament that it is part of."""

    @property
    def has_usual_terms(self) -> bool:
        """Whether it is a whole game by the default rules, with no head start."""
        return not (self.rule_changes or self.round_limit) and self.start == Game.new().position

    @property
    def is_contest(self) -> bool:
        """Whether the result counts for something, so that the coach may not see the game early."""
        return self.rated or bool(self.tournament)

    @property
    def is_quick(self) -> bool:
        """Whether a clock of less than a day runs, so that both players must be there."""
        return any(each and each < DAY_S for each in (self.move_seconds, self.game_seconds))

    @cached_property
    def rule_changes(self) -> dict[str, str]:
        """The options that differ from the defaults. Every answer has them, so they are cached."""
        return self.rules.changes()

    @cached_property
    def start_texts(self) -> dict[Seat | None, str]:
        """The starting position's text, as each seat or a spectator sees it."""
        return _texts_of(self.start)

    def to_json(self) -> Json:
        return {
            "format": FORMAT,
            **{each.name: getattr(self, each.name) for each in fields(self)},
            "rules": asdict(self.rules),
            "start": str(self.start),
            "policy": self.policy._asdict(),
            "names": dict(self.names),
            "tally": dict(self.tally),
            "reseatings": dict(self.reseatings),
        }

    @classmethod
    def from_json(cls, data: Json) -> Header:
        return cls(
            rules=Rules.from_dict(data["rules"]),
            start=Position.parse(data["start"]),
            date=data["date"],
            opponent=data["opponent"],
            croak=data["croak"],
            computer=Seat(data["computer"]) if data["computer"] else None,
            level=data["level"],
            names=BySeat(**data["names"]),
            open_hands=data["open_hands"],
            imported=data["imported"],
            # Formats 1 to 3 have no policy.
            policy=Policy(**data["policy"]) if "policy" in data else USUAL_POLICY[data["opponent"]],
            # Format 1 has none of the rest.
            invited=Seat(data["invited"]) if data.get("invited") else None,
            move_seconds=data.get("move_seconds"),
            hide_spent=data.get("hide_spent", False),
            tally=BySeat(**data.get("tally", cls.tally)),
            reseatings=BySeat(**data.get("reseatings", cls.reseatings)),
            rated=data.get("rated", False),
            round_limit=data.get("round_limit"),
            game_seconds=data.get("game_seconds"),
            increment_seconds=data.get("increment_seconds", 0),
            no_show_seconds=data.get("no_show_seconds"),
            from_challenge=data.get("from_challenge"),
            bots=tuple(map(Seat, data.get("bots", ()))),
            tournament=data.get("tournament"),
        )


@lru_cache(64)  # nearly every game has the same start
def _texts_of(start: Position) -> dict[Seat | None, str]:
    return {viewer: str(start.seen_by(viewer)) for viewer in (*SEATS, None)}
