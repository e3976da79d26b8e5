"""Starting a game, entering it, and playing: the services that every other one builds on."""

import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from haru_ichiban.bots.view_json import position_as_json
from haru_ichiban.match import deadlines, referee
from haru_ichiban.match.header import Header
from haru_ichiban.match.log import Entry, Json, entry_to_json
from haru_ichiban.match.match import Match
from haru_ichiban.match.record_export import to_record
from haru_ichiban.profiles.documents import PROFILE
from haru_ichiban.profiles.profile import Profile
from haru_ichiban.rules.seats import SEATS, BySeat, Seat
from haru_ichiban.service.changes import change_for
from haru_ichiban.service.context import Caller, Context
from haru_ichiban.service.errors import bad_token, no_such_game
from haru_ichiban.service.live.cache import GameCache
from haru_ichiban.service.live.game import LiveGame, Plan
from haru_ichiban.service.live.outages import Outages
from haru_ichiban.service.live.scheduler import Scheduler
from haru_ichiban.service.payloads.public import (
    AdmissionPayload,
    StatePayload,
    admission,
    invite_path,
    state_payload,
)
from haru_ichiban.service.storage import STAND_IN_KEY, NewGame, Tokens
from haru_ichiban.service.terms import Terms, computer_strength, require_player


class Visit(NamedTuple):
    """Someone who has been let into a game."""

    game: LiveGame
    seat: Seat | None
    """None for a spectator."""


class Seated(NamedTuple):
    """Someone who has shown a seat's token."""

    game: LiveGame
    seat: Seat

    async def charged_to_player(self, caller: Caller) -> Caller:
        """Returns the caller, with the seat's player named as the one who pays."""
        return caller.as_player(await self.game.owner_of(self.seat))


