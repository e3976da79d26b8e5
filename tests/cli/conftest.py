import io
import sys
from typing import NamedTuple

import pytest

from haru_ichiban.cli.main import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def haru(monkeypatch, capsys):
    """Runs the command in this process."""

    def run(*arguments, typed=""):
        monkeypatch.setattr(sys, "argv", ["haru", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed) if isinstance(typed, str) else typed)
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        code = stop.value.code
        return (
            Outcome(1, out, err + code) if isinstance(code, str) else Outcome(code or 0, out, err)
        )

    return run
