"""A tournament, as its organiser runs it through any HTTP client."""

from tests.support.profiles import Person


class Event:
    def __init__(self, organiser, **body):
        self.organiser = organiser
        self.id = organiser.post("/api/tournaments", **{"name": "Club night"} | body)["id"]
        self.people = {}

    def call(self, route, root="api", by=None, **body):
        return (by or self.organiser).call("POST", f"/{root}/tournaments/{self.id}/{route}", **body)

    def post(self, route, root="api", by=None, **body):
        return self.call(route, root, by, **body).raise_for_status().json()

    def get(self):
        return self.organiser.get(f"/api/tournaments/{self.id}")

    def view(self, person=None, query=""):
        return (person or self.organiser).get(f"/internal/tournaments/{self.id}{query}")

    def join(self, name, person=None):
        person = person or Person(self.organiser.client)
        self.people[entrant := self.post("join", by=person, name=name)["entrant"]] = person
        return entrant

    def start(self, number):
        """Returns the round's tables."""
        return self.post("rounds", round=number)["rounds"][number - 1]

    def enter(self, number, table, red=5, yellow=2):
        return self.post("results", round=number, table=table, score={"red": red, "yellow": yellow})

    def chairs(self, table):
        return [self.people[table[seat]].reopen(table["game"]) for seat in ("red", "yellow")]

    def points(self):
        return {line["entrant"]: line["points"] for line in self.get()["standings"]}


def under_way(organiser, people, **body):
    """A tournament of people with no device, in its first round."""
    event = Event(organiser, **body)
    event.post("entrants", names=[f"Player {number}" for number in range(people)])
    event.start(1)
    return event
