import pytest
from fastapi import APIRouter, Depends

from haru_ichiban.match.referee import Forbidden
from haru_ichiban.server import app
from haru_ichiban.server.routes import fast_path, public_api
from haru_ichiban.server.routes.responses import Admission, State
from haru_ichiban.service.payloads.public import AdmissionPayload, StatePayload
from tests.support.http import error_of, two_friends


def bid(chair):
    state = chair.state()
    return chair.post("/actions", decision=state["decision"], action=state["legal"][0])


def test_a_usual_action_takes_the_fast_path(start, monkeypatch):
    ana, ben = two_friends(start())
    assert bid(ana).status_code == 200
    monkeypatch.setattr(fast_path, "act", None)
    with pytest.raises(TypeError):
        bid(ben)


def test_a_dependency_on_the_router_is_not_skipped(start, monkeypatch):
    async def refuse_actions(request: fast_path.Request):
        if request.url.path.endswith("/actions"):
            raise Forbidden("barred", "no more moves")

    guarded = APIRouter(dependencies=[Depends(refuse_actions)])
    guarded.include_router(public_api.router)
    monkeypatch.setattr(app, "PUBLIC_ROUTERS", [guarded])
    ana, _ = two_friends(start())
    assert error_of(bid(ana)) == (403, "barred")


@pytest.mark.parametrize(
    ("model", "payload"), [(State, StatePayload), (Admission, AdmissionPayload)]
)
def test_the_public_description_has_the_payloads_fields(model, payload):
    assert model.model_json_schema()["properties"].keys() == payload.__annotations__.keys()
