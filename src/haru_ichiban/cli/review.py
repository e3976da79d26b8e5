"""`haru review`"""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from haru_ichiban.cli.options import LOADING, AsJson, load_record
from haru_ichiban.rules.seats import RED, SEATS

if TYPE_CHECKING:
    from haru_ichiban.coach.review import Decision


def review(
    file: Annotated[Path, typer.Argument(help="A .haru record.", show_default=False)],
    as_json: AsJson = False,
) -> None:
    """Judge each decision of a game, finished or not, by what its seat could know."""
    game, decisions = load_record(file).game, []
    typer.echo(LOADING, err=True)
    from haru_ichiban.cli.progress import progress
    from haru_ichiban.coach import review as coach

    with progress("decisions", coach.count_decisions(game)) as show:
        for decision in coach.review(game):
            decisions.append(decision)
            show(len(decisions), f"round {decision.round}")
    if as_json:
        print(json.dumps({"decisions": list(map(_as_json, decisions))}))
        return
    for decision in decisions:
        _show_if_faulty(decision)
    for seat in SEATS:
        own = [d.verdict for d in decisions if d.verdict and d.action.seat is seat]
        grades = [verdict.grade for verdict in own]
        counts = ", ".join(f"{grade} {grades.count(grade)}" for grade in coach.GRADES)
        lost = coach.losses(decisions)[seat]
        print(
            f"{seat.title()} gave away {lost * 100:.0f} points in {len(own)} decisions: {counts}."
        )
    luck = coach.luck(decisions, RED, game.winner)
    lucky = RED if luck > 0 else RED.other
    print(f"Luck gave {lucky} {abs(luck) * 100:.0f} points. A point is 1% of the chance to win.")


def _as_json(decision: "Decision") -> dict[str, object]:
    verdict = decision.verdict
    judged = {name: verdict and getattr(verdict, name) for name in ("loss", "win", "best", "exact")}
    return {"at": decision.at, "action": decision.action, **judged}


def _show_if_faulty(decision: "Decision") -> None:
    if (verdict := decision.verdict) and verdict.grade:
        when = f"Round {decision.round}, turn {decision.turn}"
        chances = f"{verdict.win:.0%} to {verdict.win - verdict.loss:.0%}"
        print(f"{when}: {decision.action}: {verdict.grade}, {chances}")
        print(f"  Better: {verdict.best}. {' '.join(map(str, verdict.reasons[:1]))}".rstrip())
