"""The state of one reading of an upload: its draft, and what the organiser has said so far."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from league.importing.cells import quoted
from league.importing.dates import parse_date
from league.importing.draft import (
    Choice,
    Draft,
    Problem,
    Question,
    ReadOptions,
    RefusedFileError,
    Source,
)
from league.importing.lengths import length_problems
from league.importing.limits import MAX_LISTED, MAX_UPLOAD_BYTES, MEGABYTE
from league.importing.measures import parse_distance, parse_time
from league.importing.sheets import Allowance, Sheet, open_sheets

_PARSERS: dict[str, Callable[[str], object]] = {
    "time": parse_time,
    "date": parse_date,
    "distance": parse_distance,
    "text": str,
}
_ROWS_PER_REPORT = 5000


class Reading:
    def __init__(self, options: ReadOptions, draft: Draft | None = None) -> None:
        self.options = options
        self.draft = draft or Draft()
        self._allowance = Allowance()
        self._answers: dict[str, str] = {}
        self._notes: set[str] = set()
        self._counts: Counter[str] = Counter()
        self._rows_read = self._rows_reported = self._rows_in_all = 0

    @classmethod
    def run(
        cls,
        reader: Callable[[Reading, Sequence[Source]], None],
        sources: Sequence[Source],
        options: ReadOptions,
    ) -> Draft:
        """Gives the files to a reader. A refusal becomes a problem in the draft."""
        reading = cls(options)
        try:
            if sum(len(source.data) for source in sources) > MAX_UPLOAD_BYTES:
                raise RefusedFileError(
                    f"The upload is larger than the limit of {MAX_UPLOAD_BYTES // MEGABYTE} MB."
                )
            reader(reading, sources)
            for problem in length_problems(reading.draft):
                reading.problem(problem.origin, problem.cause)
        except RefusedFileError as refusal:
            reading.problem("", str(refusal))
        return reading._finish()

    def open(self, sources: Sequence[Source]) -> list[Sheet]:
        """The sheets of all the files. One that is refused or empty becomes a problem. Call it once."""
        sheets: list[Sheet] = []
        for source in sources:
            file = source.name if len(sources) > 1 else ""
            try:
                opened = open_sheets(source, self._allowance)
            except RefusedFileError as refusal:
                self.problem(file, str(refusal))
                continue
            if not opened:
                self.problem(file, "The file is empty.")
            for sheet in opened:
                sheet.label = f"{file} {sheet.name if len(opened) > 1 else ''}".strip()
            sheets += opened
        for index, sheet in enumerate(sheets, 1):
            sheet.index = index if len(sheets) > 1 else 0
            self._rows_in_all += len(sheet.rows)
        return sheets

    def problem(self, origin: str, cause: str) -> None:
        if self._has_room("problems"):
            self.draft.problems.append(Problem(origin, cause))

    def note(self, text: str, origin: str = "") -> None:
        """Says what was skipped or taken as read. The same note is given once."""
        text = f"{origin}: {text}" if origin else text
        if text not in self._notes and self._has_room("notes"):
            self._notes.add(text)
            self.draft.notes.append(text)

    def ask(
        self,
        key: str,
        origin: str,
        text: str,
        choices: Sequence[Choice] = (),
        typed: str = "",
        assumed: str = "",
    ) -> str:
        """The valid answer to a question, or "" while it is open. A key is asked once."""
        if key not in self._answers:
            question = self._with_answer(Question(key, origin, text, tuple(choices), typed, assumed=assumed))
            self._answers[key] = question.answer
            if question.answer or self._has_room("questions"):
                self.draft.questions.append(question)
        return self._answers[key]

    def advance(self, rows: int = 1) -> None:
        """Counts rows as read, and reports progress now and then."""
        self._rows_read += rows
        if self._rows_read - self._rows_reported >= _ROWS_PER_REPORT:
            self._rows_reported = self._rows_read
            self.options.progress(self._rows_read, max(self._rows_in_all, self._rows_read))

    def _with_answer(self, question: Question) -> Question:
        given = self.options.answers.get(question.key, "").strip()
        if not given:
            return question
        for choice in question.choices:
            if choice.value.casefold() == given.casefold():
                return replace(question, answer=choice.value)
        if not question.typed:
            values = ", ".join(choice.value for choice in question.choices)
            return replace(
                question, text=f"{question.text} The answer {quoted(given)} is not one of: {values}."
            )
        try:
            _PARSERS[question.typed](given)
        except ValueError as error:
            return replace(question, text=f"{question.text} That answer cannot be used. {error}")
        return replace(question, answer=given)

    def _has_room(self, kind: str) -> bool:
        self._counts[kind] += 1
        return self._counts[kind] <= MAX_LISTED

    def _finish(self) -> Draft:
        for kind, count in self._counts.items():
            if count > MAX_LISTED:
                self.draft.notes.append(f"There are {count - MAX_LISTED:,} more {kind} than are listed here.")
        total = max(self._rows_in_all, self._rows_read)
        self.options.progress(total, total)
        return self.draft
