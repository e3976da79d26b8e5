"""Limits where notifications go, so that no client can aim the server at an address of its own."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase

BROWSERS_SERVICES = (
    "fcm.googleapis.com",
    "*.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",
)
"""Those of Chrome and its relatives, Firefox, Safari, and Edge on Windows."""

# Far stricter than a URL may be, so that no two parsers can disagree about its host.
_ENDPOINT = re.compile(r"https://([a-z0-9-]+(?:\.[a-z0-9-]+)*(?::[0-9]{1,5})?)/[!-\[\]-~]*")


def origin_of_service(endpoint: str, services: Sequence[str]) -> str | None:
    """Returns the endpoint's origin, if it is an HTTPS address at one of these hosts."""
    found = _ENDPOINT.fullmatch(endpoint)
    is_allowed = found and any(fnmatchcase(found[1], each) for each in services)
    return f"https://{found[1]}" if found and is_allowed else None
