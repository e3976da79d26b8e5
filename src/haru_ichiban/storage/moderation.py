"""What a host does to players from the command line: find, rename and bar them."""

import sqlalchemy as sa

from haru_ichiban.profiles.documents import PROFILE
from haru_ichiban.profiles.profile import Profile
from haru_ichiban.rules.errors import quoted
from haru_ichiban.service.errors import NotFound
from haru_ichiban.service.lobby.storage import Card
from haru_ichiban.storage.cards import card_in, cards_of
from haru_ichiban.storage.challenges import IS_OPEN, delete_challenges, lock_lobby
from haru_ichiban.storage.database import Database
from haru_ichiban.storage.documents import all_documents, lock_players, write_documents
from haru_ichiban.storage.schema import challenges, players


def find(database: Database, text: str) -> list[Card]:
    """Returns the players whose id or name holds the text, by the name in any open challenge."""
    with database.reading() as db:
        waiting = db.execute(sa.select(*challenges.c["player_id", "terms"]).where(IS_OPEN)).all()
        shown = {row.player_id: row.terms["name"] for row in waiting if row.terms["name"]}
        cards = map(card_in, db.execute(players.select().order_by(players.c.created)))
        named = [card._replace(name=shown.get(card.id, card.name)) for card in cards]
    known = (card for card in named if card.name or card.is_barred or card.id == text)
    return [card for card in known if text.casefold() in f"{card.id} {card.name}".casefold()]


def rename(database: Database, player_id: str, name: str) -> Card:
    with database.writing() as db:
        _lock(database, db, player_id)
        profile = Profile.from_json(all_documents(db, player_id).get(PROFILE))
        profile.name = name
        write_documents(db, {(player_id, PROFILE): profile.to_json()})
        for row in db.execute(challenges.select().filter_by(player_id=player_id)).all():
            unnamed = row.terms | {"name": ""}
            db.execute(challenges.update().filter_by(id=row.id).values(terms=unnamed))
        return cards_of(db, [player_id])[player_id]


def set_barred(database: Database, player_id: str, is_barred: bool) -> Card:
    with database.writing() as db:
        _lock(database, db, player_id)
        db.execute(players.update().filter_by(id=player_id).values(is_barred=is_barred))
        if is_barred:
            delete_challenges(db, (challenges.c.player_id == player_id) & IS_OPEN)
        return cards_of(db, [player_id])[player_id]


def _lock(database: Database, db: sa.Connection, player_id: str) -> None:
    lock_lobby(database, db)
    if not (player_id.isalnum() and lock_players(db, [player_id])):
        message = f"there is no player with the id {quoted(player_id)}: see haru players list"
        raise NotFound("no_such_player", message)
