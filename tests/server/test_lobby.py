from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from haru_ichiban.service.lobby.storage import MOST_CHALLENGES
from tests.support.clock import pass_time
from tests.support.http import against_computer, bearer, error_of, eventually, invite, join
from tests.support.profiles import Person, resign

DAY = 86_400
_LIMITS = count(2 * DAY)


@pytest.fixture
def terms():
    """Terms that no other test on the shared server asks for."""
    return {"move_seconds": next(_LIMITS)}


@pytest.fixture
def people(client):
    return [Person(client, name) for name in ("Ana", "Ben", "Cleo")]


def meet(maker, taker, **terms):
    theirs = taker.accepts(maker.offers(**terms))
    return maker.reopen(theirs.id), theirs


def test_a_challenge_is_listed_until_someone_takes_it(client, people, terms):
    ana, ben, cleo = people
    made = ana.offers(**terms, rated=True, seat="red")
    assert made["game"] is None
    (listed,) = [
        c for c in client.get("/api/challenges").json()["challenges"] if c["id"] == made["id"]
    ]
    wanted = {"player": ana.me()["id"], "name": "Ana", "rating": 800, "bot": False, "rated": True}
    assert listed.items() >= (wanted | terms | {"seat": None}).items()
    accept = f"/api/challenges/{made['id']}/accept"
    assert error_of(ana.call("POST", accept)) == (409, "own_challenge")
    chair = ben.accepts(made)
    assert ben.accepts(made).id == chair.id
    assert error_of(cleo.call("POST", accept)) == (409, "taken")
    assert error_of(ana.call("DELETE", f"/api/challenges/{made['id']}")) == (409, "taken")
    assert made["id"] not in cleo.sees()
    state = chair.state()
    assert (state["names"][chair.seat], state["players"][chair.seat]) == ("Ben", ben.me()["id"])
    assert state["rated"]
    assert ana.post(f"/api/me/games/{chair.id}/open")["seat"] != chair.seat


def test_the_same_terms_pair_at_once_and_a_retry_pairs_no_more(people, terms):
    ana, ben, cleo = people
    waiting = ana.offers(**terms, seat="red")
    assert ana.offers(**terms, seat="red") == waiting
    assert cleo.offers(**terms, seat="red")["game"] is None
    assert ben.offers(**terms, rated=True)["game"] is None
    first, again = (ben.offers(**terms, rules={"wind": "optional"}, key="k") for _ in range(2))
    assert first["game"]["seat"] == "yellow"
    assert ben.games() == ana.games() == [first["game"]["id"]] == [again["game"]["id"]]
    assert cleo.games() == []


def test_of_eight_who_ask_at_once_all_are_paired(client, terms):
    crowd = [Person(client) for _ in range(8)]
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda person: person.offers(**terms), crowd))
    assert sum(bool(each["game"]) for each in answers) == 4
    assert [len(person.games()) for person in crowd] == [1] * 8


def test_only_its_maker_withdraws_a_challenge(people, terms):
    ana, ben, _ = people
    path = f"/api/challenges/{ana.offers(**terms)['id']}"
    assert error_of(ben.call("DELETE", path)) == (403, "not_your_challenge")
    assert ana.call("DELETE", path).is_success
    assert error_of(ben.call("POST", f"{path}/accept")) == (404, "no_such_challenge")


@pytest.mark.parametrize(
    "wrong",
    [{"round_limit": 2}, {"score": {"red": 1}}, {"croak": "race"}, {"rules": {"wind": "required"}}],
)
def test_a_rated_challenge_needs_the_usual_terms(people, wrong):
    assert people[0].call("POST", "/api/challenges", rated=True, **wrong).status_code == 422


def test_colours_alternate_between_two_players(people, terms):
    ana, ben, _ = people
    seats = [meet(ana, ben, **terms, rated=True)[0].seat for _ in range(4)]
    assert seats in (["red", "yellow"] * 2, ["yellow", "red"] * 2)


