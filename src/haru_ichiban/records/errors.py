from haru_ichiban.rules.errors import HaruError


class InvalidRecord(HaruError):
    """A record that cannot be read, or (in `Record.warnings`) a doubt about one that can."""

    @property
    def line(self) -> int | None:
        """Counted from 1; None if the fault is in the file as a whole."""
        line = self.details.get("line")
        return line if isinstance(line, int) else None


def at_line(line: int, code: str, cause: object, **details: object) -> InvalidRecord:
    return InvalidRecord(code, f"line {line}: {cause}", line=line, **details)
