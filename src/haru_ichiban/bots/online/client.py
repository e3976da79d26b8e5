"""Makes requests to a server's public routes."""

import json
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from haru_ichiban import __version__
from haru_ichiban.rules.errors import HaruError, quoted

_TIMEOUT_S = 15


class Unreachable(HaruError):
    """The server is away or busy, so the same request may work later."""


class Client:
    """One player's connection. A refusal is raised as a `HaruError` with the server's code."""

    def __init__(self, url: str, key: str) -> None:
        self._url = url
        self._key = key

    def call(self, method: str, path: str, body: object = None, token: str | None = None) -> Any:
        request = Request(
            self._url + path,
            None if body is None else json.dumps(body).encode(),
            {"Content-Type": "application/json", "User-Agent": f"haru/{__version__}"},
            method=method,
        )
        request.add_unredirected_header("Authorization", f"Bearer {token or self._key}")
        try:
            with urlopen(request, timeout=_TIMEOUT_S) as answer:
                return json.load(answer)
        except HTTPError as error:
            with error:
                raise self._refusal(error) from None
        except (OSError, HTTPException) as error:
            cause = getattr(error, "reason", error)
            raise Unreachable("unreachable", f"cannot reach {self._url}: {cause}") from None
        except ValueError:
            raise self._not_a_server() from None

    def _refusal(self, error: HTTPError) -> HaruError:
        if error.code in (408, 429, 502, 503, 504):
            return Unreachable("unreachable", f"{self._url} answered {error.code}")
        try:
            said = json.load(error)
            return HaruError(said["error"], f"the server refused: {quoted(said['message'], 200)}")
        except (OSError, ValueError, LookupError, TypeError):
            return self._not_a_server()

    def _not_a_server(self) -> HaruError:
        return HaruError("not_a_server", f"{self._url} does not answer as a Haru Ichiban server")
