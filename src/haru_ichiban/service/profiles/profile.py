"""A player's name, rating and progress. A player is named by their key."""

import contextlib
from collections.abc import Callable
from datetime import date

from haru_ichiban.match.header import Header
from haru_ichiban.match.log import Json
from haru_ichiban.profiles.documents import EXERCISES, PROFILE, RESULT, TRY, read_exercises
from haru_ichiban.profiles.exercises import Exercise
from haru_ichiban.profiles.profile import Profile
from haru_ichiban.profiles.results import PuzzleTry, Result
from haru_ichiban.puzzles.catalog import shipped
from haru_ichiban.service.context import Context
from haru_ichiban.service.errors import UNREADABLE
from haru_ichiban.service.payloads.profiles import (
    MePayload,
    ProgressPayload,
    SummaryPayload,
    me_payload,
    progress_payload,
    summary_payload,
)
from haru_ichiban.service.storage import DocumentKey, ListedGame

_PAST_GAMES = 200
"""How many of the games from before there were profiles are counted."""


class ProfileService:
    """Reads and changes a profile. Reading stores nothing for a key that has not been seen."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._storage = context.storage

    async def me(self, key: str) -> MePayload:
        return me_payload(*await self.load(key))

    async def rename(self, key: str, name: str) -> MePayload:
        await self._change(key, lambda profile: setattr(profile, "name", name))
        return await self.me(key)

    async def summary(self, key: str) -> SummaryPayload:
        player_id, profile = await self.load(key)
        return summary_payload(profile, (await self.exercises(player_id))[0])

    async def progress(self, key: str) -> ProgressPayload:
        player_id, profile = await self.load(key)
        return progress_payload(profile, *await self.exercises(player_id))

    async def exercises(self, player_id: str) -> tuple[list[Exercise], int]:
        return read_exercises(await self._storage.document((player_id, EXERCISES)))

    async def load(self, key: str) -> tuple[str, Profile]:
        """Returns the player's id and profile."""
        player_id = await self._storage.player_id(key)
        profile = Profile.from_json(await self._storage.document((player_id, PROFILE)))
        if not profile.has_history and (past := await self._past(key)):
            await self._count_past(player_id, past)
            profile = Profile.from_json(await self._storage.document((player_id, PROFILE)))
        return player_id, profile

    async def rate_puzzle(self, key: str, puzzle_id: str, rating: int, *, solved: bool) -> None:
        """Counts a first try at a puzzle. Any later one changes nothing."""
        await self.load(key)  # tries from before there were profiles come first
        player_id = await self._storage.add_player(key)
        keys = own, tried = (player_id, PROFILE), (player_id, TRY + puzzle_id)
        attempt = PuzzleTry(self._context.clock.time(), rating, solved)

        def change(stored: Json | None, earlier: Json | None) -> dict[DocumentKey, Json]:
            (profile := Profile.from_json(stored)).add_puzzle(attempt)
            profile.has_history = True
            return {} if earlier else {own: profile.to_json(), tried: attempt._asdict()}

        await self._storage.update_documents(keys, change)

    async def mark_daily(self, key: str, day: date, strength: str, *, solved: bool) -> None:
        def mark(profile: Profile) -> None:
            profile.daily = profile.daily.after(day, strength, solved=solved)

        await self._change(key, mark)

    async def _change(self, key: str, change: Callable[[Profile], None]) -> None:
        own = await self._storage.add_player(key), PROFILE

        def changed(stored: Json | None) -> dict[DocumentKey, Json]:
            change(profile := Profile.from_json(stored))
            return {own: profile.to_json()}

        await self._storage.update_documents([own], changed)

    async def _past(self, key: str) -> dict[str, Result | PuzzleTry | None]:
        """Returns what the player's stored games and puzzles would add, by document name."""
        games = await self._storage.games_of(key, 0, _PAST_GAMES)
        past: dict[str, Result | PuzzleTry | None] = {
            RESULT + game.id: _past_result(game) for game in reversed(games)
        }
        if puzzles := await self._storage.puzzle_results(key):
            known = await self._context.offload(shipped)
            # Their order was not stored. A player mostly went from easy ones to harder ones.
            for puzzle in (each for each in known.puzzles if each.id in puzzles):
                past[TRY + puzzle.id] = PuzzleTry(0, puzzle.rating, puzzles[puzzle.id].first_try)
        return past

    async def _count_past(self, player_id: str, past: dict[str, Result | PuzzleTry | None]) -> None:
        due = {(player_id, name): each for name, each in past.items() if each}

        def change(stored: Json | None, *earlier: Json | None) -> dict[DocumentKey, Json]:
            profile, new = Profile.from_json(stored), {}
            for (key, each), is_counted in zip(due.items(), earlier, strict=True):
                if not is_counted and isinstance(each, Result):
                    new[key] = profile.add_result(each).to_json()
                elif not is_counted and isinstance(each, PuzzleTry):
                    profile.add_puzzle(each)
                    new[key] = each._asdict()
            profile.has_history = True
            return new | {(player_id, PROFILE): profile.to_json()}

        await self._storage.update_documents([(player_id, PROFILE), *due], change)


def _past_result(game: ListedGame) -> Result | None:
    """Returns None for a game that does not count, or that `ResultService` must rate."""
    with contextlib.suppress(*UNREADABLE):
        header, summary = Header.from_json(game.header), game.summary
        has_begun = summary["ended"] in ("points", "five", "rounds") or summary["round"] > 1
        is_left_out = header.rated or header.imported or header.policy.shared_device
        if summary["winner"] and has_begun and not is_left_out:
            return Result.of(header, summary, game.seat, game.updated)
    return None
