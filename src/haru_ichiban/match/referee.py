"""Turns a seat's request into log entries, or refuses it. A repeated request gives no entry."""

from collections.abc import Mapping, Sequence
from random import Random

from haru_ichiban.match.log import (
    CalledOff,
    Entry,
    Played,
    RaceOpened,
    Reacted,
    Resigned,
    TakenBack,
)
from haru_ichiban.match.match import Match
from haru_ichiban.rules.actions import Action, Verb
from haru_ichiban.rules.errors import HaruError
from haru_ichiban.rules.position import Step
from haru_ichiban.rules.seats import SEATS, Seat

RACE_TIMEOUT_MS = 10_000
RACE_DELAY_MS = (1_500, 4_000)
COMPUTER_REACTION_MS = (220, 620, 360)
"""Fastest, slowest and likeliest: a person's range on a touch screen."""


class Forbidden(HaruError):
    """A request that is not this seat's to make."""


class Conflict(HaruError):
    """A request that does not fit the game as it now stands."""


def with_chance(match: Match, rng: Random, after: Sequence[Entry] = ()) -> list[Entry]:
    """Returns `after` plus the draws, coin croaks and planned bloom that follow it."""
    header, entries = match.header, list(after)
    while not (status := match.status_after(entries)).ended:
        game, step = status.game, status.game.position.step
        if step is Step.BLOOM and (plan := status.plans[game.position.actors[0]]):
            entries.append(Played(plan))
            continue
        if step not in (Step.DRAW, Step.CROAK):
            break
        if step is Step.CROAK and header.croak == "race":
            entries.append(RaceOpened(rng.randint(*RACE_DELAY_MS)))
            if header.computer:
                ms = round(rng.triangular(*COMPUTER_REACTION_MS))
                entries.append(Reacted(header.computer, ms))
            break
        entries.append(Played(rng.choice(game.legal_actions())))
    return entries


def act(
    match: Match, seat: Seat, decision: str, text: str, rng: Random, plan: str | None = None
) -> list[Entry]:
    """Answers a decision with an action. A bid may bring the bloom to play if it is senior."""
    # This check comes first, so that no other refusal can tell what the other seat holds.
    if text.lower().split()[:1] == [seat.other]:
        raise Forbidden("not_your_seat", f"you play {seat}, and cannot act for {seat.other}")
    action = Action(text)
    if answered := match.answer(decision, seat):
        if answered == action:
            return []
        raise Conflict("already_decided", f"you have already answered this with {answered}")
    require_open(match, decision)
    if action.is_chance:
        raise HaruError("chance_action", f"a {action.verb} is not chosen: the server settles it")
    planned = None if plan is None else _checked_plan(match, action, Action(plan))
    return with_chance(match, rng, [Played(action, planned)])


def _checked_plan(match: Match, bid: Action, plan: Action) -> Action:
    position = match.game.position
    # The junior's flower will be on the dark lily, and nothing else changes before the bloom.
    is_free = plan.cell in position.pond.bare and plan.cell != position.dark
    if not (bid.verb is Verb.BID and plan.verb is Verb.BLOOM and plan.seat is bid.seat and is_free):
        message = "a plan goes with a bid, and is your bloom on a bare lily that is not dark"
        raise HaruError("invalid_plan", message)
    return plan


def react(match: Match, seat: Seat, decision: str, ms: int | None, rng: Random) -> list[Entry]:
    """Records a reaction time in a race, and ends the race once both are in."""
    if (decision, seat) in match.reactions:
        if match.reactions[decision, seat] == ms:
            return []
        raise Conflict("already_decided", "you have already croaked in this race")
    require_open(match, decision)
    if not match.race:
        raise Conflict("no_race", "there is no croak race now")
    reactions = match.open_reactions() | {seat: ms}
    finish = _finish_race(match, reactions, rng) if len(reactions) == len(SEATS) else []
    return [Reacted(seat, ms), *finish]


def time_out_race(match: Match, rng: Random) -> list[Entry]:
    """Ends a race whose time has run out. A seat that has not reacted counts as slowest."""
    return _finish_race(match, match.open_reactions(), rng)


def take_back(match: Match, version: int) -> list[Entry]:
    """Undoes the last choice. `version` is what the caller saw, so a repeat undoes no more."""
    if not match.header.policy.take_backs:
        raise Forbidden("not_allowed", "moves are final in a rated game, and against a friend")
    if match.taken_back_at > version:
        return []
    point = match.take_back_point()
    if point is None:
        raise Conflict("nothing_to_take_back", "there is no move to take back")
    return [TakenBack(point)]


def resign(match: Match, seat: Seat) -> list[Entry]:
    if match.status.resigned is seat:
        return []
    require_open(match, match.decision)
    return [Resigned(seat)]


def call_off(match: Match) -> list[Entry]:
    return [] if match.ended else [CalledOff()]


def require_open(match: Match, decision: str | None) -> None:
    """Refuses unless this is the decision that is open."""
    if match.ended:
        raise Conflict("game_over", "the game is over")
    if decision != match.decision:
        raise Conflict("stale_decision", "that decision is not the open one: fetch the game again")


def _finish_race(match: Match, reactions: Mapping[Seat, int | None], rng: Random) -> list[Entry]:
    def lateness(seat: Seat) -> tuple[int, float]:
        ms = reactions.get(seat)
        return RACE_TIMEOUT_MS if ms is None else min(ms, RACE_TIMEOUT_MS), rng.random()

    return with_chance(match, rng, [Played(Action(f"{min(SEATS, key=lateness)} croak"))])
