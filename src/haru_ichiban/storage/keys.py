"""Who may open a game. Keys, tokens and invitations are kept only as hashes."""

import hashlib
import secrets
import time
from collections.abc import Iterable

import sqlalchemy as sa

from haru_ichiban.storage.database import Database
from haru_ichiban.storage.schema import games, invites, players, seats, tokens

_SEAT_OF_TOKEN = sa.select(tokens.c.seat).where(
    tokens.c.token_hash == sa.bindparam("hash"), tokens.c.game_id == sa.bindparam("game")
)


def hashed(secret: str) -> str:
    # The secrets are random, so a fast hash is enough.
    return hashlib.sha256(secret.encode(errors="surrogatepass")).hexdigest()


def invite_of(token: str) -> str:
    """Made from the inviter's token, so that it can be shown again though it is not stored."""
    return hashed(f"invite {token}")[:32]


class Keys:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._insert_if_new = database.backend.insert_if_new

    def seat_of(self, game_id: str, token: str) -> str | None:
        with self._database.reading() as db:
            seat: str | None = db.scalar(_SEAT_OF_TOKEN, {"hash": hashed(token), "game": game_id})
            return seat

    def seats_of(self, game_id: str, player: str) -> list[str]:
        with self._database.reading() as db:
            return _seats_of(db, game_id, player)

    def reopen(self, game_id: str, player: str) -> dict[str, str]:
        """Fresh tokens for the player's seats in a game; earlier ones stay valid."""
        with self._database.writing() as db:
            return self.tokens_for(db, game_id, player)

    def grant(self, game_id: str, seat: str) -> dict[str, str]:
        with self._database.writing() as db:
            return _new_tokens(db, game_id, [seat])

    def adopt(self, game_id: str, seat: str, player: str, *, one_seat: bool) -> None:
        with self._database.writing() as db:
            if hold_game(db, game_id) and not (one_seat and _seats_of(db, game_id, player)):
                self.seat_player(db, game_id, [seat], player)

    def invite(self, game_id: str, token: str) -> str:
        row = {"invite_hash": hashed(invite_of(token)), "game_id": game_id}
        with self._database.writing() as db:
            if hold_game(db, game_id):
                db.execute(self._insert_if_new(invites), row)
        return invite_of(token)

    def is_invite(self, game_id: str, invite: str) -> bool:
        found = invites.select().filter_by(invite_hash=hashed(invite), game_id=game_id)
        with self._database.reading() as db:
            return db.scalar(found) is not None

    def seat_player(self, db: sa.Connection, game_id: str, at: Iterable[str], player: str) -> None:
        key_hash = hashed(player)
        db.execute(self._insert_if_new(players), {"key_hash": key_hash, "created": time.time()})
        rows = [{"game_id": game_id, "seat": seat, "player": key_hash} for seat in at]
        db.execute(self._insert_if_new(seats), rows)

    def tokens_for(self, db: sa.Connection, game_id: str, player: str) -> dict[str, str]:
        return _new_tokens(db, game_id, _seats_of(db, game_id, player))


def hold_game(db: sa.Connection, game_id: str) -> bool:
    """Whether the game exists. If so, it cannot be deleted until the transaction ends."""
    game = sa.select(games.c.id).filter_by(id=game_id)
    return bool(db.scalar(game.with_for_update(read=True, key_share=True)))


def _seats_of(db: sa.Connection, game_id: str, player: str) -> list[str]:
    mine = sa.select(seats.c.seat).filter_by(game_id=game_id, player=hashed(player))
    return sorted(db.scalars(mine))


def _new_tokens(db: sa.Connection, game_id: str, for_seats: list[str]) -> dict[str, str]:
    if not for_seats or not hold_game(db, game_id):
        return {}
    made = {seat: secrets.token_urlsafe(24) for seat in for_seats}
    rows = [{"token_hash": hashed(made[seat]), "game_id": game_id, "seat": seat} for seat in made]
    db.execute(tokens.insert(), rows)
    return made
