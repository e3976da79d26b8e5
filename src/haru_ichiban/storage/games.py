"""Queries for games and their logs."""

import json
import secrets
from collections.abc import Callable, Sequence
from typing import TypeVar

import sqlalchemy as sa

from haru_ichiban.match.log import Json
from haru_ichiban.rules.seats import BySeat, Seat
from haru_ichiban.service.storage import Addition, NewGame, SeatedGame, Tokens
from haru_ichiban.storage.credentials import hashed, new_tokens
from haru_ichiban.storage.database import Database
from haru_ichiban.storage.players import find_or_add_player
from haru_ichiban.storage.schema import entries, games, listings, seats
from haru_ichiban.storage.seating import listed_seats, seat_players

T = TypeVar("T")

_is_later = (entries.c.game_id == games.c.id) & (entries.c.version > sa.bindparam("after"))
_LATER = (
    sa.select(entries.c.version, entries.c.entry)
    .select_from(games.outerjoin(entries, _is_later))
    .where(games.c.id == sa.bindparam("game"))
    .order_by(entries.c.version)
)
_last = sa.select(sa.func.max(entries.c.version)).where(entries.c.game_id == games.c.id)
_VERSIONS = sa.select(games.c.id, _last.scalar_subquery()).where(
    games.c.id.in_(sa.bindparam("games", expanding=True))
)
OVERDUE = (
    sa.select(games.c.id)
    .where(games.c.deadline <= sa.bindparam("now"), games.c.time_allowed <= sa.bindparam("uptime"))
    .order_by(games.c.deadline)
    .limit(sa.bindparam("limit", type_=sa.Integer))
)


def create_game(
    database: Database, game: NewGame, key: str, own: Sequence[Seat], retry_key: str | None
) -> tuple[str, Tokens]:
    def attempt(db: sa.Connection) -> tuple[str, Tokens]:
        game_id, is_new = _find_or_add(database, db, game, retry_key and [key, retry_key])
        if is_new:
            player_id = find_or_add_player(database, db, key)
            seat_players(database, db, game_id, {seat: [player_id] for seat in own})
        return game_id, new_tokens(db, game_id, listed_seats(db, game_id, key), key)

    return _retry_on_conflict(database, attempt)


def create_game_between(
    database: Database, game: NewGame, player_ids: BySeat[Sequence[str]], origin: Json
) -> str:
    def attempt(db: sa.Connection) -> str:
        game_id, is_new = _find_or_add(database, db, game, origin)
        if is_new:
            seat_players(database, db, game_id, player_ids)
        return game_id

    return _retry_on_conflict(database, attempt)


def add_games(database: Database, db: sa.Connection, new: Sequence[SeatedGame]) -> None:
    """Stores games with their players seated, in a few statements however many they are."""
    if not new:
        return
    rows = [
        {"id": game_id, "header": header, "tournament_id": header["tournament"]}
        | opening.columns._asdict()
        for game_id, (header, opening), _ in new
    ]
    db.execute(games.insert(), rows)
    _append(database, db, [Addition(each.id, 0, each.game.opening) for each in new])
    seated = [
        {"game_id": each.id, "seat": seat, "player_id": player_id}
        for each in new
        for seat, player_id in each.players.items()
    ]
    for table in (seats, listings) if seated else ():
        db.execute(table.insert(), seated)


def append(database: Database, additions: Sequence[Addition]) -> list[bool]:
    """Stores a batch in one transaction if it can, and returns which additions were stored."""
    try:
        with database.writing() as db:
            # Every process uses one order, so that two batches cannot deadlock.
            _append(database, db, sorted(additions, key=lambda addition: addition.game_id))
    except sa.exc.IntegrityError:
        return [len(additions) > 1 and append(database, [each])[0] for each in additions]
    return [True] * len(additions)


def header(database: Database, game_id: str) -> Json | None:
    with database.reading() as db:
        found: Json | None = db.scalar(sa.select(games.c.header).where(games.c.id == game_id))
        return found


def entries_after(database: Database, game_id: str, version: int) -> list[Json] | None:
    with database.reading() as db:
        found = db.execute(_LATER, {"game": game_id, "after": version}).all()
    # The outer join gives one row of nulls for a game with no later entry.
    return [entry for number, entry in found if number] if found else None


def versions(database: Database, game_ids: Sequence[str]) -> dict[str, int]:
    with database.reading() as db:
        rows = db.execute(_VERSIONS, {"games": game_ids}).all()
    return {game_id: version or 0 for game_id, version in rows}


def overdue_games(database: Database, now: float, resumed: float, limit: int) -> list[str]:
    """Returns the games past their deadline that have also had their whole time since `resumed`."""
    with database.reading() as db:
        return list(db.scalars(OVERDUE, {"now": now, "uptime": now - resumed, "limit": limit}))


def _append(database: Database, db: sa.Connection, additions: Sequence[Addition]) -> None:
    """Sends a batch as three JSON arrays, which take far less Python than a row at a time."""
    new_entries, new_columns, new_events = [], {}, []
    for game_id, version, (log, columns, event), _ in additions:
        new_entries += [(game_id, n, json.dumps(e)) for n, e in enumerate(log, version + 1)]
        summary, status, winner, deadline, allowed, updated = columns
        has_ended = status in ("finished", "abandoned")
        # Each backend's `append` reads these by position.
        row = json.dumps(summary), status, winner, deadline, allowed, updated, has_ended
        new_columns[game_id] = row
        if event:
            kind, concerned = event
            new_events.append((game_id, version + len(log), kind, " ".join(concerned)))
    database.backend.append(db, *map(json.dumps, (new_entries, new_columns, new_events)))
    for game_id, _, _, newcomer in additions:
        if newcomer:
            seat, key = newcomer
            seat_players(database, db, game_id, {seat: [find_or_add_player(database, db, key)]})


def _retry_on_conflict(database: Database, attempt: Callable[[sa.Connection], T]) -> T:
    """Runs a transaction twice if need be: of two that make one game, the second then finds it."""
    try:
        with database.writing() as db:
            return attempt(db)
    except sa.exc.IntegrityError:
        with database.writing() as db:
            return attempt(db)


def _find_or_add(
    database: Database, db: sa.Connection, game: NewGame, origin: object
) -> tuple[str, bool]:
    """Returns the id of the game with that origin or else of a new one, and whether it is new."""
    retry_hash = hashed(json.dumps(origin)) if origin else None
    earlier = sa.select(games.c.id).where(games.c.retry_hash == retry_hash)
    if retry_hash and (game_id := db.scalar(earlier)):
        return game_id, False
    game_id = secrets.token_hex(8)
    row = {"id": game_id, "retry_hash": retry_hash, "header": game.header}
    db.execute(games.insert(), row | game.opening.columns._asdict())
    _append(database, db, [Addition(game_id, 0, game.opening)])
    return game_id, True
