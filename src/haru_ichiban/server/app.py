"""Builds the ASGI application: its routes, the page's files, and the middleware."""

import time
from random import Random, SystemRandom
from typing import Any

from fastapi import FastAPI, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.middleware.gzip import GZipMiddleware
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from haru_ichiban import __version__
from haru_ichiban.server.errors import RefuseWhenStopping, add_error_handlers
from haru_ichiban.server.metrics import MetricsMiddleware
from haru_ichiban.server.protection.request_checks import RequestChecks
from haru_ichiban.server.routes import (
    accounts,
    analysis,
    friends,
    hints,
    history,
    lobby,
    notifications,
    profiles,
    public_api,
    puzzles,
    reviews,
    table,
    tournament_page,
    tournaments,
    websocket,
    welcome,
)
from haru_ichiban.server.routes.fast_path import ActionFastPath
from haru_ichiban.server.routes.responses import REFUSALS
from haru_ichiban.server.runtime import Runtime
from haru_ichiban.server.settings import Settings
from haru_ichiban.server.static import serve_page
from haru_ichiban.service.context import Clock

PUBLIC_ROUTERS = public_api.router, profiles.public_router, lobby.public_router, tournaments.router
PAGE_ROUTERS = (
    table.router,
    hints.router,
    reviews.router,
    friends.router,
    welcome.router,
    history.router,
    analysis.router,
    puzzles.router,
    profiles.router,
    accounts.router,
    lobby.router,
    notifications.router,
    tournament_page.router,
)


class _App(FastAPI):
    """Adds the seat's token and the player's key to the OpenAPI description."""

    def openapi(self) -> dict[str, Any]:
        description = super().openapi()
        seat = {"type": "http", "scheme": "bearer", "description": "A seat's token."}
        player = {"type": "http", "scheme": "bearer", "description": "A player's key."}
        description["components"]["securitySchemes"] = {"seat": seat, "player": player}
        return description


def create_app(settings: Settings, rng: Random | None = None, clock: Clock = time) -> FastAPI:
    """Returns the application. It opens the database at once, so that a fault shows early."""
    runtime = Runtime(settings, rng or SystemRandom(), clock)
    app = _App(
        title="Haru Ichiban",
        version=__version__,
        lifespan=lambda _: runtime.running(),
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        # FastAPI would look for OpenTelemetry at each request, and its traces would name games.
        telemetry={"tracing": False, "metrics": False, "logs": False},
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.runtime, app.state.settings = runtime, settings
    # A request meets these from the last to the first.
    app.add_middleware(GZipMiddleware, compresslevel=6, minimum_size=1000)
    app.add_middleware(ActionFastPath, app)
    app.add_middleware(RefuseWhenStopping)
    app.add_middleware(RequestChecks, settings, runtime.limits)
    app.add_middleware(MetricsMiddleware, runtime.metrics, logged=settings.access_log)
    if settings.trusted_proxies:
        app.add_middleware(ProxyHeadersMiddleware, list(settings.trusted_proxies))
    add_error_handlers(app)
    for router in PUBLIC_ROUTERS:
        app.include_router(router)
    for router in (websocket.router, *PAGE_ROUTERS):
        app.include_router(router, include_in_schema=False)

    @app.get("/healthz", responses=REFUSALS)
    async def healthz() -> dict[str, str]:
        """200 while the server can reach its database."""
        await runtime.services.check_health()
        return {"status": "ok"}

    async def metrics() -> Response:
        return Response(generate_latest(runtime.metrics.registry), media_type=CONTENT_TYPE_LATEST)

    if settings.metrics:
        app.add_api_route("/metrics", metrics, include_in_schema=False)
    serve_page(app, settings)
    return app
