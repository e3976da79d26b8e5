"""What an organiser does. Each method refuses anyone else."""

import hashlib
import io
import secrets
import zipfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from haru_ichiban.match.header import DAY_S
from haru_ichiban.match.record_export import to_record
from haru_ichiban.match.referee import Conflict
from haru_ichiban.records.record import Record
from haru_ichiban.rules.errors import HaruError
from haru_ichiban.rules.seats import RED, Seat
from haru_ichiban.service.context import Caller, Context
from haru_ichiban.service.errors import Damaged, NotFound
from haru_ichiban.service.games import GameService
from haru_ichiban.service.payloads.lobby import terms_payload
from haru_ichiban.service.payloads.tournaments import (
    NameListPayload,
    NewTournamentPayload,
    PublicTournamentPayload,
    new_tournament_payload,
    public_tournament_payload,
)
from haru_ichiban.service.terms import Terms
from haru_ichiban.service.tournaments.state import TournamentState
from haru_ichiban.service.tournaments.storage import ORGANISER
from haru_ichiban.service.tournaments.store import TournamentStore
from haru_ichiban.tournaments import results, roster, rounds
from haru_ichiban.tournaments.model import MOST_ENTRANTS, Entrant, Result, Tournament
from haru_ichiban.tournaments.name_lists import names_in

T = TypeVar("T")

NO_SHOW_S = 120
_WRITE_COST, _PAIRING_COST = 5, 50  # requests
_TOURNAMENT_COST = 10  # games


