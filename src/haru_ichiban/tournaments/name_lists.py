"""Reads a list of names, as it is pasted from a spreadsheet or a chat."""

import csv
import re

from haru_ichiban.match.record_import import LONGEST_NAME
from haru_ichiban.tournaments.roster import tidied

# A chat's copy starts each message with its time and sender, as in "[29/12, 18:02] Ana: me too".
_MESSAGE = re.compile(r"(?:\[[^\]]*\d:\d\d[^\]]*\]|\d[\d/., ]+\d:\d\d[^-]{0,9}-) *([^:]+):")
_MARKER = re.compile(r"^(?:[-*+>#\u2022\u00b7\u2013\u2014]+|\d{1,3} ?(?:[.):-]+|\ufe0f?\u20e3))\s*")
_NAME_HEADING = re.compile(
    r"(?i)((first|last|full|given|family|sur) ?)?names?|(player|pupil|student)s?( name)?"
    r"|nombres?( y apellidos?| completo)?|apellidos?|jugador(a|es)?|alumn[oa]s?"
)
_NOT_A_NAME = re.compile(r"[\W\d_]*|\S+@\S+|\d+\W{0,2}[A-Za-z]")
"""A number, a date, an e-mail address, or a class such as 5B."""
_AND = re.compile(r"\s+(?:and|y|&)\s+")


def names_in(text: str) -> list[str]:
    """Returns the names in order. The page shows them to be checked before anyone is added."""
    lines = [line for line in text.replace("\ufeff", "").splitlines() if tidied(line)]
    if senders := [found[1] for line in lines if (found := _MESSAGE.match(tidied(line)))]:
        names = list(dict.fromkeys(senders))
    else:
        lines = [line for line in lines if not line.rstrip().endswith(":")]
        names = _in_one_line(lines[0]) if len(lines) == 1 else _in_rows(lines)
    cleaned = (_MARKER.sub("", tidied(name)).strip(" ,;")[:LONGEST_NAME].strip() for name in names)
    return [name for name in cleaned if name]


def _in_one_line(line: str) -> list[str]:
    *first, last = re.split(r"[,;\t]", line.rpartition(": ")[2].rstrip(". "))
    return [*first, *_AND.split(last)]


def _in_rows(lines: list[str]) -> list[str]:
    separator = next((each for each in "\t;," if any(each in line for line in lines)), "\t")
    rows = [[*map(tidied, next(csv.reader([line], delimiter=separator)))] for line in lines]
    headings = (
        [i for i, cell in enumerate(rows[0]) if _NAME_HEADING.fullmatch(cell)] if rows else []
    )
    if headings:
        return [" ".join(row[i] for i in headings if i < len(row)) for row in rows[1:]]
    return [" ".join(cell for cell in row if not _NOT_A_NAME.fullmatch(cell)) for row in rows]
