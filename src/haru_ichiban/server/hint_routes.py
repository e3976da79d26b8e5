"""The page's routes for the coach's help during a game. They may change in any release."""

from fastapi import APIRouter, Request

from haru_ichiban.coach.threats import threats_json
from haru_ichiban.coach.verdicts import Verdict
from haru_ichiban.match import hints, referee
from haru_ichiban.match.log import Json
from haru_ichiban.match.referee import Conflict
from haru_ichiban.rules.actions import Action
from haru_ichiban.rules.errors import HaruError
from haru_ichiban.rules.position import Step
from haru_ichiban.rules.view import View
from haru_ichiban.server.access import Seated, Sitting, TheHall
from haru_ichiban.server.addresses import client_of
from haru_ichiban.server.bodies import Act, AtDecision, Wish

router = APIRouter(prefix="/internal/games/{game_id}")


@router.post("/hint")
async def hint(body: AtDecision, sitting: Seated, request: Request, hall: TheHall) -> Json:
    view = await _view_to_decide(sitting, body.decision)
    advice = await hall.coach.advise(client_of(request.scope), view)
    await hall.change(sitting.room, hints.note_help)
    return advice


@router.post("/warning")
async def warning(body: Act, sitting: Seated, request: Request, hall: TheHall) -> Json:
    """Silence tells something too, so this is help whatever the answer."""
    view, action = await _view_to_decide(sitting, body.decision), Action(body.action)
    if action not in view.legal_actions():
        raise HaruError("illegal_action", f"{action} is not among your choices")
    (judged,) = await hall.coach.judge(client_of(request.scope), [(view, action)])
    await hall.change(sitting.room, hints.note_help)
    verdict = Verdict.from_json(judged)
    return {"blunder": verdict.grade == "blunder", "win": verdict.win, "loss": verdict.loss}


@router.post("/threats")
async def threats(sitting: Seated, hall: TheHall) -> Json:
    await hall.change(sitting.room, hints.note_help)
    match = sitting.room.match
    pond, dark = match.game.pond, match.game.position.dark
    is_over = match.game.position.step is Step.OVER
    return {"decision": match.decision, "threats": [] if is_over else threats_json(pond, dark)}


@router.post("/hints-wanted")
async def hints_wanted(body: Wish, sitting: Seated, hall: TheHall) -> Json:
    await hall.change(sitting.room, lambda now: hints.answer(now, sitting.seat, wanted=body.wanted))
    return {"version": sitting.room.match.version}


async def _view_to_decide(sitting: Sitting, decision: str) -> View:
    room, seat = sitting
    await room.refresh()
    hints.require_allowed(room.match)
    referee.require_open(room.match, decision)
    view = room.match.game.view(seat)
    if not view.legal_actions():
        raise Conflict("nothing_to_choose", "you have nothing to choose just now")
    return view
