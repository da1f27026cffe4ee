"""The contenders for a title, through the season."""

from django.http import HttpResponse
from django.utils.text import slugify
from django.utils.translation import gettext as _

from ratings.pages.champions import can_qualify
from ratings.pages.charts import rating_chart
from ratings.pages.components import Chips, Empty, Section, no_results
from ratings.pages.history import rating_lines
from ratings.pages.leaderboard.table import LeaderboardTable
from ratings.pages.links import Link
from ratings.pages.page import Page
from ratings.pages.serving import league_page
from ratings.reports.schedule import events_left
from ratings.reports.titles import divisions

CONTENDERS = 6


@league_page
def title_race(page: Page) -> HttpResponse:
    if not page.seasons or not page.standings.checkpoint.events:
        return page.show(_("Title race"), [no_results(page)], seasonal="title-race")
    standings = page.standings
    titles = {slugify(name, allow_unicode=True): (name, running) for name, running in divisions(standings)}
    asked = page.request.GET.get("title", "")
    chosen = asked if asked in titles else next(iter(titles))
    name, running = titles[chosen]

    def address(slug: str) -> str:
        return page.links.to("title-race", page.chosen_season, title=slug)

    links = [Link(label, address(slug)) for slug, (label, _running) in titles.items()]
    chips = Chips(_("Titles"), links, address(chosen)) if len(links) > 1 else None
    field = standings.where(running & can_qualify(standings, events_left(standings)))
    names = {row.competitor_id: row.name for row in field[:CONTENDERS]}
    if names:
        lines = rating_lines(page, names, [page.season])
        table = LeaderboardTable(page, field, brief=True, per_page=CONTENDERS, exclude=["career_events"])
        chart = rating_chart(page, _("The race for the {} title").format(name), lines)
        sections = [Section("", chips, chart), Section(_("Contenders"), table)]
    else:
        sections = [Section("", chips, Empty(_("No one is in the running for this title")))]
    lead = _("{title}, {season}: the highest rated.")
    if page.season.min_events > 1:
        lead = _("{title}, {season}: the highest rated of those who are eligible or still can be.")
    return page.show(
        _("Title race"),
        sections,
        lead=lead.format(title=name, season=page.season.name),
        seasonal="title-race",
    )
