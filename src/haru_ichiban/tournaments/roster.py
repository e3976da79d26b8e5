"""Adds people to a tournament, and takes them out."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal

from haru_ichiban.match.referee import Conflict, Forbidden
from haru_ichiban.rules.errors import HaruError, quoted
from haru_ichiban.tournaments.model import MOST_ENTRANTS, Entrant, Tournament
from haru_ichiban.tournaments.rounds import require_running

_JOINERS = "\u200c\u200d"  # Persian and emoji need these


def tidied(name: str) -> str:
    """Returns a name on one line, with no invisible character."""
    words = (unicodedata.normalize("NFC", word) for word in name.split())
    shown = ("".join(c for c in word if c.isprintable() or c in _JOINERS) for word in words)
    return " ".join(word for word in shown if word.strip(_JOINERS))


def repeated(tournament: Tournament, names: Iterable[str]) -> list[str]:
    """Returns those of the names that an entrant has, or that came earlier among them."""
    seen, found = Counter(_folded(each.name) for each in tournament.people), []
    for name in names:
        found += [name] * bool(seen[_folded(name)])
        seen[_folded(name)] += 1
    return found


def add(tournament: Tournament, names: Sequence[str], retry_key: str | None = None) -> list[str]:
    """Adds all of these people or none, and returns their ids."""
    if retry_key and (ids := [e.id for e in tournament.entrants if e.added_with == retry_key]):
        return ids
    require_running(tournament)
    _require_usable(tournament, names := [*map(tidied, names)])
    if len(tournament.people) + len(names) > (most := MOST_ENTRANTS[tournament.format]):
        kind = "a Swiss" if tournament.format == "swiss" else "an all-play-all"
        raise HaruError("too_many_entrants", f"{kind} tournament takes {most} people", most=most)
    numbered = enumerate(names, tournament.entrants_added + 1)
    new = [Entrant(f"e{number}", name, added_with=retry_key) for number, name in numbered]
    tournament.entrants += new
    tournament.entrants_added += len(new)
    tournament.draft = None
    return [each.id for each in new]


def join(tournament: Tournament, name: str, own: str | None) -> str:
    """Adds someone who came by the link. One who has a place keeps it, whatever name they give."""
    if own and tournament.entrant(own).status == "in":
        return own
    if own and tournament.entrant(own).status == "removed":
        raise Forbidden("removed", "the organiser has taken you out: ask them to put you back")
    if own:
        set_status(tournament, own, "in")
    elif tournament.is_closed:
        raise Forbidden("entries_closed", "this tournament takes no more people: ask the organiser")
    return own or add(tournament, [name])[0]


def set_status(
    tournament: Tournament, entrant_id: str, status: Literal["in", "left", "removed"]
) -> None:
    """Changes who is paired from the next round on. A game that has been paired stands."""
    if not (status == "in" and tournament.takes_people_back):
        require_running(tournament)
    if (entrant := tournament.entrant(entrant_id)).status != status and not entrant.level:
        entrant.status, tournament.draft = status, None


def delete_if_unplayed(tournament: Tournament, entrant_id: str) -> bool:
    """Takes someone who has been in no round off the list altogether."""
    has_rested = any(entrant_id in each.resting for each in tournament.rounds)
    if has_rested or any(entrant_id in table.seats.values() for table in tournament.tables()):
        return False
    tournament.entrants.remove(tournament.entrant(entrant_id))
    tournament.links.pop(entrant_id, None)
    tournament.draft = None
    return True


def rename(tournament: Tournament, entrant_id: str, name: str) -> None:
    entrant, name = tournament.entrant(entrant_id), tidied(name)
    if _folded(name) != _folded(entrant.name):
        _require_usable(tournament, [name])
    entrant.name = name


def set_head_start(tournament: Tournament, entrant_id: str, points: int) -> None:
    if points and tournament.terms.get("rated"):
        raise HaruError("invalid_request", "a rated game has no head start")
    if (entrant := tournament.entrant(entrant_id)).head_start != points:
        entrant.head_start, tournament.draft = points, None


def _require_usable(tournament: Tournament, names: Sequence[str]) -> None:
    if not all(names):
        raise HaruError("name_needed", "everyone in a tournament needs a name")
    if same := repeated(tournament, names):
        message = f"there would be two people called {quoted(same[0])}: add an initial to one"
        raise Conflict("name_taken", message, names=same)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()
