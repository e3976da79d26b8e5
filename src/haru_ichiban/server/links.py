"""Links for other devices: the best address that this server has, its reach, and a QR code."""

from starlette.requests import Request

from haru_ichiban.match.log import Json
from haru_ichiban.server.addresses import reach_of
from haru_ichiban.server.settings import Settings


def link_to(path: str, request: Request, settings: Settings) -> Json:
    # The guard has checked both headers.
    origin = (
        request.headers.get("origin") or f"{request.url.scheme}://{request.headers.get('host')}"
    )
    if reach_of(origin) == "computer":
        origin = settings.lan_url or origin
    origin = settings.public_url or origin[:300]
    return {**with_code(origin + path), "reach": reach_of(origin)}


def with_code(url: str) -> Json:
    import segno  # only now, to keep the start quick

    return {"url": url, "qr": ["".join(map(str, row)) for row in segno.make_qr(url).matrix]}
