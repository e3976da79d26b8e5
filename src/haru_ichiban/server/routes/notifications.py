"""The page's routes for turning notifications on and off."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import StringConstraints

from haru_ichiban.server.routes.bodies import Body, Key
from haru_ichiban.server.routes.dependencies import CallerDep, CommunityDep, PlayerKeyDep
from haru_ichiban.server.routes.responses import json_response
from haru_ichiban.service.notifications.ports import Subscription
from haru_ichiban.service.payloads.host import PushKeyPayload

router = APIRouter(prefix="/internal/push")


class Subscribe(Body):
    """A browser's push subscription, and the language of its notifications."""

    endpoint: Annotated[str, StringConstraints(max_length=2000)]
    p256dh: Key
    auth: Key
    language: Annotated[str, StringConstraints(pattern="^[A-Za-z-]{2,12}$")]


@router.get("")
async def public_key(community: CommunityDep) -> Response:
    return json_response(PushKeyPayload(key=await community.notifications.public_key()))


@router.post("")
async def subscribe(
    body: Subscribe, key: PlayerKeyDep, caller: CallerDep, community: CommunityDep
) -> Response:
    subscription = Subscription(
        body.endpoint, {"p256dh": body.p256dh, "auth": body.auth}, body.language
    )
    await community.notifications.subscribe(key, subscription, caller)
    return json_response({})


@router.delete("")
async def unsubscribe(key: PlayerKeyDep, caller: CallerDep, community: CommunityDep) -> Response:
    await community.notifications.unsubscribe(key, caller)
    return json_response({})
