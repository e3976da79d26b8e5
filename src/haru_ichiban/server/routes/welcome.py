"""What every page asks first, and how the host's own browser is recognised."""

import secrets
from typing import Annotated

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import StringConstraints

from haru_ichiban.server.protection.addresses import is_from_this_computer
from haru_ichiban.server.routes.bodies import Body
from haru_ichiban.server.routes.dependencies import (
    ServicesDep,
    SettingsDep,
)
from haru_ichiban.server.routes.links import with_qr_code
from haru_ichiban.server.routes.responses import json_response
from haru_ichiban.server.settings import Settings
from haru_ichiban.server.static import languages
from haru_ichiban.service.payloads.host import WelcomePayload, welcome_payload

router = APIRouter()

_PASS_COOKIE, _KEY_COOKIE = "haru_home", "haru_player"
_COOKIES_LAST_S = 365 * 24 * 3600


class Remember(Body):
    """A player's key, of the characters that a cookie can hold."""

    player: Annotated[str, StringConstraints(pattern="^[0-9A-Za-z_-]{1,200}$")]


@router.get("/internal/welcome")
async def welcome(request: Request, settings: SettingsDep, services: ServicesDep) -> Response:
    at_home = is_from_this_computer(request)
    at_home &= _is_pass(request.cookies.get(_PASS_COOKIE, ""), settings)
    remembered = request.cookies.get(_KEY_COOKIE)
    payload: WelcomePayload = {
        **welcome_payload(languages()),
        "player": settings.home_player if at_home else None,
        "remembered": remembered,
        "lan": with_qr_code(f"{settings.lan_url}/") if at_home and settings.lan_url else None,
        "computer_ready": services.table.is_computer_ready(),
        "has_lobby": settings.lobby,
    }
    return _remembering(remembered, request, json_response(payload))


@router.post("/internal/remember")
async def remember(body: Remember, request: Request) -> Response:
    """Keeps the player's key in a cookie, which outlasts Safari's clearing of a page's storage."""
    return _remembering(body.player, request, json_response({}))


@router.get("/home/{home_pass}")
async def accept_pass(home_pass: str, settings: SettingsDep) -> RedirectResponse:
    """Remembers the browser that opened the address which `haru play` printed."""
    onwards = RedirectResponse("/", 303)
    if settings.home_pass and _is_pass(home_pass, settings):
        onwards.set_cookie(_PASS_COOKIE, home_pass, _COOKIES_LAST_S, httponly=True)
    return onwards


def _remembering(key: str | None, request: Request, response: Response) -> Response:
    """Sets or renews the key's cookie. Only `welcome` is ever sent it."""
    if key:
        is_https = request.url.scheme == "https"
        path = "/internal/welcome"
        response.set_cookie(
            _KEY_COOKIE, key, _COOKIES_LAST_S, path=path, secure=is_https, httponly=True
        )
    return response


def _is_pass(shown: str, settings: Settings) -> bool:
    wanted = settings.home_pass
    return not wanted or secrets.compare_digest(shown.encode(errors="replace"), wanted.encode())
