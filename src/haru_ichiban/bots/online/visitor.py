"""Keeps a challenge open on a server, and plays the games that come of it."""

import contextlib
import logging
import secrets
import time
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from haru_ichiban.bots.external_bot import BotFailed
from haru_ichiban.bots.online.client import Client, Unreachable
from haru_ichiban.rules.errors import HaruError

log = logging.getLogger(__name__)

GAMES_AT_ONCE = 8
_POLL_S, _LONGEST_RETRY_S = 0.4, 10
_CHECK_CHALLENGE_EVERY_S = 10
_FAILURES_TO_RESIGN = 3


class Visitor:
    """One bot on one server. It keeps nothing that the server cannot tell it again."""

    def __init__(
        self,
        client: Client,
        ask: Callable[[dict[str, Any]], str],
        ms: int,
        terms: Mapping[str, object],
        say: Callable[[str], None],
    ) -> None:
        self._client = client
        self._ask = ask
        self._ms = ms
        self._terms = terms
        self._say = say
        self._tokens: dict[str, str] = {}
        self._failures: Counter[str] = Counter()
        self._challenge: str | None = None
        self._checked_at = -float("inf")

    def run(self, name: str) -> None:
        """Plays until it is interrupted, and waits out any time that the server is away."""
        retry_s, is_here = _POLL_S, False
        try:
            while True:
                try:
                    if not is_here:
                        self._arrive(name)
                    retry_s, is_here = _POLL_S, True
                    time.sleep(0 if self._play_waiting_games() else _POLL_S)
                except Unreachable as error:
                    if retry_s == _POLL_S:
                        log.warning("%s; trying again", error)
                    retry_s, is_here = min(2 * retry_s, _LONGEST_RETRY_S), False
                    time.sleep(retry_s)
        finally:
            with contextlib.suppress(HaruError):
                self._withdraw()

    def _arrive(self, name: str) -> None:
        self._client.call("POST", "/api/me", {"name": name})
        self._offer()
        self._say(f"{name} is waiting for opponents. Ctrl-C stops.")

    def _play_waiting_games(self) -> bool:
        """Makes one move in each game that waits, and returns whether there was any."""
        games = self._client.call("GET", "/api/me/games")["games"]
        running = {game["id"] for game in games if not game["ended"]}
        has_changed = running != self._tokens.keys()
        for game_id in self._tokens.keys() - running:
            del self._tokens[game_id]
            self._say("A game has ended.")
        for game_id in running - self._tokens.keys():
            self._tokens[game_id] = self._client.call("POST", f"/api/me/games/{game_id}/open")[
                "token"
            ]
            self._say("A game has begun.")
        if len(running) >= GAMES_AT_ONCE:
            self._withdraw()
        elif has_changed or time.monotonic() > self._checked_at + _CHECK_CHALLENGE_EVERY_S:
            self._offer()
        moved = [self._move(game["id"]) for game in games if game["my_move"]]
        return any(moved)

    def _offer(self) -> None:
        listed = self._client.call("GET", "/api/challenges")["challenges"]
        if not any(each["id"] == self._challenge for each in listed):
            made = self._client.call("POST", "/api/challenges", {**self._terms, "bot": True})
            self._challenge = made["id"]
        self._checked_at = time.monotonic()

    def _withdraw(self) -> None:
        if challenge := self._challenge:
            self._challenge = None
            self._unless_overtaken("DELETE", f"/api/challenges/{challenge}")

    def _move(self, game_id: str) -> bool:
        path, token = f"/api/games/{game_id}", self._tokens[game_id]
        state = self._unless_overtaken("GET", f"{path}?view=true", None, token)
        if not (state and state["legal"]):
            return False
        request = {name: state[name] for name in ("seat", "rules", "history", "legal", "view")}
        ms = min(self._ms, (state["left_ms"] or self._ms * GAMES_AT_ONCE) // GAMES_AT_ONCE)
        try:
            action = self._ask(request | {"ms": ms, "seed": secrets.randbits(31)})
        except BotFailed as error:
            log.warning("the bot failed: %s", error)
            self._failures[game_id] += 1
            if self._failures[game_id] >= _FAILURES_TO_RESIGN:
                self._unless_overtaken("POST", f"{path}/resign", {}, token)
            return False
        body = {"decision": state["decision"], "action": action}
        return bool(self._unless_overtaken("POST", f"{path}/actions", body, token))

    def _unless_overtaken(
        self, method: str, path: str, body: object = None, token: str | None = None
    ) -> Any:
        """Returns None for a refusal, since a game or a challenge may end at any moment."""
        try:
            return self._client.call(method, path, body, token)
        except Unreachable:
            raise
        except HaruError:
            return None
