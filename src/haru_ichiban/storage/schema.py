"""The database's tables. A change here needs a migration; a test compares the two."""

import sqlalchemy as sa

metadata = sa.MetaData()

_HASH = sa.String(64)


def _game_id(*, primary_key: bool = True) -> sa.Column[str]:
    game = sa.ForeignKey("games.id", ondelete="CASCADE")
    return sa.Column(
        "game_id", game, primary_key=primary_key, nullable=False, index=not primary_key
    )


def _player_id(*, primary_key: bool = False, index: bool = True) -> sa.Column[str]:
    player = sa.ForeignKey("players.id")
    return sa.Column("player_id", player, primary_key=primary_key, nullable=False, index=index)


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())


def _partial_index(name: str, column: str, where: str) -> sa.Index:
    return sa.Index(name, column, sqlite_where=sa.text(where), postgresql_where=sa.text(where))


players = sa.Table(
    "players",
    metadata,
    # Public. It tells nothing of a key.
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("created", sa.Double, nullable=False),
    # Rises when the player's list of games changes, so that open pages fetch it again.
    sa.Column("list_revision", sa.BigInteger, nullable=False, server_default="0"),
    # What other players are shown of the profile, so that a list need not read each document.
    sa.Column("card", sa.JSON),
    # Null until the first rated game.
    sa.Column("rating", sa.Double),
    _flag("is_public"),
    _flag("is_bot"),
    _flag("is_barred"),
    sa.Index("ix_players_rating", "is_public", "rating"),
)

player_keys = sa.Table(
    "player_keys",
    metadata,
    sa.Column("key_hash", _HASH, primary_key=True),
    _player_id(),
    sa.Column("created", sa.Double, nullable=False),
    sa.Column("label", sa.String(60), nullable=False, server_default=""),
)

# A profile and what it has counted. `profiles/documents.py` lists the names.
player_documents = sa.Table(
    "player_documents",
    metadata,
    _player_id(primary_key=True, index=False),
    sa.Column("name", sa.String(64), primary_key=True),
    sa.Column("document", sa.JSON, nullable=False),
)

# A player's latest link and recovery code. `made_by` and `asked_by` are the hashes of keys.
profile_codes = sa.Table(
    "profile_codes",
    metadata,
    sa.Column("code_hash", _HASH, primary_key=True),
    _player_id(),
    sa.Column("kind", sa.String(16), nullable=False),
    sa.Column("made_by", _HASH, nullable=False, index=True),
    sa.Column("asked_by", _HASH),
    sa.Column("expires", sa.Double),
    sa.Column("is_used", sa.Boolean, nullable=False),
)

games = sa.Table(
    "games",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("header", sa.JSON, nullable=False),
    sa.Column("summary", sa.JSON, nullable=False),
    sa.Column("updated", sa.Double, nullable=False),
    # The hash of a retry key or of another origin, so that asking twice makes one game.
    sa.Column("retry_hash", _HASH, unique=True),
    # Like the summary, these follow from the log. See `service.storage.GameColumns`.
    sa.Column("status", sa.String(16), nullable=False, server_default="playing"),
    sa.Column("winner", sa.String(6)),
    sa.Column("ended_at", sa.Double),
    sa.Column("deadline", sa.Double),
    sa.Column("time_allowed", sa.Double),
    # A tournament keeps its games, even those that are on nobody's list.
    sa.Column("tournament_id", sa.String(32)),
    _partial_index("ix_games_deadline", "deadline", "deadline IS NOT NULL"),
    _partial_index("ix_games_tournament", "tournament_id", "tournament_id IS NOT NULL"),
)

entries = sa.Table(
    "entries",
    metadata,
    _game_id(),
    sa.Column("version", sa.Integer, primary_key=True),
    sa.Column("entry", sa.JSON, nullable=False),
)

# Events that wait to be handled. There is no foreign key, since an event may outlive its game.
events = sa.Table(
    "events",
    metadata,
    sa.Column("game_id", sa.String(32), primary_key=True),
    sa.Column("version", sa.Integer, primary_key=True),
    sa.Column("kind", sa.String(16), nullable=False),
    sa.Column("seats", sa.String(16), nullable=False),
    sa.Column("claim", sa.String(32)),
    sa.Column("claimed_until", sa.Double, nullable=False, server_default="0"),
)

# Each seat's owner: the first player to sit there.
seats = sa.Table(
    "seats",
    metadata,
    _game_id(),
    sa.Column("seat", sa.String(6), primary_key=True),
    _player_id(),
)

