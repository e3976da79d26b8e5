"""A seat at a game, through any HTTP client."""

import time

PATIENCE_S = 120


def bearer(secret):
    return {"Authorization": f"Bearer {secret}"}


def eventually(probe):
    deadline = time.monotonic() + PATIENCE_S
    while not (found := probe()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return found


class Chair:
    def __init__(self, client, game_id, seat, token):
        self.client, self.id, self.seat, self.token = client, game_id, seat, token

    def get(self, path="", root="api", **params):
        url = f"/{root}/games/{self.id}{path}"
        return self.client.get(url, headers=bearer(self.token), params=params)

    def post(self, path, root="api", **body):
        url = f"/{root}/games/{self.id}{path}"
        return self.client.post(url, headers=bearer(self.token), json=body)

    def state(self):
        return self.get().raise_for_status().json()

    def frame(self, **params):
        return self.get("/frame", "internal", **params).raise_for_status().json()

    def turn(self):
        """The state, once this seat must act or the game is over."""
        return eventually(lambda: (s := self.state()) and (s["legal"] or s["ended"]) and s)

    def act(self, choose=min):
        state = self.turn()
        answer = self.post("/actions", decision=state["decision"], action=choose(state["legal"]))
        return answer.raise_for_status().json()


def against_computer(client, **body):
    made = client.post("/api/games", json={"opponent": "computer", **body})
    made = made.raise_for_status().json()
    return Chair(client, made["id"], made["seat"], made["token"])


def two_chairs(client, **body):
    made = client.post("/api/games", json={"opponent": "local", **body}).raise_for_status().json()
    return [Chair(client, made["id"], seat, token) for seat, token in made["tokens"].items()]
