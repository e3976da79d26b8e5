"""What to say when an outside library is missing."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        message = (
            f"this environment needs the extra {extra} ({error}). "
            f'In your clone of Haru Ichiban, run: pip install ".[{extra}]"'
        )
        raise ModuleNotFoundError(message, name=error.name) from None
