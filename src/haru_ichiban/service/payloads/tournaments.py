"""Messages about a tournament. None holds a player's id, a link's hash or a hand."""

from typing import Literal, TypedDict

from haru_ichiban.rules.seats import SEATS, PerSeat, Seat
from haru_ichiban.service.payloads.agenda import MyTournamentPayload, TermsPayload
from haru_ichiban.service.payloads.history import pond_in
from haru_ichiban.service.payloads.lobby import terms_payload
from haru_ichiban.service.payloads.table import PondPayload
from haru_ichiban.service.terms import Terms
from haru_ichiban.service.tournaments.state import TournamentState
from haru_ichiban.tournaments.model import Format, Result, Round, Table, Tournament
from haru_ichiban.tournaments.standings import Mark, Standing, standings_of


class NewTournamentPayload(TypedDict):
    """A tournament's id, and the path of its page."""

    id: str
    url: str


class PublicEntrantPayload(TypedDict):
    """An entrant. No field may be removed from this or the other public payloads."""

    id: str
    name: str


class TableResultPayload(TypedDict):
    """A result. A forfeit and a bye have no score."""

    score: PerSeat[int] | None
    winner: Seat | None


class PublicTablePayload(TableResultPayload):
    """A table. One that has `ended` may still have no winner."""

    table: int
    red: str
    yellow: str | None
    game: str | None
    ended: bool


class PublicStandingPayload(TypedDict):
    """A line of the standings."""

    entrant: str
    rank: int
    points: int


class PublicTournamentPayload(TypedDict):
    """The answer of the public routes."""

    id: str
    name: str
    format: Format
    entrants: list[PublicEntrantPayload]
    rounds: list[list[PublicTablePayload]]
    standings: list[PublicStandingPayload]
    finished: bool


class EntrantPayload(PublicEntrantPayload):
    """An entrant, as the page shows them."""

    status: Literal["in", "left", "removed"]
    head_start: int
    has_device: bool
    level: str | None


class StandingPayload(PublicStandingPayload):
    """A line of the standings, with its tie-breaks and how each round went."""

    opponents_points: int
    beaten_points: int
    marks: list[Mark]


class LiveGamePayload(TypedDict):
    """A table's game while it is being played. `absent` holds the seats that have yet to bid."""

    score: PerSeat[int]
    absent: list[Seat]
    pond: PondPayload | None


class TablePayload(PublicTablePayload):
    """A table, as the page shows it."""

    on_devices: bool
    start: PerSeat[int]
    reports: dict[Seat, TableResultPayload]
    live: LiveGamePayload | None


class TournamentRoundPayload(TypedDict):
    """One round. A draft has not started, and so has no `elapsed_s`."""

    number: int
    tables: list[TablePayload]
    elapsed_s: float | None


class TournamentSettingsPayload(TypedDict):
    """What an organiser may change between rounds."""

    swiss_rounds: int | None
    no_show_seconds: int | None
    on_boards: bool
    computer_level: str | None
    is_closed: bool


class OwnGamePayload(TypedDict):
    """A game of the viewer's that is over."""

    round: int
    game: str
    opponent: str


class TournamentPayload(TypedDict):
    """The page's view of a tournament. `you` is the viewer's entrant."""

    id: str
    name: str
    format: Format
    terms: TermsPayload
    settings: TournamentSettingsPayload
    entrants: list[EntrantPayload]
    standings: list[StandingPayload]
    round: TournamentRoundPayload | None
    rounds_started: int
    rounds_planned: int
    lacks_results: bool
    finished: bool
    takes_people_back: bool
    next: str | None
    you: str | None
    own_games: list[OwnGamePayload]
    is_organiser: bool


class MyTournamentsPayload(TypedDict):
    """The tournaments that a player runs or plays in."""

    tournaments: list[MyTournamentPayload]


class NameListPayload(TypedDict):
    """The names in a pasted list, and those of them that repeat one."""

    names: list[str]
    repeated: list[str]


class PlacePayload(TypedDict):
    """Whose place a link gives. None is a share in the running."""

    name: str | None


def new_tournament_payload(tournament_id: str) -> NewTournamentPayload:
    return {"id": tournament_id, "url": f"/tournament/{tournament_id}"}


