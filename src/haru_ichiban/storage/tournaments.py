"""Queries for tournaments. Each is one document, which changes by compare-and-swap."""

from collections.abc import Collection, Sequence

import sqlalchemy as sa

from haru_ichiban.match.status import Summary
from haru_ichiban.service.payloads.agenda import MyTournamentPayload, TournamentSummaryPayload
from haru_ichiban.service.tournaments.storage import ORGANISER, StoredTournament, TournamentChange
from haru_ichiban.storage.database import Database
from haru_ichiban.storage.devices import revoke_tokens
from haru_ichiban.storage.games import add_games
from haru_ichiban.storage.players import player_of
from haru_ichiban.storage.schema import (
    events,
    games,
    listings,
    tokens,
    tournament_members,
    tournaments,
)
from haru_ichiban.storage.seating import revise_lists_of

_members = tournament_members.c


def tournament(database: Database, tournament_id: str) -> StoredTournament | None:
    own = sa.select(*_members["player_id", "entrant"]).filter_by(tournament_id=tournament_id)
    with database.reading() as db:
        # Members that are newer than the document only make the next save fail.
        row = db.execute(tournaments.select().filter_by(id=tournament_id)).first()
        members = frozenset((player_id, entrant) for player_id, entrant in db.execute(own))
    return StoredTournament(row.revision, row.document, members) if row else None


def save_tournament(database: Database, change: TournamentChange) -> bool:
    try:
        with database.writing() as db:
            if not _swap(db, change):
                return False
            _change_members(db, change)
            add_games(database, db, change.new_games)
            _unseat_old_devices(database, db, change)
            _change_games(database, db, change)
    except sa.exc.IntegrityError:
        return False
    return True


def tournament_revisions(database: Database, ids: Sequence[str]) -> dict[str, int]:
    query = sa.select(*tournaments.c["id", "revision"]).where(tournaments.c.id.in_(ids))
    with database.reading() as db:
        return {row.id: row.revision for row in db.execute(query)}


def tournaments_of(database: Database, key: str, limit: int) -> list[MyTournamentPayload]:
    # A player has up to two rows, and `ORGANISER` sorts before any entrant's id.
    roles = (
        sa.func.min(_members.entrant).label("first"),
        sa.func.max(_members.entrant).label("last"),
    )
    own = sa.select(_members.tournament_id, *roles)
    mine = own.filter_by(player_id=player_of(key)).group_by(_members.tournament_id).subquery()
    query = sa.select(*tournaments.c["id", "summary"], mine.c.first, mine.c.last).join_from(
        mine, tournaments, tournaments.c.id == mine.c.tournament_id
    )
    with database.reading() as db:
        rows = db.execute(query.order_by(tournaments.c.updated.desc()).limit(limit)).all()
    return [
        _as_mine(r.id, r.summary, {r.first, r.last}) for r in rows if not isinstance(r.summary, str)
    ]


def tournaments_with(database: Database, game_ids: Collection[str]) -> dict[str, str]:
    query = sa.select(*games.c["id", "tournament_id"]).where(games.c.id.in_(game_ids))
    with database.reading() as db:
        return {row.id: row.tournament_id for row in db.execute(query) if row.tournament_id}


def summaries(database: Database, game_ids: Collection[str]) -> dict[str, Summary]:
    query = sa.select(*games.c["id", "summary"]).where(games.c.id.in_(game_ids))
    with database.reading() as db:
        return {
            row.id: row.summary for row in db.execute(query) if not isinstance(row.summary, str)
        }


def delete_tournament(db: sa.Connection, tournament_id: str, before: float) -> None:
    """Deletes a tournament unless it has changed since then. Its games become ordinary ones."""
    idle = tournaments.delete().filter_by(id=tournament_id).where(tournaments.c.updated < before)
    if db.execute(idle).rowcount:
        db.execute(games.update().filter_by(tournament_id=tournament_id).values(tournament_id=None))


def are_rival_entrants(db: sa.Connection, one: str, other: str) -> bool:
    """Checks whether two players both have a place in a tournament that is not over."""

    def entered_by(player_id: str) -> sa.Select[str]:
        own = sa.select(_members.tournament_id).filter_by(player_id=player_id)
        return own.where(_members.entrant != ORGANISER)

    shared = tournaments.c.id.in_(entered_by(one)) & tournaments.c.id.in_(entered_by(other))
    found = db.scalars(sa.select(tournaments.c.summary).where(shared))
    return any(isinstance(each, dict) and not each["finished"] for each in found)


def _as_mine(
    tournament_id: str, summary: TournamentSummaryPayload, roles: set[str]
) -> MyTournamentPayload:
    return {
        **summary,
        "id": tournament_id,
        "is_entrant": bool(roles - {ORGANISER, *summary["out"]}),
        "is_organiser": ORGANISER in roles,
    }


def _swap(db: sa.Connection, change: TournamentChange) -> bool:
    values = {"document": change.document, "summary": change.summary, "updated": change.at}
    values["revision"] = change.after_revision + 1
    if not change.after_revision:
        db.execute(tournaments.insert(), values | {"id": change.id})
        return True
    unchanged = tournaments.update().filter_by(id=change.id, revision=change.after_revision)
    return bool(db.execute(unchanged.values(values)).rowcount)


def _change_members(db: sa.Connection, change: TournamentChange) -> None:
    own = {"tournament_id": change.id}
    for player_id, entrant in change.leaving:
        db.execute(
            tournament_members.delete().filter_by(**own, player_id=player_id, entrant=entrant)
        )
    if rows := [own | {"player_id": id_, "entrant": entrant} for id_, entrant in change.joining]:
        db.execute(tournament_members.insert(), rows)
    concerned = {player_id for player_id, _ in (*change.joining, *change.leaving)}
    if change.is_news:
        concerned.update(db.scalars(sa.select(_members.player_id).filter_by(**own)))
    if concerned:
        revise_lists_of(db, concerned)


def _unseat_old_devices(database: Database, db: sa.Connection, change: TournamentChange) -> None:
    """Takes each running game from the device whose place has moved, so that it shows no hand."""
    for game_id, seat, _ in change.new_listings:
        if db.scalar(sa.select(games.c.ended_at).filter_by(id=game_id)) is None:
            db.execute(listings.delete().filter_by(game_id=game_id, seat=seat))
            revoke_tokens(
                database, db, (tokens.c.game_id == game_id) & (tokens.c.seat == seat), change.at
            )


def _change_games(database: Database, db: sa.Connection, change: TournamentChange) -> None:
    listed = [{"game_id": g, "seat": s, "player_id": p} for g, s, p in change.new_listings]
    # No game has a negative version, so these cannot clash with a game's own events.
    event = {"version": -change.after_revision, "kind": "table_changed", "seats": ""}
    changed = [event | {"game_id": g} for g in {*change.overruled, *(r["game_id"] for r in listed)}]
    for table, rows in ((listings, listed), (events, changed)):
        if rows:
            db.execute(database.backend.insert_if_new(table), rows)