class GameService:
    """Creates games, lets people into them, and plays their actions."""

    def __init__(
        self, context: Context, cache: GameCache, outages: Outages, scheduler: Scheduler
    ) -> None:
        self._context = context
        self._storage = context.storage
        self._cache = cache
        self._outages = outages
        self._scheduler = scheduler

    async def start(
        self, terms: Terms, key: str | None, retry_key: str | None, caller: Caller
    ) -> AdmissionPayload:
        """Starts a game on those terms, with an invitation if it is against a friend."""
        seat = Seat(terms.seat or self._context.rng.choice(SEATS))
        if terms.opponent == "friend" and not (terms.name or terms.names.get(seat)):
            terms = replace(terms, name=await self.name_of(key))
        header = terms.header(seat, self._context.today())
        made = await self.start_with(header, key, retry_key, caller, Seat(terms.seat or Seat.RED))
        if header.invited and made["token"]:
            made["invite"] = invite_from(made["token"])
            made["invite_url"] = invite_path(made["id"], made["invite"])
            await self._storage.add_invite(made["id"], made["invite"])
        return made

    async def start_with(
        self, header: Header, key: str | None, retry_key: str | None, caller: Caller, seat: Seat
    ) -> AdmissionPayload:
        """Starts a game with that header, unless the computer or the caller has too many."""
        require_player(header, key)
        caller = caller.as_player(key)
        self.require_computer(header, caller)
        caller.charge_games()
        seats = [each for each in SEATS if each not in (header.computer, header.invited)]
        new = self.prepare(header)
        return admission(*await self.create(new, seats, key, retry_key, caller), seat)

    async def name_of(self, key: str | None) -> str:
        """Returns the name in the player's profile, for a seat that was given none."""
        if not key:
            return ""
        stored = await self._storage.document((await self._storage.player_id(key), PROFILE))
        return Profile.from_json(stored).name

    def require_computer(self, header: Header, caller: Caller) -> None:
        """Refuses a new game if the computer has no room for it."""
        self._context.computer.require_capacity(caller.requester, computer_strength(header))

    async def create(
        self,
        new: NewGame,
        seats: Sequence[Seat],
        key: str | None,
        retry_key: str | None,
        caller: Caller,
    ) -> tuple[str, Tokens]:
        """Stores a game for one player, and returns its id and a token for each of their seats."""
        key = key_or_stand_in(key, retry_key)
        game_id, tokens = await self._storage.create_game(new, key, seats, retry_key)
        if not tokens:
            raise no_such_game()  # a retry, after its player has deleted the game
        if new.header["computer"]:
            game = await self._cache.get(game_id, fresh=True)
            game.requester = caller.requester
            self._scheduler.start_computer_turn(game)
        return game_id, tokens

    async def create_between(
        self, header: Header, player_ids: BySeat[Sequence[str]], origin: Json
    ) -> str:
        """Stores a game with given players seated, and returns its id.

        `origin` says what the game is for, such as a rematch. The same origin finds the same game.
        """
        return await self._storage.create_game_between(self.prepare(header), player_ids, origin)

    async def open(self, game_id: str, *, fresh: bool = True) -> LiveGame:
        """Returns a game, with any overdue clock ended. `GameCache.get` explains `fresh`."""
        game = await self._cache.get(game_id, fresh=fresh)
        await self._scheduler.expire_if_overdue(game)
        if fresh:
            self._scheduler.start_computer_turn(game)
        return game

    async def enter(self, game_id: str, token: str | None, *, fresh: bool = True) -> Visit:
        """Lets a seat in by its token, or a spectator with none."""
        game = await self.open(game_id, fresh=fresh)
        if not token and game.match.header.policy.spectators:
            return Visit(game, None)
        if not (token and (seat := await game.seat_of_token(token))):
            raise bad_token()
        return Visit(game, seat)

    async def change(
        self, game: LiveGame, plan: Plan, newcomer: tuple[Seat, str] | None = None
    ) -> None:
        """Makes a change, and then lets the computer answer. Services change games only so."""
        try:
            await game.change(plan, newcomer)
        finally:
            self._scheduler.start_computer_turn(game)

    def times(self) -> tuple[float, float]:
        """Returns when the last outage ended and the time now, which every clock depends on."""
        return self._outages.resumed_at, self._context.clock.time()

    async def state(
        self, visit: Visit | Seated, since: int | None, *, view: bool = False
    ) -> StatePayload:
        (game, seat), players = visit, await visit.game.public_ids()
        state = state_payload(game.match, seat, since, players, *self.times())
        if view:
            state["view"] = position_as_json(game.match.game.position.seen_by(seat))
        return state

    async def act(
        self, seated: Seated, decision: str, action: str, plan: str | None = None
    ) -> None:
        (game, seat), rng = seated, self._context.rng
        await self.change(game, lambda match: referee.act(match, seat, decision, action, rng, plan))

    async def croak(self, seated: Seated, decision: str, reaction_ms: float | None) -> None:
        (game, seat), rng = seated, self._context.rng
        ms = None if reaction_ms is None else round(reaction_ms)
        await self.change(game, lambda match: referee.react(match, seat, decision, ms, rng))

    async def resign(self, seated: Seated) -> None:
        await self.change(seated.game, lambda match: referee.resign(match, seated.seat))

    async def record(self, seated: Seated) -> str:
        """Returns the text of a finished game's record."""
        return await self._context.offload(to_record(seated.game.match).__str__)

    def prepare(self, header: Header, played: Sequence[Entry] = ()) -> NewGame:
        """Returns a game to store: what was `played`, and the draws that follow."""
        match, now = Match(header), self._context.clock.time()
        match.extend(played)
        due = [] if match.ended else referee.with_chance(match, self._context.rng)
        opening = change_for(match, deadlines.with_clock(match, due, now), now, is_new=True)
        entries = [*map(entry_to_json, played), *opening.entries]
        return NewGame(header.to_json(), opening._replace(entries=entries))


def invite_from(token: str, purpose: str = "invite") -> str:
    """Derives an invitation from a token, so that it can be shown again though it is not stored."""
    return hashlib.sha256(f"{purpose} {token}".encode()).hexdigest()[:32]


def key_or_stand_in(key: str | None, retry_key: str | None) -> str:
    """Returns the player's key. A caller without one is known by its retry key, or not at all."""
    return key or f"{STAND_IN_KEY}{retry_key or secrets.token_hex(16)}"
