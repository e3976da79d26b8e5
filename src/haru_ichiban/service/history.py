"""A player's own games: listing, reopening, deleting, exporting and importing them."""

import contextlib
import math

from haru_ichiban.match import friends
from haru_ichiban.match.header import Header
from haru_ichiban.match.record_export import Export
from haru_ichiban.match.record_import import from_record, has_unknowns
from haru_ichiban.match.referee import Conflict
from haru_ichiban.records.record import Record
from haru_ichiban.rules.seats import Seat
from haru_ichiban.service.context import Caller, Context
from haru_ichiban.service.errors import UNREADABLE, Damaged, NotFound, TooLarge, no_such_game
from haru_ichiban.service.games import GameService, Seated
from haru_ichiban.service.payloads.history import (
    GameListPayload,
    ImportPayload,
    ListedGamePayload,
    MyGamesPayload,
    listed_game_payload,
    my_game_payload,
    time_left_ms,
    waits_on_player,
)
from haru_ichiban.service.payloads.public import AdmissionPayload, admission
from haru_ichiban.service.profiles.results import ResultService
from haru_ichiban.service.reviews import LONGEST_GAME
from haru_ichiban.service.storage import ListedGame, NewGame

_GAMES_A_PAGE = 30
_UNTIMED_MS = 10**15
"""Sorts a game with no clock after every timed one."""
_BYTES_A_GAME = 16 * 2**10
"""A larger imported record is charged as several games."""


class HistoryService:
    """The list that the page calls My games. A player is named by their key."""

    def __init__(self, context: Context, games: GameService, results: ResultService) -> None:
        self._context = context
        self._storage = context.storage
        self._games = games
        self._results = results

    async def games(self, key: str, offset: int = 0) -> GameListPayload:
        """Returns one page of the list: people who wait for a move, and then the latest games."""
        found = await self._in_order(key, offset, people_only=True)
        page = {game.id: await self._listed(game) for game in found[:_GAMES_A_PAGE]}
        return {
            "games": list(filter(None, page.values())),
            "damaged": [game_id for game_id in page if not page[game_id]],
            "more": len(found) > _GAMES_A_PAGE,
        }

    async def public_games(self, key: str, offset: int = 0) -> MyGamesPayload:
        """Does what `games` does for `/api/me/games`, where the computer may be waiting too."""
        found = await self._in_order(key, offset, people_only=False)
        listed = [await self._listed(game) for game in found[:_GAMES_A_PAGE]]
        more = offset + _GAMES_A_PAGE if found[_GAMES_A_PAGE:] else None
        return {"games": [my_game_payload(each) for each in listed if each], "next": more}

    async def reopen(self, game_id: str, key: str) -> AdmissionPayload:
        game = await self._games.open(game_id)
        if not (tokens := await self._storage.tokens_for_player(game.id, key)):
            raise no_such_game()
        return admission(game_id, tokens)

    async def add(self, seated: Seated, key: str) -> None:
        """Lists a game that was opened by a seat's link. The seat keeps its owner."""
        game, seat = seated
        await self._storage.add_to_list(game.id, seat, key, game.match.header.policy.shared_device)

    async def delete(self, game_id: str, key: str) -> None:
        try:
            game = await self._games.open(game_id)
        except Damaged:
            game = None
        if not (seats := await self._storage.seats_of(game_id, key)):
            raise no_such_game()
        if game and game.match.header.policy.resign_on_delete:
            await self._games.change(game, lambda match: friends.leave(match, seats[0]))
        if game:
            await self._results.count(game)  # its event may come only after the game has gone
        await self._storage.remove_from_list(game_id, key)

    async def export(self, seated: Seated, caller: Caller) -> str:
        """Returns a player's copy of a game, unless an import of it could give a forbidden hint."""
        if seated.game.match.header.is_contest and not seated.game.match.ended:
            message = "a rated or tournament game can be saved once it is over"
            raise Conflict("game_not_over", message)
        return await self.copy_of(seated, caller)

    async def copy_of(self, seated: Seated, caller: Caller) -> str:
        """Returns the text of a player's copy of a game, finished or not."""
        caller = await seated.charged_to_player(caller)
        export = Export.of(seated.game.match, seated.seat)
        return await self._context.heavy_work(caller.requester, lambda: str(export.record()))

    async def import_record(
        self, content: bytes, key: str, caller: Caller, retry_key: str | None = None
    ) -> ImportPayload:
        """Makes a game of a record. The same `retry_key` finds the same game."""
        caller = caller.as_player(key)
        caller.charge_games(1 + len(content) // _BYTES_A_GAME)
        record, new, seats = await self._context.heavy_work(
            caller.requester, lambda: self._read(content)
        )
        if new.opening.columns.status == "playing":
            self._games.require_computer(Header.from_json(new.header), caller)
        return {
            **admission(*await self._games.create(new, seats, key, retry_key, caller)),
            "dealt_afresh": has_unknowns(record.game),
            "warnings": [{"code": each.code, "line": each.line} for each in record.warnings],
        }

    async def add_offline_game(
        self, content: bytes, key: str, caller: Caller, retry_key: str
    ) -> ImportPayload:
        """Imports a game that was played with no network. It counts for progress alone."""
        made = await self.import_record(content, key, caller, retry_key)
        await self._results.count(await self._games.open(made["id"]), is_from_offline=True)
        return made

    async def _in_order(self, key: str, offset: int, *, people_only: bool) -> list[ListedGame]:
        """Returns a page and one more game. Those that wait come first, the most urgent leading."""
        end, times = offset + _GAMES_A_PAGE + 1, self._games.times()

        def rank(game: ListedGame) -> tuple[float, float, str]:
            with contextlib.suppress(*UNREADABLE):
                is_person = game.header["opponent"] == "friend"
                if waits_on_player(game) and (is_person or not people_only):
                    left = time_left_ms(game, *times)
                    untimed = _UNTIMED_MS + (not is_person)
                    return untimed if left is None else left, game.updated, game.id
            return math.inf, -game.updated, game.id

        return sorted(await self._storage.inbox(key, end), key=rank)[offset:end]

    def _read(self, content: bytes) -> tuple[Record, NewGame, tuple[Seat, ...]]:
        record = Record.parse(content)
        if record.game.action_count > LONGEST_GAME:
            message = f"an imported game has up to {LONGEST_GAME} actions: haru replay shows any"
            raise TooLarge("too_long_to_import", message)
        header, played, seats = from_record(record, self._context.today(), self._context.rng)
        return record, self._games.prepare(header, played), seats

    async def _listed(self, game: ListedGame) -> ListedGamePayload | None:
        """Describes a game from its summary, or else from its log. None if neither can be read."""
        with contextlib.suppress(*UNREADABLE):
            return listed_game_payload(game, *self._games.times())
        try:
            summary = (await self._games.open(game.id)).match.status.summary()
        except (Damaged, NotFound):
            return None
        self._context.report_damage("a game's summary")
        return listed_game_payload(game._replace(summary=summary), *self._games.times())
