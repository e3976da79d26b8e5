from concurrent.futures import ThreadPoolExecutor

import sqlalchemy as sa

from haru_ichiban.storage.schema import metadata
from haru_ichiban.storage.store import Addition, Opening

OPENING = Opening({"h": 1}, [{"n": 1}], {})


def create(store, player="ana-key", retry_key=None):
    return store.create(OPENING, player, ["red"], retry_key)


def test_entries_are_added_all_together_or_not_at_all(store):
    (game, _), (other, _) = create(store), create(store, "ben-key")
    assert store.append([Addition(game, 2, [{"n": 3}], {})]) == [True]
    overtaken = Addition(game, 1, [{"n": 2}, {"n": 33}], {"changed": True}, ("yellow", "cai-key"))
    beside, gone = Addition(other, 1, [{"n": 2}], {}), Addition("0", 0, [{"n": 1}], {})
    assert store.append([overtaken, beside, gone]) == [False, True, False]
    assert store.entries_after(game, 0) == [{"n": 1}, {"n": 3}]
    assert store.entries_after(game, 3) == []
    assert store.versions([game, other, "0"]) == {game: 3, other: 2}
    assert store.games_of("ana-key", 0, 5)[0].summary == {}
    assert store.keys.seats_of(game, "cai-key") == []


def test_a_batch_keeps_any_text_and_gives_each_game_its_own_summary(store):
    texts = ["Inés 🐸", "\0\n", "\\\"'%s :now ?", "12"]
    games = {create(store)[0]: {"name": text, "at": 1798197524.123456} for text in texts}
    untouched, _ = create(store)
    assert all(store.append([Addition(game, 1, [told] * 2, told) for game, told in games.items()]))
    assert all(store.entries_after(game, 1) == [told] * 2 for game, told in games.items())
    listed = store.games_of("ana-key", 0, 9)
    assert {each.id: each.summary for each in listed} == games | {untouched: {}}
    assert listed[-1].id == untouched


def test_of_two_writers_at_one_version_one_wins(store):
    game, _ = create(store)
    with ThreadPoolExecutor(6) as pool:
        won = list(pool.map(lambda n: store.append([Addition(game, 1, [{"n": n}], {})]), range(6)))
    assert store.entries_after(game, 1) == [{"n": n} for n in range(6) if won[n] == [True]]
    assert won.count([True]) == 1


def test_keys_tokens_and_invitations_are_stored_only_as_hashes(database, store):
    game, tokens = create(store, retry_key="retry-key")
    invite = store.keys.invite(game, tokens["red"])
    assert store.keys.seat_of(game, tokens["red"]) == "red"
    assert store.keys.is_invite(game, invite)
    with database.reading() as db:
        stored = str([db.execute(table.select()).all() for table in metadata.sorted_tables])
    assert game in stored
    for secret in (tokens["red"], invite, "ana-key", "retry-key"):
        assert secret not in stored


def test_a_token_opens_one_game_and_a_player_their_own(store):
    (game, tokens), (other, _) = create(store), create(store, "ben-key")
    invite = store.keys.invite(game, tokens["red"])
    assert store.keys.seat_of(other, tokens["red"]) is store.keys.seat_of(game, invite) is None
    assert not store.keys.is_invite(other, invite)
    assert store.keys.reopen(other, "ana-key") == {}
    assert [listed.id for listed in store.games_of("ana-key", 0, 5)] == [game]


def test_retries_at_the_same_instant_get_one_game(store):
    with ThreadPoolExecutor(6) as pool:
        made = list(pool.map(lambda _: create(store, retry_key="k"), range(6)))
        rematches = set(pool.map(lambda _: store.create_rematch(OPENING, made[0][0]), range(6)))
    assert len({game for game, _ in made}) == 1
    assert {store.keys.seat_of(game, tokens["red"]) for game, tokens in made} == {"red"}
    assert create(store, "ben-key", retry_key="k")[0] != made[0][0]
    assert [store.keys.seats_of(game, "ana-key") for game in rematches] == [["yellow"]]


def test_a_game_is_deleted_whole_once_it_is_on_nobodys_list(database, store):
    game, tokens = create(store)
    store.keys.invite(game, tokens["red"])
    store.keys.adopt(game, "yellow", "ben-key", one_seat=True)
    store.forget(game, "ana-key")
    assert (store.games_of("ana-key", 0, 5), store.entries_after(game, 0)) == ([], [{"n": 1}])
    store.forget(game, "ben-key")
    assert store.entries_after(game, 0) is None
    with database.reading() as db:
        used = [t.name for t in metadata.sorted_tables if db.scalar(sa.exists(t).select())]
    assert used == ["players"]


def test_the_time_of_resumption_never_goes_back(store):
    assert store.resumed() == 0
    store.resume(20.5)
    store.resume(10)
    assert store.resumed() == 20.5
