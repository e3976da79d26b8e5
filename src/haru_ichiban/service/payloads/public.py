"""The answers of the public routes, which `docs/http.md` describes. No field may be removed."""

from collections.abc import Mapping, Sequence
from typing import Any, NotRequired, TypedDict
from urllib.parse import urlencode

from haru_ichiban.match import deadlines
from haru_ichiban.match.match import Match
from haru_ichiban.match.status import Ending
from haru_ichiban.rules.seats import SEATS, PerSeat, Seat


class AdmissionPayload(TypedDict):
    """What lets someone into a game. A spectator has no seat and no token."""

    id: str
    seat: Seat | None
    token: str | None
    url: str
    tokens: NotRequired[Mapping[Seat, str]]
    invite: NotRequired[str]
    invite_url: NotRequired[str]


class RaceDelayPayload(TypedDict):
    """How long to wait before giving a race's signal."""

    delay_ms: int


# Written as a call, since `from` is a keyword.
StatePayload = TypedDict(
    "StatePayload",
    {
        "seat": Seat | None,
        "version": int,
        "decision": str | None,
        "legal": Sequence[str],
        "race": RaceDelayPayload | None,
        "from": int,
        "history": Sequence[str],
        "rules": dict[str, str],
        "start": str,
        "score": PerSeat[int],
        "winner": Seat | None,
        "ended": Ending | None,
        "left_ms": int | None,
        "rated": bool,
        "names": PerSeat[str],
        "players": PerSeat[str | None],
        "clocks": PerSeat[int | None],
        "view": NotRequired[dict[str, Any]],
    },
)


def admission(
    game_id: str, tokens: Mapping[Seat, str], preferred: Seat = Seat.RED
) -> AdmissionPayload:
    """Returns an admission. Tokens go in the URL's fragment, which reaches no server or log."""
    if not tokens:
        return {"id": game_id, "seat": None, "token": None, "url": f"/game/{game_id}"}
    seat = preferred if preferred in tokens else preferred.other
    url = f"/game/{game_id}#{urlencode([*tokens.items()])}"
    made: AdmissionPayload = {"id": game_id, "seat": seat, "token": tokens[seat], "url": url}
    if len(tokens) == len(SEATS):
        made["tokens"] = tokens
    return made


def invite_path(game_id: str, invite: str) -> str:
    return f"/join/{game_id}#{invite}"


def state_payload(
    match: Match,
    seat: Seat | None,
    since: int | None,
    players: PerSeat[str | None],
    resumed: float,
    now: float,
) -> StatePayload:
    start, history = match.history(seat, since or 0)
    return {
        "seat": seat,
        "version": match.version,
        "decision": match.decision,
        "legal": match.legal(seat),
        "race": {"delay_ms": match.race.delay_ms} if match.race else None,
        "from": start,
        "history": history,
        "rules": match.header.rule_changes,
        "start": match.header.start_texts[seat],
        "score": match.game.score.as_dict(),
        "winner": match.status.winner,
        "ended": match.ended,
        "left_ms": deadlines.left_ms(match, resumed, now, seat),
        "rated": match.header.rated,
        "names": match.status.names.as_dict(),
        "players": players,
        "clocks": deadlines.clocks_ms(match, resumed, now).as_dict(),
    }
