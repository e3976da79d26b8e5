"""`haru replay`: checks a record, and shows the game at any point."""

import json
from pathlib import Path
from typing import Annotated

import typer

from haru_ichiban.cli.options import AsJson, load_record
from haru_ichiban.records.record import Record
from haru_ichiban.records.terms import round_limit_of
from haru_ichiban.records.writing import result_of, round_summary
from haru_ichiban.rules.errors import HaruError, counted
from haru_ichiban.rules.events import Kind
from haru_ichiban.rules.game import Game
from haru_ichiban.rules.round_limit import winner_by_rounds
from haru_ichiban.rules.seats import SEATS


def replay(
    file: Annotated[Path, typer.Argument(help="A .haru record.", show_default=False)],
    *,
    round_: Annotated[
        int | None, typer.Option("--round", help="Show the start of this round.")
    ] = None,
    turn: Annotated[
        int | None, typer.Option(help="Show the bid of this turn of the round.")
    ] = None,
    at: Annotated[int | None, typer.Option(help="Show the game after so many actions.")] = None,
    narrate: Annotated[
        bool, typer.Option("--narrate", help="Tell every step up to there.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Check a record and show it, at its end or at any moment."""
    record = load_record(file)
    game = _select_point(record.game, round_, turn, at)
    if as_json:
        print(json.dumps(_as_json(record, game)))
    else:
        _show(record, game, narrated=narrate)


def _select_point(game: Game, round_: int | None, turn: int | None, at: int | None) -> Game:
    """Returns the game at the point that `--round`, `--turn` or `--at` selects."""
    if at is not None:
        if round_ is not None or turn is not None:
            raise HaruError("no_such_moment", "give --at, or --round and --turn, but not both")
        if not 0 <= at <= game.action_count:
            raise HaruError("no_such_moment", f"--at takes 0 to {game.action_count}, not {at}")
        return game.rewound(at)
    if round_ is None and turn is None:
        return game
    number = game.start.round if round_ is None else round_
    _, count = game.round_opening(number)
    selected = game.rewound(count)
    actions = iter(game.actions_since(count))
    while turn is not None and (selected.position.turn, selected.position.step) != (turn, "bid"):
        action = next(actions, None)
        if not action or (selected := selected.apply(action)).position.round != number:
            raise HaruError("no_such_moment", f"round {number} has no bid of turn {turn}")
    return selected


def _as_json(record: Record, game: Game) -> dict[str, object]:
    return {
        "pond": str(game.pond),
        "score": dict(game.score),
        "winner": game.winner,
        "legal": game.legal_actions(),
        "position": str(game.position),
        "actions": game.action_count,
        "rules": game.rules.changes(),
        "headers": record.headers,
    }


def _show(record: Record, game: Game, *, narrated: bool) -> None:
    from haru_ichiban.terminal.drawing import LEGEND, draw, new_console, printable
    from haru_ichiban.terminal.narration import COLOUR_NAMES, narrate
    from haru_ichiban.terminal.saves import SEAL

    console = new_console()
    lines = [f"{name}: {printable(text)}" for name, text in record.headers.items() if name != SEAL]
    if changes := game.rules.changes():
        lines.append("Rules: " + ", ".join(f"{name}={value}" for name, value in changes.items()))
    if not narrated:
        events = (event for move in game.moves_since(0) for event in move.events)
        ends = (event.position for event in events if event.kind is Kind.ROUND_END)
        lines += [f"Round {end.round}: {round_summary(end)}" for end in ends]
    if lines:
        console.print("\n".join(lines))
    if narrated:
        narrate(console, game.moves_since(0), COLOUR_NAMES)
    total = counted(record.game.action_count, "action")
    console.print(f"\nAfter {game.action_count} of {total}, all legal:\n")
    console.print(draw(game.position, COLOUR_NAMES, hands=SEATS))
    joined = " or " if game.position.step == "croak" else " and "
    next_step = f"Next: {game.position.step}, by {joined.join(game.position.actors)}."
    result = result_of(game)
    if not result and (leader := winner_by_rounds(game, round_limit_of(record))):
        result = f"{leader} wins {game.score[leader]}-{game.score[leader.other]} at the round limit"
    console.print(f"{LEGEND}\n\n{f'{result.capitalize()}.' if result else next_step}")
    console.print(f"Position: {game.position}")
