"""`haru bench`"""

import json
from typing import Annotated

import typer

from haru_ichiban.cli.options import AsJson


def bench(
    seconds: Annotated[float, typer.Option(min=0.01, max=600, help="For each measure.")] = 2,
    as_json: AsJson = False,
) -> None:
    """Measure the engine on one core."""
    typer.echo("Loading the engine; the first time, it compiles.", err=True)
    from haru_ichiban.lab.speed import random_rounds_per_second, simulations_per_second

    figures = {
        "random_rounds_per_second": random_rounds_per_second(seconds),
        "simulations_per_second": simulations_per_second(seconds),
    }
    if as_json:
        print(json.dumps(figures))
    else:
        for name, rate in figures.items():
            print(f"{rate:>12,} {name.replace('_', ' ')}")