def test_a_quick_challenge_lasts_while_its_maker_is_there(start):
    client = start()
    ana, ben, cleo = (Person(client) for _ in range(3))
    renew = client.app.state.runtime.community.challenges.renew
    here, gone, slow = ana.offers(game_seconds=300), ben.offers(game_seconds=400), ben.offers()
    client.portal.call(renew)
    with client.websocket_connect("ws://127.0.0.1/internal/my-games/socket") as socket:
        socket.send_json({"player": ana.key})
        socket.receive_json()
        for _ in range(3):
            pass_time(client, 31)
            client.portal.call(renew)
    assert set(cleo.sees()) == {here["id"], slow["id"]}
    assert cleo.call("POST", f"/api/challenges/{gone['id']}/accept").status_code == 404


def test_a_quick_game_withdraws_other_quick_challenges_and_ends_if_one_never_comes(start):
    ana, ben = Person(client := start()), Person(client)
    quick, _, slow = (
        ana.offers(game_seconds=900, rated=True),
        ana.offers(move_seconds=30),
        ana.offers(),
    )
    (chair := ben.accepts(quick)).act()
    assert ben.sees() == [slow["id"]]
    assert ana.get("/internal/my-games")["games"][0]["is_calling"]
    pass_time(client, 62)
    assert (chair.state()["ended"], chair.state()["winner"]) == ("timeout", chair.seat)
    assert ben.me()["rated_games"] == 0


def test_the_list_is_live_and_leaves_out_whom_one_has_blocked(client, people, terms):
    ana, ben, cleo = people
    ana.post(f"/internal/blocks/{ben.me()['id']}", on=True)
    with client.websocket_connect("ws://127.0.0.1/internal/lobby/socket") as socket:
        socket.send_json({"player": ana.key})
        socket.receive_json()
        hidden, shown = ben.offers(**terms)["id"], cleo.offers(**terms, rated=True)["id"]
        ids = eventually(
            lambda: shown in (ids := [c["id"] for c in socket.receive_json()["challenges"]]) and ids
        )
    assert hidden not in ids


def test_two_are_never_paired_after_either_has_blocked_the_other(people, terms):
    ana, ben, _ = people
    meet(ana, ben, **terms)
    ben.offers(**terms, to=ana.me()["id"])
    ana.post(block := f"/internal/blocks/{ben.me()['id']}", on=True)
    assert ana.agenda()["received"] == []
    assert [each["name"] for each in ana.get("/internal/contacts")["blocked"]] == ["Ben"]
    anas, bens = ana.offers(**terms), ben.offers(**terms)
    assert bens["game"] is None
    for person, other, challenge in ((ana, ben, bens), (ben, ana, anas)):
        assert challenge["id"] not in person.sees()
        assert person.call("POST", f"/api/challenges/{challenge['id']}/accept").status_code == 404
        assert person.call("POST", "/api/challenges", to=other.me()["id"]).status_code == 403
    ana.post(block, on=False)
    assert ben.accepts(anas)


def test_a_block_follows_a_profile_that_is_joined_to_another(people, terms):
    ana, ben, cleo = people
    ana.post(f"/internal/blocks/{ben.me()['id']}", on=True)
    ben.use(cleo.link())
    assert cleo.post("link/status", agreed=True)["state"] == "done"
    assert ana.offers(**terms)["id"] not in cleo.sees()


def test_a_past_opponent_is_challenged_by_name_and_a_stranger_is_not(people, terms):
    ana, ben, cleo = people
    ana.meets(ben)
    join(invite(ana.client, player=ana.key), name="No profile")
    (known,) = ana.get("/internal/contacts")["opponents"]
    assert known["name"] == "Ben"
    assert error_of(ana.call("POST", "/api/challenges", to=cleo.me()["id"])) == (
        403,
        "not_available",
    )
    made = ana.offers(**terms, to=known["id"])
    assert made["id"] not in cleo.sees()
    assert cleo.call("POST", f"/api/challenges/{made['id']}/accept").status_code == 404
    assert [each["to_name"] for each in ana.agenda()["made"]] == ["Ben"]
    assert [each["name"] for each in ben.agenda()["received"]] == ["Ana"]
    ben.call("DELETE", f"/api/challenges/{made['id']}").raise_for_status()
    assert ana.agenda()["made"] == []


