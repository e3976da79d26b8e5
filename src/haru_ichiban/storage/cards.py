"""Queries for what players see of each other, and for the host's control over that."""

import contextlib
from collections.abc import Collection
from typing import Any

import sqlalchemy as sa

from haru_ichiban.match.referee import Forbidden
from haru_ichiban.profiles.rating import NEW_PLAYER, Rating
from haru_ichiban.rules.seats import Seat
from haru_ichiban.service.errors import UNREADABLE
from haru_ichiban.service.lobby.storage import Card
from haru_ichiban.service.storage import STAND_IN_ID, ListedGame
from haru_ichiban.storage.database import Database
from haru_ichiban.storage.players import find_or_add_player
from haru_ichiban.storage.schema import blocks, games, listings, players, seats

TOP_PLAYERS = (
    players.select()
    .where(players.c.is_public == sa.true(), players.c.rating.is_not(None), ~players.c.is_barred)
    .order_by(players.c.rating.desc())
    .limit(sa.bindparam("limit", type_=sa.Integer))
)


def card(database: Database, player_id: str) -> Card | None:
    with database.reading() as db:
        return cards_of(db, [player_id]).get(player_id)


def top_players(database: Database, limit: int) -> list[Card]:
    with database.reading() as db:
        return [*map(card_in, db.execute(TOP_PLAYERS, {"limit": limit}))]


def set_public(database: Database, key: str, is_public: bool) -> None:
    with database.writing() as db:
        player_id = find_or_add_player(database, db, key)
        if is_public:
            require_unbarred(db, player_id)
        db.execute(players.update().filter_by(id=player_id).values(is_public=is_public))


def blocked(database: Database, player_id: str) -> list[Card]:
    ids = sa.select(blocks.c.blocked_id).filter_by(player_id=player_id)
    with database.reading() as db:
        return [*map(card_in, db.execute(players.select().where(players.c.id.in_(ids))))]


def games_with_people(
    database: Database, player_id: str, limit: int
) -> list[tuple[ListedGame, Card]]:
    own, ended = listings.select().filter_by(player_id=player_id), listings.c.ended_at
    parts = own.where(ended.is_(None)), own.where(ended.is_not(None)).order_by(ended.desc())
    rows: list[sa.Row[Any]] = []
    with database.reading() as db:
        for mine in (part.limit(limit).subquery() for part in parts):
            is_other = (seats.c.game_id == mine.c.game_id) & (seats.c.seat != mine.c.seat)
            columns = *games.c["id", "header", "summary", "updated"], mine.c.seat, seats.c.player_id
            query = sa.select(*columns).join_from(mine, games, games.c.id == mine.c.game_id)
            rows += db.execute(query.join(seats, is_other).where(seats.c.player_id != player_id))
        cards = cards_of(db, {row.player_id for row in rows})
    return [
        (ListedGame(r.id, r.header, r.summary, r.updated, Seat(r.seat)), cards[r.player_id])
        for r in sorted(rows, key=lambda row: -row.updated)
        if r.player_id in cards and not r.player_id.startswith(STAND_IN_ID)
    ]


def cards_of(db: sa.Connection, ids: Collection[str]) -> dict[str, Card]:
    rows = db.execute(players.select().where(players.c.id.in_(ids))) if ids else ()
    return {row.id: card_in(row) for row in rows}


def require_unbarred(db: sa.Connection, player_id: str) -> Card:
    if (found := cards_of(db, [player_id])[player_id]).is_barred:
        raise Forbidden("barred", "this server's host has barred you from its public parts")
    return found


def card_in(row: sa.Row[Any]) -> Card:
    """Reads a row of `players`. A player with no profile yet has a newcomer's card."""
    name, rating = "", NEW_PLAYER
    with contextlib.suppress(*UNREADABLE):
        name, rating = row.card["name"], Rating(*row.card["rating"])
    is_shown = row.is_public and not row.is_barred
    return Card(row.id, name, rating, is_shown, row.is_bot, row.is_barred)
