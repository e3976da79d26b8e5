"""Queries for players. A player has a public id, and any number of secret keys."""

import hmac
import secrets
import time

import sqlalchemy as sa

from haru_ichiban.service.storage import STAND_IN_ID, STAND_IN_KEY
from haru_ichiban.storage.credentials import hashed
from haru_ichiban.storage.database import Database
from haru_ichiban.storage.schema import player_keys, players, server_secrets

_ID_SECRET = sa.select(server_secrets.c.secret).filter_by(name="player ids")


def player_of(key: str) -> sa.ScalarSelect[str]:
    """Returns a subquery for the id of the key's player, which is null for a key never seen."""
    return sa.select(player_keys.c.player_id).filter_by(key_hash=hashed(key)).scalar_subquery()


def player_id(database: Database, key: str) -> str:
    with database.reading() as db:
        if found := db.scalar(sa.select(player_of(key))):
            return str(found)
        if secret := db.scalar(_ID_SECRET):
            return _first_id(secret, key)
    with database.writing() as db:
        return _first_id(_id_secret(database, db), key)


def add_player(database: Database, key: str) -> str:
    with database.writing() as db:
        return find_or_add_player(database, db, key)


def find_or_add_player(database: Database, db: sa.Connection, key: str) -> str:
    """Returns the id of the key's player. A key that has not been seen becomes a new player."""
    if found := db.scalar(sa.select(player_of(key))):
        return str(found)
    new = {"id": _first_id(_id_secret(database, db), key), "created": time.time()}
    db.execute(database.backend.insert_if_new(players), new)
    return add_key(database, db, str(new["id"]), key)


def add_key(database: Database, db: sa.Connection, player_id: str, key: str) -> str:
    """Gives a player one more key, unless it is someone's already. Returns the key's player."""
    row = {"key_hash": hashed(key), "player_id": player_id, "created": time.time()}
    db.execute(database.backend.insert_if_new(player_keys), row)
    return db.scalars(sa.select(player_of(key))).one()


def server_secret(database: Database, name: str, new: str) -> str:
    """Returns the secret of that name. The first process to ask stores its `new` one."""
    with database.writing() as db:
        return _kept(database, db, name, new)


def _first_id(secret: str, key: str) -> str:
    """Derives a new player's id, so that they can be told it before anything is stored."""
    digest = hmac.digest(secret.encode(), hashed(key).encode(), "sha256").hex()[:16]
    return STAND_IN_ID + digest if key.startswith(STAND_IN_KEY) else digest


def _id_secret(database: Database, db: sa.Connection) -> str:
    return str(db.scalar(_ID_SECRET) or _kept(database, db, "player ids", secrets.token_hex()))


def _kept(database: Database, db: sa.Connection, name: str, new: str) -> str:
    db.execute(database.backend.insert_if_new(server_secrets), {"name": name, "secret": new})
    return str(db.scalar(sa.select(server_secrets.c.secret).filter_by(name=name)))
