"""What the preview shows. Every list is paged, so the page stays small however large the upload."""

from collections import Counter
from functools import cached_property
from typing import Any, NamedTuple

from django.core.paginator import Page, Paginator
from django.http import QueryDict

from league.admin.fields import distance_text
from league.admin.uploads.results import Results
from league.importing.draft import Column, Layout, Question, ReadOptions
from league.importing.names import name_key
from league.matching.asking import NEW
from league.models import Upload
from league.planning.checking import Checked
from league.planning.events import EventPlan
from league.planning.members import MembersPlan
from league.planning.plan import ANONYMOUS, NOBODY, informed
from league.writing.uploads import preview_token

_PAGE_SIZES = {"questions": 50, "answered": 50, "columns": 120, "events": 25, "people": 1000}
_USUAL_PAGE_SIZE = 200
_EXAMPLES = {"time": "24:18 or 58.4s", "distance": "10 mi or 900 m"}


class Listed(NamedTuple):
    page: Page
    query: QueryDict
    name: str

    def previous(self) -> str:
        return self._address(self.page.number - 1) if self.page.has_previous() else ""

    def next(self) -> str:
        return self._address(self.page.number + 1) if self.page.has_next() else ""

    def was_turned(self) -> bool:
        return self.name in self.query

    def _address(self, number: int) -> str:
        query = self.query.copy()
        query[self.name] = str(number)
        return f"?{query.urlencode()}#{self.name}"


class Asked(NamedTuple):
    question: Question
    chosen: str
    typed: str  # kept even where it could not be used, to be put right
    example: str


class ShownColumn(NamedTuple):
    layout: Layout
    column: Column
    overruled: bool  # given a role that another column has


class Preview:
    def __init__(self, upload: Upload, checked: Checked, query: QueryDict) -> None:
        self._upload, self._query = upload, query
        self.plan, self.draft = checked.plan, checked.plan.draft
        self.token = preview_token(upload, checked)
        self._results = Results(checked)
        self._questions = [each for each in self.draft.questions if each.key != ANONYMOUS]

    def as_read(self) -> dict[str, Any]:
        """The details of an upload that holds one event."""
        if len(self.plan.events) != 1:
            return {}
        event = self.plan.events[0]
        details = {"event": event.draft.name, "date": event.draft.date, "metres": event.draft.metres}
        return details | {"season": event.season and event.season.name}

    @cached_property
    def size(self) -> int:
        return sum(map(self._size, self.plan.events))

    @cached_property
    def counts_results(self) -> bool:
        """A race is counted in results, and other events in debates, matches or games."""
        return "seconds" in self.plan.league.preset.outcomes

    @cached_property
    def actions(self) -> dict[str, int]:
        return dict(Counter(event.action for event in self.plan.events))

    @cached_property
    def questions(self) -> Listed:
        return self._paged("questions", [self._asked(each) for each in self._questions if not each.answer])

    @cached_property
    def answered(self) -> Listed:
        return self._paged("answered", [self._asked(each) for each in self._questions if each.answer])

    def has_near_matches(self) -> bool:
        return any(each.assumed == NEW for each in self.draft.open_questions)

    @cached_property
    def columns(self) -> Listed:
        chosen = informed(self.plan.league, ReadOptions(columns=self._upload.columns)).columns
        shown = [
            ShownColumn(
                layout, each, not each.role and bool(chosen.get(layout.signature, {}).get(each.index))
            )
            for layout in self.draft.layouts
            for each in layout.columns
        ]
        return self._paged("columns", shown)

    def ignored_columns(self) -> list[str]:
        headers = (each.header for layout in self.draft.layouts for each in layout.columns if not each.role)
        return [header[:40] or "one with no heading" for header in dict.fromkeys(headers)]

    @cached_property
    def results(self) -> Listed:
        return self._paged("results", self._results)

    @cached_property
    def has_outcomes(self) -> bool:
        return any(side.outcome for table in self.results.page for side in table.sides)

    @cached_property
    def warnings(self) -> Listed:
        return self._paged("warnings", self._results.warnings())

    @cached_property
    def events(self) -> Listed:
        league = self.plan.league
        rows = [
            (
                event,
                event.draft.metres and distance_text(event.draft.metres, league.unit),
                self._size(event),
            )
            for event in self.plan.events
        ]
        return self._paged("events", rows)

    @cached_property
    def differences(self) -> Listed:
        return self._paged("differences", [(e, each) for e in self.plan.events for each in e.differences])

    @cached_property
    def anonymous(self) -> dict[str, Any]:
        """Those ticked are on every page of the list, so that saving one page never unticks another's."""
        answer = self._upload.answers.get(ANONYMOUS, "")
        # Each tick keeps the token that it was stored under, so that leaving it alone is no change.
        ticked = {
            person: sorted({person.token, *person.tokens_if_new}.intersection(answer.split(";")))
            for person in self.plan.to_hide
        }
        others = sorted(
            set(self.plan.people) - set(ticked), key=lambda each: (name_key(each.name), each.token)
        )
        return {
            "answer": answer,
            "nobody": answer == NOBODY,
            "needed": self.draft.confidential and not answer,
            "ticked": [(person, (tokens or [person.token])[0]) for person, tokens in ticked.items()],
            "others": self._paged("people", others),
        }

    @cached_property
    def members(self) -> dict[str, Any] | None:
        plan = self.plan
        if not isinstance(plan, MembersPlan):
            return None
        names = dict(plan.league.categories.values_list("slug", "name"))
        rows = [(each, [names.get(slug, slug) for slug in each.categories.split()]) for each in plan.listings]
        return {
            "listed": self._paged("listed", rows),
            "unlisted": self._paged("unlisted", sorted(plan.unlisted.values())),
        }

    def _size(self, event: EventPlan) -> int:
        return sum(len(contest.lines) if self.counts_results else 1 for contest in event.uploaded)

    def _asked(self, question: Question) -> Asked:
        chosen = question.answer if any(each.value == question.answer for each in question.choices) else ""
        typed = "" if chosen or not question.typed else self._upload.answers.get(question.key, "")
        return Asked(question, chosen, typed, _EXAMPLES.get(question.typed, ""))

    def _paged(self, name: str, items: Any) -> Listed:
        pages = Paginator(items, _PAGE_SIZES.get(name, _USUAL_PAGE_SIZE))
        return Listed(pages.get_page(self._query.get(name)), self._query, name)
