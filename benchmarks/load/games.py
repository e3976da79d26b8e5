"""Games that are stored part of the way through, with the moves that follow."""

import itertools
import time
from contextlib import closing
from functools import cache
from random import Random
from typing import NamedTuple

import sqlalchemy as sa

from benchmarks.load.servers import Foreseeable
from haru_ichiban import Game, Seat
from haru_ichiban.match.deadlines import with_clock
from haru_ichiban.match.header import Header
from haru_ichiban.match.log import ClockStarted, Entry, Played, entry_from_json
from haru_ichiban.match.match import Match
from haru_ichiban.match.policy import USUAL_POLICY, rated
from haru_ichiban.match.referee import with_chance
from haru_ichiban.service.changes import change_for
from haru_ichiban.service.storage import NewGame
from haru_ichiban.storage.database import Database
from haru_ichiban.storage.games import create_game
from haru_ichiban.storage.seating import add_to_list, tokens_for_player

USUAL = 220
"""Entries in a game of five rounds."""
_SEEDS = 4


class Move(NamedTuple):
    seat: Seat
    since: int
    body: dict[str, str]


class Table(NamedTuple):
    id: str
    tokens: dict[str, str]
    moves: list[Move]


@cache
def _after_round(number: int, seed: int) -> Game:
    """Random play, with each round tried again until nobody scores in it."""
    if not number:
        return Game.new()
    start, rng, luck = _after_round(number - 1, seed), Random(f"{seed} {number}"), Foreseeable()
    game = start
    while game.position.round == number:
        legal = game.legal_actions()
        game = game.apply((luck if legal[0].is_chance else rng).choice(legal))
        if any(game.score.values()):
            game = start
    return game


def _new_game(match: Match) -> NewGame:
    log: list[Entry] = list(map(Played, match.game.history))
    log += [ClockStarted(time.time())] * bool(match.header.game_seconds)
    return NewGame(match.header.to_json(), change_for(Match(match.header), log, time.time()))


def scoreless_game(actions: int, seed: int = 0) -> Game:
    """Returns the first whole rounds that have more than so many actions."""
    games = (_after_round(number, seed) for number in itertools.count())
    return next(game for game in games if game.action_count > actions)


@cache
def _script(stored: int, moves: int, is_rated: bool) -> tuple[NewGame, list[Move]]:
    game = scoreless_game(stored + 3 * moves, stored % _SEEDS)
    policy = rated(USUAL_POLICY["friend"]) if is_rated else USUAL_POLICY["friend"]
    terms = {"rated": True, "game_seconds": 3000, "increment_seconds": 5} if is_rated else {}
    match = Match(Header(game.rules, game.start, "2026-01-01", "friend", policy, **terms))
    script, opening = list[Move](), None
    for action in game.history:
        if match.version >= stored and not action.is_chance and len(script) < moves:
            if not opening:
                opening = _new_game(match)
                match.extend(map(entry_from_json, opening.opening.entries[match.version :]))
            body = {"decision": match.decision or "", "action": str(action)}
            script.append(Move(action.seat, match.version, body))
        if opening and not action.is_chance:
            # As the server will, with the draws that follow and the entries for its clocks.
            entries = with_chance(match, Foreseeable(), [Played(action)])
            match.extend(with_clock(match, entries, time.time()))
        elif not opening:
            match.extend([Played(action)])
    assert opening
    return opening, script


def lay_tables(url: str, lengths: list[int], moves: int, *, is_rated: bool = False) -> list[Table]:
    """Each seat's player has the key "NUMBER SEAT". A rated game has a game clock."""
    with closing(Database.opened(url)) as database:
        tables = []
        for number, length in enumerate(lengths):
            opening, script = _script(length, moves, is_rated)
            game_id, tokens = create_game(database, opening, f"{number} red", [Seat.RED], None)
            add_to_list(database, game_id, Seat.YELLOW, f"{number} yellow", False)
            tokens |= tokens_for_player(database, game_id, f"{number} yellow")
            tables.append(Table(game_id, tokens, script))
        return tables


def store_many(url: str, count: int) -> None:
    """Copies of one whole game, with their seats and tokens, and ids spread as real ones are."""
    with closing(Database.opened(url)) as database, database.reading() as db:
        if db.exec_driver_sql("SELECT count(*) FROM games").scalar_one() >= count:
            return
    (model,) = lay_tables(url, [USUAL], 1)
    ids = [{"id": f"{n * 2**64 // count:016x}", "model": model.id} for n in range(count)]
    copies = (
        "INSERT INTO entries SELECT g.id, e.version, e.entry FROM games g CROSS JOIN entries e",
        "INSERT INTO seats SELECT g.id, e.seat, e.player_id FROM games g CROSS JOIN seats e",
        "INSERT INTO listings SELECT g.id, e.seat, e.player_id, 1 FROM games g, listings e",
        "INSERT INTO tokens SELECT g.id || e.seat, g.id, e.seat, NULL FROM games g, tokens e",
    )
    with closing(Database.opened(url)) as database:
        with database.writing() as db:
            if database.pubsub:  # checking each row's game would take ten times as long
                db.exec_driver_sql("SET LOCAL session_replication_role = replica")
            game = "SELECT :id, header, summary, updated FROM games WHERE id = :model"
            db.execute(sa.text(f"INSERT INTO games (id, header, summary, updated) {game}"), ids)
            for copy in copies:
                where = "WHERE e.game_id = :model AND g.id <> :model"
                db.execute(sa.text(f"{copy} {where}"), {"model": model.id})
        if database.pubsub:
            with database.reading() as db:
                db.exec_driver_sql("VACUUM ANALYZE")
                db.exec_driver_sql("CHECKPOINT")
