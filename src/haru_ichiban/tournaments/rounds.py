"""Pairs, changes and starts a round."""

from collections.abc import Callable, Collection
from random import Random

from haru_ichiban.bots.levels import LEVELS
from haru_ichiban.match.referee import Conflict
from haru_ichiban.rules.errors import HaruError
from haru_ichiban.rules.seats import RED
from haru_ichiban.tournaments.history import History, Pair
from haru_ichiban.tournaments.model import Entrant, Result, Round, Table, Tournament
from haru_ichiban.tournaments.round_robin import pair_round_robin
from haru_ichiban.tournaments.standings import standings_of
from haru_ichiban.tournaments.swiss import pair_swiss

HasBegun = Callable[[Table], bool]


def draft_round(
    tournament: Tournament, number: int, with_device: Collection[str], rng: Random, *, anyway: bool
) -> None:
    """Pairs the round of that number, unless it has been paired already."""
    if 0 < number <= len(tournament.rounds):
        return
    _require_next(tournament, number)
    if tournament.draft:
        return
    history, playing = History.of(tournament), set(tournament.playing)
    points = {s.entrant: s.points for s in standings_of(tournament) if s.entrant in playing}
    if tournament.format == "swiss":
        pairs = pair_swiss(points, history, tournament.planned_rounds - number, rng, anyway=anyway)
    else:
        pairs = pair_round_robin(tournament, history, rng, anyway=anyway)
    if not pairs:
        message = "no round is left in which nobody meets twice and colours stay even: finish it"
        raise Conflict("no_pairing", message)
    pairs.sort(key=lambda pair: (not pair[1], -sum(points.get(each or "", 0) for each in pair)))
    if not pairs[-1][1] and tournament.computer_level and pairs[-1][0] in with_device:
        pairs[-1] = _against_computer(tournament, tournament.computer_level, pairs[-1][0], history)
    tables = [_table(tournament, pair, with_device) for pair in pairs]
    tournament.draft = Round(tables, sorted(playing.difference(*pairs)))


def require_draft(tournament: Tournament, number: int) -> None:
    """Refuses if the pairings that an organiser saw have been dropped since."""
    if number > len(tournament.rounds) and not tournament.draft:
        raise Conflict("draft_dropped", "the people or results have changed: pair the round again")


def start_round(tournament: Tournament, number: int, now: float) -> None:
    """Starts the draft, if it is the round of that number."""
    if tournament.draft and number == len(tournament.rounds) + 1:
        tournament.draft.started = now
        tournament.rounds.append(tournament.draft)
        tournament.draft = None


def seat_together(
    tournament: Tournament,
    one: str,
    other: str,
    with_device: Collection[str],
    has_begun: HasBegun,
    *,
    anyway: bool,
) -> None:
    """Puts `other` at the table of `one`, whose opponent takes the place that this frees.

    Only `anyway` may that repeat a meeting or a bye.
    """
    tables = _latest(tournament).tables
    places = {each: (i, seat) for i, t in enumerate(tables) for seat, each in t.seats.items()}
    if one == other or not (one in places and other in places):
        raise HaruError("no_such_entrant", "choose two people who are in this round")
    (first, _), (second, _) = places[one], places[other]
    if first == second:
        return
    for index in (first, second):
        _require_unplayed(tables[index], has_begun)
    earlier = tournament.rounds if tournament.draft else tournament.rounds[:-1]
    met = {frozenset(table.seats.values()) for each in earlier for table in each.tables}
    freed = tables[first].seats.get(places[one][1].other)
    for index, old, new in ((first, freed, other), (second, other, freed)):
        red, yellow = (
            new if each == old else each for each in (tables[index].red, tables[index].yellow)
        )
        tables[index] = _table(
            tournament, (red, yellow) if red else (str(yellow), None), with_device
        )
        _require_playable(tournament, tables[index])
        if frozenset(tables[index].seats.values()) in met and not anyway:
            raise Conflict("repeats_pairing", "two would meet again, or someone have a second bye")


def set_on_devices(
    tournament: Tournament,
    number: int,
    on_devices: bool,
    with_device: Collection[str],
    has_begun: HasBegun,
) -> None:
    """Moves one table of the latest round to devices, or to a real board."""
    tables = _latest(tournament).tables
    if not (0 < number <= len(tables) and (table := tables[number - 1]).yellow):
        raise HaruError("no_such_table", f"this round has no game at table {number}")
    if table.on_devices == on_devices:
        return
    _require_unplayed(table, has_begun)
    if on_devices and not _have_devices(tournament, table, with_device):
        raise Conflict("no_device", "both players need a device for that")
    table.on_devices, table.game, table.reports = on_devices, None, {}
    _require_playable(tournament, table)


def require_running(tournament: Tournament) -> None:
    if tournament.is_finished:
        raise Conflict("tournament_over", "this tournament is over")


def _require_next(tournament: Tournament, number: int) -> None:
    require_running(tournament)
    if number != (due := len(tournament.rounds) + 1):
        raise Conflict("wrong_round", f"the next round is number {due}")
    if tournament.is_waiting_for_results:
        raise Conflict("results_missing", f"round {due - 1} still lacks a result")
    if len(tournament.playing) < 2:
        raise Conflict("too_few_entrants", "a round needs at least two people")


def _latest(tournament: Tournament) -> Round:
    require_running(tournament)
    if not (tournament.draft or tournament.rounds):
        raise HaruError("no_such_table", "no round has been paired yet")
    return tournament.draft or tournament.rounds[-1]


def _require_unplayed(table: Table, has_begun: HasBegun) -> None:
    if table.yellow and (table.result or table.reports or has_begun(table)):
        raise Conflict("table_begun", "that game has begun, so its table cannot be changed")


def _require_playable(tournament: Tournament, table: Table) -> None:
    if not table.on_devices and any(tournament.entrant(e).level for e in table.seats.values()):
        raise Conflict("no_device", "the computer plays only on a device")


def _table(tournament: Tournament, pair: Pair, with_device: Collection[str]) -> Table:
    if not pair[1]:
        return Table(*pair, result=Result(RED))
    table, both = Table(*pair), [tournament.entrant(str(each)) for each in pair]
    # Two beginners start level, at nothing.
    table.start = [each.head_start - min(e.head_start for e in both) for each in both]
    is_wanted = not tournament.on_boards or any(each.level for each in both)
    table.on_devices = is_wanted and _have_devices(tournament, table, with_device)
    return table


def _have_devices(tournament: Tournament, table: Table, with_device: Collection[str]) -> bool:
    return all(e in with_device or tournament.entrant(e).level for e in table.seats.values())


def _against_computer(tournament: Tournament, level: str, person: str, history: History) -> Pair:
    computer = Entrant(f"computer{level}", LEVELS[level].name, level=level)
    if computer not in tournament.entrants:
        tournament.entrants.append(computer)
    return (computer.id, person) if history.reds_ahead[person] > 0 else (person, computer.id)
