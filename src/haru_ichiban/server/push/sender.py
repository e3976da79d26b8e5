"""Encrypts notices and posts them to push services, without making any request wait."""

from __future__ import annotations

import asyncio
import base64
import hashlib
import importlib
import ssl
from typing import TYPE_CHECKING

from haru_ichiban.rules.errors import HaruError
from haru_ichiban.server.metrics import Metrics
from haru_ichiban.server.push.addresses import origin_of_service
from haru_ichiban.server.push.messages import message_for
from haru_ichiban.server.settings import Settings
from haru_ichiban.server.workers.async_store import AsyncStore
from haru_ichiban.service.live.tasks import BackgroundTasks
from haru_ichiban.service.notifications.ports import Notice, Subscription
from haru_ichiban.storage import notifications, players

if TYPE_CHECKING:
    from aiohttp import ClientSession
    from py_vapid import Vapid02

TIMEOUT_S = 10
_IN_FLIGHT, _CONNECTIONS_A_SERVICE = 1000, 50
_KEPT_BY_SERVICE_S = 24 * 3600
_GONE = (404, 410)


class PushSender:
    """The services' `Sender`. Its libraries load slowly, so that waits until they are needed."""

    def __init__(self, settings: Settings, store: AsyncStore, metrics: Metrics) -> None:
        self._services = settings.push_services
        host = (settings.public_url or "").partition("://")[2].partition(":")[0]
        self._contact = f"https://{host or 'localhost'}"
        self._store = store
        self._count = metrics.notifications
        self._tasks = BackgroundTasks()
        self._sending = 0
        self._ready: tuple[Vapid02, ClientSession] | None = None
        self._starting = asyncio.Lock()

    @property
    def room(self) -> int:
        return max(0, _IN_FLIGHT - self._sending)

    async def public_key(self) -> str:
        vapid, _ = await self._start()
        from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

        point = vapid.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        return base64.urlsafe_b64encode(point).decode().rstrip("=")

    async def check(self, subscription: Subscription) -> None:
        if not origin_of_service(subscription.endpoint, self._services):
            raise HaruError("unknown_push_service", "this server does not send to that address")
        await self._start()
        from pywebpush import WebPushException

        try:
            _encrypted(subscription, b"test")
        except (WebPushException, ValueError, LookupError):
            raise HaruError("invalid_request", "the subscription's keys cannot be used") from None

    def send(self, subscription: Subscription, notice: Notice) -> None:
        self._sending += 1
        self._tasks.start(self._deliver(subscription, notice))

    async def close(self) -> None:
        await self._tasks.close()
        if self._ready:
            await self._ready[1].close()

    async def _deliver(self, subscription: Subscription, notice: Notice) -> None:
        try:
            status = await self._post(subscription, notice)
            outcome = "gone" if status in _GONE else "sent" if 200 <= status < 300 else "failed"
            if outcome == "gone":
                await self._store.run(notifications.drop_endpoint, subscription.endpoint)
            self._count.labels(outcome).inc()
        finally:
            self._sending -= 1

    async def _post(self, subscription: Subscription, notice: Notice) -> int:
        """Returns the service's status, or 0 if there was none. A retry could show it twice."""
        # The host may have changed the list since this subscription was stored.
        if not (origin := origin_of_service(subscription.endpoint, self._services)):
            return 0
        vapid, session = await self._start()
        from aiohttp import ClientError

        headers = vapid.sign({"aud": origin, "sub": self._contact}) | {
            "Content-Encoding": "aes128gcm",
            "TTL": str(_KEPT_BY_SERVICE_S),
            # A later notice for the same game replaces one that has not been delivered.
            "Topic": hashlib.sha256(notice.path.encode()).hexdigest()[:32],
        }
        body = _encrypted(subscription, message_for(notice, subscription.language))
        try:
            posting = session.post(
                subscription.endpoint, data=body, headers=headers, allow_redirects=False
            )
            async with posting as answer:
                return answer.status
        except (ClientError, TimeoutError):
            return 0

    async def _start(self) -> tuple[Vapid02, ClientSession]:
        async with self._starting:
            if not self._ready:
                await asyncio.to_thread(importlib.import_module, "pywebpush")
                from aiohttp import ClientSession, ClientTimeout, DummyCookieJar, TCPConnector
                from py_vapid import Vapid02

                (new := Vapid02()).generate_keys()
                kept = await self._store.run(
                    players.server_secret, "push", new.private_pem().decode()
                )
                trusted = await asyncio.to_thread(ssl.create_default_context)
                session = ClientSession(
                    connector=TCPConnector(
                        ssl=trusted, limit=0, limit_per_host=_CONNECTIONS_A_SERVICE
                    ),
                    timeout=ClientTimeout(TIMEOUT_S),
                    cookie_jar=DummyCookieJar(),
                )
                self._ready = Vapid02.from_pem(kept.encode()), session
            return self._ready


def _encrypted(subscription: Subscription, message: bytes) -> bytes:
    from pywebpush import WebPusher

    pusher = WebPusher({"endpoint": subscription.endpoint, "keys": subscription.keys})
    return bytes(pusher.encode(message, "aes128gcm")["body"])
