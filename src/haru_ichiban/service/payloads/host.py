"""Messages that come from the host itself, and not from a service."""

from typing import Any, Literal, NotRequired, TypedDict

from haru_ichiban.bots.levels import LEVELS


class ErrorPayload(TypedDict):
    """A refusal. `details` holds the values in the message, so that the page can translate it."""

    error: str
    message: NotRequired[str]
    details: NotRequired[dict[str, Any]]


class HeartbeatPayload(TypedDict):
    """Shows that a quiet socket is still open."""

    beat: Literal[True]


class PushKeyPayload(TypedDict):
    """The server's public key, which a browser needs to subscribe to its notifications."""

    key: str


class QrPayload(TypedDict):
    """An address, and its QR code as rows of 0 and 1."""

    url: str
    qr: list[str]


class LinkPayload(QrPayload):
    """A link for another device. `reach` says from where it can be opened."""

    reach: Literal["computer", "network", "anywhere"]


class WelcomePayload(TypedDict):
    """What every page needs first.

    `player` is the key of whoever sits at the host's computer, and `remembered` is the key in this
    browser's cookie.
    """

    player: str | None
    remembered: str | None
    lan: QrPayload | None
    levels: list[str]
    ratings: dict[str, int]
    """Each level's rating."""
    languages: dict[str, str]
    computer_ready: bool
    has_lobby: bool


def welcome_payload(languages: dict[str, str]) -> WelcomePayload:
    """Returns the welcome for a visitor of whom nothing is known."""
    return {
        "player": None,
        "remembered": None,
        "lan": None,
        "levels": list(LEVELS),
        "ratings": {number: level.rating for number, level in LEVELS.items()},
        "languages": languages,
        "computer_ready": True,
        "has_lobby": False,
    }
