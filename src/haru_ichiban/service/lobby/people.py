"""Past opponents, blocks, and the pages of players who have chosen to be shown."""

import contextlib

from haru_ichiban.service.context import Caller, Context
from haru_ichiban.service.errors import UNREADABLE, NotFound
from haru_ichiban.service.lobby.storage import Card, LobbyStorage
from haru_ichiban.service.payloads.lobby import (
    ContactsPayload,
    PersonPayload,
    PlayerPagePayload,
    PublicGamePayload,
    RankingPayload,
    person_payload,
    ranked_payload,
)
from haru_ichiban.service.storage import ListedGame

RANKED, GAMES_SEARCHED, GAMES_SHOWN = 100, 200, 20
_COST = 10  # requests


class PeopleService:
    """Shows a player only to past opponents, unless they have chosen a public page."""

    def __init__(self, context: Context, storage: LobbyStorage) -> None:
        self._players = context.storage
        self._storage = storage

    async def contacts(self, key: str, caller: Caller) -> ContactsPayload:
        caller.as_player(key).charge_requests(_COST)
        own = await self._storage.card(player_id := await self._players.player_id(key))
        met = await self._opponents(player_id)
        blocked = [
            met.pop(card.id, person_payload(card))
            for card in await self._storage.blocked(player_id)
        ]
        return {
            "id": player_id,
            "is_public": bool(own and own.is_public),
            "opponents": [*met.values()],
            "blocked": blocked,
        }

    async def may_challenge(self, key: str, other_id: str) -> bool:
        """Checks for a past opponent, or a player with a public page."""
        other = await self._storage.card(other_id)
        if not other or other.is_barred or other.is_bot:
            return False
        return other.is_public or other_id in await self._opponents(
            await self._players.player_id(key)
        )

    async def block(self, key: str, other_id: str, caller: Caller, *, is_blocked: bool) -> None:
        caller.as_player(key).charge_requests(_COST)
        await self._storage.set_blocked(key, other_id, is_blocked)

    async def show(self, key: str, caller: Caller, *, is_public: bool) -> None:
        caller.as_player(key).charge_requests(_COST)
        await self._storage.set_public(key, is_public)

    async def ranking(self) -> RankingPayload:
        return {"players": [*map(ranked_payload, await self._storage.top_players(RANKED))]}

    async def page(self, player_id: str, caller: Caller) -> PlayerPagePayload:
        """Returns a public page. It lists only games that began with an open challenge."""
        caller.charge_requests(_COST)
        if not ((card := await self._storage.card(player_id)) and card.is_public):
            raise NotFound("no_such_player", "that player has no public page")
        games = []
        for game, opponent in await self._storage.games_with_people(player_id, GAMES_SEARCHED):
            with contextlib.suppress(*UNREADABLE):
                if game.header.get("from_challenge") == "open":
                    games.append(_public_game(game, opponent))
        return {**ranked_payload(card), "games": games[:GAMES_SHOWN]}

    async def _opponents(self, player_id: str) -> dict[str, PersonPayload]:
        """Returns the latest first. One whose profile has no name keeps that of their game."""
        met: dict[str, PersonPayload] = {}
        for game, card in await self._storage.games_with_people(player_id, GAMES_SEARCHED):
            with contextlib.suppress(*UNREADABLE):
                name = card.name or game.summary["names"][game.seat.other.value]
                if not card.is_barred:
                    met.setdefault(card.id, person_payload(card._replace(name=name)))
        return met


def _public_game(game: ListedGame, opponent: Card) -> PublicGamePayload:
    summary = game.summary
    return {
        # The id lets anyone watch, and so see the opponent's name.
        "id": game.id if opponent.is_public else None,
        "opponent": person_payload(opponent) if opponent.is_public else None,
        "seat": game.seat,
        "rated": game.header["rated"],
        "updated": game.updated,
        "score": summary["score"],
        "round": summary["round"],
        "winner": summary["winner"],
        "ended": summary["ended"],
        "assisted": summary["assisted"],
    }
