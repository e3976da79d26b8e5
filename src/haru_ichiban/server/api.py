"""The public routes. `docs/http.md` describes them, and they are offered for good."""

from datetime import datetime
from urllib.parse import urlencode

from fastapi import APIRouter
from fastapi.responses import PlainTextResponse

from haru_ichiban.bots.names import DEFAULT_LEVEL, strength_of
from haru_ichiban.match import referee
from haru_ichiban.match.exchange import to_record
from haru_ichiban.match.log import Header, Json
from haru_ichiban.rules.errors import HaruError
from haru_ichiban.rules.game import Game
from haru_ichiban.rules.options import Rules
from haru_ichiban.rules.seats import SEATS, BySeat, Seat
from haru_ichiban.server.access import Seated, Since, TheHall
from haru_ichiban.server.bodies import Act, Croak, NewGame
from haru_ichiban.server.hall import Sitting

router = APIRouter(prefix="/api/games")


@router.post("")
async def create_game(body: NewGame, hall: TheHall) -> Json:
    seat = Seat(body.seat or hall.rng.choice(SEATS))
    room, tokens = await hall.create(_header(body, seat), [], body.player, body.key)
    return admission(room.id, tokens, Seat(body.seat or Seat.RED))


@router.get("/{game_id}")
async def get_game(sitting: Seated, since: Since = None) -> Json:
    return _state(sitting, since)


@router.post("/{game_id}/actions")
async def act(body: Act, sitting: Seated, hall: TheHall, since: Since = None) -> Json:
    room, seat = sitting
    await hall.change(
        room, lambda now: referee.act(now, seat, body.decision, body.action, hall.rng)
    )
    return _state(sitting, since)


@router.post("/{game_id}/croak")
async def croak(body: Croak, sitting: Seated, hall: TheHall, since: Since = None) -> Json:
    room, seat = sitting
    ms = None if body.reaction_ms is None else round(body.reaction_ms)
    await hall.change(room, lambda now: referee.react(now, seat, body.decision, ms, hall.rng))
    return _state(sitting, since)


@router.post("/{game_id}/resign")
async def resign(sitting: Seated, hall: TheHall, since: Since = None) -> Json:
    await hall.change(sitting.room, lambda now: referee.resign(now, sitting.seat))
    return _state(sitting, since)


@router.get("/{game_id}/record")
async def get_record(sitting: Seated) -> PlainTextResponse:
    return PlainTextResponse(str(to_record(sitting.room.match)))


def admission(game_id: str, tokens: dict[str, str], preferred: Seat = Seat.RED) -> Json:
    """What lets a player in. The fragment of the `url` never reaches a server or its logs."""
    seat = preferred if preferred in tokens else preferred.other
    url = f"/game/{game_id}#{urlencode(tokens)}"
    both = {"tokens": tokens} if len(tokens) == len(SEATS) else {}
    return {"id": game_id, "seat": seat, "token": tokens[seat], "url": url, **both}


def today() -> str:
    return datetime.now().astimezone().date().isoformat()


def _header(body: NewGame, seat: Seat) -> Header:
    if body.opponent == "friend":
        message = 'this release has no play by link: the opponent is "computer" or "local"'
        raise HaruError("unknown_opponent", message)
    computer, level = None, None
    if body.opponent == "computer":
        computer, level = seat.other, DEFAULT_LEVEL if body.level is None else str(body.level)
        strength_of(level)
        if body.open_hands:
            raise HaruError("invalid_request", 'open hands need the opponent "local"')
    rules = Rules.from_dict(body.rules or {})
    score = BySeat(body.score.get("red", 0), body.score.get("yellow", 0))
    return Header(
        rules=rules,
        start=Game.new(rules).position._replace(score=score),
        date=today(),
        opponent=body.opponent,
        croak=body.croak,
        computer=computer,
        level=level,
        names=BySeat(body.names.get("red", ""), body.names.get("yellow", "")),
        open_hands=body.open_hands,
    )


def _state(sitting: Sitting, since: int | None) -> Json:
    match, seat = sitting.room.match, sitting.seat
    start, history = match.history(seat, since or 0)
    return {
        "seat": seat,
        "version": match.version,
        "decision": match.decision,
        "legal": match.legal(seat),
        "race": {"delay_ms": match.race.delay_ms} if match.race else None,
        "from": start,
        "history": history,
        "rules": match.header.rules.changes(),
        "start": str(match.header.start.seen_by(seat)),
        "score": dict(match.game.score),
        "winner": match.standing.winner,
        "ended": match.ended,
    }
