"""Questions about names and events join those that the reader asked."""

import hashlib
from collections.abc import Iterable

from league.importing.draft import Choice, Draft, ReadOptions
from league.importing.reading import Reading


def token(*parts: object) -> str:
    """A short stand-in for a name, because keys and answers are stored and typed into shells."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:8]


class Asker:
    def __init__(self, draft: Draft, options: ReadOptions, *, assume: bool) -> None:
        self._reading = Reading(options)
        self._reading.draft = draft
        self._assume = assume
        self.problem = self._reading.problem
        self.note = self._reading.note

    def was_answered(self, key: str) -> bool:
        return bool(self._reading.options.answers.get(key))

    def ask(
        self, key: str, origin: str, text: str, choices: Iterable[Choice], typed: str = "", assumed: str = ""
    ) -> str:
        """The answer, or "" while the question is open."""
        if self._assume and assumed and not self.was_answered(key):
            return assumed
        return self._reading.ask(key, origin, text, list(choices), typed, assumed)
