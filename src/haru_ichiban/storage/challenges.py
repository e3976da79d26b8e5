"""Queries for challenges and blocks. Every change begins with `lock_lobby`."""

import json
import secrets
from collections.abc import Collection, Sequence
from typing import Any

import sqlalchemy as sa

from haru_ichiban.match.header import DAY_S
from haru_ichiban.match.log import Json
from haru_ichiban.match.referee import Conflict, Forbidden
from haru_ichiban.rules.seats import Seat
from haru_ichiban.service.errors import NotFound, TooMany
from haru_ichiban.service.lobby.storage import (
    MOST_BLOCKS,
    MOST_CHALLENGES,
    PRESENCE_LASTS_S,
    Card,
    Challenge,
    Meeting,
    NewChallenge,
    Pair,
)
from haru_ichiban.storage.cards import cards_of, require_unbarred
from haru_ichiban.storage.credentials import hashed
from haru_ichiban.storage.database import Database
from haru_ichiban.storage.games import add_games
from haru_ichiban.storage.players import find_or_add_player, player_of
from haru_ichiban.storage.schema import (
    blocks,
    challenges,
    games,
    lobby_revisions,
    player_keys,
    players,
    seats,
)
from haru_ichiban.storage.seating import revise_lists_of

IS_OPEN = challenges.c.game_id.is_(None)
_SLOW_LASTS_S, _TAKEN_LASTS_S = 30 * DAY_S, DAY_S
_RECEIVED_SHOWN = 30
_c = challenges.c
_Row = sa.Row[Any]


def add_challenge(
    database: Database, key: str, new: NewChallenge, now: float, pair: Pair
) -> tuple[str, str | None]:
    with database.writing() as db:
        lock_lobby(database, db)
        player_id = find_or_add_player(database, db, key)
        if new.is_bot:
            db.execute(players.update().filter_by(id=player_id).values(is_bot=True))
        maker, row = require_unbarred(db, player_id), _new_row(player_id, new, now)
        if new.is_quick or maker.is_bot:
            row |= {"needs_presence": True, "expires": now + PRESENCE_LASTS_S}
        own = db.execute(_live(now).filter_by(player_id=player_id)).all()
        if earlier := next((each for each in own if _repeats(each, row)), None):
            return earlier.id, earlier.game_id
        if new.to_player and new.to_player not in _not_blocked(db, player_id, [new.to_player]):
            raise Forbidden("not_available", "that player cannot be challenged")
        if partner := _partner(db, maker, row, now):
            game_id = _take(database, db, partner, maker, new.terms, now, pair)
            row |= _taken(game_id, partner.player_id, now)
        elif sum(not each.game_id for each in own) >= MOST_CHALLENGES:
            message = f"you have {MOST_CHALLENGES} challenges waiting: withdraw one first"
            raise TooMany("too_many_challenges", message, seconds=60)
        db.execute(challenges.insert(), row)
        revise_lists_of(db, {player_id, new.to_player or player_id})
        return row["id"], row.get("game_id")


def accept_challenge(
    database: Database, challenge_id: str, key: str, now: float, pair: Pair
) -> str:
    with database.writing() as db:
        lock_lobby(database, db)
        taker = require_unbarred(db, find_or_add_player(database, db, key))
        row = db.execute(_live(now).filter_by(id=challenge_id)).first()
        if not row or row.to_player not in (None, taker.id):
            raise _no_such_challenge()
        if row.player_id == taker.id:
            raise Conflict("own_challenge", "this is your own challenge")
        if row.game_id and row.taken_by != taker.id:
            raise _already_taken()
        if not (row.game_id or _not_blocked(db, taker.id, [row.player_id])):
            raise _no_such_challenge()
        return row.game_id or _take(database, db, row, taker, {}, now, pair)


def withdraw_challenge(database: Database, challenge_id: str, key: str) -> None:
    with database.writing() as db:
        lock_lobby(database, db)
        if not (row := db.execute(challenges.select().filter_by(id=challenge_id)).first()):
            raise _no_such_challenge()
        if (db.scalar(sa.select(player_of(key))) or "") not in (row.player_id, row.to_player):
            raise Forbidden("not_your_challenge", "only its maker can withdraw a challenge")
        if row.game_id:
            raise _already_taken()
        delete_challenges(db, _c.id == challenge_id)


