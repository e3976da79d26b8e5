"""Queries for a player's devices, for signing one out, and for deleting the player."""

import secrets

import sqlalchemy as sa

from haru_ichiban.match.referee import Conflict
from haru_ichiban.service.profiles.account_storage import Device
from haru_ichiban.storage.challenges import forget_player, lock_lobby
from haru_ichiban.storage.credentials import hashed
from haru_ichiban.storage.database import Database
from haru_ichiban.storage.documents import lock_players
from haru_ichiban.storage.players import player_of
from haru_ichiban.storage.schema import (
    games,
    listings,
    player_documents,
    player_keys,
    players,
    profile_codes,
    puzzle_results,
    revocations,
    seats,
    subscriptions,
    tokens,
    tournament_members,
)
from haru_ichiban.storage.seating import IS_DELETABLE

_REVOCATIONS_KEPT_S = 24 * 3600
_REVOKED = sa.select(revocations.c.game_id, revocations.c.at).where(
    revocations.c.at > sa.bindparam("since")
)


def devices(database: Database, key: str) -> list[Device]:
    own = player_keys.select().filter_by(player_id=player_of(key)).order_by(player_keys.c.created)
    with database.reading() as db:
        return [
            Device(_device_id(row.key_hash), row.label, row.created, row.key_hash == hashed(key))
            for row in db.execute(own)
        ]


def sign_out(database: Database, key: str, device_id: str, now: float) -> None:
    with database.writing() as db:
        player_id, key_hashes = _locked_keys(db, key)
        for key_hash in (each for each in key_hashes if _device_id(each) == device_id):
            if len(key_hashes) == 1:
                raise Conflict("last_device", "this is the profile's only device")
            # A token from a rematch or an earlier release may be any device's.
            is_its = (tokens.c.key_hash == key_hash) | tokens.c.key_hash.is_(None)
            _revoke_tokens(database, db, player_id, is_its, now)
            db.execute(profile_codes.delete().filter_by(made_by=key_hash))
            _give_new_player(db, player_id, key_hash, now)


def delete_player(database: Database, key: str, now: float) -> None:
    with database.writing() as db:
        lock_lobby(database, db)
        player_id, key_hashes = _locked_keys(db, key)
        _revoke_tokens(database, db, player_id, sa.true(), now)
        own = sa.select(listings.c.game_id).filter_by(player_id=player_id)
        others = listings.alias()
        is_shared = sa.exists().where(
            others.c.game_id == games.c.id, others.c.player_id != player_id
        )
        db.execute(games.delete().where(games.c.id.in_(own), ~is_shared, IS_DELETABLE))
        forget_player(db, player_id)
        db.execute(tournament_members.delete().filter_by(player_id=player_id))
        for table in (listings, seats, puzzle_results, player_documents, profile_codes):
            db.execute(table.delete().filter_by(player_id=player_id))
        for key_hash in key_hashes:
            _give_new_player(db, player_id, key_hash, now)
        db.execute(players.delete().filter_by(id=player_id))


def revoked_since(database: Database, time: float) -> set[tuple[str, float]]:
    with database.reading() as db:
        return {(row.game_id, row.at) for row in db.execute(_REVOKED, {"since": time})}


def _device_id(key_hash: str) -> str:
    return hashed(f"device {key_hash}")[:8]


def _locked_keys(db: sa.Connection, key: str) -> tuple[str, list[str]]:
    """Returns the key's player and the hashes of all their keys. An unseen key has neither."""
    lock_players(db, [player_id := db.scalar(sa.select(player_of(key))) or ""])
    own = sa.select(player_keys.c.key_hash).filter_by(player_id=player_id)
    key_hashes = list(db.scalars(own))
    # This key may have been signed out while it waited for the lock.
    return (player_id, key_hashes) if hashed(key) in key_hashes else ("", [])


def _revoke_tokens(
    database: Database, db: sa.Connection, player_id: str, which: sa.ColumnElement[bool], now: float
) -> None:
    # A seat is still its owner's after the game has left their list, and may lead to a rematch.
    own = sa.union(
        *(
            sa.select(t.c.game_id, t.c.seat).filter_by(player_id=player_id)
            for t in (listings, seats)
        )
    )
    revoke_tokens(database, db, sa.tuple_(tokens.c.game_id, tokens.c.seat).in_(own) & which, now)


def revoke_tokens(
    database: Database, db: sa.Connection, revoked: sa.ColumnElement[bool], now: float
) -> None:
    """Deletes tokens, and tells every process to forget them."""
    db.execute(revocations.delete().where(revocations.c.at < now - _REVOCATIONS_KEPT_S))
    if game_ids := set(db.scalars(sa.select(tokens.c.game_id).where(revoked))):
        rows = [{"at": now, "game_id": game_id} for game_id in game_ids]
        db.execute(database.backend.insert_if_new(revocations), rows)
    db.execute(tokens.delete().where(revoked))


def _give_new_player(db: sa.Connection, old_id: str, key_hash: str, now: float) -> None:
    """Moves a key to an empty profile, so that its browser carries on as a newcomer."""
    old = db.execute(players.select().filter_by(id=old_id)).one()
    new = {"id": secrets.token_hex(8), "created": now, "list_revision": old.list_revision + 1}
    db.execute(players.insert(), new | {"is_barred": old.is_barred})
    db.execute(subscriptions.delete().filter_by(key_hash=key_hash))
    moved = player_keys.update().filter_by(key_hash=key_hash)
    db.execute(moved.values(player_id=new["id"], label="", created=now))
