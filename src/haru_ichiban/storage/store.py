"""The queries for games and their logs."""

import json
import secrets
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar

import sqlalchemy as sa

from haru_ichiban.storage.database import Database
from haru_ichiban.storage.keys import Keys, hashed
from haru_ichiban.storage.schema import entries, games, resumptions, seats

Json: TypeAlias = dict[str, Any]
T = TypeVar("T")

_is_later = (entries.c.game_id == games.c.id) & (entries.c.version > sa.bindparam("after"))
_LATER = (
    sa.select(entries.c.entry)
    .select_from(games.outerjoin(entries, _is_later))
    .where(games.c.id == sa.bindparam("game"))
    .order_by(entries.c.version)
)
_last = sa.select(sa.func.max(entries.c.version)).where(entries.c.game_id == games.c.id)
_VERSIONS = sa.select(games.c.id, _last.scalar_subquery()).where(
    games.c.id.in_(sa.bindparam("games", expanding=True))
)


class Opening(NamedTuple):
    header: Json
    log: Sequence[Json]
    summary: Json


class Addition(NamedTuple):
    game_id: str
    after_version: int
    log: Sequence[Json]
    summary: Json
    newcomer: tuple[str, str] | None = None
    """A seat, and the key of the player who takes it with these entries."""


class Listed(NamedTuple):
    id: str
    header: Json
    summary: Json
    updated: float
    seat: str


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.keys = Keys(database)

    def create(
        self, opening: Opening, player: str, player_seats: Sequence[str], retry_key: str | None
    ) -> tuple[str, dict[str, str]]:
        """The game's id and a token for each of the player's seats. A retry finds its game."""

        def attempt(db: sa.Connection) -> tuple[str, dict[str, str]]:
            game_id, is_new = _find_or_add(db, opening, [player, retry_key] if retry_key else None)
            if is_new:
                self.keys.seat_player(db, game_id, player_seats, player)
            return game_id, self.keys.tokens_for(db, game_id, player)

        return self._until_unique(attempt)

    def create_rematch(self, opening: Opening, previous_id: str) -> str:
        """The one game that follows another, with its players in each other's seats."""

        def attempt(db: sa.Connection) -> str:
            game_id, is_new = _find_or_add(db, opening, {"after": previous_id})
            if is_new:
                other = sa.case((seats.c.seat == "red", "yellow"), else_="red")
                swapped = sa.select(sa.literal(game_id), other, seats.c.player)
                before = swapped.where(seats.c.game_id == previous_id)
                db.execute(seats.insert().from_select(["game_id", "seat", "player"], before))
            return game_id

        return self._until_unique(attempt)

    def append(self, additions: Sequence[Addition]) -> list[bool]:
        """Each is stored whole and durably, or is False: its game has moved on, or is gone."""
        try:
            with self.database.writing() as db:
                # In one order everywhere, so that two processes cannot wait for each other.
                self._append(db, sorted(additions, key=lambda addition: addition.game_id))
        except sa.exc.IntegrityError:
            return [len(additions) > 1 and self.append([each])[0] for each in additions]
        return [True] * len(additions)

    def header(self, game_id: str) -> Json | None:
        with self.database.reading() as db:
            header: Json | None = db.scalar(sa.select(games.c.header).where(games.c.id == game_id))
            return header

    def entries_after(self, game_id: str, version: int) -> list[Json] | None:
        """None if there is no such game."""
        with self.database.reading() as db:
            found = db.scalars(_LATER, {"game": game_id, "after": version}).all()
        return list(filter(None, found)) if found else None

    def versions(self, game_ids: Sequence[str]) -> dict[str, int]:
        with self.database.reading() as db:
            rows = db.execute(_VERSIONS, {"games": game_ids}).all()
        return {game_id: version or 0 for game_id, version in rows}

    def games_of(self, player: str, offset: int, limit: int) -> list[Listed]:
        seat = sa.func.min(seats.c.seat).label("seat")
        own = sa.select(seats.c.game_id, seat).where(seats.c.player == hashed(player))
        mine = own.group_by(seats.c.game_id).subquery()
        columns = games.c.id, games.c.header, games.c.summary, games.c.updated, mine.c.seat
        query = sa.select(*columns).join(mine, mine.c.game_id == games.c.id)
        page = query.order_by(games.c.updated.desc(), games.c.id).offset(offset).limit(limit)
        with self.database.reading() as db:
            return [Listed(*row) for row in db.execute(page)]

    def forget(self, game_id: str, player: str) -> None:
        """Takes a game off the player's list, and deletes it once it is on nobody's."""
        kept = sa.exists().where(seats.c.game_id == game_id)
        with self.database.writing() as db:
            db.execute(sa.select(games.c.id).filter_by(id=game_id).with_for_update())
            db.execute(seats.delete().filter_by(game_id=game_id, player=hashed(player)))
            db.execute(games.delete().where(games.c.id == game_id, ~kept))

    def resumed(self) -> float:
        with self.database.reading() as db:
            return float(db.scalar(sa.select(resumptions.c.at)) or 0)

    def resume(self, at: float) -> None:
        with self.database.writing() as db:
            db.execute(self.database.backend.insert_if_new(resumptions), {"id": 1, "at": at})
            db.execute(resumptions.update().where(resumptions.c.at < at).values(at=at))

    def tell(self, news: Sequence[Json]) -> None:
        """To every process on this database, if it is of a kind that can."""
        if shared := self.database.shared:
            with self.database.reading() as db:
                shared.tell(db, list(map(json.dumps, news)))

    def _append(self, db: sa.Connection, additions: Sequence[Addition]) -> None:
        rows = [
            (addition.game_id, version, json.dumps(entry))
            for addition in additions
            for version, entry in enumerate(addition.log, addition.after_version + 1)
        ]
        summaries = {addition.game_id: json.dumps(addition.summary) for addition in additions}
        self.database.backend.append(db, json.dumps(rows), json.dumps(summaries), time.time())
        for addition in additions:
            if addition.newcomer:
                seat, player = addition.newcomer
                self.keys.seat_player(db, addition.game_id, [seat], player)

    def _until_unique(self, attempt: Callable[[sa.Connection], T]) -> T:
        """Of two that make the same game at once, the second finds it on trying again."""
        try:
            with self.database.writing() as db:
                return attempt(db)
        except sa.exc.IntegrityError:
            with self.database.writing() as db:
                return attempt(db)


def _find_or_add(db: sa.Connection, opening: Opening, identity: object) -> tuple[str, bool]:
    retry_hash = hashed(json.dumps(identity)) if identity else None
    earlier = sa.select(games.c.id).where(games.c.retry_hash == retry_hash)
    if retry_hash and (game_id := db.scalar(earlier)):
        return game_id, False
    game_id = secrets.token_hex(8)
    row = {"header": opening.header, "summary": opening.summary, "updated": time.time()}
    db.execute(games.insert(), {"id": game_id, "retry_hash": retry_hash, **row})
    if log := list(enumerate(opening.log, 1)):
        rows = [{"game_id": game_id, "version": version, "entry": entry} for version, entry in log]
        db.execute(entries.insert(), rows)
    return game_id, True
