"""Pairs a round of an all-play-all."""

from collections import Counter
from random import Random

from haru_ichiban.tournaments.history import MOST_UNEVEN, History, Pair
from haru_ichiban.tournaments.matching import cheapest_pairs
from haru_ichiban.tournaments.model import Tournament


def pair_round_robin(
    tournament: Tournament, history: History, rng: Random, *, anyway: bool
) -> list[Pair] | None:
    """Follows the Berger tables while the entrants stay the same, and else pairs those who can be.

    It returns None if nobody can. `anyway` lets colours become more uneven than is allowed.
    """
    playing, played = tournament.playing, len(tournament.rounds)
    kept = {pair for number in range(played) for pair in _berger(playing, number) if pair[1]}
    people = {each.id for each in tournament.people}
    seated = ((table.red, table.yellow) for table in tournament.tables())
    is_as_planned = kept == {pair for pair in seated if people.issuperset(pair)}
    if is_as_planned and played < len(playing) - 1 + len(playing) % 2:
        return _berger(playing, played)
    unmet = tournament.unmet_pairs()
    games_left = Counter(each for pair in unmet for each in pair)
    # Those with the most games left must not sit out, or the tournament would last longer.
    costs: dict[Pair, int] = {
        (one, other): -(games_left[one] ** 2) - games_left[other] ** 2
        for one, other in unmet
        if anyway or history.colour_clash(one, other) < MOST_UNEVEN
    }
    if unmet and not costs:
        return None
    pairs: list[Pair] = [history.coloured(a, b, rng) for a, b in cheapest_pairs(costs) if b]
    idle = set(playing).difference(*pairs)
    return [*pairs, *((each, None) for each in tournament.owed_a_bye() if each in idle)]


def _berger(playing: list[str], number: int) -> list[Pair]:
    """Returns a round of the circle method, which keeps everyone's colours nearly even."""
    circle, fixed = (playing, None) if len(playing) % 2 else (playing[:-1], playing[-1])
    size = len(circle)
    first = number * ((size + 1) // 2) % size
    pairs: list[Pair] = [
        (circle[(first + step) % size], circle[(first - step) % size])
        for step in range(1, size // 2 + 1)
    ]
    return [*pairs, (fixed, circle[first]) if fixed and number % 2 else (circle[first], fixed)]
