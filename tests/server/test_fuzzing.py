"""Generated requests, socket messages and records. The test client raises what the server does."""

import json

import pytest
import schemathesis
from fastapi import FastAPI
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from haru_ichiban import Record
from haru_ichiban.server.app import PAGE_ROUTERS, PUBLIC_ROUTERS
from tests.support.games import DATA
from tests.support.http import Chair, bearer, invite, join
from tests.support.profiles import Person
from tests.support.puzzles import PUZZLES
from tests.support.scale import scaled
from tests.support.tournaments import under_way

SHARED_SERVER = settings(max_examples=scaled(5, 200), suppress_health_check=list(HealthCheck))
RECORD = (DATA / "formats" / "record-1.haru").read_bytes()


def described(*routers):
    app = FastAPI()
    for router in routers:
        app.include_router(router)
    schema = schemathesis.openapi.from_dict(app.openapi())
    return {operation.ok().label: operation.ok() for operation in schema.get_all_operations()}


OPERATIONS = described(*PUBLIC_ROUTERS, *PAGE_ROUTERS)


@pytest.mark.parametrize("label", OPERATIONS)
@pytest.mark.one_database
def test_no_request_breaks_a_route(client, label):
    method, path = label.split()
    operation = OPERATIONS[label]
    if is_public := path.startswith("/api/"):
        operation = schemathesis.openapi.from_dict(client.get("/openapi.json").json())[path][method]
    cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode])
    ana = invite(client, player="fuzzed", croak="race")
    join(ana)
    ids = {"game_id": ana.id, "puzzle_id": PUZZLES[0].id}
    if "tournament_id" in path:
        ids["tournament_id"] = under_way(Person(client, key=ana.token), 5).id

    @SHARED_SERVER
    @given(cases, st.sampled_from([True, True, True, False]))
    def check(case, gets_in):
        headers = {}
        if gets_in:  # or else nearly every request would stop at the door
            headers = bearer("fuzzed" if "my-games" in path else ana.token)
            for name in ids.keys() & (case.path_parameters or {}):
                case.path_parameters[name] = ids[name]
            known = {"invite": ana.invite, "decision": "d6", "round": 1, "table": 1}
            known |= {"entrant": "e1", "one": "e2", "other": "e3"}
            if isinstance(case.body, dict):
                case.body |= {name: known[name] for name in known if name in case.body}
        sent = case.as_transport_kwargs(base_url="http://127.0.0.1", headers=headers)
        body = {"json": sent["json"]} if "json" in sent else {"content": sent.get("data")}
        answer = client.request(
            method,
            sent["url"],
            params=sent["params"],
            headers=sent["headers"],
            follow_redirects=False,
            **body,
        )
        assert answer.status_code < 500
        if answer.status_code >= 400:
            assert {"error", "message"} <= answer.json().keys()
        if is_public:
            checks = [response_schema_conformance, status_code_conformance]
            case.validate_response(answer, checks=checks)

    check()


any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(codec=None)),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["token", "since", ""]), inner),
    max_leaves=6,
)


@pytest.mark.one_database
def test_no_message_breaks_the_socket(client):
    ana = invite(client)
    hellos = st.fixed_dictionaries({"token": st.just(ana.token), "since": any_json})
    messages = st.binary() | st.text() | (any_json | hellos).map(json.dumps)

    @settings(SHARED_SERVER, max_examples=scaled(20, 1500))
    @given(st.sampled_from([ana.id, ana.id, "0", "%00", "x" * 99]), messages, messages)
    def check(game_id, first, second):
        with client.websocket_connect(f"ws://127.0.0.1/internal/games/{game_id}/socket") as socket:
            for message in (first, second):
                (socket.send_text if isinstance(message, str) else socket.send_bytes)(message)
            while "version" in (answer := socket.receive_json()):
                pass
            assert answer["error"] in ("invalid_request", "bad_token", "no_such_game")
            assert socket.receive()["type"] == "websocket.close"

    check()


@st.composite
def damaged_records(draw):
    lines = RECORD.splitlines()
    noise = st.binary(max_size=30) | st.text(max_size=30).map(str.encode) | st.sampled_from(lines)
    for _ in range(draw(st.integers(0, 3))):
        at, cut = draw(st.integers(0, len(lines) - 1)), draw(st.integers(0, 40))
        lines[at] = lines[at][:cut] + draw(noise) + lines[at][cut + draw(st.integers(0, 60)) :]
    return b"\n".join(lines[: draw(st.integers(0, len(lines)))])


@pytest.mark.one_database
def test_no_record_breaks_the_reader_or_the_table(client):
    @settings(SHARED_SERVER, max_examples=scaled(20, 1500))
    @given(damaged_records() | st.binary())
    def check(record):
        answer = client.post("/internal/import", content=record, headers=bearer("fuzzed"))
        assert answer.status_code in (200, 422)
        if made := answer.is_success and answer.json():
            chair = Chair(client, made["id"], made["seat"], made["token"])
            assert chair.frame()["version"] == chair.state()["version"]
            chair.post("/resign")
            assert Record.parse(chair.get("/record").content)

    check()


@pytest.mark.parametrize("text", ["\0", "\ud800", "\u202e<script>", "%s %(x)s {0}", "'; --"])
def test_odd_text_is_kept_as_text_or_refused(client, text):
    def post(path, **body):
        headers = {"Content-Type": "application/json"} | bearer(ana.token)
        return client.post(path, content=json.dumps(body), headers=headers)

    ana = invite(client)
    answers = [
        post("/api/games", opponent="computer", **{k: text}) for k in ("level", "player", text)
    ]
    answers += [post(f"/api/games/{ana.id}/actions", decision=text, action=text)]
    answers += [post(f"/api/games/{ana.id}/join", invite=ana.invite, name=text)]
    assert {answer.status_code for answer in answers} <= {200, 422}
    assert ana.frame()["setup"]["names"]["yellow"] == (text if answers[-1].is_success else "")
    record = f"[Red {json.dumps(text)}]\nred draw 1"
    made = client.post("/internal/import", content=record, headers=bearer("odd")).json()
    imported = Chair(client, made["id"], "red", made["token"])
    assert imported.frame()["setup"]["names"]["red"] in (text, "?")
    assert client.get("/internal/my-games", headers=bearer("odd")).is_success
    imported.post("/resign")
    assert Record.parse(imported.get("/record").content).headers["Red"] == text
