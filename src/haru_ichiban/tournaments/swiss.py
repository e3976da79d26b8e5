"""Pairs a Swiss round, as a matching in which each wish has a cost."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from itertools import combinations
from random import Random

from haru_ichiban.tournaments.history import MOST_UNEVEN, History, Pair
from haru_ichiban.tournaments.matching import cheapest_pairs

# Each cost outweighs all that the ones before it can add up to.
_CHANCE, _COLOUR, _SCORE, _HIGH_BYE, _LATE_BYE, _FORBIDDEN = (10**n for n in (3, 6, 9, 15, 17, 19))
_LOOKS_AHEAD_UP_TO = 16
"""More entrants than this do not run out of opponents, in the usual number of rounds."""
_TRIES = 12


def pair_swiss(
    points: Mapping[str, int], history: History, rounds_after: int, rng: Random, *, anyway: bool
) -> list[Pair] | None:
    """Returns the pairs, or None if no legal round is left. `anyway` allows an illegal one."""
    costs = _costs(points, history, rng, anyway=anyway)
    if not (best := _whole_round(costs, points, history, rng)):
        return None
    # Six people can be paired for three rounds so that no fourth is left.
    rounds_after = min(rounds_after, _most_rounds_after(points, history))
    if len(points) > _LOOKS_AHEAD_UP_TO or rounds_after <= 0 or anyway:
        return best
    rounds = (best, *_next_best(costs, best, points, history, rng))
    return next((r for r in rounds if _leaves_room(points, history, r, rounds_after, rng)), best)


def _costs(
    points: Mapping[str, int], history: History, rng: Random, *, anyway: bool = False
) -> dict[Pair, int]:
    costs: dict[Pair, int] = {}
    for one, other in combinations(points, 2):
        clash = history.colour_clash(one, other)
        faults = history.meetings[frozenset((one, other))] + (clash >= MOST_UNEVEN)
        if anyway or not faults:
            gap = (points[one] - points[other]) ** 2
            chance = int(rng.random() * _CHANCE)
            costs[one, other] = faults * _FORBIDDEN + gap * _SCORE + clash * _COLOUR + chance
    if len(points) % 2:
        most = max(history.rounds[each] for each in points)
        for each in history.due_a_bye(list(points)):
            # A latecomer has the fewest points, but has not earned a free one.
            missed, chance = most - history.rounds[each], int(rng.random() * _CHANCE)
            costs[each, None] = missed * _LATE_BYE + points[each] * _HIGH_BYE + chance
    return costs


def _whole_round(
    costs: Mapping[Pair, int], points: Mapping[str, int], history: History, rng: Random
) -> list[Pair] | None:
    if 2 * len(pairs := cheapest_pairs(costs)) < len(points):
        return None
    return [history.coloured(one, other, rng) if other else (one, None) for one, other in pairs]


def _next_best(
    costs: Mapping[Pair, int],
    best: list[Pair],
    points: Mapping[str, int],
    history: History,
    rng: Random,
) -> Iterator[list[Pair]]:
    """Yields the cheapest round without each one of the best round's pairs, cheapest first."""
    cost_of = {frozenset(pair): cost for pair, cost in costs.items()}
    others = (
        _whole_round({p: c for p, c in costs.items() if set(p) != set(out)}, points, history, rng)
        for out in best
    )
    yield from sorted(filter(None, others), key=lambda r: sum(cost_of[frozenset(p)] for p in r))


def _most_rounds_after(points: Mapping[str, int], history: History) -> int:
    def left(one: str) -> int:
        unmet = sum(not history.meetings[frozenset((one, other))] for other in points) - 1
        return unmet + (len(points) % 2 and not history.byes[one])

    return min(map(left, points)) - 1


def _leaves_room(
    points: Mapping[str, int], history: History, pairs: list[Pair], rounds: int, rng: Random
) -> bool:
    """Checks whether so many more rounds can follow these pairs, by trying random ones."""
    level = dict.fromkeys(points, 0)
    for _ in range(_TRIES):
        (future := deepcopy(history)).add(pairs)
        for _ in range(rounds):
            if not (more := _whole_round(_costs(level, future, rng), level, future, rng)):
                break
            future.add(more)
        else:
            return True
    return False
