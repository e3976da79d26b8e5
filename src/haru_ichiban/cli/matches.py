"""What `haru arena` and `haru rate` share: options, records, and the end of an interrupted run."""

import secrets
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from haru_ichiban.cli.options import load_record, writing
from haru_ichiban.lab.games import GameResult
from haru_ichiban.records.record import Record
from haru_ichiban.rules.errors import HaruError, counted
from haru_ichiban.rules.seats import BySeat

if TYPE_CHECKING:
    from haru_ichiban.lab.jobs import Workers
    from haru_ichiban.lab.ratings.pairings import Pair, Results, Terms

Ms = Annotated[int, typer.Option(min=1, max=10**7, help="Thinking time a decision.")]
Records = Annotated[
    Path | None, typer.Option(metavar="FOLDER", help="Write each game's record there.")
]

_INTERRUPTED = 130


def random_seed() -> int:
    return secrets.randbelow(10**9)


class RecordFolder(NamedTuple):
    """The folder for a run's records. With `path` None, nothing is written."""

    path: Path | None
    event: str
    games: int
    max_rounds: int

    def prepare(self, resuming: Collection[str] = ()) -> None:
        """Creates the folder, and refuses one that holds another match's records.

        `resuming` names the players of a run that goes on from a checkpoint.
        """
        if not self.path:
            return
        with writing(self.path):
            self.path.mkdir(parents=True, exist_ok=True)
        first = min(self.path.glob("game-*.haru"), default=None)
        if first and not (resuming and self._is_own(load_record(first), resuming)):
            message = f"{self.path} holds another match's records: choose another"
            raise HaruError("file_exists", message)

    def _is_own(self, record: Record, players: Collection[str]) -> bool:
        event, red, yellow = (record.headers.get(name, "") for name in ("Event", "Red", "Yellow"))
        return event.startswith(f"{self.event},") and red in players and yellow in players

    def save(self, played: GameResult, names: BySeat[str], number: int) -> None:
        if not self.path:
            return
        headers = {"Red": names.red, "Yellow": names.yellow}
        headers["Event"] = f"{self.event}, game {number}"
        if forfeit := played.forfeit:
            headers["Termination"] = f"{forfeit.seat} forfeits ({forfeit.cause}): {forfeit.message}"
        elif not played.game.winner:
            outcome = f"{played.winner} wins" if played.winner else "a draw"
            headers["Termination"] = f"{outcome} at the cap of {counted(self.max_rounds, 'round')}"
        path = self.path / f"game-{number:0{len(str(self.games))}}.haru"
        with writing(path):
            Record(played.game, headers).save(path)


def play_pairs(
    pairs: Sequence["Pair"],
    terms: "Terms",
    workers: "Workers",
    results: "Results",
    folder: RecordFolder,
    after_each: Callable[[], None],
) -> None:
    """Plays the pairs of games, adds them to the results, and writes their records."""
    with closing(terms.play(workers, pairs)) as played:
        for pair, games in zip(pairs, played, strict=True):
            for number, (leg, game) in enumerate(zip(pair.legs, games, strict=True), 1):
                red, yellow = pair.seated(leg).values()
                folder.save(game, BySeat(red.label, yellow.label), results.games + number)
            results.add(pair, games)
            after_each()


@contextmanager
def reporting(
    report: Callable[[], object], done: Callable[[], int], games: int, *, can_resume: bool
) -> Iterator[None]:
    """Prints the report of any games that were played, however the block ends."""
    interrupted = False
    try:
        yield
    except KeyboardInterrupt:
        interrupted = True
    finally:
        if done():
            print(report())
    if interrupted:
        again = " The same command goes on from there." if can_resume else ""
        typer.echo(f"Stopped after {done()} of {counted(games, 'game')}.{again}", err=True)
        raise typer.Exit(_INTERRUPTED)
