"""What the page's table needs of a stored game: frames, past rounds, hands and take-backs."""

from collections.abc import AsyncGenerator, Callable

from haru_ichiban.bots.levels import PLAYERS
from haru_ichiban.match import referee
from haru_ichiban.service.context import Context
from haru_ichiban.service.errors import TooMany, bad_token, no_such_game
from haru_ichiban.service.games import GameService, Seated, Visit
from haru_ichiban.service.live.cache import GameCache
from haru_ichiban.service.live.game import LiveGame
from haru_ichiban.service.live.presence import Presence
from haru_ichiban.service.payloads.frames import (
    FramePayload,
    HandPayload,
    PastRoundPayload,
    VersionPayload,
    frame_payload,
    friend_payload,
    past_round_payload,
)
from haru_ichiban.service.terms import computer_strength

MOST_SPECTATORS = 100


class TableService:
    """Sends a table its frames, and keeps track of who has it open."""

    def __init__(self, context: Context, games: GameService, cache: GameCache) -> None:
        self.report_presence: Callable[[LiveGame], None] = lambda _: None
        """A host with several processes sets this, to tell the others who is here."""
        self._computer = context.computer
        self._games = games
        self._cache = cache

    def frame(self, visit: Visit, since: int | None, *, polling: bool = False) -> FramePayload:
        """Returns the table as this visitor sees it. A seat that is `polling` counts as present."""
        (game, seat), match = visit, visit.game.match
        if polling and seat:
            self._update_presence(game, lambda presence: presence.note_poll(seat))
        friend = None
        if game.presence:
            friend = friend_payload(match, game.presence.everywhere, *self._games.times())
        is_ready = self._computer.is_ready_for(computer_strength(match.header))
        return frame_payload(match, seat, since, friend, computer_ready=is_ready)

    async def follow(
        self,
        visit: Visit,
        token: str,
        since: int | None,
        encode: Callable[[FramePayload], str],
        *,
        is_hidden: bool = False,
    ) -> AsyncGenerator[str, None]:
        """Yields an encoded frame now and after each change. The visitor is present meanwhile."""
        (game, seat), revocations = visit, visit.game.revocations
        if not seat and game.presence and game.presence.sockets[None] >= MOST_SPECTATORS:
            raise TooMany("too_many_sockets", "this game has too many spectators", seconds=10)
        if seat:
            await game.public_ids()  # so that the first action need not wait to read them
        self._update_presence(game, lambda presence: presence.count_socket(seat, 1, is_hidden))
        try:
            with game.subscription() as changed:
                text = encode(self.frame(visit, since))
                while True:
                    since = game.match.version
                    yield text
                    await changed.wait()
                    changed.clear()
                    while seat and revocations != game.revocations:
                        revocations = game.revocations
                        if not await game.seat_of_token(token):
                            raise bad_token()
                    if game.is_deleted:
                        raise no_such_game()
                    cached = {} if seat else game.spectator_frames
                    text = cached[since] = cached.get(since) or encode(self.frame(visit, since))
        finally:
            self._update_presence(game, lambda presence: presence.count_socket(seat, -1, is_hidden))

    def past_round(self, visit: Visit, number: int) -> PastRoundPayload:
        return past_round_payload(visit.game.match, visit.seat, number)

    def hand(self, seated: Seated) -> HandPayload:
        return {"hand": seated.game.match.game.view(seated.seat).hand}

    async def take_back(self, seated: Seated, version: int) -> VersionPayload:
        await self._games.change(seated.game, lambda match: referee.take_back(match, version))
        return {"version": seated.game.match.version}

    def expire_stale_presence(self) -> None:
        for game in list(self._cache.loaded.values()):
            if game.presence and game.presence.expire_stale():
                game.announce()
            self.report_presence(game)

    def is_computer_ready(self) -> bool:
        """Returns whether every level can play."""
        return self._computer.is_ready_for(PLAYERS["best"])

    async def announce_computer_when_ready(self) -> None:
        await self._computer.warm_up()
        for game in self._cache.subscribed():
            if game.match.header.computer:
                game.announce()

    def _update_presence(self, game: LiveGame, update: Callable[[Presence], None]) -> None:
        if presence := game.presence:
            before = presence.everywhere
            update(presence)
            if presence.everywhere != before:
                game.announce()
            self.report_presence(game)
