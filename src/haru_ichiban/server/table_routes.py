"""The page's routes for one game. They may change in any release."""

from fastapi import APIRouter, Request, Response

from haru_ichiban.match import referee
from haru_ichiban.match.log import Json
from haru_ichiban.rules.game import Game
from haru_ichiban.rules.options import Rules
from haru_ichiban.rules.seats import SEATS
from haru_ichiban.server.access import Seated, Since, TheHall, Visiting
from haru_ichiban.server.addresses import client_of
from haru_ichiban.server.answers import as_json
from haru_ichiban.server.bodies import Practice, TakeBack
from haru_ichiban.server.frames import frame, past_round, with_open_hands
from haru_ichiban.server.pictures import events_of, prospects

router = APIRouter(prefix="/internal")

_ACTIONS_A_REQUEST = 10


@router.get("/games/{game_id}/frame")
async def get_frame(
    visit: Visiting, hall: TheHall, since: Since = None, polling: bool = False
) -> Response:
    if polling and visit.seat:
        hall.note_poll(visit.room, visit.seat)
    return as_json(frame(hall, visit, since))


@router.get("/games/{game_id}/rounds/{number}")
async def get_round(visit: Visiting, number: int) -> Response:
    return as_json(past_round(visit.room.match, visit.seat, number))


@router.get("/games/{game_id}/hand")
async def get_hand(sitting: Seated) -> Json:
    return {"hand": sitting.room.match.game.view(sitting.seat).hand}


@router.post("/games/{game_id}/take-back")
async def take_back(body: TakeBack, sitting: Seated, hall: TheHall) -> Json:
    await hall.change(sitting.room, lambda match: referee.take_back(match, body.version))
    return {"version": sitting.room.match.version}


@router.post("/practice")
async def practice(body: Practice, request: Request, hall: TheHall) -> Json:
    """The real rules with nothing stored and nothing hidden, for lessons and pond previews."""
    hall.limits.count_requests(client_of(request.scope), len(body.actions) / _ACTIONS_A_REQUEST)
    game = Game.new(Rules.from_dict(body.rules), body.start)
    for action in body.actions:
        game = game.apply(action)
    return {
        **prospects(game, with_open_hands, may_act=SEATS),
        "events": events_of(game.moves_since(body.since), body.since, with_open_hands),
        "layout": game.rules.layout,
        "winner": game.winner,
    }
