"""Measures slow games, lists and pairing: python -m benchmarks.meetings MEASURE [--postgres]

visits    how often the two players must come to a slow game, with planned blooms and without
lists     the time for the inbox and the table of ratings, as the server and the player grow
pairing   the time to start a round of 256, and the longest wait of a move elsewhere meanwhile
"""

import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import count
from random import Random
from statistics import median

from benchmarks.coach import game_between
from haru_ichiban import Action
from haru_ichiban.storage import schema
from haru_ichiban.storage.database import Database
from tests.support.faults import serve
from tests.support.http import step, two_friends
from tests.support.postgres import throwaway_postgres
from tests.support.process import client_of
from tests.support.profiles import Person
from tests.support.tournaments import Event

NewDatabase = Callable[[], str]


def count_visits(history: Iterable[Action], *, with_plans: bool) -> int:
    """Counts the changes of player. Whoever is there bids first, and plays all that they can."""
    choices, present, visits = [each for each in history if not each.is_chance], None, 0
    while choices:
        if [each.verb for each in choices[:2]] == ["bid", "bid"] and choices[1].seat is present:
            choices[:2] = choices[1], choices[0]
        action = choices.pop(0)
        if action.seat is not present and not (with_plans and action.verb == "bloom"):
            present, visits = action.seat, visits + 1
    return visits


def visits(_: NewDatabase) -> None:
    games = [game_between("5", "5", number) for number in range(100)]
    for with_plans in (False, True):
        found = median(count_visits(game.history, with_plans=with_plans) for game in games)
        print(f"{'with' if with_plans else 'without'} plans: a median of {found:.0f} visits")
    rounds = [game.position.round for game in games]
    choices = sum(not action.is_chance for game in games for action in game.history)
    print(
        f"median {median(rounds):.0f} rounds; {choices / sum(rounds) / 2:.1f} choices a round each"
    )


def _grow(url: str, own_id: str, players: int, own_games: int) -> None:
    """Adds public players with ten finished games each, and more for the measured player."""
    with closing(Database.opened(url)) as database, database.writing() as db:
        model = db.execute(schema.games.select().filter_by(status="finished")).first()._asdict()
        card = {"name": "Someone", "rating": [900, 60, 10]}
        people = [
            {"id": f"p{n}", "created": 0, "card": card, "rating": n, "is_public": True}
            for n in range(players)
        ]
        db.execute(schema.players.insert(), people)
        owners = [*(f"p{n % players}" for n in range(10 * players)), *[own_id] * own_games]
        games = [
            model | {"id": f"{n:x}", "retry_hash": None, "updated": n, "ended_at": n}
            for n in range(len(owners))
        ]
        db.execute(schema.games.insert(), games)
        rows = [
            {"game_id": f"{n:x}", "seat": "red", "player_id": id_, "ended_at": n}
            for n, id_ in enumerate(owners)
        ]
        db.execute(schema.listings.insert(), rows)
        if database.pubsub:
            db.exec_driver_sql("ANALYZE")


def lists(new_database: NewDatabase) -> None:
    with ExitStack() as stack:
        people = []
        for size in (1, 10):
            server = stack.enter_context(serve(url := new_database(), "--no-rate-limits"))
            people.append(ana := Person(client := stack.enter_context(client_of(server))))
            for _ in range(6):
                chairs = ana.meets(Person(client), move_seconds=86_400)
            chairs[0].post("/resign")
            _grow(url, ana.me()["id"], 1000 * size, 200 * size)
        for path in ("/internal/my-games", "/api/me/games", "/internal/players"):
            times = [[_timed(each.get, path) for each in people] for _ in range(100)]
            small, large = map(median, zip(*times, strict=True))
            print(f"{path}: {small * 1e3:.1f} ms, and {large / small:.2f} times that when larger")


def pairing(new_database: NewDatabase) -> None:
    with serve(new_database(), "--no-rate-limits") as server, client_of(server) as client:
        event, rng = Event(Person(client), game_seconds=600, rounds=3), Random(1)
        for number in range(256):
            event.join(f"Player {number}")
        for number in (1, 2, 3):
            chairs, waits = two_friends(client), []
            with ThreadPoolExecutor(1) as pool:
                starting = pool.submit(_timed, event.start, number)
                while not starting.done():
                    waits.append(_timed(step, chairs, rng))
            print(
                f"round {number}: {starting.result():.2f} s; slowest move {max(waits) * 1e3:.0f} ms"
            )
            for table in event.start(number):
                rng.choice(event.chairs(table)).post("/resign")


def _timed(work: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


if __name__ == "__main__":
    measures = {each.__name__: each for each in (visits, lists, pairing)}
    if not sys.argv[1:] or sys.argv[1] not in measures:
        sys.exit(__doc__)
    with ExitStack() as stack:
        folder, numbers = stack.enter_context(tempfile.TemporaryDirectory()), count()
        postgres = "--postgres" in sys.argv and stack.enter_context(throwaway_postgres())
        measures[sys.argv[1]](
            postgres.new_database if postgres else lambda: f"sqlite:///{folder}/{next(numbers)}.db"
        )
