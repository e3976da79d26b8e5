"""The services' `Storage` on a device, which has one player and nobody else to keep out.

| Key | Document |
|---|---|
| `game/ID` | `header`, `seats`, `version`, the game's columns, and `sent` once a server has it |
| `log/ID` | the list of entries |
| `review/ID` | `course`, and `verdicts` by their place in the history |
| `puzzle/ID` | `solved`, `first_try`, and `sent` once a server has it |
| `player/NAME` | the player's documents, as `profiles/documents.py` lists them |
| `due/ID` | a game's `deadline`, or the `version` and `winner` of an end that is not counted yet |
"""

import hashlib
import math
import secrets
import sys
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from haru_ichiban.coach.payloads import VerdictPayload
from haru_ichiban.device.documents import Documents
from haru_ichiban.match.log import Json
from haru_ichiban.rules.errors import HaruError
from haru_ichiban.rules.seats import BySeat, Seat
from haru_ichiban.service.storage import (
    Addition,
    DocumentChange,
    DocumentKey,
    GameColumns,
    GameEvent,
    ListedGame,
    NewGame,
    PuzzleResult,
    Tokens,
)

ID_LENGTH = 20
"""A server's ids are shorter, which is how the page knows where a game is kept."""
PLAYERS_OWN = "player/"
DUE = "due/"
_PLAYER = "device"


def needs_server() -> HaruError:
    return HaruError("needs_server", "playing with someone on another device needs a server")


def id_from(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:ID_LENGTH]


def keys_of(game_id: str) -> list[str]:
    """Returns the keys of a game's own document, its log and its review."""
    return [f"{kind}/{game_id}" for kind in ("game", "log", "review")]


def game_document(game: NewGame, seats: Sequence[Seat]) -> Json:
    log, columns, _ = game.opening
    return {"header": game.header, "seats": seats, "version": len(log), **columns._asdict()}


def due_document(columns: GameColumns, version: int) -> Json | None:
    """Returns what the background work must know of a game, so that it need not read them all."""
    if columns.winner and version:
        return {"version": version, "winner": columns.winner}
    return {"deadline": columns.deadline} if columns.deadline else None


