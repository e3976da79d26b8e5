"""The `haru arena` command, which plays a match between two players, or an all-play-all."""

import json
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from haru_ichiban.cli.matches import Ms, RecordFolder, Records, play_pairs, random_seed, reporting
from haru_ichiban.cli.options import (
    PLAYER_HELP,
    AsJson,
    Jobs,
    RuleOptions,
    Scheduler,
    Seed,
    rules_from,
)
from haru_ichiban.lab.games import MAX_ROUNDS
from haru_ichiban.rules.errors import HaruError, escaped
from haru_ichiban.rules.seats import BySeat

if TYPE_CHECKING:
    from haru_ichiban.lab.arena import Arena
    from haru_ichiban.lab.jobs import Workers
    from haru_ichiban.lab.ratings.pairings import Terms

_DEFAULT_GAMES, _MAX_SPRT_GAMES = 100, 20_000

Elo = Annotated[float, typer.Option(min=-1000, max=1000, help="With --sprt: a lead to test for.")]


def arena(
    players: Annotated[
        list[str],
        typer.Argument(metavar="A B [C...]", help=f"{PLAYER_HELP} A folder enters all its bots."),
    ],
    *,
    games: Annotated[
        int | None,
        typer.Option(
            min=1, help="For each two players.", show_default="100; with --sprt, at most 20000"
        ),
    ] = None,
    ms: Ms = 100,
    seed: Seed = None,
    rule: RuleOptions = None,
    max_rounds: Annotated[
        int, typer.Option(min=1, help="Then the higher score wins.")
    ] = MAX_ROUNDS,
    sprt: Annotated[
        bool, typer.Option("--sprt", help="Stop once A's lead is clearly --elo0 or --elo1.")
    ] = False,
    elo0: Elo = 0,
    elo1: Elo = 20,
    anchor: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PLAYER", help="In a table, fix only this level's rating. May be repeated."
        ),
    ] = None,
    records: Records = None,
    checkpoint: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the score there, and resume from it.")
    ] = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Play a match of A against B. With more players, all play all for a table of ratings."""
    from haru_ichiban.lab import report
    from haru_ichiban.lab.arena import Arena
    from haru_ichiban.lab.ratings import round_robin
    from haru_ichiban.lab.ratings.entrants import is_folder
    from haru_ichiban.lab.ratings.pairings import Terms
    from haru_ichiban.lab.workers import workers_for

    is_table = len(players) > 2 or any(map(is_folder, players))
    if not is_table and len(players) < 2:
        raise typer.BadParameter("name a second player, or a folder; haru rate takes one player")
    if not elo0 < elo1:
        raise HaruError("bad_bounds", "--elo1 must be greater than --elo0")
    if sprt if is_table else anchor:
        message = "--sprt is for two players" if is_table else "--anchor is for three or more"
        raise HaruError("bad_options", message)
    games = games or (_MAX_SPRT_GAMES if sprt else _DEFAULT_GAMES)
    default_seed, stored_layout = (
        (round_robin if is_table else report).stored_seed_and_layout(checkpoint)
        if checkpoint and checkpoint.exists()
        else (random_seed(), None)
    )
    seed = default_seed if seed is None else seed
    rules = rules_from(rule, seed, stored_layout)
    folder = RecordFolder(records, f"Arena, seed {seed}", games, max_rounds)
    with workers_for(jobs, scheduler) as workers:
        if is_table:
            terms = Terms(ms, seed, rules, max_rounds)
            _all_play_all(players, games, terms, anchor or [], workers, folder, checkpoint, as_json)
        else:
            match = Arena(players[0], players[1], games, ms, seed, rules, max_rounds)
            _match(match, (elo0, elo1) if sprt else None, workers, folder, checkpoint, as_json)


def _match(
    match: "Arena",
    sprt: tuple[float, float] | None,
    workers: "Workers",
    folder: RecordFolder,
    checkpoint: Path | None,
    as_json: bool,
) -> None:
    """Plays a match between two players, or the rest of one, and prints its report."""
    from haru_ichiban.cli.progress import progress
    from haru_ichiban.lab.checkpoints import Engine, autosave, check_can_go_on
    from haru_ichiban.lab.report import Report
    from haru_ichiban.lab.statistics import mean_score

    match.check_players(workers)
    earlier = checkpoint if checkpoint and checkpoint.exists() else None
    folder.prepare((match.a, match.b) if earlier else ())
    installed = Engine.installed()
    report = Report(match, installed, sprt)
    if earlier:
        report.resume(earlier)
    with reporting(
        lambda: json.dumps(report.as_json()) if as_json else report,
        lambda: report.games,
        match.games,
        can_resume=bool(checkpoint),
    ):
        if earlier:
            if report.is_decided or report.games >= match.games:
                return
            if report.games:
                check_can_go_on(earlier, report.engine, installed, (match.a, match.b))
            report.engine = installed
            typer.echo(f"Resuming after game {report.games}.", err=True)
        with (
            autosave(lambda: report.save(checkpoint) if checkpoint else None) as save_if_due,
            progress("games", match.games, report.games) as show,
            closing(match.play(workers, len(report.pairs))) as pairs,
        ):
            while not report.is_decided and (pair := next(pairs, None)):
                for leg, played in enumerate(pair):
                    names = BySeat(match.b, match.a) if leg else BySeat(match.a, match.b)
                    folder.save(played, names, 2 * len(report.pairs) + leg + 1)
                report.add(pair)
                save_if_due()
                test, note = report.sprt_result(), f"A scores {mean_score(report.pairs):.1%}"
                show(report.games, f"{note}, LLR {test['llr']:.2f}" if test else note)


def _all_play_all(
    players: list[str],
    games: int,
    terms: "Terms",
    asked_anchors: list[str],
    workers: "Workers",
    folder: RecordFolder,
    checkpoint: Path | None,
    as_json: bool,
) -> None:
    """Plays an all-play-all, or the rest of one, and prints its table."""
    from haru_ichiban.cli.progress import progress
    from haru_ichiban.lab.checkpoints import Engine, autosave, check_can_go_on
    from haru_ichiban.lab.ratings.entrants import entrants_for, reasons_to_skip
    from haru_ichiban.lab.ratings.round_robin import RoundRobin, check_size
    from haru_ichiban.lab.ratings.table import anchors_among, table_as_json, table_as_text

    entrants = entrants_for(players)
    check_size(len(entrants), games)
    skipped = reasons_to_skip(entrants, terms.ms, workers)
    for name, reason in skipped.items():
        typer.echo(escaped(f"haru: skipped {name}: {reason}"), err=True)
    earlier = checkpoint if checkpoint and checkpoint.exists() else None
    playing = [entrant for entrant in entrants if entrant.label not in skipped]
    if len(playing) < 2:
        raise HaruError("too_few_players", "fewer than two of the players can play")
    anchors = anchors_among(playing, asked_anchors)
    folder.prepare([entrant.label for entrant in entrants] if earlier else ())
    installed = Engine.installed()
    event = RoundRobin(players, playing, skipped, games, terms, installed)
    if earlier:
        event.resume(earlier)
    results, pairs = event.results, event.pairs_left()
    total = results.games + sum(len(pair.legs) for pair in pairs)

    def report() -> str:
        if as_json:
            return json.dumps(table_as_json(event, anchors))
        return table_as_text(event, anchors, asked_anchors)

    with reporting(report, lambda: results.games, total, can_resume=bool(checkpoint)):
        if not pairs:
            return
        if earlier:
            if results.games:
                check_can_go_on(earlier, event.engine, installed, (each.name for each in playing))
            event.engine = installed
            typer.echo(f"Resuming after game {results.games}.", err=True)
        with (
            autosave(lambda: event.save(checkpoint) if checkpoint else None) as save_if_due,
            progress("games", total, results.games) as show,
        ):

            def after_each() -> None:
                save_if_due()
                show(results.games, f"{len(playing)} players")

            play_pairs(pairs, terms, workers, results, folder._replace(games=total), after_each)
