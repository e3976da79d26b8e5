"""The analysis board. Its user may see all that they entered, and only a play-out is stored."""

import contextlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from haru_ichiban.coach.payloads import AdvicePayload
from haru_ichiban.match.header import Header
from haru_ichiban.match.referee import Forbidden
from haru_ichiban.records.record import Record
from haru_ichiban.rules.actions import UNKNOWN
from haru_ichiban.rules.dealing import deal_unknowns
from haru_ichiban.rules.errors import HaruError, IllegalAction, InvalidPosition
from haru_ichiban.rules.game import Game
from haru_ichiban.rules.options import Rules
from haru_ichiban.rules.position import Position, Step
from haru_ichiban.rules.seats import RED, YELLOW, Seat
from haru_ichiban.service.context import Caller, Context
from haru_ichiban.service.errors import UNREADABLE
from haru_ichiban.service.games import GameService
from haru_ichiban.service.payloads.analysis import (
    BoardPayload,
    LineEventsPayload,
    PastedPayload,
    actors_from,
    board_payload,
    draws_due,
    line_events_payload,
    step_payloads,
)
from haru_ichiban.service.payloads.public import AdmissionPayload
from haru_ichiban.service.practice import replayed
from haru_ichiban.service.terms import Terms

_STARTS_WITH_A_POND = re.compile(r"\s*[.a-zA-Z]+(/[.a-zA-Z]+){2}")


class Line(NamedTuple):
    """A start and the actions entered since, which may have `?` for unknown flowers."""

    rules: Mapping[str, str]
    start: str | None
    actions: Sequence[str]
    seat: str | None = None
    """The user's, if they have said."""

    def game(self) -> Game:
        start = Game.new(Rules.from_dict(self.rules), self.start, allow_unknown=True)
        return replayed(start, self.actions)


class AnalysisService:
    """Plays out what is entered on the analysis board, and asks the coach about it."""

    def __init__(self, context: Context, games: GameService) -> None:
        self._context = context
        self._games = games

    def position(self, line: Line) -> BoardPayload:
        entered, game, seat = _played(line)
        return board_payload(entered, game, seat, _seat_to_advise(game.position, seat))

    def events(self, line: Line) -> LineEventsPayload:
        """Returns all that happens in a line, so that the page can draw a reason step by step."""
        return line_events_payload(line.game())

    async def advice(self, line: Line, caller: Caller) -> AdvicePayload:
        _, game, seat = _played(line)
        if not (advised := _seat_to_advise(game.position, seat)):
            raise HaruError("nothing_to_choose", "no seat has anything to choose now")
        await self._refuse_a_contest(game.position, caller.requester.player)
        return await self._context.coach.advise(caller.requester, game.view(advised))

    async def paste(self, text: str, caller: Caller) -> PastedPayload:
        """Reads position text or a record, as a start and the steps from it."""
        return await self._context.heavy_work(caller.requester, lambda: _pasted(text))

    async def record(self, line: Line, caller: Caller) -> str:
        return await self._context.heavy_work(caller.requester, lambda: str(Record(line.game())))

    async def play_out(
        self, position: str, terms: Terms, key: str, retry_key: str, caller: Caller
    ) -> AdmissionPayload:
        """Starts a stored game from a position. It counts as assisted: its player chose it."""
        start, seat = _read_position(position), Seat(terms.seat or RED)
        if start.winner:
            raise IllegalAction.because("game_over")
        await self._refuse_a_contest(start, key)
        usual = terms.header(seat, self._context.today())
        header = replace(
            usual, start=deal_unknowns(start, self._context.rng), imported={"Assisted": "yes"}
        )
        return await self._games.start_with(header, key, retry_key, caller, seat)

    async def _refuse_a_contest(self, position: Position, key: str) -> None:
        """Refuses the pond of a rated or tournament game that this player is still playing."""
        pond = str(position.pond)
        for game in await self._context.storage.inbox(key, 0) if key else ():
            with contextlib.suppress(*UNREADABLE):
                is_same = game.summary["pond"] == pond and not game.summary["ended"]
                if is_same and Header.from_json(game.header).is_contest:
                    break
        else:
            return
        message = "this is the pond of a rated or tournament game of yours: finish that first"
        raise Forbidden("game_in_play", message)


def _played(line: Line) -> tuple[Game, Game, Seat]:
    """Returns the game as entered, the same after its implied draws, and the user's seat."""
    entered = line.game()
    seat = Seat(line.seat) if line.seat else _likely_seat(entered.position)
    return entered, _after_implied_draws(entered, seat), seat


def _likely_seat(position: Position) -> Seat:
    """Guesses whose position it is: the seat with the better known hand, or the one to act."""
    seats = (*position.actors, RED, YELLOW)
    return min(seats, key=lambda seat: position.hands[seat].count(UNKNOWN))


def _after_implied_draws(game: Game, seat: Seat) -> Game:
    """Plays the draws that nobody need enter: the other seat's, and those that empty a stock."""
    while game.position.step is Step.DRAW:
        (drawer,) = game.position.actors
        stock = game.position.unseen(drawer)
        is_forced = len(stock) == draws_due(game.position, drawer)
        if drawer is seat and not is_forced:
            break
        game = game.apply(f"{drawer} draw {stock[0] if is_forced else '?'}")
    return game


def _seat_to_advise(position: Position, seat: Seat) -> Seat | None:
    """Returns a seat that has a choice to make, preferring the user's."""
    if position.step in (Step.DRAW, Step.CROAK):
        return None
    return next((each for each in actors_from(position, seat) if position.bids[each] is None), None)


def _pasted(text: str) -> PastedPayload:
    if _STARTS_WITH_A_POND.match(text):
        game = Game.new(start=_read_position(text))
    else:
        record = Record.parse(text.encode(errors="replace"))
        if not (record.game.action_count or "[start" in text.lower()):
            raise HaruError("nothing_pasted", "this is neither position text nor a record")
        game = record.game
    hidden = [action.seat for action in game.history if action == f"{action.seat} draw ?"]
    return {
        "start": str(game.start),
        "rules": game.rules.changes(),
        "seat": hidden[0].other if hidden else _likely_seat(game.position),
        "steps": step_payloads(game),
    }


def _read_position(text: str) -> Position:
    try:
        return Position.parse(text)
    except InvalidPosition as error:
        if error.code != "unreadable":
            raise
        # The page words an unreadable position differently from an unreadable action.
        raise InvalidPosition("unreadable_position", str(error), cause=str(error)) from None
