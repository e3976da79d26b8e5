"""Invitations, several players for a seat, and the time from which clocks count."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    def game() -> sa.ForeignKey:
        return sa.ForeignKey("games.id", ondelete="CASCADE")

    # SQLite cannot change a primary key in place.
    op.execute("CREATE TABLE old_seats AS SELECT game_id, seat, player FROM seats")
    op.drop_table("seats")
    op.create_table(
        "seats",
        sa.Column("game_id", sa.String(32), game(), primary_key=True),
        sa.Column("seat", sa.String(6), primary_key=True),
        sa.Column(
            "player", sa.String(64), sa.ForeignKey("players.key_hash"), primary_key=True, index=True
        ),
    )
    op.execute("INSERT INTO seats SELECT game_id, seat, player FROM old_seats")
    op.drop_table("old_seats")
    op.create_table(
        "invites",
        sa.Column("invite_hash", sa.String(64), primary_key=True),
        sa.Column("game_id", sa.String(32), game(), nullable=False, index=True),
    )
    op.create_table(
        "resumptions",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("at", sa.Double, nullable=False),
    )