def open_challenges(database: Database, now: float, limit: int) -> list[Challenge]:
    order = _c.needs_presence.desc(), _c.created.desc()
    query = _live(now).where(IS_OPEN, _c.to_player.is_(None)).order_by(*order).limit(limit)
    with database.reading() as db:
        found = _with_cards(db, db.execute(query).all())
        pairs = _blocks_of(db, {each.maker.id for each in found})
    others: dict[str, set[str]] = {}
    for one, other in pairs:
        others.setdefault(one, set()).add(other)
        others.setdefault(other, set()).add(one)
    return [each._replace(hidden_from=frozenset(others.get(each.maker.id, ()))) for each in found]


def challenges_of(
    database: Database, key: str, now: float
) -> tuple[list[Challenge], list[Challenge]]:
    me = player_of(key)
    is_made = (_c.player_id == me).label("is_made")
    query = _live(now).add_columns(is_made).where(IS_OPEN, is_made | (_c.to_player == me))
    limited = query.order_by(is_made.desc(), _c.created).limit(MOST_CHALLENGES + _RECEIVED_SHOWN)
    with database.reading() as db:
        found = _with_cards(db, rows := db.execute(limited).all())
    made = sum(row.is_made for row in rows)
    return found[:made], found[made:]


def renew_challenges(database: Database, keys: Collection[str], now: float) -> None:
    # Few challenges need this and many keys may be present, so the keys are compared here.
    due = sa.select(_c.id, player_keys.c.key_hash).where(
        _c.needs_presence, _c.expires > now, player_keys.c.player_id == _c.player_id
    )
    with database.reading() as db:
        rows = db.execute(due).all()
    present = set(map(hashed, keys)) if rows else set()
    if ids := {row.id for row in rows if row.key_hash in present}:
        renewed = challenges.update().where(_c.id.in_(ids), _c.needs_presence)
        with database.writing() as db:
            lock_lobby(database, db, step=0)
            db.execute(renewed.values(expires=now + PRESENCE_LASTS_S))


def expire_challenges(database: Database, now: float) -> None:
    with database.reading() as db:
        if not db.scalar(sa.select(_c.id).where(_c.expires <= now).limit(1)):
            return  # so that an idle server writes nothing
    with database.writing() as db:
        lock_lobby(database, db)
        delete_challenges(db, _c.expires <= now)


def lobby_revision(database: Database) -> int:
    with database.reading() as db:
        return db.scalar(sa.select(lobby_revisions.c.revision)) or 0


def set_blocked(database: Database, key: str, other_id: str, is_blocked: bool) -> None:
    with database.writing() as db:
        lock_lobby(database, db)
        pair = {"player_id": (me := find_or_add_player(database, db, key)), "blocked_id": other_id}
        db.execute(blocks.delete().filter_by(**pair))
        if not is_blocked:
            return
        if other_id == me or not cards_of(db, [other_id]):
            raise NotFound("no_such_player", "there is no such player on this server")
        if len(db.execute(blocks.select().filter_by(player_id=me)).all()) >= MOST_BLOCKS:
            raise TooMany("too_many_blocks", f"you can block {MOST_BLOCKS} players", seconds=60)
        db.execute(blocks.insert(), pair)
        delete_challenges(db, _c.player_id.in_([me, other_id]) & _c.to_player.in_([me, other_id]))


def lock_lobby(database: Database, db: sa.Connection, step: int = 1) -> None:
    """Raises the lobby's revision, and so keeps others from it until the transaction ends."""
    db.execute(database.backend.insert_if_new(lobby_revisions), {"id": 1, "revision": 0})
    db.execute(lobby_revisions.update().values(revision=lobby_revisions.c.revision + step))


def delete_challenges(db: sa.Connection, which: sa.ColumnElement[bool]) -> None:
    """Deletes challenges, and tells the open pages of those who had made or been sent them."""
    rows = db.execute(sa.select(_c.player_id, _c.to_player).where(which, IS_OPEN))
    if concerned := {player_id for row in rows for player_id in row if player_id}:
        revise_lists_of(db, concerned)
    db.execute(challenges.delete().where(which))


def forget_player(db: sa.Connection, player_id: str) -> None:
    """Deletes every challenge and block that names a player."""
    delete_challenges(db, (_c.player_id == player_id) | (_c.to_player == player_id))
    is_theirs = (blocks.c.player_id == player_id) | (blocks.c.blocked_id == player_id)
    db.execute(blocks.delete().where(is_theirs))


