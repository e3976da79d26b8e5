"""The application: its routes, the page's files, and what every request passes through."""

from random import Random, SystemRandom
from typing import Any

from fastapi import FastAPI, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.middleware.gzip import GZipMiddleware
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from haru_ichiban import __version__
from haru_ichiban.server import (
    api,
    board_routes,
    friend_routes,
    hint_routes,
    live,
    player_routes,
    puzzle_routes,
    review_routes,
    table_routes,
)
from haru_ichiban.server.answers import REFUSALS
from haru_ichiban.server.errors import answer_errors
from haru_ichiban.server.guard import Guard
from haru_ichiban.server.hall import Hall
from haru_ichiban.server.metrics import Measured
from haru_ichiban.server.page import serve_page
from haru_ichiban.server.settings import Settings
from haru_ichiban.server.shortcut import Shortcut

PAGE_ROUTERS = (
    table_routes.router,
    hint_routes.router,
    review_routes.router,
    friend_routes.router,
    player_routes.router,
    board_routes.router,
    puzzle_routes.router,
)


class _Described(FastAPI):
    def openapi(self) -> dict[str, Any]:
        description = super().openapi()
        seat = {"type": "http", "scheme": "bearer", "description": "A seat's token."}
        description["components"]["securitySchemes"] = {"seat": seat}
        return description


def create_app(settings: Settings, rng: Random | None = None) -> FastAPI:
    """Opens the database at once, so that a fault in it is reported before anything is served."""
    hall = Hall(settings, rng or SystemRandom())
    app = _Described(
        title="Haru Ichiban",
        version=__version__,
        lifespan=lambda _: hall.running(),
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        # It would look for OpenTelemetry at each request, and its traces would name games.
        telemetry={"tracing": False, "metrics": False, "logs": False},
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.hall = hall
    app.add_middleware(GZipMiddleware, compresslevel=6, minimum_size=1000)
    app.add_middleware(Shortcut)
    app.add_middleware(Guard, settings, hall.limits)
    app.add_middleware(Measured, hall.metrics, logged=settings.access_log)
    if settings.trusted_proxies:
        app.add_middleware(ProxyHeadersMiddleware, list(settings.trusted_proxies))
    answer_errors(app)
    app.include_router(api.router)
    for router in (live.router, *PAGE_ROUTERS):
        app.include_router(router, include_in_schema=False)

    @app.get("/healthz", responses=REFUSALS)
    async def healthz() -> dict[str, str]:
        """200 while the server can reach its database."""
        await hall.archive.run(hall.archive.store.resumed)
        return {"status": "ok"}

    async def metrics() -> Response:
        return Response(generate_latest(hall.metrics.registry), media_type=CONTENT_TYPE_LATEST)

    if settings.metrics:
        app.add_api_route("/metrics", metrics, include_in_schema=False)
    serve_page(app)
    return app
