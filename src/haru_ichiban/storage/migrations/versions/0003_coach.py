"""Stored reviews, and each player's puzzles."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    game = sa.ForeignKey("games.id", ondelete="CASCADE")
    op.create_table(
        "verdicts",
        sa.Column("game_id", sa.String(32), game, primary_key=True),
        sa.Column("course", sa.Integer, primary_key=True),
        sa.Column("at", sa.Integer, primary_key=True),
        sa.Column("verdict", sa.JSON, nullable=False),
    )
    op.create_table(
        "puzzle_results",
        sa.Column("player", sa.String(64), sa.ForeignKey("players.key_hash"), primary_key=True),
        sa.Column("puzzle", sa.String(32), primary_key=True),
        sa.Column("solved", sa.Boolean, nullable=False),
        sa.Column("first_try", sa.Boolean, nullable=False),
        sa.Column("updated", sa.Double, nullable=False),
    )
