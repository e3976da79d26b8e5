"""The page's routes for a profile's devices, and for a player's own data."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from pydantic import StrictBool, StringConstraints

from haru_ichiban.server.routes.bodies import Body, Text
from haru_ichiban.server.routes.dependencies import CallerDep, CommunityDep, Offset, PlayerKeyDep
from haru_ichiban.server.routes.links import LinkMakerDep
from haru_ichiban.server.routes.responses import json_response
from haru_ichiban.service.profiles.accounts import AccountService
from haru_ichiban.service.profiles.data import DataService

router = APIRouter(prefix="/internal/account")

_LOOK_COST = 10  # requests


class FromDevice(Body):
    """What to call this browser in the list of devices."""

    label: Annotated[str, StringConstraints(pattern="^[ -~]{0,60}$")] = ""


class Code(FromDevice):
    """A link's or a recovery code, as it was typed. Until `agreed`, nothing changes."""

    code: Text
    agreed: StrictBool = False


class LinkAnswer(Body):
    """Until `agreed`, the link is only looked at."""

    agreed: StrictBool = False


async def _accounts(request: Request) -> AccountService:
    accounts: AccountService = request.app.state.runtime.accounts
    return accounts


async def _data(request: Request) -> DataService:
    data: DataService = request.app.state.runtime.data
    return data


AccountsDep = Annotated[AccountService, Depends(_accounts)]
DataDep = Annotated[DataService, Depends(_data)]


@router.get("/devices")
async def devices(key: PlayerKeyDep, accounts: AccountsDep) -> Response:
    return json_response(await accounts.devices(key))


@router.delete("/devices/{device_id}")
async def sign_out(
    device_id: str, key: PlayerKeyDep, caller: CallerDep, accounts: AccountsDep
) -> Response:
    await accounts.sign_out(key, device_id, caller)
    return json_response({})


@router.post("/link")
async def new_link(
    body: FromDevice,
    key: PlayerKeyDep,
    caller: CallerDep,
    accounts: AccountsDep,
    link: LinkMakerDep,
) -> Response:
    return json_response(await link(await accounts.new_link(key, body.label, caller)))


@router.post("/link/status")
async def link_status(
    body: LinkAnswer, key: PlayerKeyDep, caller: CallerDep, accounts: AccountsDep
) -> Response:
    caller.charge_requests(_LOOK_COST)
    return json_response(await accounts.link_status(key, agreed=body.agreed))


@router.delete("/link")
async def withdraw_link(key: PlayerKeyDep, caller: CallerDep, accounts: AccountsDep) -> Response:
    caller.charge_requests(_LOOK_COST)
    await accounts.withdraw_link(key)
    return json_response({})


@router.post("/recovery-code")
async def new_recovery_code(
    body: FromDevice, key: PlayerKeyDep, caller: CallerDep, accounts: AccountsDep
) -> Response:
    return json_response(await accounts.new_recovery_code(key, body.label, caller))


@router.post("/use-code")
async def use_code(
    body: Code, key: PlayerKeyDep, caller: CallerDep, accounts: AccountsDep
) -> Response:
    caller.charge_requests(_LOOK_COST)
    used = await accounts.use_code(key, body.label, body.code, caller, agreed=body.agreed)
    return json_response(used)


@router.get("/data")
async def own_data(
    key: PlayerKeyDep, caller: CallerDep, data: DataDep, community: CommunityDep
) -> Response:
    own = await data.own_data(key, caller)
    own["meetings"] = await community.own_data(key, caller)
    return json_response(own)


@router.get("/records")
async def records(
    key: PlayerKeyDep,
    caller: CallerDep,
    data: DataDep,
    offset: Offset = 0,
) -> Response:
    return json_response(await data.records(key, offset, caller))


@router.delete("/data")
async def delete_data(key: PlayerKeyDep, caller: CallerDep, data: DataDep) -> Response:
    await data.delete(key, caller)
    return json_response({})
