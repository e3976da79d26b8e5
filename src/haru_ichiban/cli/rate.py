"""The `haru rate` command, which gives one player a rating with an interval."""

import json
from functools import partial
from typing import Annotated

import typer

from haru_ichiban.cli.matches import Ms, RecordFolder, Records, play_pairs, random_seed, reporting
from haru_ichiban.cli.options import AsJson, Jobs, Player, Scheduler, Seed
from haru_ichiban.rules.errors import HaruError, escaped

_DEFAULT_GAMES = 600


def rate(
    player: Player,
    *,
    games: Annotated[
        int,
        typer.Option(
            min=1, max=10**6, help="At most. It stops sooner at an interval of 50 points."
        ),
    ] = _DEFAULT_GAMES,
    ms: Ms = 100,
    seed: Seed = None,
    records: Records = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Rate a player on the scale on which level 1 is 400, by games against its equals."""
    from haru_ichiban.cli.progress import progress
    from haru_ichiban.lab.checkpoints import Engine
    from haru_ichiban.lab.ratings.entrants import Entrant, reasons_to_skip
    from haru_ichiban.lab.ratings.pairings import Terms
    from haru_ichiban.lab.ratings.placement import Placement
    from haru_ichiban.lab.workers import workers_for

    terms = Terms(ms, random_seed() if seed is None else seed)
    folder = RecordFolder(records, f"Rating, seed {terms.seed}", games, terms.max_rounds)
    with workers_for(jobs, scheduler) as workers:
        if reason := reasons_to_skip([Entrant(player, player)], ms, workers).get(player):
            raise HaruError("unknown_player", escaped(f"cannot rate {player}: {reason}"))
        folder.prepare()
        placement = Placement(player, games, terms, Engine.installed())
        results = placement.results

        def report() -> object:
            return json.dumps(placement.as_json()) if as_json else placement

        with (
            reporting(report, lambda: results.games, games, can_resume=False),
            progress("games", games) as show,
        ):

            def after_each(note: str) -> None:
                show(results.games, note)

            note = "finding its level"
            while pairs := placement.next_stage():
                play_pairs(pairs, terms, workers, results, folder, partial(after_each, note))
                note = "between {1:.0f} and {2:.0f}".format(*placement.rating())
