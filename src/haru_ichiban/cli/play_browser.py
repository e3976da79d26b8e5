"""`haru play`: serves the table to whoever sits at this computer."""

import hashlib
import os
import sys
import threading
import webbrowser
from pathlib import Path

from haru_ichiban.cli.serve import default_database
from haru_ichiban.files import kept_key
from haru_ichiban.folders import data_dir
from haru_ichiban.server.bundle import release_in
from haru_ichiban.server.run.ports import listen, listen_near
from haru_ichiban.server.settings import Settings, origin_of


def play_in_browser(
    port: int,
    database: str | None,
    public_url: str | None,
    site: Path | None,
    *,
    lan: bool,
    browser: bool,
    lobby: bool,
) -> None:
    public_url = origin_of(public_url) if public_url else None
    release = release_in(site) if site else None
    # A tunnel leads to one port, so another will not do.
    take = listen if public_url else listen_near
    with take("0.0.0.0" if lan else "127.0.0.1", port) as listener:
        port, on_lan, player = listener.getsockname()[1], None, _home_player()
        if lan:
            from haru_ichiban.server.run.lan import lan_addresses

            on_lan = lan_addresses(port)
        settings = Settings(
            database or default_database(),
            public_url=public_url,
            lan_url=on_lan.urls[0].rstrip("/") if on_lan else None,
            home_player=player,
            home_pass=_pass_of(player) if public_url and player else None,
            release=release,
            lobby=lobby,
        )
        address = f"http://127.0.0.1:{port}/"
        address += f"home/{settings.home_pass}" if settings.home_pass else ""
        print(f"Haru Ichiban is at {address}", flush=True)
        if on_lan:
            print(on_lan.for_terminal(), flush=True)
        if public_url:
            print(f"Invitations lead to {public_url}/ and anyone can start games there.")
            print(f"Keep your tunnel or proxy pointed at http://127.0.0.1:{port}", flush=True)
        print("Your games are saved as you play. Ctrl-C stops.", flush=True)
        if browser:
            threading.Thread(target=_open_browser, args=[address], daemon=True).start()
        # The port is taken, so the browser can start, and its request wait, while this loads.
        from haru_ichiban.server.app import create_app
        from haru_ichiban.server.run.uvicorn_server import run

        run(create_app(settings), listener)


def _open_browser(address: str) -> None:
    # Without a display, `webbrowser` would hand this terminal to a text browser.
    signs = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    has_display = sys.platform in ("win32", "darwin") or any(map(os.environ.get, signs))
    if not (has_display and webbrowser.open(address)):
        advice = "Open the address in one, or play right here:\n  haru play --terminal"
        print(f"No browser could be opened. {advice}", flush=True)


def _home_player() -> str | None:
    """Returns this computer's player key. If it cannot be kept, each browser makes its own."""
    try:
        return kept_key(data_dir() / "player.key")
    except OSError:
        return None


def _pass_of(player: str) -> str:
    """Returns a pass that is the same at each start, so that an open page outlives a restart."""
    return hashlib.sha256(f"pass {player}".encode()).hexdigest()[:24]
