"""Players, games, their entries, seats and tokens."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    def game() -> sa.ForeignKey:
        return sa.ForeignKey("games.id", ondelete="CASCADE")

    op.create_table(
        "players",
        sa.Column("key_hash", sa.String(64), primary_key=True),
        sa.Column("created", sa.Double, nullable=False),
    )
    op.create_table(
        "games",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("header", sa.JSON, nullable=False),
        sa.Column("summary", sa.JSON, nullable=False),
        sa.Column("updated", sa.Double, nullable=False),
        sa.Column("retry_hash", sa.String(64), unique=True),
    )
    op.create_table(
        "entries",
        sa.Column("game_id", sa.String(32), game(), primary_key=True),
        sa.Column("version", sa.Integer, primary_key=True),
        sa.Column("entry", sa.JSON, nullable=False),
    )
    op.create_table(
        "seats",
        sa.Column("game_id", sa.String(32), game(), primary_key=True),
        sa.Column("seat", sa.String(6), primary_key=True),
        sa.Column(
            "player", sa.String(64), sa.ForeignKey("players.key_hash"), nullable=False, index=True
        ),
    )
    op.create_table(
        "tokens",
        sa.Column("token_hash", sa.String(64), primary_key=True),
        sa.Column("game_id", sa.String(32), game(), nullable=False, index=True),
        sa.Column("seat", sa.String(6), nullable=False),
    )
