"""The lobby's and a tournament's screens, with other people coming through the HTTP routes."""

from tests.support.browser import INSECURE_HOST
from tests.support.process import client_of
from tests.support.profiles import Person, resign
from tests.support.tournaments import Event

DAY = 86_400
NAMES = [
    "Inés",
    "Maximiliano José García",
    "Ben",
    "Cleo",
    "Dara",
    "Emre",
    "Fumiko",
    "Goran",
    "Hana",
]


def on_the_network(url):
    """Returns the address at which a home network would reach a test server."""
    return url.replace("127.0.0.1", INSECURE_HOST)


def lobby_screens(ana):
    """Yields each screen's name while it is open. It names no text, so any language will do."""
    with client_of(ana.url) as client:
        own, ben, cleo = Person(client, "Ana", ana.player), *(Person(client, n) for n in NAMES[1:3])
        yield ana.go("/lobby") and "an empty lobby"
        for rival in (ben, cleo):
            theirs = rival.accepts(own.offers(move_seconds=3 * DAY, rated=True))
            theirs.act()
            own.reopen(theirs.id).act()
            resign(theirs)
            rival.post("/internal/public-page", on=True)
        own.post("/internal/public-page", on=True)
        games = [own.accepts(ben.offers(move_seconds=days * DAY)).id for days in (7, 1)]
        made = [
            (cleo, cleo.offers(game_seconds=600, increment_seconds=5, round_limit=2)),
            (ben, ben.offers(move_seconds=7 * DAY, rated=True)),
            (cleo, cleo.offers(to=own.me()["id"])),
            (own, own.offers(game_seconds=300)),
        ]
        yield ana.go() and "home"
        yield ana.go("/lobby").page.wait_for_selector("section:nth-of-type(3) li") and "the lobby"
        ana.press(ana(".spread .subtle"))
        yield "other terms"
        for person, challenge in made:
            person.call("DELETE", f"/api/challenges/{challenge['id']}")
        yield ana.go("/games").page.wait_for_selector(".games .pond") and "the inbox"
        ana.press(ana("main > .row button").first)
        yield ana.page.wait_for_selector("dialog") and "notifications"
        ana.go(f"/game/{games[1]}").wait_for("choosing")
        ana.press(ana("button.card").last, ana.cell("a1"))
        yield "a plan"
        ana.confirm()
        yield ana.page.wait_for_selector("[data-mode=waiting] .controls .primary") and "next game"
        yield ana.go("/players") and "the ratings"
        yield ana.go(f"/players/{ben.me()['id']}") and "a public page"


def tournament_screens(ana):
    """As `lobby_screens`, for an organiser who plays too."""
    with client_of(ana.url) as client:
        yield ana.go("/tournaments") and "a new tournament"
        ana.press(ana("summary"))
        yield "its settings"
        event = Event(Person(client, key=ana.player), game_seconds=420, round_limit=2, rounds=2)
        page = f"/tournament/{event.id}"
        for name in NAMES[:7]:
            event.join(name)
        event.post("entrants", names=NAMES[7:])
        yield ana.go(page).page.wait_for_selector(".tools") and "before the start"
        ana.press(ana(".standings button").first)
        yield "a person"
        for table in (tables := event.start(1)):
            for chair in event.chairs(table) if table["game"] else ():
                chair.act()
        event.enter(1, 1, 3, 1)
        yield ana.go(page).page.wait_for_selector(".tables button") and "a round"
        ana.press(ana(".tables button").nth(1))
        yield "a result"
        yield ana.go(f"/wall/{event.id}") and "the wall"
        for number in (1, 2):
            for table in (each for each in tables if each["yellow"]):
                event.enter(number, table["table"], 2, 1)
            tables = event.start(2)
        yield ana.go(page).page.wait_for_selector(".tools") and "the end"
        yield ana.go(f"/wall/{event.id}") and "the podium"
