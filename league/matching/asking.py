"""Questions about names and events join those that the reader asked."""

import hashlib
from collections.abc import Iterable, Mapping

from league.importing.draft import Choice, Draft, ReadOptions
from league.importing.reading import Reading

# The answer that a name is no one, or no club, already known.
NEW = "new"
MAX_SUGGESTIONS = 5


def token(*parts: object) -> str:
    """A short stand-in for a name, because keys and answers are stored and typed into shells."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:8]


class Asker:
    """`assume` takes every safe answer unasked. `all_new` gives NEW as the answer to each near match."""

    def __init__(
        self, draft: Draft, answers: Mapping[str, str], *, assume: bool = False, all_new: bool = False
    ) -> None:
        self._answers = dict(answers)
        self._reading = Reading(ReadOptions(answers=self._answers), draft)
        self._assume, self._all_new = assume, all_new
        self.problem = self._reading.problem
        self.note = self._reading.note

    def was_answered(self, key: str) -> bool:
        return bool(self._answers.get(key))

    def ask(
        self, key: str, origin: str, text: str, choices: Iterable[Choice], typed: str = "", assumed: str = ""
    ) -> str:
        """The answer, or "" while the question is open."""
        if self._assume and assumed and not self.was_answered(key):
            return assumed
        choices = list(choices)
        answered = any(each.value == self._answers.get(key) for each in choices)
        if self._all_new and assumed == NEW and not answered:
            self._answers[key] = NEW
        return self._reading.ask(key, origin, text, choices, typed, assumed)
