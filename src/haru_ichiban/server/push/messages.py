"""Words a notice in its reader's language, as the message that `web/push-worker.js` shows."""

import json
import unicodedata
from functools import cache

from haru_ichiban.server.static import WEB, languages
from haru_ichiban.service.notifications.ports import Notice

_DIRECTION_CONTROLS = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


def message_for(notice: Notice, language: str) -> bytes:
    texts = _texts(language if language in languages() else "en")
    name = _isolated(notice.name) if notice.name.strip() else texts["push.someone"]
    title, body = (texts[f"push.{notice.kind}{part}"] for part in ("", ".body"))
    message = {"title": title, "body": body.replace("{name}", name), "path": notice.path}
    return json.dumps(message).encode()


def _isolated(name: str) -> str:
    """Returns a name that can neither add a line nor reorder the words around it."""
    kept = (c for c in name if unicodedata.bidirectional(c) not in _DIRECTION_CONTROLS)
    words = "".join(" " if unicodedata.category(c) == "Cc" else c for c in kept).split()
    return f"\u2068{' '.join(words)}\u2069"


@cache
def _texts(language: str) -> dict[str, str]:
    texts: dict[str, str] = json.loads((WEB / f"locales/notices/{language}.json").read_bytes())
    return texts
