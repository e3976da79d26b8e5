"""Making, listing and taking challenges."""

import asyncio
import secrets
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import aclosing
from dataclasses import replace

from haru_ichiban.match.policy import among_strangers
from haru_ichiban.match.referee import Forbidden
from haru_ichiban.rules.seats import RED, SEATS, BySeat, Seat
from haru_ichiban.service.context import Caller, Context
from haru_ichiban.service.errors import no_such_game
from haru_ichiban.service.games import GameService
from haru_ichiban.service.live.lists import Revisions
from haru_ichiban.service.lobby.people import PeopleService
from haru_ichiban.service.lobby.storage import LobbyStorage, Meeting, NewChallenge
from haru_ichiban.service.payloads.agenda import ChallengePayload, OwnChallengePayload
from haru_ichiban.service.payloads.lobby import (
    ChallengesPayload,
    NewChallengePayload,
    challenge_payload,
    terms_payload,
)
from haru_ichiban.service.payloads.public import AdmissionPayload, admission
from haru_ichiban.service.storage import SeatedGame
from haru_ichiban.service.terms import Terms

LISTED = 200
NO_SHOW_S = 60
RENEW_EVERY_S = 5
_SHARED_LIST_LASTS_S = 30
_WRITE_COST = 10  # requests

_Listing = list[tuple[ChallengePayload, frozenset[str]]]
"""Each open challenge, with the players from whom it is hidden."""