class OrganiserService:
    """Makes and runs tournaments."""

    def __init__(self, context: Context, store: TournamentStore, games: GameService) -> None:
        self._context = context
        self._store = store
        self._games = games

    async def create(
        self, key: str, new: Tournament, retry_key: str | None, caller: Caller
    ) -> NewTournamentPayload:
        """Stores a tournament. A wait for a no-show is set unless it has one, or lasts for days."""
        caller.as_player(key).charge_games(_TOURNAMENT_COST)
        terms = Terms("friend", **new.terms)
        header = terms.header(RED, self._context.today())  # refuses impossible terms
        if not (name := roster.tidied(new.name)):
            raise HaruError("name_needed", "a tournament needs a name")
        limits = [each for each in (header.move_seconds, header.game_seconds) if each]
        wait = None if min(limits, default=0) >= DAY_S else min([NO_SHOW_S, *limits])
        new = replace(
            new,
            name=name,
            terms={**terms_payload(replace(terms, rules=header.rule_changes))},
            no_show_seconds=new.no_show_seconds or wait,
        )
        tournament_id = _id_from(key, retry_key or secrets.token_hex())
        organiser = await self._context.storage.add_player(key), ORGANISER
        await self._store.add(tournament_id, new, {organiser})
        return new_tournament_payload(tournament_id)

    async def again(self, tournament_id: str, key: str, caller: Caller) -> NewTournamentPayload:
        """Makes the next tournament, with the same terms, people and organisers. There is one."""
        caller.as_player(key).charge_games(_TOURNAMENT_COST)

        state, next_id = await self._own(tournament_id, key), _id_from(tournament_id, "next")
        if not (old := state.tournament).is_finished:
            raise Conflict("tournament_not_over", "finish this tournament first")
        people = [
            Entrant(e.id, e.name, head_start=e.head_start) for e in old.people if e.status == "in"
        ]
        new = replace(
            old, entrants=people, rounds=[], draft=None, links={}, was_ended=False, next_id=None
        )
        staying = {ORGANISER, *old.playing}
        await self._store.add(next_id, new, {each for each in state.members if each[1] in staying})

        def point_to_it(state: TournamentState) -> None:
            state.tournament.next_id = next_id

        # This comes last, so that nobody is sent to a tournament that was never stored.
        await self._change(tournament_id, key, caller, point_to_it)
        return new_tournament_payload(next_id)

    async def read_names(
        self, tournament_id: str, key: str, text: str, caller: Caller
    ) -> NameListPayload:
        """Says which names a pasted list holds, and which of them need a question."""
        caller.as_player(key).charge_requests(_WRITE_COST)
        tournament = (await self._own(tournament_id, key)).tournament
        names = (await self._context.offload(partial(names_in, text)))[
            : max(MOST_ENTRANTS.values()) + 1
        ]
        return {"names": names, "repeated": roster.repeated(tournament, names)}

    async def add_entrants(
        self,
        tournament_id: str,
        key: str,
        names: Sequence[str],
        retry_key: str | None,
        caller: Caller,
    ) -> list[str]:
        retry = retry_key and _id_from(key, retry_key)
        _, ids = await self._change(
            tournament_id, key, caller, lambda state: roster.add(state.tournament, names, retry)
        )
        return ids

    async def edit_entrant(
        self, tournament_id: str, key: str, entrant: str, changes: Mapping[str, Any], caller: Caller
    ) -> None:
        """Changes any of `name`, `head_start` and `is_in`."""

        def edit(state: TournamentState) -> None:
            tournament = state.tournament
            if "name" in changes:
                roster.rename(tournament, entrant, changes["name"])
            if "head_start" in changes:
                roster.set_head_start(tournament, entrant, changes["head_start"])
            if "is_in" in changes:
                roster.set_status(tournament, entrant, "in" if changes["is_in"] else "removed")
                if not changes["is_in"] and roster.delete_if_unplayed(tournament, entrant):
                    state.members = {each for each in state.members if each[1] != entrant}

        await self._change(tournament_id, key, caller, edit)

    async def configure(
        self, tournament_id: str, key: str, settings: Mapping[str, Any], caller: Caller
    ) -> None:
        """Sets fields of the `Tournament`. Ending it leaves its running games to be played out."""

        def edit(state: TournamentState) -> None:
            if state.tournament.next_id:
                raise Conflict("tournament_over", "this tournament is over")
            state.tournament = replace(state.tournament, **settings, draft=None)

        await self._change(tournament_id, key, caller, edit)

    async def pair(
        self,
        tournament_id: str,
        key: str,
        number: int,
        caller: Caller,
        *,
        start: bool = True,
        anyway: bool = False,
        as_drafted: bool = False,
    ) -> PublicTournamentPayload:
        """Pairs a round once, and starts it unless it is to stay a draft."""
        caller.as_player(key).charge_requests(_PAIRING_COST)
        rng, now = self._context.rng, self._context.clock.time()

        def edit(state: TournamentState) -> None:
            if as_drafted:
                rounds.require_draft(state.tournament, number)
            rounds.draft_round(state.tournament, number, state.player_of, rng, anyway=anyway)
            if start:
                rounds.start_round(state.tournament, number, now)

        state, _ = await self._change(tournament_id, key, caller, edit)
        return public_tournament_payload(state.id, state.tournament)

    async def seat_together(
        self, tournament_id: str, key: str, one: str, other: str, caller: Caller, *, anyway: bool
    ) -> None:
        def edit(state: TournamentState) -> None:
            rounds.seat_together(
                state.tournament, one, other, state.player_of, state.has_begun, anyway=anyway
            )

        caller.as_player(key).charge_games()
        await self._change(tournament_id, key, caller, edit)

    async def move_table(
        self, tournament_id: str, key: str, table: int, caller: Caller, *, on_devices: bool
    ) -> None:
        def edit(state: TournamentState) -> None:
            rounds.set_on_devices(
                state.tournament, table, on_devices, state.player_of, state.has_begun
            )

        caller.as_player(key).charge_games()
        await self._change(tournament_id, key, caller, edit)

    async def enter_result(
        self,
        tournament_id: str,
        key: str,
        place: tuple[int, int],
        score: Mapping[str, int] | None,
        winner: Seat | None,
        caller: Caller,
    ) -> PublicTournamentPayload:
        """Enters or corrects the result at a round and table. With no score it is a forfeit."""

        def edit(state: TournamentState) -> None:
            result = (
                results.result_from(state.tournament, place, score, winner)
                if score
                else Result(winner)
            )
            results.rule(state.tournament, *place, result)

        state, _ = await self._change(tournament_id, key, caller, edit)
        return public_tournament_payload(state.id, state.tournament)

    async def new_link(self, tournament_id: str, key: str, entrant: str, caller: Caller) -> str:
        """Returns a path that gives a device an entrant's place, or a share in the running."""
        secret = secrets.token_hex(16)

        def edit(state: TournamentState) -> None:
            if entrant != ORGANISER and state.tournament.entrant(entrant).level:
                raise HaruError("no_such_entrant", "the computer needs no link")
            state.tournament.links[entrant] = link_hash(secret)

        await self._change(tournament_id, key, caller, edit)
        return f"/tournament/{tournament_id}#{secret}"

    async def records(self, tournament_id: str, key: str, caller: Caller) -> bytes:
        """Returns a zip file with the record of every finished game on devices."""
        tournament, caller = (await self._own(tournament_id, key)).tournament, caller.as_player(key)
        caller.charge_requests(_PAIRING_COST)
        with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for number, each in enumerate(tournament.rounds, 1):
                for place, table in enumerate(each.tables, 1):
                    event = {"Title": tournament.name, "Table": f"round {number}, table {place}"}
                    if table.game and (text := await self._record(table.game, event, caller)):
                        archive.writestr(f"round-{number:02}-table-{place:02}.haru", text)
        return content.getvalue()

    async def _record(self, game_id: str, event: Mapping[str, str], caller: Caller) -> str | None:
        with suppress(NotFound, Damaged):
            if (match := (await self._games.open(game_id)).match).ended:
                record = to_record(match)
                named = Record(record.game, {**event, **record.headers})
                return await self._context.heavy_work(caller.requester, named.__str__)
        return None

    async def _own(self, tournament_id: str, key: str) -> TournamentState:
        state = await self._store.read(tournament_id)
        state.require_organiser(await self._context.storage.player_id(key))
        return state

    async def _change(
        self, tournament_id: str, key: str, caller: Caller, edit: Callable[[TournamentState], T]
    ) -> tuple[TournamentState, T]:
        caller.as_player(key).charge_requests(_WRITE_COST)
        player_id = await self._context.storage.player_id(key)

        def as_organiser(state: TournamentState) -> T:
            state.require_organiser(player_id)
            return edit(state)

        return await self._store.change(tournament_id, as_organiser)


def link_hash(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _id_from(key: str, retry_key: str) -> str:
    return link_hash(f"{len(key)} {key} {retry_key}")[:16]
