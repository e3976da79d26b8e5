"""Challenges, blocks, notifications and tournaments, and what lists of players and games need.

Each player's card is copied from their profile, and each listing's end from its game.
"""

import contextlib
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    _extend_tables()
    _add_lobby()
    _add_notifications()
    _add_tournaments()
    _fill_cards()


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())


def _player(name: str = "player_id", **options: Any) -> sa.Column[str]:
    return sa.Column(name, sa.String(32), sa.ForeignKey("players.id"), **options)


def _index_where_set(name: str, table: str, column: str) -> None:
    is_set = sa.text(f"{column} IS NOT NULL")
    op.create_index(name, table, [column], sqlite_where=is_set, postgresql_where=is_set)


def _extend_tables() -> None:
    op.add_column("players", sa.Column("card", sa.JSON))
    op.add_column("players", sa.Column("rating", sa.Double))
    for name in ("is_public", "is_bot", "is_barred"):
        op.add_column("players", _flag(name))
    op.create_index("ix_players_rating", "players", ["is_public", "rating"])
    op.add_column("games", sa.Column("tournament_id", sa.String(32)))
    _index_where_set("ix_games_tournament", "games", "tournament_id")
    op.add_column("listings", sa.Column("ended_at", sa.Double))
    op.drop_index("ix_listings_player_id", "listings")
    op.execute("UPDATE listings SET ended_at = (SELECT ended_at FROM games WHERE id = game_id)")
    op.create_index("ix_listings_player", "listings", ["player_id", "ended_at"])


def _add_lobby() -> None:
    op.create_table(
        "challenges",
        sa.Column("id", sa.String(32), primary_key=True),
        _player(nullable=False, index=True),
        _player("to_player", index=True),
        sa.Column("terms", sa.JSON, nullable=False),
        sa.Column("terms_hash", sa.String(64), nullable=False, index=True),
        sa.Column("retry_hash", sa.String(64)),
        sa.Column("created", sa.Double, nullable=False),
        sa.Column("expires", sa.Double, nullable=False, index=True),
        _flag("needs_presence"),
        _flag("is_announced"),
        sa.Column("game_id", sa.String(32)),
        sa.Column("taken_by", sa.String(32)),
    )
    op.create_table(
        "blocks", _player(primary_key=True), _player("blocked_id", primary_key=True, index=True)
    )
    op.create_table(
        "lobby_revisions",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("revision", sa.BigInteger, nullable=False),
    )


def _add_notifications() -> None:
    op.create_table(
        "subscriptions",
        sa.Column(
            "key_hash", sa.String(64), sa.ForeignKey("player_keys.key_hash"), primary_key=True
        ),
        sa.Column("endpoint_hash", sa.String(64), nullable=False, index=True),
        sa.Column("subscription", sa.JSON, nullable=False),
        sa.Column("created", sa.Double, nullable=False),
    )
    game = sa.ForeignKey("games.id", ondelete="CASCADE")
    op.create_table(
        "alerts",
        sa.Column("game_id", sa.String(32), game, primary_key=True),
        sa.Column("seat", sa.String(6), primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("kind", sa.String(16), nullable=False),
        sa.Column("due", sa.Double),
    )
    _index_where_set("ix_alerts_due", "alerts", "due")


def _add_tournaments() -> None:
    op.create_table(
        "tournaments",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("revision", sa.BigInteger, nullable=False),
        sa.Column("document", sa.JSON, nullable=False),
        sa.Column("summary", sa.JSON, nullable=False),
        sa.Column("updated", sa.Double, nullable=False),
    )
    tournament = sa.ForeignKey("tournaments.id", ondelete="CASCADE")
    op.create_table(
        "tournament_members",
        sa.Column("tournament_id", sa.String(32), tournament, primary_key=True),
        _player(primary_key=True, index=True),
        sa.Column("entrant", sa.String(32), primary_key=True),
    )


def _fill_cards() -> None:
    documents = sa.table(
        "player_documents",
        sa.column("player_id"),
        sa.column("name"),
        sa.column("document", sa.JSON),
    )
    players = sa.table("players", sa.column("id"), sa.column("card", sa.JSON), sa.column("rating"))
    db, rows = op.get_bind(), []
    for player_id, _, profile in db.execute(documents.select().filter_by(name="profile")):
        with contextlib.suppress(LookupError, TypeError, ValueError):  # a damaged one gets none
            value, _, games = rating = profile["rating"]
            card = {"name": profile["name"], "rating": rating}
            rows.append({"player": player_id, "card": card, "rating": value if games else None})
    if rows:
        db.execute(players.update().where(players.c.id == sa.bindparam("player")), rows)