# The players' lists of games. A seat whose link was shared is on several.
listings = sa.Table(
    "listings",
    metadata,
    _game_id(),
    sa.Column("seat", sa.String(6), primary_key=True),
    _player_id(primary_key=True, index=False),
    # The game's own, copied when its event is handled, so that an inbox skips finished games.
    sa.Column("ended_at", sa.Double),
    sa.Index("ix_listings_player", "player_id", "ended_at"),
)

tokens = sa.Table(
    "tokens",
    metadata,
    sa.Column("token_hash", _HASH, primary_key=True),
    _game_id(primary_key=False),
    sa.Column("seat", sa.String(6), nullable=False),
    # The key that it was given to, if that is known.
    sa.Column("key_hash", _HASH),
)

# The games that lost a token in the last day. Every process polls it, since they cache tokens.
revocations = sa.Table(
    "revocations",
    metadata,
    sa.Column("at", sa.Double, primary_key=True),
    sa.Column("game_id", sa.String(32), primary_key=True),
)

server_secrets = sa.Table(
    "server_secrets",
    metadata,
    sa.Column("name", sa.String(32), primary_key=True),
    sa.Column("secret", sa.Text, nullable=False),
)

invites = sa.Table(
    "invites",
    metadata,
    sa.Column("invite_hash", _HASH, primary_key=True),
    _game_id(primary_key=False),
)

# The coach's verdict on each decision. `course` is the version of the game's last take-back.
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
    _player_id(primary_key=True, index=False),
    sa.Column("puzzle", sa.String(32), primary_key=True),
    sa.Column("solved", sa.Boolean, nullable=False),
    sa.Column("first_try", sa.Boolean, nullable=False),
    sa.Column("updated", sa.Double, nullable=False),
)

# When each process was last known to be serving. It is written only while some clock runs.
heartbeats = sa.Table(
    "heartbeats",
    metadata,
    sa.Column("process", sa.String(32), primary_key=True),
    sa.Column("at", sa.Double, nullable=False),
)

# One row: when the last outage ended.
resumptions = sa.Table(
    "resumptions",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("at", sa.Double, nullable=False),
)

# A taken challenge stays for a day, so that a repeated request finds its game.
challenges = sa.Table(
    "challenges",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    _player_id(),
    sa.Column("to_player", sa.ForeignKey("players.id"), index=True),
    sa.Column("terms", sa.JSON, nullable=False),
    # Equal for two challenges that can be paired.
    sa.Column("terms_hash", _HASH, nullable=False, index=True),
    sa.Column("retry_hash", _HASH),
    sa.Column("created", sa.Double, nullable=False),
    sa.Column("expires", sa.Double, nullable=False, index=True),
    _flag("needs_presence"),
    _flag("is_announced"),
    sa.Column("game_id", sa.String(32)),
    sa.Column("taken_by", sa.String(32)),
)

blocks = sa.Table(
    "blocks",
    metadata,
    _player_id(primary_key=True, index=False),
    sa.Column("blocked_id", sa.ForeignKey("players.id"), primary_key=True, index=True),
)

# One row. Every change to the challenges raises it first, which also makes them take turns.
lobby_revisions = sa.Table(
    "lobby_revisions",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("revision", sa.BigInteger, nullable=False),
)

# Where each device takes notifications.
subscriptions = sa.Table(
    "subscriptions",
    metadata,
    sa.Column("key_hash", sa.ForeignKey("player_keys.key_hash"), primary_key=True),
    sa.Column("endpoint_hash", _HASH, nullable=False, index=True),
    sa.Column("subscription", sa.JSON, nullable=False),
    sa.Column("created", sa.Double, nullable=False),
)

# The next notification for each seat. A spent row stays, so that a repeated event sends nothing.
alerts = sa.Table(
    "alerts",
    metadata,
    _game_id(),
    sa.Column("seat", sa.String(6), primary_key=True),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("kind", sa.String(16), nullable=False),
    sa.Column("due", sa.Double),
    _partial_index("ix_alerts_due", "due", "due IS NOT NULL"),
)

tournaments = sa.Table(
    "tournaments",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("revision", sa.BigInteger, nullable=False),
    sa.Column("document", sa.JSON, nullable=False),
    sa.Column("summary", sa.JSON, nullable=False),
    sa.Column("updated", sa.Double, nullable=False),
)

# Which player is which entrant. An organiser's row has "" there.
tournament_members = sa.Table(
    "tournament_members",
    metadata,
    sa.Column(
        "tournament_id", sa.ForeignKey("tournaments.id", ondelete="CASCADE"), primary_key=True
    ),
    _player_id(primary_key=True),
    sa.Column("entrant", sa.String(32), primary_key=True),
)
