"""Loads games from storage, and keeps the recently used ones in memory."""

import asyncio
import re
from collections import OrderedDict
from weakref import WeakValueDictionary

from haru_ichiban.match.header import Header
from haru_ichiban.match.log import entry_from_json
from haru_ichiban.match.match import Match
from haru_ichiban.service.context import Context
from haru_ichiban.service.errors import UNREADABLE, damaged_game, no_such_game
from haru_ichiban.service.live.game import LiveGame
from haru_ichiban.service.live.outages import Outages

_GAME_ID = re.compile("[0-9a-f]{1,32}")
_IDLE_GAMES, _IDLE_ENTRIES = 2000, 400_000


class GameCache:
    """Holds one `LiveGame` for each game in use, and an LRU cache of idle ones."""

    def __init__(self, context: Context, outages: Outages) -> None:
        self.loaded: WeakValueDictionary[str, LiveGame] = WeakValueDictionary()
        self._context = context
        self._outages = outages
        self._recent: OrderedDict[str, tuple[LiveGame, int]] = OrderedDict()
        self._recent_entries = 0
        self._loading: dict[str, asyncio.Task[Match]] = {}

    async def get(self, game_id: str, *, fresh: bool) -> LiveGame:
        """Returns a game. Unless `fresh`, it may lack what another process has just stored."""
        if not (game := self.loaded.get(game_id)):
            match = await self._load_once(game_id)
            new = LiveGame(game_id, match, self._context, self._outages)
            game = self.loaded.setdefault(game_id, new)
        if fresh or game.is_deleted:
            await game.refresh()
        self._keep(game)
        return game

    def subscribed(self) -> list[LiveGame]:
        """Returns the games that someone follows live."""
        return [game for game in self.loaded.values() if game.subscribers]

    def _keep(self, game: LiveGame) -> None:
        recent = self._recent
        self._recent_entries += game.match.version - recent.pop(game.id, (game, 0))[1]
        recent[game.id] = game, game.match.version
        while len(recent) > _IDLE_GAMES or (
            self._recent_entries > _IDLE_ENTRIES and len(recent) > 1
        ):
            _, (_, entries) = recent.popitem(last=False)
            self._recent_entries -= entries

    async def _load_once(self, game_id: str) -> Match:
        # After a restart, everyone at a table asks for it at the same moment.
        if not (loading := self._loading.get(game_id)):
            loading = self._loading[game_id] = asyncio.create_task(self._load(game_id))
            loading.add_done_callback(lambda _: self._loading.pop(game_id))
        return await asyncio.shield(loading)

    async def _load(self, game_id: str) -> Match:
        storage = self._context.storage
        header = await storage.header(game_id) if _GAME_ID.fullmatch(game_id) else None
        if header is None or (stored := await storage.entries_after(game_id, 0)) is None:
            raise no_such_game()
        try:
            match = Match(Header.from_json(header))
            await self._context.offload(lambda: match.extend(map(entry_from_json, stored)))
        except UNREADABLE:
            self._context.report_damage("a game's header or log")
            raise damaged_game() from None
        return match
