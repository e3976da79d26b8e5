"""The `haru export` command, which turns records into training arrays."""

import json
import tempfile
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from haru_ichiban.cli.options import AsJson, Jobs, load_record, writing
from haru_ichiban.files import replace_file
from haru_ichiban.rules.errors import HaruError, counted, escaped
from haru_ichiban.rules.game import Game

if TYPE_CHECKING:
    from haru_ichiban.envs.export.examples import Arrays


def export(
    sources: Annotated[
        list[Path],
        typer.Argument(
            metavar="SOURCE...", help="A .haru record, or a folder of them.", readable=False
        ),
    ],
    *,
    out: Annotated[Path, typer.Option(metavar="FILE.npz", help="Write the arrays there.")],
    labels: Annotated[bool, typer.Option("--labels", help="Add the engine's values.")] = False,
    jobs: Jobs = None,
    as_json: AsJson = False,
) -> None:
    """Turn records into training arrays, with a row for each decision."""
    from haru_ichiban.cli.progress import progress
    from haru_ichiban.coach.verdicts import count_decisions
    from haru_ichiban.envs.export.examples import as_npz, examples_of
    from haru_ichiban.envs.export.sources import record_files

    def skip(cause: str) -> None:
        skipped.append(cause)
        typer.echo(f"haru: skipped: {escaped(cause)}", err=True)

    _check_target(out)
    skipped: list[str] = []
    paths, files, arrays, games, left_out = record_files(sources, skip), [], [], [], 0
    with progress("files", len(paths)) as show:
        for done, path in enumerate(paths, 1):
            try:
                record = load_record(path)
            except HaruError as error:
                skip(str(error))
                continue
            examples = examples_of(record)
            if rows := len(examples["actions"]):
                files.append(str(path))
                arrays.append(examples)
                games += [record.game] * labels
                left_out += count_decisions(record.game) - rows
            elif count_decisions(record.game):
                skip(f"{path} holds no decision by a seat whose flowers it shows")
            else:
                skip(f"{path} holds no decision")
            show(done, f"{len(skipped)} skipped")
    if not files:
        raise HaruError("nothing_to_export", f"no game could be read, so {out} was not written")
    facts = {"signature": _add_labels(arrays, games, jobs)} if labels else {}
    with writing(out):
        replace_file(out, as_npz(arrays, files, **facts))
    count = sum(len(each["actions"]) for each in arrays)
    if as_json:
        totals = {"games": len(files), "examples": count, "left_out": left_out}
        print(json.dumps(totals | {"skipped": skipped}))
        return
    amount = f"{counted(count, 'example')} from {counted(len(files), 'game')}"
    print(escaped(f"Wrote {amount} to {out}."))
    if left_out:
        print(f"Left out {counted(left_out, 'decision')} for which the seat's own view has a ?.")


def _check_target(out: Path) -> None:
    """Fails before the long work if the file cannot be written, or would replace another kind."""
    with writing(out):
        if out.is_dir() or (out.exists() and out.suffix.lower() != ".npz"):
            message = f"{out} exists, and only a file that ends in .npz is replaced: choose another"
            raise HaruError("file_exists", message)
        tempfile.TemporaryFile(dir=out.parent).close()


def _add_labels(arrays: "list[Arrays]", games: list[Game], jobs: int | None) -> str:
    """Adds the engine's values to each game's arrays, and returns the engine's signature."""
    from haru_ichiban.cli.progress import progress
    from haru_ichiban.envs.export.examples import labels_of
    from haru_ichiban.lab.signature import signature
    from haru_ichiban.lab.workers import workers_for

    engine = signature()
    with (
        workers_for(jobs, None) as workers,
        progress("games", len(games)) as show,
        closing(workers.map(labels_of, games)) as labelled,
    ):
        for done, (examples, labels) in enumerate(zip(arrays, labelled, strict=True), 1):
            examples.update(labels)
            show(done, "labelled")
    return engine