class DeviceStorage:
    """Keeps games, reviews, puzzle results and the profile as documents.

    Keys are ignored, and a seat's token is its name. So a link to a game still works after a
    backup has been restored.
    """

    faults = 0  # no clock runs against an absent player, so a fault need not restart one

    def __init__(self, documents: Documents) -> None:
        self._documents = documents
        self._resumed_at = 0.0
        self._claimed: list[GameEvent] = []

    async def create_game(
        self, game: NewGame, key: str, seats: Sequence[Seat], retry_key: str | None
    ) -> tuple[str, Tokens]:
        game_id = id_from(retry_key or secrets.token_hex())
        own, log, _ = keys_of(game_id)
        new: Json = {own: game_document(game, seats), log: game.opening.entries}
        new[DUE + game_id] = due_document(game.opening.columns, 0)
        await self._documents.update([*new], lambda stored, *_: {} if stored else new)
        return game_id, await self.tokens_for_player(game_id, key)

    async def append(self, addition: Addition) -> bool:
        game_id, version, (entries, columns, _), _ = addition
        own, log, _ = keys_of(game_id)

        def change(game: Json | None, earlier: list[Json], _: Json | None) -> Json:
            if not game or game["version"] != version:
                return {}
            # A take-back reopens a game, and then a server's copy is out of date.
            news = {"version": version + len(entries), "sent": False, **columns._asdict()}
            due = due_document(columns, version + len(entries))
            return {own: game | news, log: [*earlier, *entries], DUE + game_id: due}

        return await self._documents.update([own, log, DUE + game_id], change)

    async def header(self, game_id: str) -> Json | None:
        return (await self._game(game_id)).get("header")

    async def entries_after(self, game_id: str, version: int) -> list[Json] | None:
        log: list[Json] | None = await self._documents.get(f"log/{game_id}")
        return None if log is None else log[version:]

    async def versions(self, game_ids: Sequence[str]) -> dict[str, int]:
        return {each: game["version"] for each in game_ids if (game := await self._game(each))}

    async def overdue_games(self, now: float, resumed: float, limit: int) -> list[str]:
        due = await self._documents.all(DUE)
        return [each for each in due if due[each].get("deadline", math.inf) <= now][:limit]

    async def seats_of(self, game_id: str, key: str) -> list[Seat]:
        return [*map(Seat, (await self._game(game_id)).get("seats", ()))]

    async def seat_of_token(self, game_id: str, token: str) -> Seat | None:
        return Seat(token) if token in await self.seats_of(game_id, _PLAYER) else None

    async def tokens_for_player(self, game_id: str, key: str) -> Tokens:
        return {seat: seat.value for seat in await self.seats_of(game_id, key)}

    async def players_at(self, game_id: str) -> BySeat[Sequence[str]]:
        seats = await self.seats_of(game_id, _PLAYER)
        return BySeat.of(lambda seat: [_PLAYER] if seat in seats else [])

    async def games_of(self, key: str, offset: int, limit: int) -> list[ListedGame]:
        """Leaves out the games that a server has, since its own list shows them."""
        listed = [
            ListedGame(each, game["header"], game["summary"], game["updated"], Seat(seats[0]))
            for each, game in (await self._documents.all("game/")).items()
            if not game.get("sent") and (seats := game["seats"])
        ]
        return sorted(listed, key=lambda game: (-game.updated, game.id))[offset : offset + limit]

    async def inbox(self, key: str, finished: int) -> list[ListedGame]:
        return await self.games_of(key, 0, sys.maxsize)

    async def remove_from_list(self, game_id: str, key: str) -> None:
        keys = [*keys_of(game_id), DUE + game_id]
        await self._documents.update(keys, lambda *_: dict.fromkeys(keys))

    async def verdicts(self, game_id: str, course: int) -> dict[int, VerdictPayload]:
        stored = _verdicts_in(await self._documents.get(f"review/{game_id}"), course)
        return {int(at): verdict for at, verdict in stored.items()}

    async def save_verdicts(
        self, game_id: str, course: int, new: Mapping[int, VerdictPayload]
    ) -> None:
        own, _, key = keys_of(game_id)

        def change(game: Json | None, review: Json | None) -> Json:
            verdicts = {str(at): new[at] for at in new} | _verdicts_in(review, course)
            return {key: {"course": course, "verdicts": verdicts}} if game else {}

        await self._documents.update([own, key], change)

    async def delete_verdicts(self, game_id: str) -> None:
        key = f"review/{game_id}"
        await self._documents.update([key], lambda _: {key: None})

    async def puzzle_results(self, key: str) -> dict[str, PuzzleResult]:
        stored = await self._documents.all("puzzle/")
        return {each: PuzzleResult(r["solved"], r["first_try"]) for each, r in stored.items()}

    async def save_puzzle_result(self, key: str, puzzle_id: str, solved: bool) -> None:
        """Only the first result settles `first_try`, and no later miss undoes a solution."""

        def change(old: Json | None) -> Json:
            if old and (old["solved"] or not solved):
                return {}
            return {f"puzzle/{puzzle_id}": {"solved": solved, "first_try": solved and not old}}

        await self._documents.update([f"puzzle/{puzzle_id}"], change)

    async def player_id(self, key: str) -> str:
        return _PLAYER

    async def add_player(self, key: str) -> str:
        return _PLAYER

    async def document(self, key: DocumentKey) -> Json | None:
        found: Json | None = await self._documents.get(PLAYERS_OWN + key[1])
        return found

    async def documents(self, player_id: str) -> dict[str, Json]:
        return await self._documents.all(PLAYERS_OWN)

    async def update_documents(self, keys: Sequence[DocumentKey], change: DocumentChange) -> None:
        def changed(*stored: Json | None) -> Json:
            return {PLAYERS_OWN + name: new for (_, name), new in change(*stored).items()}

        await self._documents.update([PLAYERS_OWN + name for _, name in keys], changed)

    async def claim_events(
        self, claim: str, now: float, until: float, limit: int
    ) -> list[GameEvent]:
        """Returns the ends of games. Two tabs may both get one, which its handlers allow for."""
        self._claimed = [
            GameEvent(each, due["version"], "game_ended", (Seat(due["winner"]),))
            for each, due in (await self._documents.all(DUE)).items()
            if "winner" in due
        ][:limit]
        return self._claimed

    async def finish_events(self, claim: str, failed: Sequence[GameEvent]) -> None:
        for event in set(self._claimed) - set(failed):
            await self._finish(event)

    async def _finish(self, event: GameEvent) -> None:
        def change(due: Json | None) -> Json:
            return {key: None} if due and due.get("version") == event.version else {}

        await self._documents.update([key := DUE + event.game_id], change)

    async def resumed_at(self) -> float:
        return self._resumed_at

    async def mark_resumed(self, at: float) -> None:
        self._resumed_at = at

    async def _game(self, game_id: str) -> Json:
        return await self._documents.get(f"game/{game_id}") or {}

    # Each tab keeps its own time, and a list is polled.

    async def send_heartbeat(self, process: str, at: float) -> None: ...

    async def end_heartbeat(self, process: str) -> None: ...

    async def latest_heartbeat_except(self, process: str) -> float:
        return 0.0

    async def list_revisions(self, keys: Sequence[str]) -> dict[str, int]:
        return {}

    async def revise_lists(self, game_ids: Collection[str]) -> None: ...

    # Every game is on the one player's list from the start, and nobody else can be let in.

    async def add_to_list(self, game_id: str, seat: Seat, key: str, both_seats: bool) -> None: ...

    async def is_invite(self, game_id: str, invite: str) -> bool:
        return False

    async def add_invite(self, game_id: str, invite: str) -> None:
        raise needs_server()

    async def tokens_for_seat(self, game_id: str, seat: Seat) -> Tokens:
        raise needs_server()

    async def create_game_between(
        self, game: NewGame, player_ids: BySeat[Sequence[str]], origin: Json
    ) -> str:
        raise needs_server()


def _verdicts_in(review: Json | None, course: int) -> dict[str, Any]:
    return dict(review["verdicts"]) if review and review["course"] == course else {}
