"""The page's routes for invitations, greetings and rematches. They may change in any release."""

import asyncio

from fastapi import APIRouter, Request

from haru_ichiban.match import friends
from haru_ichiban.match.log import Json
from haru_ichiban.server.access import Seated, TheHall, bearer_of
from haru_ichiban.server.addresses import client_of
from haru_ichiban.server.answers import admission, invite_path
from haru_ichiban.server.api import invited_room
from haru_ichiban.server.bodies import Adopt, Greet, Invited, SeatLink, Wish, today
from haru_ichiban.server.errors import bad_token
from haru_ichiban.server.frames import setup_of
from haru_ichiban.server.hall import Hall
from haru_ichiban.server.links import link_to

router = APIRouter(prefix="/internal/games/{game_id}")

_A_QR_CODE = 20  # requests, for the time that it takes to draw


@router.post("/invitation")
async def invitation(sitting: Seated, request: Request, hall: TheHall) -> Json:
    friends.require_friends(sitting.room.match)
    game_id, archive = sitting.room.id, hall.archive
    invite = await archive.run(archive.keys.invite, game_id, bearer_of(request))
    return await _link(invite_path(game_id, invite), request, hall)


@router.post("/invited")
async def invited(game_id: str, body: Invited, hall: TheHall) -> Json:
    """What an invitation offers. It changes nothing."""
    match = (await invited_room(hall, game_id, body.invite)).match
    own = await hall.archive.run(hall.archive.keys.seats_of, game_id, body.player)
    return {
        "setup": setup_of(match.header, match.standing.names),
        "free": None if match.ended else match.standing.free_seat,
        "yours": own[0] if own else None,
        "ended": match.ended,
    }


@router.post("/seat-link")
async def seat_link(body: SeatLink, sitting: Seated, request: Request, hall: TheHall) -> Json:
    room, tokens = sitting.room, {str(sitting.seat): bearer_of(request)}
    for seat, token in body.tokens.items():
        if await room.seat_of(token) != seat:
            raise bad_token()
        tokens[seat] = token
    return await _link(admission(room.id, dict(sorted(tokens.items())))["url"], request, hall)


@router.post("/adopt")
async def adopt(body: Adopt, sitting: Seated, hall: TheHall) -> Json:
    """Puts the game on another device's list. Nobody is listed as their own friend."""
    (room, seat), keys = sitting, hall.archive.keys
    one_seat = room.match.header.opponent == "friend"
    await hall.archive.run(lambda: keys.adopt(room.id, seat, body.player, one_seat=one_seat))
    return {}


@router.post("/greet")
async def greet(body: Greet, sitting: Seated, hall: TheHall) -> Json:
    await hall.change(sitting.room, lambda now: friends.greet(now, sitting.seat, body.greeting))
    return {"version": sitting.room.match.version}


@router.post("/rematch")
async def rematch(body: Wish, sitting: Seated, request: Request, hall: TheHall) -> Json:
    """Each step is safe to repeat, so either seat's next request finishes an interrupted one."""
    (room, seat), archive = sitting, hall.archive
    if body.wanted and seat not in room.match.company.offers:
        hall.limits.count_games(client_of(request.scope))
    await hall.change(room, lambda now: friends.answer_rematch(now, seat, wanted=body.wanted))
    if not room.match.company.rematch_agreed:
        return {"version": room.match.version, "admission": None}
    if not (next_id := room.match.company.next_game):
        opening = await hall.opening(friends.rematch_header(room.match, today()))
        next_id = await archive.run(archive.store.create_rematch, opening, room.id)
        await hall.change(room, lambda now: friends.continue_in(now, next_id))
    await hall.room(next_id)
    tokens = await archive.run(archive.keys.grant, next_id, seat.other)
    return {"version": room.match.version, "admission": admission(next_id, tokens)}


async def _link(path: str, request: Request, hall: Hall) -> Json:
    hall.limits.count_requests(client_of(request.scope), _A_QR_CODE)
    return await asyncio.to_thread(link_to, path, request, hall.settings)
