"""The application: routes, the page's files, and what starts and stops with it."""

import asyncio
import contextlib
import logging
import socket
from collections.abc import AsyncIterator
from random import Random, SystemRandom

import uvicorn
from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware

from haru_ichiban import __version__
from haru_ichiban.bots.engine import Engine
from haru_ichiban.server import api, player_routes, table_routes
from haru_ichiban.server.errors import answer_errors
from haru_ichiban.server.guard import Guard
from haru_ichiban.server.hall import Hall
from haru_ichiban.server.page import serve_page
from haru_ichiban.server.settings import Settings
from haru_ichiban.storage.database import Database
from haru_ichiban.storage.store import Store

_LARGEST_SOCKET_MESSAGE = 4096


def create_app(settings: Settings, rng: Random | None = None) -> FastAPI:
    """Opens the database at once, so that a fault in it is reported before anything is served."""
    rng = rng or SystemRandom()
    database = Database(settings.database)
    hall = Hall(Store(database), Engine(rng), rng)

    @contextlib.asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        warming = asyncio.create_task(hall.warm_up())
        yield
        warming.cancel()
        await hall.close()
        database.close()

    app = FastAPI(title="Haru Ichiban", version=__version__, lifespan=lifespan, openapi_url=None)
    app.state.hall, app.state.settings = hall, settings
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(Guard, any_host=settings.any_host)
    answer_errors(app)
    for routes in (api, table_routes, player_routes):
        app.include_router(routes.router)

    @app.get("/healthz")
    async def healthz() -> dict[str, str]:
        return {"status": "ok"}

    serve_page(app)
    return app


def run(app: FastAPI, listener: socket.socket) -> None:
    logging.basicConfig(format="haru: %(message)s", level=logging.WARNING)
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        ws="websockets-sansio",
        ws_max_size=_LARGEST_SOCKET_MESSAGE,
        timeout_graceful_shutdown=3,
    )
    with contextlib.suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
