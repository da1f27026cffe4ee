"""Every result of one competitor, newest first."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.models import Competitor, Result
from ratings.pages.columns import ChangeColumn, Column, DateColumn, EventColumn, RatingColumn
from ratings.pages.components import Item, Items, Section, badge, joined, plain_text, under
from ratings.pages.links import Link, anchor
from ratings.pages.page import Page
from ratings.pages.results import why_link
from ratings.pages.rows import QueryRows
from ratings.pages.tables import Table
from ratings.reports.schedule import HAPPENED

_RELATED = ("contest__event", "competitor", "step")


@dataclass(frozen=True)
class OwnResult:
    result: Result
    outcome: str
    after: float | None
    change: float | None


def _stage(own: OwnResult) -> str:
    """The round, unless the event's name or the outcome gives it."""
    contest = own.result.contest
    return "" if contest.round in contest.event.name or contest.round in own.outcome else contest.round


class OwnResultTable(Table):
    date = DateColumn(gettext_lazy("Date"), "result.contest.event.date", css="wide muted")
    event = EventColumn(gettext_lazy("{event}"), "result.contest.event")
    round = Column(gettext_lazy("Round"), "result.contest.round", visible=False)
    outcome = Column(gettext_lazy("Result"), css="main")
    after = RatingColumn(gettext_lazy("Rating"), css="wide")
    change = ChangeColumn(gettext_lazy("Change"))

    def value_outcome(self, row: OwnResult) -> str:
        return plain_text(row.outcome)

    def render_event(self, row: OwnResult) -> str:
        event = row.result.contest.event
        name = under(anchor(self.links.event(event), event.name), _stage(row))
        return under(name, self.fmt.date(event.date), "narrow nowrap")

    def render_outcome(self, row: OwnResult) -> str:
        return joined([row.outcome, row.result.contest.event.cancelled and badge(_("Cancelled"), "bad")], " ")

    def render_change(self, row: OwnResult) -> str:
        link = why_link(self.owner, row.result.pk, row.result.competitor, row.change)
        return under(link, row.after is not None and self.fmt.rating(row.after), "narrow")


def results_of(who: Competitor) -> QuerySet[Result]:
    """Newest first, with what a layout's `outcomes` needs."""
    results = Result.objects.filter(HAPPENED, competitor=who).in_playing_order().reverse()
    return results.select_related(*_RELATED)


def _described(page: Page, results: list[Result]) -> list[OwnResult]:
    seasons = {season.pk: season for season in page.seasons}

    def describe(result: Result, outcome: str) -> OwnResult:
        step = getattr(result, "step", None)
        if step and page.shows_rating(result.competitor_id, seasons[result.contest.event.season_id]):
            return OwnResult(result, outcome, step.after, step.change)
        return OwnResult(result, outcome, None, None)

    return list(map(describe, results, page.layout.outcomes(page, results), strict=True))


def latest_section(page: Page, who: Competitor) -> Section | None:
    """How they did last time in the page's season, and the way to why their rating moved."""
    latest = results_of(who).filter(contest__event__season=page.season, contest__event__cancelled=False)
    if not (results := list(latest[:1])):
        return None
    (own,) = _described(page, results)
    result, event = own.result, own.result.contest.event
    where = joined([anchor(page.links.event(event), event.name), _stage(own), page.fmt.date(event.date)])
    change = why_link(page, result.pk, who, own.change)
    why = Link(_("Why the rating moved"), page.links.why(result.pk)) if change else None
    item = Item(own.outcome, change, where)
    return Section(_("Latest result"), Items([item]), more=why, half=True, anchor="latest")


def results_section(page: Page, who: Competitor) -> Section:
    def described(ids: list[int]) -> list[OwnResult]:
        found = Result.objects.select_related(*_RELATED).in_bulk(ids)
        return _described(page, [found[pk] for pk in ids])

    # Only the ids are put in order, as sorting whole rows takes several times as long.
    rows = QueryRows(results_of(who).values_list("id", flat=True), described)
    table = OwnResultTable(
        page,
        rows,
        _("Results of {}").format(who.name),
        name="results",
        per_page=25,
        empty_text=_("No results yet."),
    )
    return Section(
        _("Results"), table, note=_("Choose a change of rating to see why it moved.") if len(rows) else ""
    )
