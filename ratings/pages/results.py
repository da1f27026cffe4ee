"""Results as the public may see them: nothing that gives away someone hidden, and only public ratings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import QuerySet
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from league.models import Result
from league.places import place_results
from ratings.pages.links import is_named
from ratings.pages.page import Page
from ratings.reports.names import Name

PLACING_FIELDS = ("id", "contest_id", "competitor_id", "side", "status", "rated", "seconds", "place", "score")


@dataclass(slots=True)
class ResultRow:
    id: int
    contest_id: int
    competitor_id: int | None
    who: Name | None  # None for a placeholder
    side: int
    place: int | None
    status: str
    rated: bool
    seconds: float | None
    score: float | None
    club: str
    team: str
    note: str
    before: float | None
    after: float | None
    discreet: bool  # whether its contest's own name might give someone away

    @property
    def change(self) -> float | None:
        return None if self.before is None or self.after is None else self.after - self.before


def result_rows(page: Page, results: QuerySet[Result]) -> list[ResultRow]:
    """Whole contests of the page's season, by contest and then by place."""
    person = ("competitor__name", "competitor__slug", "competitor__hidden", "club__name", "team", "note")
    found = list(results.values_list(*PLACING_FIELDS, *person, "step__before", "step__after", named=True))
    places = place_results(page.league.preset, found)
    # Anyone's note can name someone else, as in "tandem with ...".
    discreet = {each.contest_id for each in found if each.competitor__hidden}
    rows = [
        _row(page, each, place, each.contest_id in discreet)
        for each, place in zip(found, places, strict=True)
    ]
    if teams := {row.team for row in rows} - {""}:
        # A team can be named after its members, so it gives one away even where they did not play.
        hidden = Result.objects.filter(competitor__hidden=True, team__in=teams)
        secret = set(
            hidden.filter(contest__event__in=results.values("contest__event")).values_list("team", flat=True)
        )
        rows = [replace(row, team="", discreet=True) if row.team in secret else row for row in rows]
    return sorted(rows, key=_finishing_order)


def contest_name(name: str, *, discreet: bool) -> str:
    """Blank where it could name someone hidden, as in "Ada v Ben"."""
    return "" if discreet and not name.isdigit() else name


def _finishing_order(row: ResultRow) -> tuple[Any, ...]:
    return (row.contest_id, row.place is None, row.place, row.status, row.seconds or 0, row.side, row.id)


def _row(page: Page, found: Any, place: int | None, discreet: bool) -> ResultRow:
    hidden, who = found.competitor__hidden, None
    if found.competitor_id:
        who = Name.in_public(found.competitor__name, found.competitor__slug, hidden)
    shown = page.shows_rating(found.competitor_id)
    return ResultRow(
        id=found.id,
        contest_id=found.contest_id,
        competitor_id=found.competitor_id,
        who=who,
        side=found.side,
        place=place,
        status=found.status,
        rated=found.rated,
        seconds=found.seconds,
        score=found.score,
        club="" if hidden else found.club__name or "",
        team=found.team,
        note="" if discreet else found.note,
        before=found.step__before if shown else None,
        after=found.step__after if shown else None,
        discreet=discreet,
    )


def placed(page: Page, results: QuerySet[Result]) -> Sequence[tuple[Any, int | None]]:
    """Each result's PLACING_FIELDS, and its place among the others from its contest."""
    found = list(results.values_list(*PLACING_FIELDS, named=True))
    return list(zip(found, place_results(page.league.preset, found), strict=True))


def why_link(page: Page, result_id: int, who: object, change: float | None) -> SafeString:
    """A change of rating, linked to its explanation."""
    if change is None:
        return SafeString("")
    if not is_named(who):
        return page.fmt.change(change)
    url = page.links.why(result_id)
    return SafeString(f'<a class="why" href="{url}" title="{_("Why?")}">{page.fmt.change(change)}</a>')
