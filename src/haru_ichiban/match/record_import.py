"""Turns a record into a match."""

import re
from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import NamedTuple

from haru_ichiban.bots.levels import is_player
from haru_ichiban.match.deadlines import LONGEST_GAME_S, LONGEST_INCREMENT_S, LONGEST_MOVE_S
from haru_ichiban.match.header import Header
from haru_ichiban.match.log import Entry, Played, Resigned, TimedOut
from haru_ichiban.match.policy import FRIEND_GAME_COPY, USUAL_POLICY, short
from haru_ichiban.match.record_export import BOTH
from haru_ichiban.records.errors import InvalidRecord
from haru_ichiban.records.record import Record
from haru_ichiban.records.terms import round_limit_of, whole_number
from haru_ichiban.rules.actions import UNKNOWN
from haru_ichiban.rules.dealing import deal_history
from haru_ichiban.rules.errors import quoted
from haru_ichiban.rules.game import Game
from haru_ichiban.rules.round_limit import winner_by_rounds
from haru_ichiban.rules.seats import SEATS, BySeat, Seat

LONGEST_NAME = 40
_COMPUTERS_NAME = re.compile(r"Computer \(([\w:]+)\)")
_TERMS = (
    "Opponent",
    "Seat",
    "Invited",
    "Computer",
    "Level",
    "Croak",
    "OpenHands",
    "HideSpent",
    "MoveSeconds",
    "GameSeconds",
    "IncrementSeconds",
)


class Imported(NamedTuple):
    """The game that a record becomes, and the seats that its importer holds."""

    header: Header
    entries: list[Entry]
    seats: tuple[Seat, ...]


def from_record(record: Record, today: str, rng: Random) -> Imported:
    """Returns the game in a record, against the opponent that it names or else for two."""
    game, given = record.game, record.headers
    if not game.action_count and game.start == Game.new(game.rules).start:
        raise InvalidRecord("empty_record", "this file holds no game: it has no action")
    ending = _ending(record)
    limit = round_limit_of(record)
    is_over = bool(game.winner or ending or winner_by_rounds(game, limit))
    header, seats = _header(record, today, is_over=is_over)
    if limit:
        header = replace(header, round_limit=limit, policy=short(header.policy))
    if has_unknowns(game):
        if header.opponent == "friend" or not (header.computer or "Opponent" in given):
            message = "this record has ? for some flowers: `haru replay` shows it, the table cannot"
            raise InvalidRecord("unknown_flowers", message)
        game = deal_history(game, rng)
        header = replace(header, start=game.start, imported=header.imported | {"Assisted": "yes"})
    return Imported(header, [*map(Played, game.history), *ending], seats)


def has_unknowns(game: Game) -> bool:
    """Returns whether any flower's number is written as `?`."""
    return game.start.has_unknowns or any(action.number == UNKNOWN for action in game.history)


def _ending(record: Record) -> list[Entry]:
    if record.game.winner:
        return []
    if (resigned := record.headers.get("Resigned", "").lower()) in SEATS:
        return [Resigned(Seat(resigned))]
    if (late := record.headers.get("Timeout", "").lower()) in (*SEATS, BOTH):
        return [TimedOut(None if late == BOTH else Seat(late))]
    return []


def _header(record: Record, today: str, *, is_over: bool) -> tuple[Header, tuple[Seat, ...]]:
    """Returns the terms that a record's headers give, and the importer's seats."""
    given = record.headers
    terms = {name: given.get(name, "").strip().lower() for name in _TERMS}
    names = BySeat.of(lambda seat: _as_name(given.get(seat.title(), "")))
    header = Header(
        record.game.rules,
        record.game.start,
        today,
        "local",
        USUAL_POLICY["local"],
        croak="race" if terms["Croak"] == "race" else "coin",
        names=names,
        hide_spent=terms["HideSpent"] == "yes",
        imported={name: given[name] for name in given if name not in _TERMS},
    )
    if computer := _computer(terms, names):
        seat, level = computer
        name = "" if _COMPUTERS_NAME.fullmatch(names[seat]) else names[seat]
        header = replace(header, opponent="computer", policy=USUAL_POLICY["computer"])
        header = replace(header, computer=seat, level=level, names=names.replacing(seat, name))
        return header, (seat.other,)
    if terms["Opponent"] == "friend" and terms["Seat"] in SEATS:
        if not is_over:
            message = (
                "a game with a friend goes on at its own link: only a finished one is imported"
            )
            raise InvalidRecord("friend_game_in_play", message)
        header = replace(
            header,
            opponent="friend",
            policy=FRIEND_GAME_COPY,
            move_seconds=whole_number(record, "MoveSeconds", LONGEST_MOVE_S),
            game_seconds=whole_number(record, "GameSeconds", LONGEST_GAME_S),
            increment_seconds=whole_number(record, "IncrementSeconds", LONGEST_INCREMENT_S) or 0,
        )
        invited = Seat(terms["Invited"]) if terms["Invited"] in SEATS else None
        return replace(header, invited=invited), (Seat(terms["Seat"]),)
    return replace(header, open_hands=terms["OpenHands"] == "yes", imported=dict(given)), SEATS


def _computer(terms: Mapping[str, str], names: BySeat[str]) -> tuple[Seat, str] | None:
    """Returns the computer's seat and level, from the headers or an older record's names."""
    if terms["Computer"] in SEATS and is_player(terms["Level"]):
        return Seat(terms["Computer"]), terms["Level"]
    if terms["Opponent"] == "computer":
        message = f"this record's computer, at level {quoted(terms['Level'])}, is not one here"
        raise InvalidRecord("unknown_player", message)
    named = [
        (seat, found[1]) for seat in SEATS if (found := _COMPUTERS_NAME.fullmatch(names[seat]))
    ]
    return (
        named[0] if len(named) == 1 and is_player(named[0][1]) and not terms["Opponent"] else None
    )


def _as_name(text: str) -> str:
    """Shortens a name, and replaces any lone surrogate, which JSON in UTF-8 cannot hold."""
    return text[:LONGEST_NAME].encode(errors="replace").decode()
