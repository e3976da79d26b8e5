"""The bot protocol: one JSON request on each line of input, and one JSON answer to each."""

import json
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile
from typing import Any, NamedTuple, TypeAlias

from haru_ichiban.bots.view_json import position_as_json
from haru_ichiban.rules.actions import Action
from haru_ichiban.rules.errors import HaruError, IllegalAction
from haru_ichiban.rules.game import Game
from haru_ichiban.rules.options import Rules
from haru_ichiban.rules.seats import Seat
from haru_ichiban.rules.view import View, as_seen, require_own_hand

DEFAULT_MS = 1000
_MAX_MS = 10**7


class Request(NamedTuple):
    """A parsed request for one decision."""

    view: View
    ms: float
    seed: int | None
    since: float
    """When the request arrived, by `time.perf_counter`."""


Bot: TypeAlias = Callable[[Request], Action]


class BadRequest(HaruError):
    """Raised for a request that is malformed, or that does not fit the rules."""

    def __init__(self, message: str) -> None:
        super().__init__("bad_request", message)


def request_for(game: Game, seat: Seat, ms: float, seed: int) -> dict[str, Any]:
    """Returns the JSON request for a seat's decision. It holds only what that seat may know."""
    view = game.view(seat)
    request = {
        "seat": seat,
        "rules": game.rules.changes(),
        "history": as_seen(game.history, game.position, seat),
        "legal": view.legal_actions(),
        "ms": ms,
        "seed": seed,
        "view": position_as_json(view.position),
    }
    if game.start != Game.new(game.rules).start:
        request["start"] = str(game.start.seen_by(seat))
    return request


def answer_requests(lines: Iterable[str], bot: Bot) -> Iterator[str]:
    """Yields the bot's JSON answer to each line. A bad request gets an answer with `error`."""
    replayer = _Replayer()
    for line in lines:
        try:
            answer = {"action": str(bot(_parse_request(line, replayer)))}
        except HaruError as error:
            answer = {"error": str(error)}
        yield json.dumps(answer)


class _Replayer:
    """Rebuilds games from histories.

    It reuses the last game, so a long history costs little time.
    """

    def __init__(self) -> None:
        self._last = Game.new()

    def game(self, rules: Rules, start: str | None, history: list[str]) -> Game:
        game = Game.new(rules, start, allow_unknown=True)
        if (game.rules, game.start) == (self._last.rules, self._last.start):
            pairs = zip(history, self._last.history, strict=False)
            shared = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
            same = shared == self._last.action_count and shared
            game = self._last if same else self._last.rewound(shared, allow_unknown=True)
        for number, action in enumerate(history[game.action_count :], game.action_count + 1):
            try:
                game = game.apply(action)
            except IllegalAction as error:
                raise BadRequest(f"action {number} of the history: {error}") from None
        self._last = game
        return game


def _parse_request(line: str, replayer: _Replayer) -> Request:
    since = time.perf_counter()
    try:
        request = json.loads(line.lstrip("\ufeff"))
    except (ValueError, RecursionError):
        raise BadRequest("the line is not JSON") from None
    if not isinstance(request, dict):
        raise BadRequest("a request must be a JSON object")

    def field(name: str, kinds: tuple[type, ...], wanted: str, default: Any = None) -> Any:
        value = default if request.get(name) is None else request[name]
        items = value if isinstance(value, list) else ()
        if type(value) not in kinds or not all(isinstance(item, str) for item in items):
            raise BadRequest(f'"{name}" must be {wanted}')
        return value

    seat = Seat(field("seat", (str,), '"red" or "yellow"'))
    rules = Rules.from_dict(field("rules", (dict,), "an object of options", {}))
    start = field("start", (str, type(None)), "position text")
    history = field("history", (list,), "a list of action texts")
    seed = field("seed", (int, type(None)), "a whole number")
    ms = field("ms", (int, float), "a number", DEFAULT_MS)
    if not 0 <= ms <= _MAX_MS:
        raise BadRequest(f'"ms" must be from 0 to {_MAX_MS}')
    view = require_own_hand(replayer.game(rules, start, history).view(seat))
    if not (legal := view.legal_actions()):
        raise BadRequest(f"after this history {seat} has nothing to choose")
    if missing := set(legal) - set(field("legal", (list,), "a list of actions", list(legal))):
        raise BadRequest(f'"legal" does not fit the history, which allows {min(missing)}')
    return Request(view, ms, seed, since)
