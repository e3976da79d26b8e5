"""What a player or an onlooker does in a tournament."""

from collections.abc import Mapping

from haru_ichiban.match.referee import Conflict, Forbidden
from haru_ichiban.rules.seats import Seat
from haru_ichiban.service.context import Caller, Context
from haru_ichiban.service.payloads.agenda import MyTournamentPayload
from haru_ichiban.service.payloads.tournaments import (
    PlacePayload,
    PublicTournamentPayload,
    TournamentPayload,
    public_tournament_payload,
    tournament_payload,
)
from haru_ichiban.service.tournaments.organising import link_hash
from haru_ichiban.service.tournaments.state import TournamentState
from haru_ichiban.service.tournaments.storage import ORGANISER, TournamentStorage
from haru_ichiban.service.tournaments.store import TournamentStore
from haru_ichiban.tournaments import results, roster
from haru_ichiban.tournaments.standings import standings_csv

LISTED = 50
_WRITE_COST = 3  # requests


class EntrantService:
    """Shows a tournament to anyone who knows its id, and lets people take part."""

    def __init__(
        self, context: Context, storage: TournamentStorage, store: TournamentStore
    ) -> None:
        self.revisions = store.revisions
        self._context = context
        self._players = context.storage
        self._storage = storage
        self._store = store

    async def mine(self, key: str) -> list[MyTournamentPayload]:
        return await self._storage.tournaments_of(key, LISTED)

    async def public(self, tournament_id: str) -> PublicTournamentPayload:
        state = await self._store.read(tournament_id)
        return public_tournament_payload(state.id, state.tournament)

    async def view(
        self, tournament_id: str, key: str, round_number: int | None, *, with_ponds: bool
    ) -> TournamentPayload:
        """Returns the page's view, with one round's tables: the latest, unless another is named."""
        viewer = await self._players.player_id(key) if key else None
        state, now = await self._store.read(tournament_id), self._context.clock.time()
        return tournament_payload(state, viewer, round_number, now, with_ponds=with_ponds)

    async def csv(self, tournament_id: str) -> bytes:
        return standings_csv((await self._store.read(tournament_id)).tournament)

    async def join(self, tournament_id: str, key: str, name: str, caller: Caller) -> str:
        """Gives the player a place, and returns their entrant's id."""
        player_id = await self._stored_player(key, caller)

        def edit(state: TournamentState) -> str:
            entrant = roster.join(state.tournament, name, state.entrant_of(player_id))
            state.members.add((player_id, entrant))
            return entrant

        return (await self._store.change(tournament_id, edit))[1]

    async def leave(self, tournament_id: str, key: str, caller: Caller) -> None:
        player_id = await self._stored_player(key, caller)

        def edit(state: TournamentState) -> None:
            own = state.entrant_of(player_id)
            if own and state.tournament.entrant(own).status == "in":
                roster.set_status(state.tournament, own, "left")

        await self._store.change(tournament_id, edit)

    async def report(
        self,
        tournament_id: str,
        key: str,
        place: tuple[int, int],
        score: Mapping[str, int],
        winner: Seat | None,
        caller: Caller,
    ) -> None:
        """Reports the score of the player's own game on a real board."""
        player_id = await self._stored_player(key, caller)

        def edit(state: TournamentState) -> None:
            result = results.result_from(state.tournament, place, score, winner)
            results.report(state.tournament, *place, state.entrant_of(player_id), result)

        await self._store.change(tournament_id, edit)

    async def use_link(
        self, tournament_id: str, key: str, secret: str, caller: Caller, *, agreed: bool
    ) -> PlacePayload:
        """Says whose place a link gives, and gives it once the player has `agreed`."""
        player_id = await self._stored_player(key, caller)

        def edit(state: TournamentState) -> PlacePayload:
            links = state.tournament.links
            entrant = next((each for each in links if links[each] == link_hash(secret)), None)
            if entrant is None:
                raise Forbidden("bad_place_link", "that link has been used: ask for a new one")
            if entrant != ORGANISER and state.entrant_of(player_id) not in (None, entrant):
                raise Conflict("has_a_place", "this device already has a place in the tournament")
            if agreed:
                del links[entrant]
                # A place is on one profile, while any number may share the running.
                kept = {
                    each for each in state.members if entrant == ORGANISER or each[1] != entrant
                }
                state.members = kept | {(player_id, entrant)}
            return {"name": state.tournament.entrant(entrant).name if entrant else None}

        return (await self._store.change(tournament_id, edit))[1]

    async def _stored_player(self, key: str, caller: Caller) -> str:
        caller.as_player(key).charge_requests(_WRITE_COST)
        return await self._players.add_player(key)
