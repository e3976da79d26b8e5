"""A tournament as one request holds it, and the change that must then be stored."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from haru_ichiban.match.header import Header
from haru_ichiban.match.referee import Forbidden
from haru_ichiban.match.status import Summary
from haru_ichiban.rules.seats import RED, SEATS, BySeat, Seat
from haru_ichiban.service.payloads.agenda import TournamentSummaryPayload
from haru_ichiban.service.storage import NewGame, SeatedGame
from haru_ichiban.service.terms import Terms
from haru_ichiban.service.tournaments.storage import (
    ORGANISER,
    Member,
    StoredTournament,
    TournamentChange,
)
from haru_ichiban.tournaments.model import Table, Tournament


@dataclass
class TournamentState:
    """A tournament with its members, and the summaries of the games that it waits for."""

    id: str
    stored: StoredTournament
    tournament: Tournament
    members: set[Member]
    summaries: dict[str, Summary] = field(default_factory=dict)

    @property
    def player_of(self) -> dict[str, str]:
        """The player's id, for each entrant who has a device."""
        return {entrant: player for player, entrant in self.members if entrant != ORGANISER}

    def entrant_of(self, player_id: str | None) -> str | None:
        return min((e for e, player in self.player_of.items() if player == player_id), default=None)

    def is_organiser(self, player_id: str | None) -> bool:
        return (player_id, ORGANISER) in self.members

    def require_organiser(self, player_id: str) -> None:
        if not self.is_organiser(player_id):
            raise Forbidden("not_organiser", "only its organiser can change a tournament")

    def has_begun(self, table: Table) -> bool:
        """Checks whether both players have bid in the table's game."""
        summary = self.summaries.get(table.game or "")
        return bool(summary and not summary["absent"])

    def change(
        self, prepare: Callable[[Header], NewGame], today: str, now: float
    ) -> TournamentChange | None:
        """Gives a game to each table that lacks one, and returns all that differs from storage."""
        games = self._new_games(prepare, today)
        document, old = self.tournament.to_json(), self.stored
        if document == old.document and self.members == old.members:
            return None
        before = Tournament.from_json(old.document) if old.revision else None
        joining = self.members - old.members
        moved = {entrant: player for player, entrant in joining}
        made = {each.id for each in games}
        listings = [
            (table.game, seat, moved[entrant])
            for table in self.tournament.tables()
            for seat, entrant in table.seats.items()
            if table.game and table.game not in made and entrant in moved
        ]
        return TournamentChange(
            self.id,
            old.revision,
            document,
            summary_of(self.tournament),
            now,
            joining,
            old.members - self.members,
            games,
            listings,
            self._overruled(before) if before else [],
            is_news=before is not None and _is_news(before, self.tournament),
        )

    def _overruled(self, before: Tournament) -> list[str]:
        """Returns the games that have lost their table, or been given a result by people."""
        now = {table.game: table for table in self.tournament.tables()}
        return [
            old.game
            for old in before.tables()
            if old.game
            and (old.game not in now or (now[old.game].is_ruled and now[old.game] != old))
        ]

    def _new_games(self, prepare: Callable[[Header], NewGame], today: str) -> list[SeatedGame]:
        games, player_of = [], self.player_of
        for table in self.tournament.tables():
            if table.on_devices and not (table.game or table.result):
                table.game = secrets.token_hex(8)
                players = {s: player_of[e] for s, e in table.seats.items() if e in player_of}
                games.append(SeatedGame(table.game, prepare(self._header(table, today)), players))
        return games

    def _header(self, table: Table, today: str) -> Header:
        tournament = self.tournament
        entrants = BySeat.of(lambda seat: tournament.entrant(table.seats[seat]))
        computer: Seat | None = next((seat for seat in SEATS if entrants[seat].level), None)
        terms = Terms(
            "friend", score=dict(zip(SEATS, table.start, strict=True)), **tournament.terms
        )
        usual = replace(terms, rated=terms.rated and not computer).header(RED, today)
        return replace(
            usual,
            invited=None,
            names=BySeat.of(lambda seat: entrants[seat].name),
            policy=usual.policy._replace(hints="never", reseating=False, rematch_offers=False),
            no_show_seconds=tournament.no_show_seconds,
            computer=computer,
            level=entrants[computer].level if computer else None,
            tournament=self.id,
        )


def _is_news(before: Tournament, after: Tournament) -> bool:
    return len(before.rounds) != len(after.rounds) or _out_of(before) != _out_of(after)


def _out_of(tournament: Tournament) -> list[str]:
    return [each.id for each in tournament.people if each.status != "in"]


def summary_of(tournament: Tournament) -> TournamentSummaryPayload:
    return {
        "name": tournament.name,
        "entrants": len(tournament.playing),
        "round": len(tournament.rounds),
        "finished": tournament.is_finished,
        "is_league": not tournament.no_show_seconds,
        "out": _out_of(tournament),
        "has_results": any(table.result and table.yellow for table in tournament.tables()),
    }
