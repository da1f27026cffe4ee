from django.http import HttpResponse
from django.utils.translation import gettext as _

from league.models import Event
from ratings.pages.components import FilterBar, Section, no_results
from ratings.pages.leaderboard.filters import LeaderboardFilter
from ratings.pages.leaderboard.table import LeaderboardTable
from ratings.pages.links import Link
from ratings.pages.page import Page
from ratings.pages.serving import league_page


@league_page
def leaderboard(page: Page) -> HttpResponse:
    if not page.seasons:
        return page.show(_("Leaderboard"), [no_results(page)])
    filters = LeaderboardFilter(page)
    table = LeaderboardTable(page, filters.standings)
    sections = [Section("", FilterBar(page, filters.form), table, note=_key(page))]
    if not len(filters.everyone) and not filters.until:
        sections = [no_results(page)]
    leaders = ", ".join(f"{row.rank}. {row.name}" for row in table.records[:3])
    return page.show(
        _("Leaderboard"),
        [*sections, *page.gather("leaderboard_sections")],
        lead=_moment(page, filters),
        description=leaders,
        actions=_eligible_only(page, filters),
        seasonal="leaderboard",
    )


def _eligible_only(page: Page, filters: LeaderboardFilter) -> list[Link]:
    """One fast ride can top the whole list, so the list that decides titles is a tap away."""
    standings = filters.standings
    eligible = standings.eligible[standings.order]
    if page.season.min_events < 2 or eligible.all() or not eligible.any():
        return []
    return [Link(_("Eligible only"), page.url_with(eligible="yes", page=None))]


def _moment(page: Page, filters: LeaderboardFilter) -> str:
    standings, until = filters.everyone, filters.until
    count = len(filters.standings)
    facts = {
        "season": page.season.name,
        "date": page.fmt.date(standings.date),
        "people": f"{count:,} {page.words.competitor if count == 1 else page.words.competitors}",
    }
    if isinstance(until, Event):
        return _("{season} as it stood after {name}, {date} · {people}").format(name=until.name, **facts)
    if until:
        return _("{season} as it stood on {date} · {people}").format(**facts)
    return _("{season}, with results to {date} · {people}").format(**facts)


def _key(page: Page) -> str:
    key = page.say(
        _(
            "Arrows show places gained or lost at the latest {event}. Anyone who missed it has their last "
            "change in brackets."
        )
    )
    if page.standings.tally.spread.any():
        key += " " + _("The ± figure is how uncertain a rating is.")
    if top := page.season.public_top:
        key += " " + _("Only the top {} are listed.").format(top)
    return key
