"""Builds the services that bring people together, which only a server has."""

from typing import Any, Protocol

from haru_ichiban.service.application import POLL_EVERY_S, Services
from haru_ichiban.service.context import Caller
from haru_ichiban.service.lobby.challenges import RENEW_EVERY_S, ChallengeService
from haru_ichiban.service.lobby.people import PeopleService
from haru_ichiban.service.lobby.storage import LobbyStorage
from haru_ichiban.service.notifications.ports import NotificationStorage, Sender
from haru_ichiban.service.notifications.service import CHECK_EVERY_S, NotificationService
from haru_ichiban.service.payloads.agenda import AgendaPayload
from haru_ichiban.service.tournaments.organising import OrganiserService
from haru_ichiban.service.tournaments.playing import EntrantService
from haru_ichiban.service.tournaments.storage import TournamentStorage
from haru_ichiban.service.tournaments.store import TournamentStore


class CommunityStorage(LobbyStorage, NotificationStorage, TournamentStorage, Protocol):
    """All that these services store."""


class Community:
    """The lobby, notifications and tournaments, on top of one process's `Services`."""

    def __init__(
        self, services: Services, storage: CommunityStorage, sender: Sender, *, has_lobby: bool
    ) -> None:
        context, games = services.context, services.games
        self._tasks = services.tasks
        self._has_lobby = has_lobby
        self.people = people = PeopleService(context, storage)
        self.challenges = ChallengeService(context, storage, games, people, services.lists)
        self.notifications = NotificationService(context, storage, sender, games, services.cache)
        store = TournamentStore(context, storage, games, services.results)
        self.organisers = OrganiserService(context, store, games)
        self.entrants = EntrantService(context, storage, store)
        services.events.handlers += [store.handle, self.notifications.handle]

    def start(self) -> None:
        """Adds their background work to that of the other services."""
        self._tasks.every(CHECK_EVERY_S, self.notifications.send_due)
        self._tasks.every(POLL_EVERY_S, self.entrants.revisions.poll)
        if self._has_lobby:
            self._tasks.every(POLL_EVERY_S, self.challenges.poll)
            self._tasks.every(RENEW_EVERY_S, self.challenges.renew)

    def note_presence(self, key: str) -> None:
        """Keeps the player's quick challenges open a while longer."""
        if self._has_lobby:
            self.challenges.note_presence(key)

    async def agenda(self, key: str) -> AgendaPayload:
        made, received = await self.challenges.own(key) if self._has_lobby else ([], [])
        own = (e for e in await self.entrants.mine(key) if e["is_entrant"] or e["is_organiser"])
        running = [each for each in own if not each["finished"]]
        return {"made": made, "received": received, "tournaments": running}

    async def own_data(self, key: str, caller: Caller) -> dict[str, Any]:
        """Returns this part of a download of the player's data."""
        contacts, agenda = await self.people.contacts(key, caller), await self.agenda(key)
        return {
            "is_public": contacts["is_public"],
            "blocked": contacts["blocked"],
            "challenges": agenda["made"],
            "tournaments": await self.entrants.mine(key),
        }
