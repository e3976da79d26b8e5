"""`haru arena`"""

import json
import secrets
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from haru_ichiban.cli.options import (
    LOADING,
    AsJson,
    Jobs,
    Player,
    RuleOptions,
    Seed,
    rules_from,
    writing,
)
from haru_ichiban.records.record import Record
from haru_ichiban.rules.errors import HaruError

if TYPE_CHECKING:
    from haru_ichiban.lab.games import Played
    from haru_ichiban.lab.report import Report

_USUAL_GAMES, _MOST_SPRT_GAMES = 100, 20_000
_INTERRUPTED = 130

Elo = Annotated[float, typer.Option(min=-1000, max=1000, help="With --sprt: a lead to test for.")]


def arena(
    a: Player,
    b: Player,
    *,
    games: Annotated[
        int | None, typer.Option(min=1, show_default="100; with --sprt, at most 20000")
    ] = None,
    ms: Annotated[int, typer.Option(min=1, max=10**7, help="Thinking time a decision.")] = 100,
    seed: Seed = None,
    rule: RuleOptions = None,
    max_rounds: Annotated[int, typer.Option(min=1, help="Then the higher score wins.")] = 30,
    sprt: Annotated[
        bool, typer.Option("--sprt", help="Stop once A's lead is clearly --elo0 or --elo1.")
    ] = False,
    elo0: Elo = 0,
    elo1: Elo = 20,
    records: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Write each game's record there.")
    ] = None,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """Play a match of A against B, in pairs of games with the same deals and the seats swapped."""
    from haru_ichiban.lab.arena import Arena
    from haru_ichiban.lab.report import Report
    from haru_ichiban.lab.workers import cores

    if not elo0 < elo1:
        raise HaruError("bad_bounds", "--elo1 must be greater than --elo0")
    games = games or (_MOST_SPRT_GAMES if sprt else _USUAL_GAMES)
    seed = secrets.randbelow(10**9) if seed is None else seed
    match = Arena(a, b, games, ms, seed, rules_from(rule), max_rounds)
    match.check_players()
    if records:
        _make_room(records)
    typer.echo(LOADING, err=True)
    from haru_ichiban.lab.signature import signature

    report, finished = Report(match, signature(), (elo0, elo1) if sprt else None), False
    try:
        with suppress(KeyboardInterrupt):
            _play(report, jobs or cores(), records)
            finished = True
    finally:
        if report.pairs:
            print(json.dumps(report.as_json()) if as_json else report)
    if not finished:
        typer.echo(f"Stopped after {report.games} of {games} games.", err=True)
        raise typer.Exit(_INTERRUPTED)


def _play(report: "Report", workers: int, records: Path | None) -> None:
    from haru_ichiban.cli.progress import progress
    from haru_ichiban.lab.statistics import mean_score

    with (
        progress("games", report.arena.games) as show,
        closing(report.arena.play(workers)) as pairs,
    ):
        for pair in pairs:
            report.add(pair)
            if records:
                for leg, played in enumerate(pair):
                    _save(played, report, leg, records)
            test, note = report.test(), f"A scores {mean_score(report.pairs):.1%}"
            show(report.games, f"{note}, LLR {test['llr']:.2f}" if test else note)
            if test and test["accepted"]:
                return


def _make_room(folder: Path) -> None:
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    if any(folder.glob("game-*.haru")):
        raise HaruError("file_exists", f"{folder} holds another match's records: choose another")


def _save(played: "Played", report: "Report", leg: int, folder: Path) -> None:
    match, number = report.arena, 2 * len(report.pairs) + leg - 1
    red, yellow = (match.b, match.a) if leg else (match.a, match.b)
    headers = {"Red": red, "Yellow": yellow, "Event": f"Arena, seed {match.seed}, game {number}"}
    if forfeit := played.forfeit:
        headers["Termination"] = f"{forfeit.seat} forfeits ({forfeit.cause}): {forfeit.message}"
    elif not played.game.winner:
        outcome = f"{played.winner} wins" if played.winner else "a draw"
        headers["Termination"] = f"{outcome} at the cap of {match.max_rounds} rounds"
    path = folder / f"game-{number:0{len(str(match.games))}}.haru"
    with writing(path):
        Record(played.game, headers).save(path)