def _live(now: float) -> sa.Select[Any]:
    return challenges.select().where(_c.expires > now)


def _new_row(player_id: str, new: NewChallenge, now: float) -> Json:
    return {
        "id": secrets.token_hex(8),
        "player_id": player_id,
        "to_player": new.to_player,
        "terms": new.terms,
        "terms_hash": hashed(json.dumps(new.matching, sort_keys=True)),
        "retry_hash": new.retry_key and hashed(new.retry_key),
        "created": now,
        "expires": now + _SLOW_LASTS_S,
    }


def _repeats(earlier: _Row, row: Json) -> bool:
    """Checks for the same retry key, or for the same challenge while that still waits."""
    if row["retry_hash"] and earlier.retry_hash == row["retry_hash"]:
        return True
    is_same = (earlier.terms_hash, earlier.to_player) == (row["terms_hash"], row["to_player"])
    return is_same and not earlier.game_id and earlier.terms["seat"] == row["terms"]["seat"]


def _partner(db: sa.Connection, maker: Card, row: Json, now: float) -> _Row | None:
    """Finds the oldest waiting challenge that suits this one. A bot is only ever chosen."""
    if maker.is_bot:
        return None
    to, seat = row["to_player"], row["terms"]["seat"]
    is_meant = (_c.player_id == to) & (_c.to_player == maker.id) if to else _c.to_player.is_(None)
    same = _live(now).filter_by(terms_hash=row["terms_hash"]).where(IS_OPEN, is_meant)
    people = same.join(players, players.c.id == _c.player_id).where(~players.c.is_bot)
    rows = db.execute(people.where(_c.player_id != maker.id).order_by(_c.created)).all()
    free = _not_blocked(db, maker.id, [each.player_id for each in rows])
    fitting = (each for each in rows if not seat or each.terms["seat"] != seat)
    return next((each for each in fitting if each.player_id in free), None)


def _take(
    database: Database, db: sa.Connection, row: _Row, taker: Card, own: Json, now: float, pair: Pair
) -> str:
    (challenge,) = _with_cards(db, [row])
    game = pair(Meeting(challenge, taker, own, _last_seat(db, row.player_id, taker.id)))
    add_games(database, db, [game])
    db.execute(challenges.update().filter_by(id=row.id).values(_taken(game.id, taker.id, now)))
    if game.game.header["no_show_seconds"]:
        # A person plays one quick game at a time.
        people = [card.id for card in (challenge.maker, taker) if not card.is_bot]
        delete_challenges(db, _c.player_id.in_(people) & _c.needs_presence)
    return game.id


def _taken(game_id: str, by: str, now: float) -> Json:
    expires = now + _TAKEN_LASTS_S
    return {"game_id": game_id, "taken_by": by, "expires": expires, "needs_presence": False}


def _last_seat(db: sa.Connection, player_id: str, other_id: str) -> Seat | None:
    theirs = seats.alias()
    own = sa.select(seats.c.seat).join_from(seats, games).where(seats.c.player_id == player_id)
    shared = own.where(theirs.c.game_id == games.c.id, theirs.c.player_id == other_id)
    seat = db.scalar(shared.order_by(games.c.updated.desc()).limit(1))
    return Seat(seat) if seat else None


def _with_cards(db: sa.Connection, rows: Sequence[_Row]) -> list[Challenge]:
    cards = cards_of(db, {id_ for row in rows for id_ in (row.player_id, row.to_player) if id_})
    return [
        Challenge(
            row.id, cards[row.player_id], row.terms, row.needs_presence, cards.get(row.to_player)
        )
        for row in rows
        if row.player_id in cards  # they may have been deleted since the row was read
    ]


def _blocks_of(db: sa.Connection, ids: Collection[str]) -> list[tuple[str, str]]:
    is_theirs = blocks.c.player_id.in_(ids) | blocks.c.blocked_id.in_(ids)
    return [(row[0], row[1]) for row in db.execute(blocks.select().where(is_theirs))] if ids else []


def _not_blocked(db: sa.Connection, player_id: str, others: Collection[str]) -> set[str]:
    return set(others).difference(*_blocks_of(db, [player_id])) - {player_id}


def _no_such_challenge() -> NotFound:
    return NotFound("no_such_challenge", "that challenge is no longer open")


def _already_taken() -> Conflict:
    return Conflict("taken", "that challenge has just been taken")
