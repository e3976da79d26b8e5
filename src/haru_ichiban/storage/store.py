"""Every query. Keys and tokens pass through here and are kept only as hashes."""

import hashlib
import json
import secrets
import time
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

import sqlalchemy as sa

from haru_ichiban.storage.database import Database
from haru_ichiban.storage.schema import entries, games, players, seats, tokens

Json: TypeAlias = dict[str, Any]


class Overtaken(Exception):
    """Another writer has added to the game, or deleted it: read it again, and try again."""


class Listed(NamedTuple):
    id: str
    header: Json
    summary: Json
    updated: float


class Store:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(
        self,
        header: Json,
        log: Sequence[Json],
        summary: Json,
        *,
        player: str | None,
        player_seats: Sequence[str],
        retry_key: str | None = None,
    ) -> tuple[str, dict[str, str]]:
        """The game's id and a token for each of the player's seats. A retry finds its game."""
        retry_hash = _hash(json.dumps([player, retry_key])) if retry_key else None
        with self._database.writing() as db:
            earlier = sa.select(games.c.id).where(games.c.retry_hash == retry_hash)
            if retry_hash and (game_id := db.scalar(earlier)):
                taken = db.scalars(sa.select(seats.c.seat).where(seats.c.game_id == game_id))
                return game_id, _new_tokens(db, game_id, taken.all())
            game_id, owner = secrets.token_hex(6), _player(db, player or secrets.token_hex(16))
            row = {"header": header, "summary": summary, "updated": time.time()}
            db.execute(games.insert().values(id=game_id, retry_hash=retry_hash, **row))
            rows = [{"game_id": game_id, "seat": seat, "player": owner} for seat in player_seats]
            db.execute(seats.insert(), rows)
            _insert_entries(db, game_id, 0, log)
            return game_id, _new_tokens(db, game_id, player_seats)

    def append(self, game_id: str, version: int, log: Sequence[Json], summary: Json) -> None:
        """Add entries after `version`: all of them, durably, or none."""
        try:
            with self._database.writing() as db:
                _insert_entries(db, game_id, version, log)
                changes = {"summary": summary, "updated": time.time()}
                db.execute(games.update().where(games.c.id == game_id).values(changes))
        except sa.exc.IntegrityError as error:
            raise Overtaken from error

    def header(self, game_id: str) -> Json | None:
        with self._database.reading() as db:
            header: Json | None = db.scalar(sa.select(games.c.header).where(games.c.id == game_id))
            return header

    def entries_after(self, game_id: str, version: int) -> Sequence[Json]:
        later = (entries.c.game_id == game_id) & (entries.c.version > version)
        query = sa.select(entries.c.entry).where(later).order_by(entries.c.version)
        with self._database.reading() as db:
            return db.scalars(query).all()

    def seat_of(self, game_id: str, token: str) -> str | None:
        mine = (tokens.c.token_hash == _hash(token)) & (tokens.c.game_id == game_id)
        with self._database.reading() as db:
            seat: str | None = db.scalar(sa.select(tokens.c.seat).where(mine))
            return seat

    def reopen(self, game_id: str, player: str) -> dict[str, str]:
        """Fresh tokens for the player's seats in a game; earlier ones stay valid."""
        mine = (seats.c.game_id == game_id) & (seats.c.player == _hash(player))
        with self._database.writing() as db:
            return _new_tokens(db, game_id, db.scalars(sa.select(seats.c.seat).where(mine)).all())

    def games_of(self, player: str, offset: int, limit: int) -> list[Listed]:
        columns = sa.select(games.c.id, games.c.header, games.c.summary, games.c.updated)
        query = columns.where(_played_by(player)).order_by(games.c.updated.desc(), games.c.id)
        with self._database.reading() as db:
            return [Listed(*row) for row in db.execute(query.offset(offset).limit(limit))]

    def delete(self, game_id: str, player: str) -> bool:
        with self._database.writing() as db:
            gone = db.execute(games.delete().where(games.c.id == game_id, _played_by(player)))
            return gone.rowcount > 0


def _hash(secret: str) -> str:
    # The secrets are random, so a fast hash is enough.
    return hashlib.sha256(secret.encode(errors="surrogatepass")).hexdigest()


def _played_by(player: str) -> sa.ColumnElement[bool]:
    return games.c.id.in_(sa.select(seats.c.game_id).where(seats.c.player == _hash(player)))


def _player(db: sa.Connection, key: str) -> str:
    key_hash = _hash(key)
    if not db.scalar(sa.select(players.c.key_hash).where(players.c.key_hash == key_hash)):
        db.execute(players.insert().values(key_hash=key_hash, created=time.time()))
    return key_hash


def _new_tokens(db: sa.Connection, game_id: str, for_seats: Iterable[str]) -> dict[str, str]:
    made = {seat: secrets.token_urlsafe(24) for seat in sorted(for_seats)}
    for seat, token in made.items():
        db.execute(tokens.insert().values(token_hash=_hash(token), game_id=game_id, seat=seat))
    return made


def _insert_entries(db: sa.Connection, game_id: str, version: int, log: Sequence[Json]) -> None:
    numbered = enumerate(log, version + 1)
    if rows := [{"game_id": game_id, "version": n, "entry": entry} for n, entry in numbered]:
        db.execute(entries.insert(), rows)
