"""What the server asks of the coach's process. Each job is short, and answers in JSON."""

import time
from collections.abc import Sequence
from typing import Any

from haru_ichiban.bots.effort import Effort
from haru_ichiban.coach.analysis import analyse
from haru_ichiban.coach.lines import line_from
from haru_ichiban.coach.reasons import reasons_for
from haru_ichiban.coach.review import judge
from haru_ichiban.rules.actions import Action
from haru_ichiban.rules.view import View

ADVICE_SIMULATIONS = 12_000
_EXPLAINED = 8
_BATCH_S = 0.5


def advise(view: View) -> dict[str, Any]:
    found = analyse(view, Effort(ADVICE_SIMULATIONS, 0))
    actions = []
    for rank, advice in enumerate(found.actions):
        reasons = reasons_for(view, advice.action, found.other_bids) if rank < _EXPLAINED else []
        actions.append(advice._asdict() | {"reasons": [reason.to_json() for reason in reasons]})
    outcomes = {
        "own": list(found.outcomes),
        "other": list(found.other_bids),
        "other_mix": list(found.other_bids.values()),
        "wins": list(found.outcomes.values()),
    }
    return {
        "seat": view.seat,
        "exact": found.exact,
        "actions": actions,
        "line": line_from(view, found.actions[0].action),
        "outcomes": outcomes if found.outcomes else None,
    }


def judge_some(questions: Sequence[tuple[View, Action]]) -> list[dict[str, Any] | None]:
    """Verdicts on the first of them, at least one, so that others soon get their turn."""
    deadline, verdicts = time.perf_counter() + _BATCH_S, []
    for view, action in questions:
        verdict = judge(view, action)
        verdicts.append(verdict and verdict.to_json())
        if time.perf_counter() > deadline:
            break
    return verdicts
