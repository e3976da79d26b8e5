import os

FULL = os.environ.get("HARU_TEST_FULL") == "1"


def scaled(small, full):
    """The size of a long check: `scripts/test --full` asks for the full one."""
    return full if FULL else small
