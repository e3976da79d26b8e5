"""Checks and records a table's result, from people or from its game."""

from collections.abc import Mapping

from haru_ichiban.match.referee import Conflict, Forbidden
from haru_ichiban.match.status import Summary
from haru_ichiban.rules.errors import HaruError
from haru_ichiban.rules.position import POINTS_TO_WIN
from haru_ichiban.rules.seats import RED, YELLOW, Seat
from haru_ichiban.rules.shapes import FIVE_POINTS
from haru_ichiban.tournaments.model import Result, Table, Tournament


def result_from(
    tournament: Tournament, place: tuple[int, int], score: Mapping[str, int], winner: Seat | None
) -> Result:
    """Returns the result that a score gives. One that cannot end a game needs its `winner`."""
    red, yellow = score["red"], score["yellow"]
    high, low = max(red, yellow), min(red, yellow)
    # A round gives at most five, to someone who had four or was level.
    is_reachable = high <= max(low, POINTS_TO_WIN - 1) + FIVE_POINTS
    red_start, yellow_start = tournament.table(*place).start
    is_reachable &= red >= red_start and yellow >= yellow_start
    is_enough = high >= POINTS_TO_WIN or bool(tournament.terms.get("round_limit"))
    if not (winner or (high > low and is_reachable and is_enough)):
        message = f'{red} to {yellow} cannot end a game: check it, or also give the "winner"'
        raise HaruError("impossible_score", message)
    return Result(winner or (RED if red > yellow else YELLOW), red, yellow)


def rule(tournament: Tournament, round_number: int, number: int, result: Result) -> None:
    """Enters or corrects a result. Later rounds keep their pairings."""
    table = _game_at(tournament, round_number, number)
    if table.result != result:
        tournament.draft = None  # it was paired by other standings
    table.result, table.is_ruled, table.reports = result, True, {}


def report(
    tournament: Tournament, round_number: int, number: int, entrant: str | None, result: Result
) -> None:
    """Notes a player's report from a real board. It is the result once the other's agrees."""
    table = _game_at(tournament, round_number, number)
    seat = next((seat for seat, each in table.seats.items() if each == entrant), None)
    if not seat or table.on_devices:
        raise Forbidden("not_your_table", "only the two players at a real board can report it")
    if table.result and table.result != result:
        raise Conflict("already_decided", "this table has a result: ask the organiser to change it")
    if not table.result:
        table.reports[seat] = result
        if table.reports.get(seat.other) == result:
            rule(tournament, round_number, number, result)


def awaited_games(tournament: Tournament) -> list[str]:
    return [table.game for table in tournament.tables() if table.game and not table.result]


def take_results(tournament: Tournament, summaries: Mapping[str, Summary]) -> bool:
    """Gives each table the result of its game, if that has ended. Returns whether any had."""
    found = False
    for table in tournament.tables():
        summary = summaries.get(table.game or "")
        if summary and summary["ended"] and not table.result:
            winner, score = summary["winner"] and Seat(summary["winner"]), summary["score"]
            losers = [winner.other] if winner else [RED, YELLOW]
            is_no_show = summary["ended"] != "resigned" and {*losers} <= {*summary["absent"]}
            table.result = (
                Result(winner) if is_no_show else Result(winner, score["red"], score["yellow"])
            )
            found = True
    return found


def _game_at(tournament: Tournament, round_number: int, number: int) -> Table:
    if not (table := tournament.table(round_number, number)).yellow:
        raise HaruError("no_such_table", f"table {number} is a bye, which has no score")
    return table
