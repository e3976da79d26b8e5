"""The rules of Haru Ichiban, and its records. `docs/api.md` describes every name offered here."""

from haru_ichiban.records.errors import InvalidRecord
from haru_ichiban.records.record import Record
from haru_ichiban.rules.actions import Action
from haru_ichiban.rules.errors import HaruError, IllegalAction, InvalidPosition, InvalidRules
from haru_ichiban.rules.game import Game
from haru_ichiban.rules.options import Rules
from haru_ichiban.rules.pond import Pond
from haru_ichiban.rules.position import Position
from haru_ichiban.rules.seats import Seat
from haru_ichiban.rules.view import View

__version__ = "0.1.0"

__all__ = [
    "Action",
    "Game",
    "HaruError",
    "IllegalAction",
    "InvalidPosition",
    "InvalidRecord",
    "InvalidRules",
    "Pond",
    "Position",
    "Record",
    "Rules",
    "Seat",
    "View",
]
