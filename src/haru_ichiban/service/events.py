"""Delivers game events to their handlers, at least once (a transactional outbox).

An event is stored in the same transaction as the change that caused it. Any process may claim it,
and deletes it when every handler has returned. If that process dies or a handler fails, the claim
runs out and the event is delivered again. So a handler must be safe to repeat, and must not count
on the order of events. The game may also have moved on or been deleted since.

A game that allows take-backs can end more than once. One that is imported already over has no
`game_ended`.
"""

import logging
import secrets
from collections.abc import Awaitable, Callable, Sequence

from haru_ichiban.service.context import Context
from haru_ichiban.service.errors import StorageError
from haru_ichiban.service.storage import GameEvent

log = logging.getLogger(__name__)

Handler = Callable[[Sequence[GameEvent]], Awaitable[None]]

CLAIM_LASTS_S = 15
_BATCH = 1000


class EventDispatcher:
    """Claims stored events in batches, and passes them to every handler."""

    def __init__(self, context: Context, handlers: Sequence[Handler]) -> None:
        self._context = context
        self.handlers = [*handlers]

    async def dispatch(self) -> None:
        """Handles all events that are waiting."""
        storage = self._context.storage
        while True:
            claim, now = secrets.token_hex(8), self._context.clock.time()
            if events := await storage.claim_events(claim, now, now + CLAIM_LASTS_S, _BATCH):
                await storage.finish_events(claim, await self._failures(events))
            if len(events) < _BATCH:
                return

    async def _failures(self, events: Sequence[GameEvent]) -> list[GameEvent]:
        """Runs the handlers, and returns the events on which one fails."""
        try:
            for handle in self.handlers:
                await handle(events)
        except StorageError:
            raise
        except Exception:
            if len(events) == 1:
                log.exception(
                    "a %s event could not be handled, and will come again", events[0].kind
                )
                return [*events]
            # One at a time, so that a bad event holds up no other.
            return [event for event in events if await self._failures([event])]
        return []
