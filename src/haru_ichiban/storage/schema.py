"""The tables as they are today. A change here needs a migration; a test compares the two."""

import sqlalchemy as sa

metadata = sa.MetaData()

_HASH = sa.String(64)


def _game_id(*, primary_key: bool = True) -> sa.Column[str]:
    game = sa.ForeignKey("games.id", ondelete="CASCADE")
    return sa.Column(
        "game_id", game, primary_key=primary_key, nullable=False, index=not primary_key
    )


players = sa.Table(
    "players",
    metadata,
    sa.Column("key_hash", _HASH, primary_key=True),
    sa.Column("created", sa.Double, nullable=False),
)

games = sa.Table(
    "games",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("header", sa.JSON, nullable=False),
    # What a list of games shows. It can always be worked out again from the entries.
    sa.Column("summary", sa.JSON, nullable=False),
    sa.Column("updated", sa.Double, nullable=False),
    sa.Column("retry_hash", _HASH, unique=True),
)

entries = sa.Table(
    "entries",
    metadata,
    _game_id(),
    sa.Column("version", sa.Integer, primary_key=True),
    sa.Column("entry", sa.JSON, nullable=False),
)

seats = sa.Table(
    "seats",
    metadata,
    _game_id(),
    sa.Column("seat", sa.String(6), primary_key=True),
    # A seat that has moved to another device has a player on each.
    sa.Column("player", sa.ForeignKey("players.key_hash"), primary_key=True, index=True),
)

tokens = sa.Table(
    "tokens",
    metadata,
    sa.Column("token_hash", _HASH, primary_key=True),
    _game_id(primary_key=False),
    sa.Column("seat", sa.String(6), nullable=False),
)

invites = sa.Table(
    "invites",
    metadata,
    sa.Column("invite_hash", _HASH, primary_key=True),
    _game_id(primary_key=False),
)

# What the coach said of a decision. A take-back gives the game a new course, with its own verdicts.
verdicts = sa.Table(
    "verdicts",
    metadata,
    _game_id(),
    sa.Column("course", sa.Integer, primary_key=True),
    sa.Column("at", sa.Integer, primary_key=True),
    sa.Column("verdict", sa.JSON, nullable=False),
)

puzzle_results = sa.Table(
    "puzzle_results",
    metadata,
    sa.Column("player", sa.ForeignKey("players.key_hash"), primary_key=True),
    sa.Column("puzzle", sa.String(32), primary_key=True),
    sa.Column("solved", sa.Boolean, nullable=False),
    sa.Column("first_try", sa.Boolean, nullable=False),
    sa.Column("updated", sa.Double, nullable=False),
)

# One row: when play last became possible again, after a restart or a fault.
resumptions = sa.Table(
    "resumptions",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("at", sa.Double, nullable=False),
)
