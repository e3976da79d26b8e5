"""Decides when a player is notified.

An event only sets an alert for a few seconds later. A notice goes out then if the game still waits
on that seat, and nobody is looking at it. It is marked before it is sent, so it never comes twice.
"""

import contextlib
from collections.abc import Sequence

from haru_ichiban.match import deadlines
from haru_ichiban.match.match import Match
from haru_ichiban.rules.seats import SEATS, Seat
from haru_ichiban.service.context import Caller, Context
from haru_ichiban.service.errors import Damaged, NotFound
from haru_ichiban.service.games import GameService
from haru_ichiban.service.live.cache import GameCache
from haru_ichiban.service.notifications.ports import (
    Alert,
    AlertKind,
    Notice,
    NoticeKind,
    NotificationStorage,
    Sender,
    Subscription,
)
from haru_ichiban.service.storage import GameEvent

DELAY_S = 8
CHECK_EVERY_S = 1
_LOOK_AHEAD_S = 3
"""So early, every process checks its own open tables, before any sends the notice."""
_WARNING_SHARE, _LONGEST_WARNING_S, _SHORTEST_WARNED_S = 1 / 6, 12 * 3600, 3600
_AT_ONCE = 200
_WRITE_COST = 20  # requests


class NotificationService:
    """Keeps subscriptions, and turns events into notices."""

    def __init__(
        self,
        context: Context,
        storage: NotificationStorage,
        sender: Sender,
        games: GameService,
        cache: GameCache,
    ) -> None:
        self._clock = context.clock
        self._storage = storage
        self._sender = sender
        self._games = games
        self._cache = cache

    async def public_key(self) -> str:
        return await self._sender.public_key()

    async def subscribe(self, key: str, subscription: Subscription, caller: Caller) -> None:
        caller.as_player(key).charge_requests(_WRITE_COST)
        await self._sender.check(subscription)
        await self._storage.subscribe(key, subscription, self._clock.time())

    async def unsubscribe(self, key: str, caller: Caller) -> None:
        caller.as_player(key).charge_requests(_WRITE_COST)
        await self._storage.unsubscribe(key)

    async def handle(self, events: Sequence[GameEvent]) -> None:
        due, alerts = self._clock.time() + DELAY_S, []
        for game_id, version, kind, seats in events:
            if kind == "game_ended":
                alerts += [Alert(game_id, seat, version, "result", due) for seat in SEATS]
            elif kind == "your_move":
                needed = (seat for seat in seats if not self._is_playing_live(game_id, seat))
                alerts += [Alert(game_id, seat, version, "move", due) for seat in needed]
        if alerts:
            await self._storage.set_alerts(alerts)

    async def send_due(self) -> None:
        if not (room := min(self._sender.room, _AT_ONCE)):
            return
        now, steps, notices = self._clock.time(), [], []
        for alert in await self._storage.alerts_before(now + _LOOK_AHEAD_S, room):
            is_seen = self._is_looking(alert.game_id, alert.seat)
            if is_seen or (alert.due or 0) <= now:
                notice, following = await self._decide(alert)
                steps.append((alert, following))
                notices.append(None if is_seen else notice)
        claimed = await self._storage.advance_alerts(steps) if steps else []
        for notice, subscriptions in zip(notices, claimed, strict=True):
            for subscription in subscriptions:
                if notice:
                    self._sender.send(subscription, notice)
        for name, subscription in await self._storage.claim_new_challenges(room):
            self._sender.send(subscription, Notice("challenge", name, "/lobby"))

    def _is_looking(self, game_id: str, seat: Seat) -> bool:
        game = self._cache.loaded.get(game_id)
        return bool(game and game.presence and game.presence.looking[seat])

    def _is_playing_live(self, game_id: str, seat: Seat) -> bool:
        """Checks for a seat that needs no alert at all, which saves a write for most moves."""
        game = self._cache.loaded.get(game_id)
        if not (game and self._is_looking(game_id, seat)):
            return False
        return (
            deadlines.time_allowed(game.match.header, game.match.status) or 0
        ) < _SHORTEST_WARNED_S

    async def _decide(self, alert: Alert) -> tuple[Notice | None, Alert]:
        """Returns what there is to say now, and the alert that follows."""
        kind: NoticeKind | None = None
        following = alert._replace(due=None)
        with contextlib.suppress(NotFound, Damaged):
            match, seat = (await self._games.open(alert.game_id)).match, alert.seat
            if alert.kind == "result":
                kind = _result_for(match, seat)
            elif not (match.ended or match.status.free_seat) and seat in match.game.position.actors:
                kind, due = self._for_a_wait(match, seat, alert.kind)
                following = alert._replace(kind="clock", due=due)
            if kind:
                name = match.status.names[seat.other]
                return Notice(kind, name, f"/game/{alert.game_id}"), following
        return None, following

    def _for_a_wait(
        self, match: Match, seat: Seat, kind: AlertKind
    ) -> tuple[NoticeKind | None, float | None]:
        """Returns what to say to a seat that must act, and when to warn it of its clock."""
        (resumed, now), header = self._games.times(), match.header
        said: NoticeKind | None = "move" if kind == "move" else None
        left_ms = deadlines.running_ms(match, resumed, now).get(seat)
        whole = header.move_seconds or header.game_seconds or deadlines.LONGEST_MOVE_S
        if left_ms is None or whole < _SHORTEST_WARNED_S:
            return said, None
        early = left_ms / 1000 - min(whole * _WARNING_SHARE, _LONGEST_WARNING_S)
        return (said, now + early) if early > DELAY_S else ("clock", None)


def _result_for(match: Match, seat: Seat) -> NoticeKind | None:
    status = match.status
    if not status.ended or status.free_seat or status.resigned is seat:
        return None
    if match.header.tournament and not (status.winner or status.timed_out):
        return None  # its organiser ended it, and may have named a winner
    return "no_winner" if not status.winner else "won" if status.winner is seat else "lost"
