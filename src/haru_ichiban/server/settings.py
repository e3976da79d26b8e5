"""A server's settings, and the checks on them. Importing this is quick."""

import ipaddress
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from haru_ichiban.rules.errors import HaruError, quoted
from haru_ichiban.server.push.addresses import BROWSERS_SERVICES

_USUAL_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True)
class Settings:
    """How one server process is set up. `docs/hosting.md` describes the flags."""

    database: str
    any_host: bool = False
    """Answer under any domain name, as a public server that was not told its own must."""
    public_url: str | None = None
    """As `origin_of` gives it."""
    lan_url: str | None = None
    trusted_proxies: tuple[str, ...] = ()
    rate_limits: bool = True
    access_log: bool = False
    metrics: bool = False
    home_player: str | None = None
    """The key of whoever sits at this computer: their games outlive a change of port or browser."""
    home_pass: str | None = None
    """What that person must show, where a tunnel makes strangers seem to be at this computer."""
    release: Path | None = None
    """The files for offline play, as `bundle.release_in` finds them."""
    lobby: bool = True
    """Whether there are challenges, public pages and a table of ratings."""
    push_services: tuple[str, ...] = BROWSERS_SERVICES
    """The hosts that notifications may be sent to."""


def origin_of(public_url: str, what: str = "the public URL") -> str:
    """Returns the address as a browser names it in its Origin header."""
    try:
        parts = urlsplit(public_url.strip())
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
        if parts.scheme not in _USUAL_PORTS or not re.fullmatch(r"[a-z0-9_.:-]+", host):
            raise ValueError
    except ValueError:
        message = f"{what} must be like https://haru.example.org, not {quoted(public_url)}"
        raise HaruError("invalid_setting", message) from None
    if parts.path.strip("/") or parts.query or parts.fragment or parts.username:
        message = f"{what} must end after its host name: give the game a name of its own"
        raise HaruError("invalid_setting", message)
    name = f"[{host}]" if ":" in host else host
    suffix = "" if port in (None, _USUAL_PORTS[parts.scheme]) else f":{port}"
    return f"{parts.scheme}://{name}{suffix}"


def networks_of(proxies: list[str]) -> tuple[str, ...]:
    """Returns the addresses and ranges in these lists, each checked."""
    names = [name for listed in proxies for name in listed.replace(",", " ").split()]
    for name in names:
        try:
            ipaddress.ip_network(name)
        except ValueError:
            message = f"a trusted proxy is an address or range like 10.0.0.0/8, not {quoted(name)}"
            raise HaruError("invalid_setting", message) from None
    return tuple(names)
