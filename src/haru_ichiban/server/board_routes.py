"""The analysis board's routes. Only playing a position out stores anything."""

from dataclasses import replace

from fastapi import APIRouter, Request
from pydantic import Field

from haru_ichiban.match.log import Json
from haru_ichiban.rules.dealing import dealt
from haru_ichiban.rules.errors import IllegalAction
from haru_ichiban.rules.position import Position
from haru_ichiban.rules.seats import Seat
from haru_ichiban.server.access import TheHall
from haru_ichiban.server.addresses import client_of
from haru_ichiban.server.answers import admission
from haru_ichiban.server.bodies import Body, Key, NewGame, SeatName, Text

router = APIRouter(prefix="/internal/board")


class PlayOut(Body):
    position: Text
    rules: dict[Text, Text] = Field(default_factory=dict)
    seat: SeatName
    level: Text | None = None
    player: Key
    key: Key


@router.post("/play-out")
async def play_out(body: PlayOut, request: Request, hall: TheHall) -> Json:
    """Whoever chooses the position knows too much for the game to count as unaided."""
    position, seat = Position.parse(body.position), Seat(body.seat)
    if position.winner:
        raise IllegalAction.because("game_over")
    usual = NewGame(opponent="computer", level=body.level, rules=body.rules).header(seat)
    header = replace(usual, start=dealt(position, hall.rng), imported={"Assisted": "yes"})
    hall.computer.require_room_for(header)
    hall.limits.count_games(client_of(request.scope))
    game_id, tokens = await hall.create(header, [], body.player, body.key)
    return admission(game_id, tokens, seat)
