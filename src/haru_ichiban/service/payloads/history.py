"""Messages about a player's list of games."""

from typing import NotRequired, TypedDict

from haru_ichiban.match.deadlines import shown_ms
from haru_ichiban.match.header import Header
from haru_ichiban.match.status import Ending, Outcome, Summary
from haru_ichiban.rules.pond import Pond
from haru_ichiban.rules.seats import BySeat, Seat
from haru_ichiban.service.payloads.agenda import AgendaPayload
from haru_ichiban.service.payloads.frames import (
    OriginPayload,
    SetupPayload,
    origin_payload,
    setup_payload,
)
from haru_ichiban.service.payloads.public import AdmissionPayload
from haru_ichiban.service.payloads.table import PondPayload
from haru_ichiban.service.storage import ListedGame


class ListedGamePayload(Outcome):
    """One game of the list. `seat` is None for two at one device; `waiting` is for a friend."""

    id: str
    setup: SetupPayload
    updated: float
    seat: Seat | None
    your_move: bool
    waiting: bool
    left_ms: int | None
    is_calling: bool
    """Whether the server has just seated the player, who forfeits unless they come and bid."""
    origin: OriginPayload
    pond: PondPayload | None
    """Only for an unfinished game with a person."""


class MyGamePayload(TypedDict):
    """One game in the public `/api/me/games`. No field may be removed."""

    id: str
    my_move: bool
    left_ms: int | None
    ended: Ending | None
    winner: Seat | None


class MyGamesPayload(TypedDict):
    """One page of `/api/me/games`, and the offset of the next."""

    games: list[MyGamePayload]
    next: int | None


class GameListPayload(TypedDict):
    """One page of the list. `damaged` has the ids of any on it that can only be deleted."""

    games: list[ListedGamePayload]
    damaged: list[str]
    more: bool
    agenda: NotRequired[AgendaPayload]


class ListChangedPayload(TypedDict):
    """Tells an open page to fetch the list again."""

    revision: int


class RecordWarningPayload(TypedDict):
    """Something odd in a record that was read all the same."""

    code: str
    line: int | None


class ImportPayload(AdmissionPayload):
    """The game that a record became, and whether flowers that it did not know were dealt."""

    dealt_afresh: bool
    warnings: list[RecordWarningPayload]


def waits_on_player(game: ListedGame) -> bool:
    # A summary of format 1 has no actors or waiting.
    actors, is_shared = game.summary.get("actors", ()), game.header["opponent"] == "local"
    return not game.summary.get("waiting") and (game.seat in actors or (is_shared and bool(actors)))


def time_left_ms(game: ListedGame, resumed: float, now: float) -> int | None:
    """Returns the player's own time to act, or else the time until any clock ends."""
    # A summary from before format 5 has no allowances, and its seats have the same time.
    allowances = game.summary.get("allowances", {game.seat: 0})
    if game.deadline is None or not allowances:
        return None
    least = min(allowances.values())
    first_due = max(game.deadline, resumed + (game.time_allowed or 0))
    return shown_ms(first_due + allowances.get(game.seat, least) - least, now)


def pond_in(summary: Summary) -> PondPayload | None:
    """Returns a small picture of a game, which holds only what a spectator sees."""
    if "pond" not in summary:  # it was last played before format 5
        return None
    pond = Pond.parse(summary["pond"])
    return {
        "lilies": sorted(pond.lilies),
        "flowers": {"red": sorted(pond.flowers.red), "yellow": sorted(pond.flowers.yellow)},
        "dark": summary["dark"],
        "frogs": summary["frogs"],
        "shapes": {},
        # These would be too small to see.
        "double": "",
        "eggs": {"red": "", "yellow": ""},
    }


def my_game_payload(game: ListedGamePayload) -> MyGamePayload:
    return {
        "id": game["id"],
        "my_move": game["your_move"],
        "left_ms": game["left_ms"],
        "ended": game["ended"],
        "winner": game["winner"],
    }


def listed_game_payload(game: ListedGame, resumed: float, now: float) -> ListedGamePayload:
    header, summary = Header.from_json(game.header), game.summary
    seat = None if header.policy.shared_device else game.seat
    is_live = header.opponent == "friend" and not summary["ended"]
    # A summary of format 1 has no names.
    names = BySeat(**summary["names"]) if "names" in summary else header.names
    return {
        "id": game.id,
        "setup": setup_payload(header, names),
        "updated": game.updated,
        "seat": seat,
        "your_move": waits_on_player(game),
        "left_ms": time_left_ms(game, resumed, now),
        "is_calling": is_live and bool(header.no_show_seconds) and seat in summary["absent"],
        "origin": origin_payload(header),
        "pond": pond_in(summary) if is_live else None,
        "waiting": summary.get("waiting", False),
        "score": summary["score"],
        "round": summary["round"],
        "winner": summary["winner"],
        "ended": summary["ended"],
        "assisted": summary["assisted"],
    }
