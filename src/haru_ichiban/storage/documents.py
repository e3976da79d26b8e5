"""Queries for each player's JSON documents, which `profiles/documents.py` lists."""

from collections.abc import Callable, Collection, Mapping, Sequence

import sqlalchemy as sa

from haru_ichiban.match.log import Json
from haru_ichiban.match.referee import Conflict
from haru_ichiban.profiles.documents import PROFILE, Documents
from haru_ichiban.profiles.profile import Profile
from haru_ichiban.service.storage import DocumentChange, DocumentKey
from haru_ichiban.storage.database import Database
from haru_ichiban.storage.schema import player_documents, players

_is_named = sa.and_(
    player_documents.c.player_id == sa.bindparam("player"),
    player_documents.c.name == sa.bindparam("named"),
)
_ONE = sa.select(player_documents.c.document).where(_is_named)


def document(database: Database, key: DocumentKey) -> Json | None:
    with database.reading() as db:
        return _read(db, key)


def documents(database: Database, player_id: str) -> dict[str, Json]:
    with database.reading() as db:
        return all_documents(db, player_id)


def update_documents(
    database: Database, keys: Sequence[DocumentKey], change: DocumentChange
) -> None:
    with database.writing() as db:
        if not lock_players(db, {player_id for player_id, _ in keys}):
            raise Conflict("profile_changed", "this profile was just joined or deleted: try again")
        write_documents(db, change(*(_read(db, key) for key in keys)))


def rewrite_documents(
    database: Database, player_id: str, change: Callable[[Documents], Documents]
) -> None:
    with database.writing() as db:
        if lock_players(db, [player_id]):
            old = all_documents(db, player_id)
            new = change(old)
            write_documents(db, {(player_id, n): new[n] for n in new if new[n] != old.get(n)})


def lock_players(db: sa.Connection, ids: Collection[str]) -> bool:
    """Keeps other transactions from these players' documents, and returns whether all exist."""
    # One order for every process, so that two cannot deadlock.
    rows = sa.select(players.c.id).where(players.c.id.in_(ids)).order_by(players.c.id)
    return len(db.scalars(rows.with_for_update(key_share=True)).all()) == len(ids)


def all_documents(db: sa.Connection, player_id: str) -> dict[str, Json]:
    rows = db.execute(player_documents.select().filter_by(player_id=player_id))
    return {row.name: row.document for row in rows}


def write_documents(db: sa.Connection, new: Mapping[DocumentKey, Json]) -> None:
    """Adds or replaces documents, of players that are locked."""
    if rows := [{"player_id": id_, "name": name, "document": new[id_, name]} for id_, name in new]:
        replaced = [{"player": player_id, "named": name} for player_id, name in new]
        db.execute(player_documents.delete().where(_is_named), replaced)
        db.execute(player_documents.insert(), rows)
    for player_id in (player_id for player_id, name in new if name == PROFILE):
        profile = Profile.from_json(new[player_id, PROFILE])
        card = {"name": profile.name, "rating": profile.rating}
        rating = profile.rating.value if profile.rating.games else None
        db.execute(players.update().filter_by(id=player_id).values(card=card, rating=rating))


def _read(db: sa.Connection, key: DocumentKey) -> Json | None:
    found: Json | None = db.scalar(_ONE, {"player": key[0], "named": key[1]})
    return found
