"""Prometheus metrics and the access log. Neither holds a token, a key or a game's id."""

import logging
import time
from collections.abc import Callable
from functools import cache

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from haru_ichiban.rules.errors import quoted

access_log = logging.getLogger("haru_ichiban.access")

_METHODS = ("GET", "HEAD", "POST", "DELETE")
_SECONDS = (0.005, 0.025, 0.1, 0.25, 1, 5)


class Metrics:
    """The figures that `/metrics` serves."""

    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.requests = Histogram(
            "haru_request_seconds",
            "Time to answer an HTTP request",
            ["method", "route", "status"],
            buckets=_SECONDS,
            registry=registry,
        )
        self.entries = Counter("haru_entries", "Log entries stored", registry=registry)
        self.damaged_rows = Counter(
            "haru_damaged_rows", "Reads that met a damaged row", registry=registry
        )
        self.storage_faults = Counter(
            "haru_storage_faults", "Failed uses of the database", registry=registry
        )
        self.notifications = Counter(
            "haru_notifications", "Notifications, by outcome", ["outcome"], registry=registry
        )

    def add_gauge(self, name: str, meaning: str, read: Callable[[], float]) -> None:
        Gauge(name, meaning, registry=self.registry).set_function(read)


class MetricsMiddleware:
    """Times each request, and writes the access log."""

    def __init__(self, app: ASGIApp, metrics: Metrics, *, logged: bool) -> None:
        self._app = app
        self._timer_for = cache(metrics.requests.labels)
        self._logged = logged

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        began, status = time.perf_counter(), 500

        async def noting_status(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._app(scope, receive, noting_status)
        finally:
            # The route's pattern is used, since the path holds ids and anyone's text.
            route = getattr(scope.get("route"), "path", "other")
            method = scope["method"] if scope["method"] in _METHODS else "other"
            seconds = time.perf_counter() - began
            self._timer_for(method, route, status).observe(seconds)
            if self._logged:
                client = quoted((scope.get("client") or ["-"])[0])
                access_log.info("%s %s %s %d %.0f ms", client, method, route, status, seconds * 1e3)
