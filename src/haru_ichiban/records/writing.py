"""Writing a record, laid out by round and turn."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import groupby

from haru_ichiban.records.headers import OPTION_HEADERS, VERSION, write_header
from haru_ichiban.rules.actions import Action, Verb
from haru_ichiban.rules.events import Event, Kind
from haru_ichiban.rules.game import Game
from haru_ichiban.rules.options import Rules
from haru_ichiban.rules.position import Position
from haru_ichiban.rules.seats import SEATS
from haru_ichiban.rules.turn import play


def write(game: Game, headers: Mapping[str, str]) -> str:
    lines = [write_header(name, value) for name, value in _all_headers(game, headers)]
    rounds = [
        _round_text(game.rules, each.start, each.actions) for each in game.rounds if each.actions
    ]
    return "\n\n".join(["\n".join(lines), *rounds]) + "\n"


def result_of(game: Game) -> str | None:
    if game.winner is None:
        return None
    return f"{game.winner} wins {game.score[game.winner]}-{game.score[game.winner.other]}"


def round_summary(end: Position) -> str:
    """Who scored what, on the pond as a round ended."""
    shapes = [
        f"{seat} {shape.name} {' '.join(shape.cells)}, +{shape.points}"
        for seat in SEATS
        if (shape := end.pond.shape(seat))
    ]
    return (
        f"{'; '.join(shapes) or 'no shape'}. Score: red {end.score.red}, yellow {end.score.yellow}"
    )


def _all_headers(game: Game, headers: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    yield "Haru", str(VERSION)
    yield from headers.items()
    changes = game.rules.changes()
    yield from (
        (name, changes[option]) for name, option in OPTION_HEADERS.items() if option in changes
    )
    if game.start != Game.new(game.rules).position:
        yield "Start", str(game.start)
    if result := result_of(game):
        yield "Result", result


@lru_cache(maxsize=256)  # a game that is saved after each action plays only its last round again
def _round_text(rules: Rules, position: Position, actions: tuple[Action, ...]) -> str:
    heading, turns, events = f"Round {position.round}", defaultdict(list), list[Event]()
    for action in actions:
        turns[position.turn].append(action)
        position, events = play(position, rules, action)
    lines = [heading]
    for turn, turn_actions in turns.items():
        parts = groupby(turn_actions, lambda action: action.verb is Verb.DRAW)
        lines.append(f"{turn}. " + "\n   ".join(", ".join(part) for _, part in parts))
    lines += [f"   # {round_summary(e.position)}" for e in events if e.kind is Kind.ROUND_END]
    return "\n".join(lines)
