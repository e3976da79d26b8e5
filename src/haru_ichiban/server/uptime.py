"""Since when play has been possible without a break. No clock counts the time before that."""

import time

from haru_ichiban.server.archive import Archive

ASLEEP_AFTER_S = 15
"""Going so long without a `check` means that the process, or its computer, was suspended."""


class Uptime:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._resumed = 0.0
        self._checked_at = 0.0
        self._faults_allowed_for = 0

    @property
    def since(self) -> float:
        return time.time() if self._was_interrupted() else self._resumed

    async def check(self) -> None:
        """Tells other processes of a break in this one, and learns of theirs."""
        archive = self._archive
        if self._was_interrupted():
            faults = archive.faults
            await archive.run(archive.store.resume, time.time())
        else:
            faults = self._faults_allowed_for
        self._resumed = max(self._resumed, await archive.run(archive.store.resumed))
        self._checked_at, self._faults_allowed_for = time.time(), faults

    def _was_interrupted(self) -> bool:
        has_slept = time.time() > self._checked_at + ASLEEP_AFTER_S
        return has_slept or self._archive.faults != self._faults_allowed_for