class ChallengeService:
    """Pairs players who have no link to each other."""

    def __init__(
        self,
        context: Context,
        storage: LobbyStorage,
        games: GameService,
        people: PeopleService,
        lists: Revisions,
    ) -> None:
        self._context = context
        self._storage = storage
        self._games = games
        self._people = people
        self._lists = lists
        self._revisions = Revisions(self._read_revision)
        self._seen: set[str] = set()
        """The keys that have asked for a list since the last renewal."""
        self._shared: tuple[int, float, _Listing] = -1, 0, []
        self._reading = asyncio.Lock()

    async def offer(
        self,
        key: str,
        terms: Terms,
        caller: Caller,
        *,
        to_player: str | None = None,
        is_bot: bool = False,
        retry_key: str | None = None,
    ) -> NewChallengePayload:
        """Adds a challenge, or pairs it with one that waits. The same one is not added twice."""
        caller.as_player(key).charge_requests(_WRITE_COST)
        caller.as_player(key).charge_games()
        header = terms.header(RED, self._context.today())  # refuses impossible terms
        if to_player and not await self._people.may_challenge(key, to_player):
            raise Forbidden("not_available", "that player cannot be challenged")
        # Red scores about 45%, so nobody chooses a colour in a rated game.
        terms = replace(terms, rules=header.rule_changes, seat=None if terms.rated else terms.seat)
        matching = {**terms_payload(terms), "score": header.start.score.as_dict()}
        stored = matching | {"opponent": "friend", "seat": terms.seat, "name": terms.name}
        new = NewChallenge(stored, matching, to_player, header.is_quick, is_bot, retry_key)
        self.note_presence(key)
        challenge_id, game_id = await self._storage.add_challenge(key, new, self._now(), self._pair)
        return {"id": challenge_id, "game": await self._admit(game_id, key) if game_id else None}

    async def accept(self, challenge_id: str, key: str, caller: Caller) -> AdmissionPayload:
        caller.as_player(key).charge_requests(_WRITE_COST)
        caller.as_player(key).charge_games()
        game_id = await self._storage.accept_challenge(challenge_id, key, self._now(), self._pair)
        return await self._admit(game_id, key)

    async def withdraw(self, challenge_id: str, key: str, caller: Caller) -> None:
        """Withdraws the player's own challenge, or declines one that they were sent."""
        caller.as_player(key).charge_requests(_WRITE_COST)
        await self._storage.withdraw_challenge(challenge_id, key)

    async def listing(self, key: str) -> ChallengesPayload:
        """Returns the open challenges. With a key, it leaves out those that a block forbids."""
        self.note_presence(key)
        viewer = await self._context.storage.player_id(key) if key else ""
        return _seen_by(viewer, await self._listing_at(await self._storage.lobby_revision()))

    async def follow(
        self, key: str, encode: Callable[[ChallengesPayload], str]
    ) -> AsyncGenerator[str, None]:
        """Yields the encoded list now and after each change, which is read once for everybody."""
        viewer = await self._context.storage.player_id(key)
        async with aclosing(self._revisions.changes("")) as changes:
            async for revision in changes:
                yield encode(_seen_by(viewer, await self._listing_at(revision)))

    async def own(self, key: str) -> tuple[list[OwnChallengePayload], list[ChallengePayload]]:
        """Returns the challenges that the player has made, and those that they have been sent."""
        self.note_presence(key)
        made, received = await self._storage.challenges_of(key, self._now())
        return [
            {
                **challenge_payload(each),
                "to_name": each.to.name if each.to else None,
                "needs_presence": each.needs_presence,
            }
            for each in made
        ], [*map(challenge_payload, received)]

    def note_presence(self, key: str) -> None:
        self._seen.add(key[:200])

    async def renew(self) -> None:
        """Keeps the quick challenges of those who are here, and deletes those that have expired."""
        present, self._seen = self._seen | self._lists.followed, set()
        await self._storage.renew_challenges(present, self._now())
        await self._storage.expire_challenges(self._now())

    async def poll(self) -> None:
        await self._revisions.poll()

    def _now(self) -> float:
        return self._context.clock.time()

    async def _read_revision(self, _: Sequence[str]) -> dict[str, int]:
        return {"": await self._storage.lobby_revision()}

    async def _listing_at(self, revision: int) -> _Listing:
        async with self._reading:
            known, read_at, listing = self._shared
            # Names and ratings change without a revision, so an old list is read again too.
            if known < revision or self._now() > read_at + _SHARED_LIST_LASTS_S:
                found = await self._storage.open_challenges(self._now(), LISTED)
                listing = [(challenge_payload(each), each.hidden_from) for each in found]
                self._shared = max(known, revision), self._now(), listing
            return listing

    async def _admit(self, game_id: str, key: str) -> AdmissionPayload:
        if not (tokens := await self._context.storage.tokens_for_player(game_id, key)):
            raise no_such_game()  # a retry, after its player has deleted the game
        return admission(game_id, tokens)

    def _pair(self, meeting: Meeting) -> SeatedGame:
        challenge, terms = meeting.challenge, Terms(**meeting.challenge.terms)
        seat = self._makers_seat(meeting)
        cards = BySeat(meeting.taker, meeting.taker).replacing(seat, challenge.maker)
        given = BySeat("", "").replacing(seat.other, meeting.takers_terms.get("name", ""))
        given = given.replacing(seat, terms.name)
        bots = tuple(each for each in SEATS if cards[each].is_bot)
        usual = terms.header(seat, self._context.today())
        header = replace(
            usual,
            invited=None,
            names=BySeat.of(lambda each: given[each] or cards[each].name),
            policy=among_strangers(usual.policy)._replace(rematch_offers=not bots),
            no_show_seconds=NO_SHOW_S if usual.is_quick else None,
            from_challenge="direct" if challenge.to else "open",
            bots=bots,
        )
        players = {each: cards[each].id for each in SEATS}
        return SeatedGame(secrets.token_hex(8), self._games.prepare(header), players)

    def _makers_seat(self, meeting: Meeting) -> Seat:
        """Gives each the colour that they asked for, or else the other one than last time."""
        if asked := meeting.challenge.terms["seat"]:
            return Seat(asked)
        if other := meeting.takers_terms.get("seat") or meeting.makers_last_seat:
            return Seat(other).other
        return self._context.rng.choice(SEATS)


def _seen_by(viewer: str, listing: _Listing) -> ChallengesPayload:
    return {"challenges": [each for each, hidden_from in listing if viewer not in hidden_from]}
