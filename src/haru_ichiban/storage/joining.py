"""Makes one player of two, inside a transaction."""

import time

import sqlalchemy as sa

from haru_ichiban.service.profiles.account_storage import Join
from haru_ichiban.storage.challenges import forget_player, lock_lobby
from haru_ichiban.storage.database import Database
from haru_ichiban.storage.documents import all_documents, lock_players, write_documents
from haru_ichiban.storage.schema import (
    blocks,
    games,
    listings,
    player_documents,
    player_keys,
    players,
    profile_codes,
    puzzle_results,
    revocations,
    seats,
    tournament_members,
)
from haru_ichiban.storage.tournaments import are_rival_entrants


def has_a_profile(db: sa.Connection, player_id: str) -> bool:
    """Checks whether a player has a game, a puzzle result, a name or a second device."""

    def rows(table: sa.Table) -> int:
        return len(db.execute(table.select().filter_by(player_id=player_id).limit(2)).all())

    owned = listings, player_documents, puzzle_results, tournament_members
    return any(map(rows, owned)) or rows(player_keys) > 1


def join_players(database: Database, db: sa.Connection, kept: str, gone: str, join: Join) -> bool:
    """Gives `kept` all that `gone` has. It returns False if the two oppose each other in a game."""
    lock_lobby(database, db)
    lock_players(db, {kept, gone})
    if _are_opposed(db, kept, gone) or are_rival_entrants(db, kept, gone):
        return False
    documents = join(all_documents(db, kept), all_documents(db, gone))
    db.execute(player_documents.delete().where(player_documents.c.player_id.in_([kept, gone])))
    write_documents(db, {(kept, name): each for name, each in documents.items()})
    solved = sa.select(puzzle_results.c.puzzle).filter_by(player_id=gone, solved=True)
    own_results = puzzle_results.update().filter_by(player_id=kept)
    db.execute(own_results.where(puzzle_results.c.puzzle.in_(solved)).values(solved=True))
    _pass_on_standing(database, db, kept, gone)
    for table in (listings, puzzle_results, tournament_members):
        moved = db.execute(table.select().filter_by(player_id=gone)).mappings().all()
        if moved:
            rows = [{**row, "player_id": kept} for row in moved]
            db.execute(database.backend.insert_if_new(table), rows)
    for table in (seats, player_keys):
        db.execute(table.update().filter_by(player_id=gone).values(player_id=kept))
    recovery = profile_codes.update().filter_by(player_id=gone, kind="recovery")
    db.execute(recovery.values(player_id=kept))
    for table in (listings, puzzle_results, profile_codes, tournament_members):
        db.execute(table.delete().filter_by(player_id=gone))
    # Higher than either revision, so that the open lists of both are fetched again.
    revision = db.scalar(sa.select(players.c.list_revision).filter_by(id=gone)) or 0
    raised = players.c.list_revision + revision + 1
    db.execute(players.update().filter_by(id=kept).values(list_revision=raised))
    db.execute(players.delete().filter_by(id=gone))
    return True


def _pass_on_standing(database: Database, db: sa.Connection, kept: str, gone: str) -> None:
    """Moves blocks and marks to the player who stays, and withdraws the other's challenges."""
    old = db.execute(players.select().filter_by(id=gone)).one()
    marks = {name: True for name in ("is_bot", "is_barred") if getattr(old, name)}
    if marks:
        db.execute(players.update().filter_by(id=kept).values(marks))
    is_theirs = (blocks.c.player_id == gone) | (blocks.c.blocked_id == gone)
    for row in db.execute(blocks.select().where(is_theirs)).all():
        if kept not in row:
            moved = {name: kept if id_ == gone else id_ for name, id_ in row._asdict().items()}
            db.execute(database.backend.insert_if_new(blocks), moved)
    forget_player(db, gone)
    # Games in memory know their players' ids, and read them again after a revocation.
    seated = sa.select(seats.c.game_id).filter_by(player_id=gone).distinct()
    if rows := [{"at": time.time(), "game_id": each} for each in db.scalars(seated)]:
        db.execute(database.backend.insert_if_new(revocations), rows)


def _are_opposed(db: sa.Connection, one: str, other: str) -> bool:
    def seats_in_play(player_id: str) -> set[tuple[str, str]]:
        own = sa.select(listings.c.game_id, listings.c.seat).filter_by(player_id=player_id)
        return {
            (r.game_id, r.seat) for r in db.execute(own.join(games).filter_by(status="playing"))
        }

    first, second = seats_in_play(one), seats_in_play(other)
    # A game for two at one device has the same seats on both lists.
    return bool({game for game, _ in first - second} & {game for game, _ in second - first})
