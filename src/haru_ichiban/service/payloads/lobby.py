"""Messages about challenges and other players."""

from typing import TypedDict

from haru_ichiban.match.status import Outcome
from haru_ichiban.rules.seats import Seat
from haru_ichiban.service.lobby.storage import Card, Challenge
from haru_ichiban.service.payloads.agenda import ChallengePayload, TermsPayload
from haru_ichiban.service.payloads.profiles import RatingPayload, rating_payload
from haru_ichiban.service.payloads.public import AdmissionPayload
from haru_ichiban.service.terms import Terms


class ChallengesPayload(TypedDict):
    """The open challenges that a viewer may take, and their own."""

    challenges: list[ChallengePayload]


class NewChallengePayload(TypedDict):
    """A challenge's id, and the way into its game if it was paired at once."""

    id: str
    game: AdmissionPayload | None


class PersonPayload(TypedDict):
    """Another player. Only one who `is_public` has a page."""

    id: str
    name: str
    is_bot: bool
    is_public: bool


class RankedPayload(PersonPayload):
    """A player who has chosen to be shown."""

    rating: RatingPayload


class ContactsPayload(TypedDict):
    """Whom the player has played and blocked, and whether they are shown themselves."""

    id: str
    is_public: bool
    opponents: list[PersonPayload]
    blocked: list[PersonPayload]


class RankingPayload(TypedDict):
    """The table of ratings, best first."""

    players: list[RankedPayload]


class PublicGamePayload(Outcome):
    """A game on a player's page. It names its opponent and its id only if they are public too."""

    id: str | None
    seat: Seat
    opponent: PersonPayload | None
    rated: bool
    updated: float


class PlayerPagePayload(RankedPayload):
    """A player's public page."""

    games: list[PublicGamePayload]


def terms_payload(terms: Terms) -> TermsPayload:
    return {
        "rules": dict(terms.rules or {}),
        "croak": terms.croak,
        "move_seconds": terms.move_seconds,
        "game_seconds": terms.game_seconds,
        "increment_seconds": terms.increment_seconds or 0,
        "round_limit": terms.round_limit,
        "hide_spent": terms.hide_spent,
        "rated": terms.rated,
    }


def challenge_payload(challenge: Challenge) -> ChallengePayload:
    maker, terms = challenge.maker, Terms(**challenge.terms)
    return {
        "id": challenge.id,
        "player": maker.id,
        "name": terms.name or maker.name,
        "rating": round(maker.rating.value),
        "provisional": maker.rating.is_provisional,
        "bot": maker.is_bot,
        "seat": Seat(terms.seat) if terms.seat else None,
        "score": {"red": terms.score.get("red", 0), "yellow": terms.score.get("yellow", 0)},
        **terms_payload(terms),
    }


def person_payload(card: Card) -> PersonPayload:
    return {"id": card.id, "name": card.name, "is_bot": card.is_bot, "is_public": card.is_public}


def ranked_payload(card: Card) -> RankedPayload:
    return {**person_payload(card), "rating": rating_payload(card.rating)}
