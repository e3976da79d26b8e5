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
_QUOTED_CELL = re.compile(r'(?<![^\t;,\n])"(?:[^"]|"")*+"(?![^\t;,\r\n])')
_MOST_TITLE_ROWS = 5
_AND = re.compile(r"\s+(?:and|y|&)\s+")


def names_in(text: str) -> list[str]:
    """Returns the names in order. The page shows them to be checked before anyone is added."""
    # A spreadsheet quotes a cell that has a line break in it.
    text = _QUOTED_CELL.sub(lambda cell: " ".join(cell[0].split()), text.replace("\ufeff", ""))
    lines = [line for line in text.splitlines() if tidied(line)]
    if senders := [found[1] for line in lines if (found := _MESSAGE.match(tidied(line)))]:
        names = list(dict.fromkeys(senders))
    else:
        lines = [line for line in lines if not (line.rstrip().endswith(":") or "```" in line)]
        names = _in_one_line(lines[0]) if len(lines) == 1 else _in_rows(lines)
    bare = (_MARKER.sub("", tidied(name)).strip(" ,;*")[:LONGEST_NAME].strip() for name in names)
    return [name for name in bare if name]


def _in_one_line(line: str) -> list[str]:
    *first, last = re.split(r"[,;\t]", line.rpartition(": ")[2].rstrip(". "))
    return [*first, *_AND.split(last)]


def _in_rows(lines: list[str]) -> list[str]:
    separator = max("\t;,", key=lambda each: sum(each in line for line in lines))
    rows = [[*map(tidied, next(csv.reader([line], delimiter=separator)))] for line in lines]
    for number, cells in enumerate(rows[: _MOST_TITLE_ROWS + 1]):
        columns = [i for i, cell in enumerate(cells) if _NAME_HEADING.fullmatch(cell)]
        # In a single column, the lines above a heading may be names too.
        if columns and (number == 0 or len(cells) > 1):
            return [" ".join(r[i] for i in columns if i < len(r)) for r in rows[number + 1 :]]
    return [" ".join(cell for cell in row if not _NOT_A_NAME.fullmatch(cell)) for row in rows]
