"""A game judged decision by decision, each from the view of the seat that made it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from haru_ichiban.bots.effort import Effort
from haru_ichiban.coach.analysis import analyse
from haru_ichiban.coach.reasons import Reason, reasons_for
from haru_ichiban.rules.actions import UNKNOWN, Action, Verb
from haru_ichiban.rules.game import Game
from haru_ichiban.rules.seats import BySeat, Seat
from haru_ichiban.rules.view import View

SIMULATIONS = 4000
IN_THE_MIX = 0.02
"""A bid that the mix makes this often is no error."""
GRADES = {"blunder": 0.15, "mistake": 0.07, "inaccuracy": 0.03}


class Verdict(NamedTuple):
    win: float
    """The deciding seat's chance with the best action."""
    loss: float
    best: Action
    exact: bool
    reasons: list[Reason]

    @property
    def grade(self) -> str | None:
        return next((grade for grade, least in GRADES.items() if self.loss >= least), None)


class Decision(NamedTuple):
    at: int
    """How many actions came before it."""
    round: int
    turn: int
    action: Action
    verdict: Verdict | None
    """None for a bid from a hand that the record does not show."""


def count_decisions(game: Game) -> int:
    return sum(map(_is_decision, game.history))


def review(game: Game, simulations: int = SIMULATIONS) -> Iterator[Decision]:
    """A fixed effort, so that a game gets the same review on every machine."""
    now = game.rewound(0)
    for at, action in enumerate(game.history):
        if _is_decision(action):
            verdict = _judge(now.view(action.seat), action, Effort(simulations, 0))
            yield Decision(at, now.position.round, now.position.turn, action, verdict)
        now = now.apply(action)


def losses(decisions: Sequence[Decision]) -> BySeat[float]:
    return BySeat.of(
        lambda seat: sum(d.verdict.loss for d in decisions if d.verdict and d.action.seat is seat)
    )


def luck(decisions: Sequence[Decision], seat: Seat, winner: Seat | None) -> float:
    """The change in the seat's chance that nobody's loss explains. Its first hand is luck too."""
    judged = [(d.action.seat, d.verdict) for d in decisions if d.verdict]
    if not judged:
        return 0.0
    decider, last = judged[-1]
    chance = last.win - last.loss if decider is seat else 1 - last.win + last.loss
    lost = losses(decisions)
    return (float(winner is seat) if winner else chance) - 0.5 + lost[seat] - lost[seat.other]


def _is_decision(action: Action) -> bool:
    return not action.is_chance and action.number != UNKNOWN


def _judge(view: View, action: Action, effort: Effort) -> Verdict | None:
    if action.verb is Verb.BID and (UNKNOWN in view.hand or action.number not in view.hand):
        return None
    analysis = analyse(view, effort, closely=[action])
    best, chosen = analysis.actions[0], analysis.of(action)
    is_sound = chosen.probability >= IN_THE_MIX
    loss = 0.0 if is_sound else max(advice.win for advice in analysis.actions) - chosen.win
    better = action if is_sound else best.action
    reasons = reasons_for(view, better, analysis.other_bids)
    return Verdict(chosen.win + loss, loss, better, analysis.exact, reasons)
