"""A well-formed action goes straight to its work: FastAPI's way there costs more than the work."""

import re

from pydantic import ValidationError
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from haru_ichiban.rules.errors import HaruError
from haru_ichiban.server import api
from haru_ichiban.server.access import seated
from haru_ichiban.server.bodies import Act
from haru_ichiban.server.errors import refusal

_PATH = re.compile("/api/games/([0-9a-f]+)/actions")
_QUERY = re.compile(rb"(?:since=([0-9]{1,9}))?")


class Shortcut:
    """Anything unusual is left to the route itself, which explains what is wrong."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("method") == "POST" and _PATH.fullmatch(scope["path"])
        query = path and _QUERY.fullmatch(scope["query_string"])
        if not (path and query and (body := _action_in(scope))):
            return await self._app(scope, receive, send)
        scope["route"], request = api.ACT_ROUTE, Request(scope)
        try:
            since = int(query[1]) if query[1] else None
            answer = await api.act(body, await seated(path[1], request), request, since)
        except HaruError as error:
            answer = refusal(error)
        return await answer(scope, receive, send)


def _action_in(scope: Scope) -> Act | None:
    try:
        is_json = (b"content-type", b"application/json") in scope["headers"]
        return Act.model_validate_json(scope["body"]) if is_json else None
    except ValidationError:
        return None
