"""Queries for push subscriptions, and for the alerts that lead to notifications."""

from collections.abc import Sequence

import sqlalchemy as sa

from haru_ichiban.rules.seats import Seat
from haru_ichiban.service.notifications.ports import MOST_SUBSCRIPTIONS, Alert, Subscription
from haru_ichiban.storage.cards import cards_of
from haru_ichiban.storage.credentials import hashed
from haru_ichiban.storage.database import Database
from haru_ichiban.storage.players import find_or_add_player
from haru_ichiban.storage.schema import (
    alerts,
    challenges,
    games,
    listings,
    player_keys,
    seats,
    subscriptions,
)

_devices = subscriptions.join(player_keys)
_is_subscribed = (
    sa.exists().select_from(_devices).where(player_keys.c.player_id == listings.c.player_id)
)
_has_opponent = sa.exists().where(
    seats.c.game_id == listings.c.game_id,
    seats.c.seat != listings.c.seat,
    seats.c.player_id != listings.c.player_id,
)
_against_people = sa.select(listings.c.game_id, listings.c.seat).where(_has_opponent)
_NOTIFIABLE = _against_people.where(
    listings.c.game_id.in_(sa.bindparam("games", expanding=True)), _is_subscribed
)
_is_seat = (alerts.c.game_id == sa.bindparam("game")) & (alerts.c.seat == sa.bindparam("place"))
_SET_IF_LATER = alerts.update().where(_is_seat, alerts.c.version < sa.bindparam("later"))
_DUE = (
    alerts.select()
    .where(alerts.c.due <= sa.bindparam("time"))
    .order_by(alerts.c.due)
    .limit(sa.bindparam("limit", type_=sa.Integer))
)
_UNANNOUNCED = challenges.select().where(
    challenges.c.to_player.is_not(None), ~challenges.c.is_announced, challenges.c.game_id.is_(None)
)
_ANY_UNANNOUNCED = _UNANNOUNCED.limit(1)


def subscribe(database: Database, key: str, subscription: Subscription, now: float) -> None:
    own = {"key_hash": hashed(key), "endpoint_hash": hashed(subscription.endpoint)}
    with database.writing() as db:
        player_id = find_or_add_player(database, db, key)
        is_new = not db.scalar(sa.select(subscriptions.c.key_hash).filter_by(**own))
        # A browser that has become another player keeps its address.
        db.execute(
            subscriptions.delete().where(sa.or_(*(subscriptions.c[n] == own[n] for n in own)))
        )
        row = own | {"subscription": subscription._asdict(), "created": now}
        db.execute(database.backend.insert_if_new(subscriptions), row)
        theirs = sa.select(subscriptions.c.key_hash).select_from(_devices)
        newest = theirs.where(player_keys.c.player_id == player_id).order_by(
            subscriptions.c.created.desc()
        )
        extra = db.scalars(newest).all()[MOST_SUBSCRIPTIONS:]
        db.execute(subscriptions.delete().where(subscriptions.c.key_hash.in_(extra)))
        timed = _against_people.join(games).where(games.c.deadline.is_not(None))
        running = db.execute(timed.where(listings.c.player_id == player_id)).all()
        if is_new and running:
            rows = [Alert(game_id, seat, 0, "clock", now)._asdict() for game_id, seat in running]
            db.execute(database.backend.insert_if_new(alerts), rows)


def unsubscribe(database: Database, key: str) -> None:
    with database.writing() as db:
        db.execute(subscriptions.delete().filter_by(key_hash=hashed(key)))


def drop_endpoint(database: Database, endpoint: str) -> None:
    with database.writing() as db:
        db.execute(subscriptions.delete().filter_by(endpoint_hash=hashed(endpoint)))


def set_alerts(database: Database, new: Sequence[Alert]) -> None:
    with database.reading() as db:
        rows = db.execute(_NOTIFIABLE, {"games": list({each.game_id for each in new})})
        notifiable = {(game_id, seat) for game_id, seat in rows}
    # In one order, so that two processes cannot deadlock.
    if not (due := sorted(each for each in new if (each.game_id, each.seat) in notifiable)):
        return
    changes = [
        {"game": game, "place": seat, "later": version, "version": version, "kind": kind, "due": at}
        for game, seat, version, kind, at in due
    ]
    with database.writing() as db:
        db.execute(database.backend.insert_if_new(alerts), [each._asdict() for each in due])
        db.execute(_SET_IF_LATER, changes)


def alerts_before(database: Database, time: float, limit: int) -> list[Alert]:
    with database.reading() as db:
        rows = db.execute(_DUE, {"time": time, "limit": limit})
        return [Alert(r.game_id, Seat(r.seat), r.version, r.kind, r.due) for r in rows]


def advance_alerts(
    database: Database, steps: Sequence[tuple[Alert, Alert]]
) -> list[list[Subscription]]:
    found: dict[Alert, list[Subscription]] = {}
    with database.writing() as db:
        for old, new in sorted(steps, key=lambda step: step[0][:2]):
            update = alerts.update().filter_by(**old._asdict()).values(kind=new.kind, due=new.due)
            listers = sa.select(listings.c.player_id).filter_by(game_id=old.game_id, seat=old.seat)
            found[old] = _subscriptions_of(db, listers) if db.execute(update).rowcount else []
    return [found[old] for old, _ in steps]


def claim_new_challenges(database: Database, limit: int) -> list[tuple[str, Subscription]]:
    with database.reading() as db:
        if not db.scalar(_ANY_UNANNOUNCED):  # so that an idle server writes nothing
            return []
    with database.writing() as db:
        rows = db.execute(_UNANNOUNCED.limit(limit).with_for_update(skip_locked=True)).all()
        claimed = challenges.c.id.in_([row.id for row in rows])
        db.execute(challenges.update().where(claimed).values(is_announced=True))
        makers = cards_of(db, {row.player_id for row in rows})
        return [
            (row.terms["name"] or makers[row.player_id].name, subscription)
            for row in rows
            for subscription in _subscriptions_of(db, [row.to_player])
        ]


def _subscriptions_of(
    db: sa.Connection, player_ids: Sequence[str] | sa.Select[str]
) -> list[Subscription]:
    stored = sa.select(subscriptions.c.subscription).select_from(_devices)
    found = db.scalars(stored.where(player_keys.c.player_id.in_(player_ids)))
    return [Subscription(**each) for each in found if isinstance(each, dict)]