def test_a_public_page_is_by_choice_and_lists_only_open_challenges(client, people, terms):
    ana, ben, cleo = people
    page = f"/internal/players/{ana.me()['id']}"
    for opponent in (ben, cleo):
        for chair in (chairs := meet(ana, opponent, **terms, rated=True)):
            chair.act()
        resign(chairs[1])
    ana.meets(ben, rated=True)
    meet(ana, ben, **terms, to=ben.me()["id"])
    against_computer(client, player=ana.key)

    def ranked():
        return [each["id"] for each in client.get("/internal/players").json()["players"]]

    assert client.get(page).status_code == 404
    assert ana.me()["id"] not in ranked()
    for person in (ana, cleo):
        person.post("/internal/public-page", on=True)
    games = client.get(page).json()["games"]
    assert [(bool(g["id"]), g["opponent"] and g["opponent"]["name"]) for g in games] == [
        (True, "Cleo"),
        (False, None),
    ]
    assert ranked().index(ana.me()["id"]) < ranked().index(cleo.me()["id"])
    assert ben.me()["id"] not in ranked()


def test_a_bot_is_marked_and_nobody_gets_it_without_choosing_it(people, terms):
    ana, bot, _ = people
    made = bot.offers(**terms, bot=True)
    assert ana.offers(**terms)["game"] is None
    chair = ana.accepts(made)
    assert chair.frame()["friend"]["origin"]["bots"] == [bot.reopen(chair.id).seat]
    bot.offers(**terms, rated=True)
    assert [each["bot"] for each in bot.agenda()["made"]] == [True]


def test_a_player_has_a_stated_number_of_challenges(people, terms):
    ana = people[0]
    for limit in range(1, MOST_CHALLENGES + 1):
        ana.offers(**terms, round_limit=limit)
    assert error_of(ana.call("POST", "/api/challenges", **terms)) == (429, "too_many_challenges")


def test_deleting_a_profile_deletes_its_challenges_and_blocks(people, terms):
    ana, ben, cleo = people
    made = ana.offers(**terms)
    cleo.post(f"/internal/blocks/{ana.me()['id']}", on=True)
    assert ana.get("data")["meetings"]["challenges"][0]["id"] == made["id"]
    ana.call("DELETE", "data").raise_for_status()
    assert made["id"] not in ben.sees()
    assert cleo.get("/internal/contacts")["blocked"] == []


@pytest.mark.parametrize("name", ["\0", "\u202e<script>", "%s {0} '; --"])
def test_a_name_stays_text_in_the_lobby(client, terms, name):
    ana, ben = Person(client, name), Person(client)
    chair = ben.accepts(ana.offers(**terms))
    assert name in chair.state()["names"].values()
    assert ben.get("/internal/contacts")["opponents"][0]["name"] == name


def test_a_host_can_turn_the_lobby_off(start):
    ana = Person(client := start(lobby=False))
    for method, path in [
        ("GET", "/api/challenges"),
        ("POST", "/api/challenges"),
        ("GET", "/internal/players"),
    ]:
        assert error_of(ana.call(method, path)) == (403, "lobby_off")
    assert not client.get("/internal/welcome").json()["has_lobby"]
    assert invite(client)


def test_the_coach_will_not_look_at_a_players_rated_game(client, people, terms):
    ana, ben, _ = people
    for chair in (chairs := meet(ana, ben, **terms, rated=True)):
        chair.act()
    mover = next(chair for chair in chairs if chair.state()["legal"])
    text, key = (
        mover.get(view=True).json()["view"]["text"],
        (ana if mover is chairs[0] else ben).key,
    )
    asked = client.post("/internal/board/advice", json={"start": text}, headers=bearer(key))
    assert error_of(asked) == (403, "game_in_play")
    body = {"position": text, "seat": mover.seat, "level": "1", "player": key, "key": "k"}
    assert error_of(client.post("/internal/board/play-out", json=body)) == (403, "game_in_play")
    assert error_of(mover.post("/hint", "internal", decision=mover.state()["decision"]))[0] == 403
    assert mover.post("/review", "internal").status_code == 409
