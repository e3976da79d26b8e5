"""Queries for who owns each seat, and for each player's list of games.

A seat's owner is the first player to sit there, and never changes. A seat's link can put the game
on other players' lists too, and each of them may then open that seat.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from haru_ichiban.rules.seats import SEATS, BySeat, Seat
from haru_ichiban.service.storage import ListedGame, Tokens
from haru_ichiban.storage.credentials import hashed, lock_against_deletion, new_tokens
from haru_ichiban.storage.database import Database
from haru_ichiban.storage.players import find_or_add_player, player_of
from haru_ichiban.storage.schema import games, listings, player_keys, players, seats

_RAISE_REVISION = players.update().values(list_revision=players.c.list_revision + 1)
IS_DELETABLE = games.c.tournament_id.is_(None)
_LISTED = games.c["id", "header", "summary", "updated", "deadline", "time_allowed"]
_asker = sa.select(player_keys.c.player_id).filter_by(key_hash=sa.bindparam("key_hash"))
_own = sa.select(*_LISTED, listings.c.seat).join_from(listings, games)
_own = _own.where(listings.c.player_id == _asker.scalar_subquery())
_UNFINISHED = _own.where(listings.c.ended_at.is_(None))
_FINISHED = (
    _own.where(listings.c.ended_at.is_not(None))
    .order_by(listings.c.ended_at.desc())
    .limit(sa.bindparam("limit", type_=sa.Integer))
)
_is_among = listings.c.game_id.in_(sa.bindparam("games", expanding=True))
_game_ended_at = sa.select(games.c.ended_at).filter_by(id=listings.c.game_id).scalar_subquery()
_COPY_ENDINGS = (
    listings.update()
    .where(_is_among, listings.c.ended_at.is_distinct_from(_game_ended_at))
    .values(ended_at=_game_ended_at)
)


def seats_of(database: Database, game_id: str, key: str) -> list[Seat]:
    with database.reading() as db:
        return listed_seats(db, game_id, key)


def tokens_for_player(database: Database, game_id: str, key: str) -> Tokens:
    with database.writing() as db:
        return new_tokens(db, game_id, listed_seats(db, game_id, key), key)


def players_at(database: Database, game_id: str) -> BySeat[Sequence[str]]:
    with database.reading() as db:
        rows = [
            row
            for table in (seats, listings)
            for row in db.execute(table.select().filter_by(game_id=game_id))
        ]
    return BySeat.of(lambda seat: [*dict.fromkeys(r.player_id for r in rows if r.seat == seat)])


def games_of(database: Database, key: str, offset: int, limit: int) -> list[ListedGame]:
    first_seat = sa.func.min(listings.c.seat).label("seat")
    own = sa.select(listings.c.game_id, first_seat).where(
        listings.c.player_id == player_of(key), listings.c.seat.in_(SEATS)
    )
    mine = own.group_by(listings.c.game_id).subquery()
    query = sa.select(*_LISTED, mine.c.seat).join(mine, mine.c.game_id == games.c.id)
    page = query.order_by(games.c.updated.desc(), games.c.id).offset(offset).limit(limit)
    with database.reading() as db:
        return [*map(_listed, db.execute(page))]


def inbox(database: Database, key: str, finished: int) -> list[ListedGame]:
    # A game for two at one device has two listings.
    asked = {"key_hash": hashed(key), "limit": len(SEATS) * finished}
    with database.reading() as db:
        rows = [*db.execute(_UNFINISHED, asked), *db.execute(_FINISHED, asked)]
    by_seat = sorted((row for row in rows if row.seat in SEATS), key=lambda row: row.seat)
    return [*{row.id: _listed(row) for row in reversed(by_seat)}.values()]


def add_to_list(database: Database, game_id: str, seat: Seat, key: str, both_seats: bool) -> None:
    with database.writing() as db:
        if lock_against_deletion(db, game_id):
            listed = listed_seats(db, game_id, key)
            if not listed or (both_seats and seat not in listed):
                seat_players(database, db, game_id, {seat: [find_or_add_player(database, db, key)]})
                db.execute(_COPY_ENDINGS, {"games": [game_id]})
                _revise_list(db, key)


def remove_from_list(database: Database, game_id: str, key: str) -> None:
    is_listed = sa.exists().where(listings.c.game_id == game_id)
    with database.writing() as db:
        db.execute(sa.select(games.c.id).filter_by(id=game_id).with_for_update())
        db.execute(listings.delete().filter_by(game_id=game_id, player_id=player_of(key)))
        db.execute(games.delete().where(games.c.id == game_id, ~is_listed, IS_DELETABLE))
        _revise_list(db, key)


def list_revisions(database: Database, keys: Sequence[str]) -> dict[str, int]:
    key_of = {hashed(key): key for key in keys}
    query = sa.select(player_keys.c.key_hash, players.c.list_revision).join(players)
    with database.reading() as db:
        rows = db.execute(query.where(player_keys.c.key_hash.in_(key_of)))
        return {key_of[key_hash]: revision for key_hash, revision in rows}


def revise_lists(database: Database, game_ids: Collection[str]) -> None:
    listers = sa.select(listings.c.player_id).where(listings.c.game_id.in_(game_ids))
    with database.writing() as db:
        db.execute(_COPY_ENDINGS, {"games": list(game_ids)})
        revise_lists_of(db, listers)


def revise_lists_of(db: sa.Connection, player_ids: Collection[str] | sa.Select[str]) -> None:
    # Locked in one order, so that two processes cannot deadlock.
    ordered = sa.select(players.c.id).where(players.c.id.in_(player_ids)).order_by(players.c.id)
    db.execute(_RAISE_REVISION.where(players.c.id.in_(ordered.with_for_update(key_share=True))))


def seat_players(
    database: Database, db: sa.Connection, game_id: str, player_ids: Mapping[str, Sequence[str]]
) -> None:
    """Lists a game for these players, by seat. A seat with no owner goes to the first of them."""
    rows = [
        {"game_id": game_id, "seat": seat, "player_id": player_id}
        for seat in player_ids
        for player_id in player_ids[seat]
    ]
    if rows:
        owners = {row["seat"]: row for row in reversed(rows)}
        db.execute(database.backend.insert_if_new(seats), list(owners.values()))
        db.execute(database.backend.insert_if_new(listings), rows)


def listed_seats(db: sa.Connection, game_id: str, key: str) -> list[Seat]:
    mine = sa.select(listings.c.seat).filter_by(game_id=game_id, player_id=player_of(key))
    return sorted(map(Seat, db.scalars(mine)))


def _listed(row: Sequence[Any]) -> ListedGame:
    game_id, header, summary, updated, deadline, time_allowed, seat = row
    return ListedGame(game_id, header, summary, updated, Seat(seat), deadline, time_allowed)


def _revise_list(db: sa.Connection, key: str) -> None:
    db.execute(_RAISE_REVISION.where(players.c.id == player_of(key)))
