"""A player's browser as the server sees it, and games with a result."""

import os

from tests.support.http import Chair, against_computer, bearer, eventually, invite, join


class Person:
    """One key, through any HTTP client."""

    def __init__(self, client, name=None, key=None):
        self.client, self.key = client, key or os.urandom(8).hex()
        if name:
            self.call("POST", "/api/me", name=name).raise_for_status()

    def call(self, method, path, **body):
        path = path if path.startswith("/") else f"/internal/account/{path}"
        json = body if method == "POST" else None
        return self.client.request(method, path, headers=bearer(self.key), json=json)

    def get(self, path):
        return self.call("GET", path).raise_for_status().json()

    def post(self, path, **body):
        return self.call("POST", path, **body).raise_for_status().json()

    def me(self):
        return self.get("/api/me")

    def games(self):
        return [game["id"] for game in self.get("/internal/my-games")["games"]]

    def reopen(self, game_id):
        seat = self.post(f"/internal/my-games/{game_id}/reopen")
        return Chair(self.client, game_id, seat["seat"], seat["token"])

    def offers(self, **terms):
        return self.post("/api/challenges", **terms)

    def accepts(self, challenge):
        seat = self.post(f"/api/challenges/{challenge['id']}/accept")
        return Chair(self.client, seat["id"], seat["seat"], seat["token"])

    def sees(self):
        """The ids of the open challenges that this player is shown."""
        return [each["id"] for each in self.get("/api/challenges")["challenges"]]

    def agenda(self):
        return self.get("/internal/my-games")["agenda"]

    def link(self):
        return self.post("link")["url"].partition("#")[2]

    def use(self, code, *, agreed=True):
        return self.call("POST", "use-code", code=code, agreed=agreed)

    def second_device(self):
        other = Person(self.client)
        assert other.use(self.link()).json()["state"] == "done"
        return other

    def begins(self, **terms):
        """A game against the computer in which both seats have bid."""
        chair = against_computer(self.client, player=self.key, **terms)
        chair.act()
        chair.turn()
        return chair

    def loses(self, **terms):
        resign(chair := self.begins(**terms))
        return chair

    def meets(self, other, **terms):
        """Both chairs at a game in which both seats have bid."""
        mine = invite(self.client, player=self.key, **terms)
        theirs = join(mine, other.client, player=other.key)
        mine.act()
        theirs.act()
        return mine, theirs


def resign(chair):
    """Returns what the game did for the seat's player."""
    chair.post("/resign").raise_for_status()
    return chair.post("/result", "internal").raise_for_status().json()


def loses_a_game(visitor):
    """Bids once and resigns, for a browser's player. Returns the admission."""
    made = visitor.call("/api/games", opponent="computer", player=visitor.player, rated=True)
    path, token = f"/api/games/{made['id']}", made["token"]
    state = visitor.call(path, token)
    visitor.call(f"{path}/actions", token, decision=state["decision"], action=state["legal"][0])
    eventually(lambda: visitor.call(path, token)["decision"] != state["decision"])
    visitor.call(f"{path}/resign", token, method="POST")
    visitor.call(f"/internal/games/{made['id']}/result", token, method="POST")
    return made
