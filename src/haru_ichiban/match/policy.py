"""What a game allows. A policy is chosen when the game is made, and stored in its header."""

from typing import Literal, NamedTuple

Opponent = Literal["computer", "friend", "local"]


class Policy(NamedTuple):
    """The features that are on in a game. Who the opponent is decides none of them."""

    spectators: bool
    """Anyone who knows the game's id may watch."""
    presence: bool
    """The table shows who has it open."""
    hints: Literal["always", "by_agreement", "never"]
    take_backs: bool
    greetings: bool
    rematch_offers: bool
    reseating: bool
    """A player may seat the other again, if they have lost their place."""
    resign_on_delete: bool
    """Deleting an unfinished game resigns it, so that the other seat is not left waiting."""
    shared_device: bool
    """One player holds both seats, and the screen shows neither hand unasked."""


_AGAINST_THE_COMPUTER = Policy(
    spectators=False,
    presence=False,
    hints="always",
    take_backs=True,
    greetings=False,
    rematch_offers=False,
    reseating=False,
    resign_on_delete=False,
    shared_device=False,
)

USUAL_POLICY: dict[Opponent, Policy] = {
    "computer": _AGAINST_THE_COMPUTER,
    "local": _AGAINST_THE_COMPUTER._replace(shared_device=True),
    "friend": Policy(
        spectators=True,
        presence=True,
        hints="by_agreement",
        take_backs=False,
        greetings=True,
        rematch_offers=True,
        reseating=True,
        resign_on_delete=True,
        shared_device=False,
    ),
}

FRIEND_GAME_COPY = _AGAINST_THE_COMPUTER._replace(take_backs=False)
"""For a finished game with a friend that one of them has imported. Nobody else is at its table."""


def rated(policy: Policy) -> Policy:
    """Returns a policy with no help, and with no way to leave the game but to lose it."""
    return policy._replace(hints="never", take_backs=False, reseating=False, resign_on_delete=True)


def short(policy: Policy) -> Policy:
    """Returns a policy for a game with a round limit, of which the coach knows nothing."""
    return policy._replace(hints="never")


def among_strangers(policy: Policy) -> Policy:
    """Returns a policy for players whom the server has seated. Neither may use the other's seat."""
    return policy._replace(reseating=False)
