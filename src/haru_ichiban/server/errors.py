"""Every refusal as `{"error": code, "message": sentence}`, with a fitting status."""

import logging
from http import HTTPStatus

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from haru_ichiban.match.referee import Conflict, Forbidden
from haru_ichiban.rules.errors import HaruError, quoted
from haru_ichiban.storage.database import StorageError

log = logging.getLogger(__name__)


class Unauthorized(HaruError):
    pass


class NotFound(HaruError):
    pass


class TooLarge(HaruError):
    pass


_STATUS = {Unauthorized: 401, Forbidden: 403, NotFound: 404, Conflict: 409, TooLarge: 413}


def no_such_game() -> NotFound:
    return NotFound("no_such_game", "there is no such game on this server")


def refusal(error: HaruError) -> JSONResponse:
    if isinstance(error, StorageError):
        log.error("%s", error)  # the file's path is for whoever runs the server
        message = f"the server cannot reach its games just now: {error.details['cause']}"
        return JSONResponse({"error": error.code, "message": message}, 503)
    body = {"error": error.code, "message": str(error), "details": error.details}
    headers = {"WWW-Authenticate": "Bearer"} if isinstance(error, Unauthorized) else None
    return JSONResponse(body, _STATUS.get(type(error), 422), headers)


def answer_errors(app: FastAPI) -> None:
    @app.exception_handler(HaruError)
    async def refused(_: Request, error: HaruError) -> JSONResponse:
        return refusal(error)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"][1:]))
        if first["type"] == "json_invalid" or not field:
            message = "the body must be a JSON object, sent as application/json"
        else:
            message = f"{quoted(field)}: {first['msg']}"
        return refusal(HaruError("invalid_request", message))

    @app.exception_handler(HTTPException)
    async def other(_: Request, error: HTTPException) -> JSONResponse:
        body = {"error": HTTPStatus(error.status_code).name.lower(), "message": error.detail}
        return JSONResponse(body, error.status_code, error.headers)
