"""From a file as any editor saves it to lines of text."""

import codecs
import re

from haru_ichiban.records.errors import InvalidRecord, at_line
from haru_ichiban.rules.errors import quoted

SIZE_LIMIT = 4 * 2**20

# UTF-32 comes first, as its little-endian mark starts with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_LINE_END = re.compile("\r{0,2}\n|[\r\v\f\x85\u2028\u2029]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")
_INVISIBLE_AT_START = "\ufeff\u200b"
_DOS_END_OF_FILE = "\x1a"


def lines_of(source: bytes | str) -> list[str]:
    if len(source) > SIZE_LIMIT:
        limit = f"{SIZE_LIMIT // 2**20} MiB"
        raise InvalidRecord("too_large", f"a record is at most {limit}, and this is larger")
    text = source if isinstance(source, str) else _decoded(source)
    text = text.rstrip(_DOS_END_OF_FILE)
    if text.startswith("{\\rtf"):
        raise InvalidRecord("not_text", "this is rich text (RTF): save it as plain text")
    if control := _CONTROL.search(text):
        line = len(_LINE_END.split(text[: control.start()]))
        cause = f"a record is plain text, but here is the control character {quoted(control[0])}"
        raise at_line(line, "not_text", cause)
    return [line.lstrip(_INVISIBLE_AT_START) for line in _LINE_END.split(text)]


def _decoded(data: bytes) -> str:
    if wide := _wide_encoding(data):
        try:
            return data.decode(wide)
        except UnicodeDecodeError:
            message = f"this is not plain text, or it is {wide.upper()} that was cut short"
            raise InvalidRecord("not_text", message) from None
    # Line by line, since an editor with an older encoding may have added to a UTF-8 file.
    return "".join(map(_decoded_line, data.splitlines(keepends=True)))


def _decoded_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # With no mark, the zero bytes beside plain letters give the encoding away.
    start = data[:4000]
    zeros = tuple(start[place::4].count(0) > len(start) / 8 for place in range(4))
    return {
        (False, True, False, True): "utf-16-le",
        (True, False, True, False): "utf-16-be",
        (False, True, True, True): "utf-32-le",
        (True, True, True, False): "utf-32-be",
    }.get((zeros[0], zeros[1], zeros[2], zeros[3]))