def public_tournament_payload(
    tournament_id: str, tournament: Tournament
) -> PublicTournamentPayload:
    return {
        "id": tournament_id,
        "name": tournament.name,
        "format": tournament.format,
        "entrants": [{"id": each.id, "name": each.name} for each in tournament.entrants],
        "rounds": [
            [_public_table(number, table) for number, table in enumerate(each.tables, 1)]
            for each in tournament.rounds
        ],
        "standings": [*map(_public_standing, standings_of(tournament))],
        "finished": tournament.is_finished,
    }


def tournament_payload(
    state: TournamentState, viewer: str | None, number: int | None, now: float, *, with_ponds: bool
) -> TournamentPayload:
    tournament, with_device, you = state.tournament, state.player_of, state.entrant_of(viewer)
    is_organiser = state.is_organiser(viewer)
    rounds = [
        *tournament.rounds,
        *([tournament.draft] if tournament.draft and is_organiser else []),
    ]
    number = min(number or len(rounds), len(rounds))
    return {
        "id": state.id,
        "name": tournament.name,
        "format": tournament.format,
        "terms": terms_payload(Terms("friend", **tournament.terms)),
        "settings": {
            "swiss_rounds": tournament.swiss_rounds,
            "no_show_seconds": tournament.no_show_seconds,
            "on_boards": tournament.on_boards,
            "computer_level": tournament.computer_level,
            "is_closed": tournament.is_closed,
        },
        "entrants": [
            {
                "id": each.id,
                "name": each.name,
                "status": each.status,
                "head_start": each.head_start,
                "has_device": each.id in with_device,
                "level": each.level,
            }
            for each in tournament.entrants
        ],
        "standings": [
            {
                **_public_standing(each),
                "opponents_points": each.opponents_points,
                "beaten_points": each.beaten_points,
                "marks": each.marks,
            }
            for each in standings_of(tournament)
        ],
        "round": _round(state, number, rounds[number - 1], now, with_ponds) if rounds else None,
        "rounds_started": len(tournament.rounds),
        "rounds_planned": tournament.planned_rounds,
        "lacks_results": tournament.is_waiting_for_results,
        "finished": tournament.is_finished,
        "takes_people_back": tournament.takes_people_back,
        "next": tournament.next_id,
        "you": you,
        "own_games": [
            {"round": index, "game": table.game, "opponent": table.seats[seat.other]}
            for index, each in enumerate(tournament.rounds, 1)
            for table in each.tables
            for seat, entrant in table.seats.items()
            if entrant == you and table.game and table.result and table.result.red is not None
        ],
        "is_organiser": is_organiser,
    }


def _round(
    state: TournamentState, number: int, shown: Round, now: float, with_ponds: bool
) -> TournamentRoundPayload:
    def live(table: Table) -> LiveGamePayload | None:
        if table.result or not (summary := state.summaries.get(table.game or "")):
            return None
        pond = pond_in(summary) if with_ponds else None
        return {"score": summary["score"], "absent": [*summary["absent"]], "pond": pond}

    return {
        "number": number,
        "elapsed_s": None if shown.started is None else now - shown.started,
        "tables": [
            {
                **_public_table(place, table),
                "on_devices": table.on_devices,
                "start": {"red": table.start[0], "yellow": table.start[1]},
                "reports": {s: _result(table.reports[s]) for s in SEATS if s in table.reports},
                "live": live(table),
            }
            for place, table in enumerate(shown.tables, 1)
        ],
    }


def _public_table(number: int, table: Table) -> PublicTablePayload:
    return {
        "table": number,
        "red": table.red,
        "yellow": table.yellow,
        "game": table.game,
        "ended": table.result is not None,
        **_result(table.result or Result(None)),
    }


def _result(result: Result) -> TableResultPayload:
    winner, red, yellow = result
    if red is None or yellow is None:
        return {"score": None, "winner": winner}
    return {"score": {"red": red, "yellow": yellow}, "winner": winner}


def _public_standing(standing: Standing) -> PublicStandingPayload:
    return {"entrant": standing.entrant, "rank": standing.rank, "points": standing.points}
