"""Serves the page's files."""

import json
import mimetypes
import re
import zlib
from functools import cache
from html import escape
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from starlette.routing import Route

from haru_ichiban.server.bundle import PACKED, RELEASES
from haru_ichiban.server.settings import Settings

WEB = Path(__file__).parent.parent / "web"
FILES_PATH = "/internal/web"

_PATHS = (
    "/",
    "/board",
    "/games",
    "/guide",
    "/learn",
    "/lobby",
    "/players",
    "/players/{player_id}",
    "/tournaments",
    "/tournament/{tournament_id}",
    "/wall/{tournament_id}",
    "/mistakes",
    "/profile",
    "/progress",
    "/rules",
    "/game/{game_id}",
    "/join/{game_id}",
    "/review/{game_id}",
    "/puzzles",
    "/puzzles/{puzzle_id}",
)
# Windows takes these from its registry, where other programs are known to leave wrong ones.
MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".json": "application/json",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    PACKED: "application/gzip",
}
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
)
"""The page's Content-Security-Policy, as far as a `meta` element can state it."""


def serve_page(app: FastAPI, settings: Settings) -> None:
    """Adds the static files, and the page at each path that it draws."""
    release = settings.release
    source = release / "server.html" if release else WEB / "index.html"
    html = with_preview_at(source.read_text(encoding="utf-8"), settings.public_url or "")

    async def page() -> HTMLResponse:
        # With an ETag a browser may keep the page, which lets Back restore it.
        return HTMLResponse(html, headers={"ETag": f'"{zlib.crc32(html.encode())}"'})

    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    for path in _PATHS:
        app.add_api_route(path, page, methods=["GET", "HEAD"], include_in_schema=False)
    app.mount(FILES_PATH, StaticFiles(directory=WEB))
    if release:
        app.mount(f"/{RELEASES}", StaticFiles(directory=release.parent))
        site = StaticFiles(directory=release.parent.parent)
        for path in ("/service-worker.js", "/manifest.webmanifest"):
            app.router.routes.append(Route(path, site))


def with_preview_at(page: str, url: str) -> str:
    """Gives the picture for chat previews its whole address, if the site's own is known."""
    picture = re.compile(r'(?<=property="og:image" content=")/?')
    return picture.sub(lambda _: escape(f"{url.rstrip('/')}/"), page) if url else page


@cache
def languages() -> dict[str, str]:
    """Returns each language's own name by its code, from the files in `locales/`."""
    files = sorted(WEB.glob("locales/*.json"))
    return {file.stem: json.loads(file.read_bytes())["language"] for file in files}
