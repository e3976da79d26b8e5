"""`haru study`"""

import json
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from haru_ichiban.cli.options import AsJson, Jobs, RuleOptions, rules_from, writing
from haru_ichiban.lab.games import MAX_ROUNDS
from haru_ichiban.lab.study.plan import GAMES, SEED, SIMULATIONS, Plan
from haru_ichiban.lab.study.results import Job, Results
from haru_ichiban.lab.study.tallies import Tallies

_SECONDS_BETWEEN_CHECKPOINTS = 10


def study(
    file: Annotated[Path, typer.Argument(help="For the results.")] = Path("study.json"),
    *,
    games: Annotated[int, typer.Option(min=1)] = GAMES,
    simulations: Annotated[int, typer.Option(min=1)] = SIMULATIONS,
    seed: int = SEED,
    rule: RuleOptions = None,
    max_rounds: Annotated[int, typer.Option(min=1)] = MAX_ROUNDS,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """Test what players say about the game."""
    from haru_ichiban.cli.progress import progress
    from haru_ichiban.lab.signature import signature
    from haru_ichiban.lab.workers import cores, in_order

    plan = Plan(rules_from(rule), games, simulations, seed, max_rounds)
    results = Results.load(file) if file.exists() else Results(plan, signature())
    every, saved_at = results.jobs(), 0.0
    left = every[results.done :]
    with (
        progress("batches", len(every), results.done) as show,
        closing(in_order(partial(_work, plan, left), len(left), jobs or cores())) as done,
    ):
        for job, tallies in zip(left, done, strict=True):
            results.add(job, tallies)
            show(results.done, job.experiment)
            if time.monotonic() - saved_at > _SECONDS_BETWEEN_CHECKPOINTS:
                with writing(file):
                    results.save(file)
                saved_at = time.monotonic()
    with writing(file):
        results.save(file)
    print(json.dumps(results.as_json()))


def _work(plan: Plan, jobs: list[Job], number: int) -> Tallies:
    from haru_ichiban.lab.study.measures import measure

    return measure(plan, *jobs[number])
