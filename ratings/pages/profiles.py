"""A competitor's own page."""

from collections.abc import Iterator, Sequence

from django.http import Http404, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

from league.models import Competitor, Season
from ratings.pages.charts import Point, rating_chart
from ratings.pages.components import Item, Items, Section, Tile, Tiles, badge, joined
from ratings.pages.formats import ordinal
from ratings.pages.frame import season_links
from ratings.pages.history import final_ratings, rating_lines, same_scale
from ratings.pages.leaderboard.table import needs_more
from ratings.pages.links import Link, anchor
from ratings.pages.own_results import latest_section, results_section
from ratings.pages.page import Page
from ratings.pages.prospects import prospects_section
from ratings.pages.serving import league_page
from ratings.reports.standings import Standing


def find_competitor(page: Page, slug: str) -> Competitor | None:
    """By their address or an old one. Someone hidden has neither."""
    people = Competitor.objects.named_in_public().filter(league=page.league)
    return people.filter(slug=slug).first() or (people.filter(aliases__slug=slug).first() if slug else None)


@league_page
def profile(page: Page, slug: str) -> HttpResponse:
    who = find_competitor(page, slug)
    if who is None:
        raise Http404
    if who.slug != slug:
        # Not permanent, since a merge can be undone.
        return HttpResponseRedirect(page.links.to(f"profiles/{who.slug}", page.chosen_season))
    if not page.seasons:
        return page.show(who.name, [results_section(page, who)])
    seasons = _choose_season(page, who)
    row = page.standings.of(who.pk)
    shown = row if page.shows_rating(who.pk) else None
    return page.show(
        who.name,
        filter(None, _sections(page, who, shown)),
        lead=joined([row and row.club, *(shown.categories if shown else ()), _left(who)]),
        description=_in_brief(page, shown) if shown else "",
        actions=[Link(_("Compare"), page.links.to("compare", page.chosen_season, who=who.slug))],
        season_links=season_links(page, f"profiles/{who.slug}", seasons),
    )


def _choose_season(page: Page, who: Competitor) -> list[Season]:
    """The seasons they were rated in. The page turns to the last of them, unless they are on today's list."""
    rated_in = final_ratings(page, who.pk)
    seasons = [season for season in page.seasons if season.pk in rated_in]
    if seasons and not page.chosen_season and page.season.pk not in rated_in:
        standings = page.standings
        if not standings.listed[standings.has_id([who.pk])].any():
            page.chosen_season = seasons[-1]
    return seasons


def _sections(page: Page, who: Competitor, row: Standing | None) -> Iterator[object]:
    # Made first, so that it is the table which ?format= downloads.
    results = None if page.layout.lists_results else results_section(page, who)
    (line,) = rating_lines(page, {who.pk: who.name}, same_scale(page))
    if row:
        yield Tiles(*_tiles(page, row, line))
    elif not page.shows_rating(who.pk):
        yield Section("", _("This rating is not public."))
    yield latest_section(page, who)
    if row and not page.season.closed:
        yield prospects_section(page, row)
    yield _chart(page, who, line)
    yield _honours(page, who)
    yield from page.gather("person_sections", who)
    yield results


def _left(who: Competitor) -> str:
    return {Competitor.Left.GRADUATED.value: _("Graduated"), Competitor.Left.RETIRED.value: _("Retired")}.get(
        who.left, ""
    )


def _in_brief(page: Page, row: Standing) -> str:
    rank = _("{} overall").format(ordinal(row.overall_rank)) if row.overall_rank else ""
    return " · ".join(
        filter(None, [_("Rated {}").format(page.fmt.rating(row.rating)), rank, page.season.name])
    )


def _tiles(page: Page, row: Standing, line: Sequence[Point]) -> Iterator[Tile]:
    fmt = page.fmt
    latest = row.change is not None and joined([fmt.change(row.change), page.say(_("last {event}"))], " ")
    doubt = row.spread and f"±{fmt.rating(row.spread)}"
    yield Tile(_("Rating"), fmt.rating(row.rating), joined([doubt, latest]))
    if row.overall_rank:
        everyone = _("of {count:,} in {season}").format(count=len(page.standings), season=page.season.name)
        yield Tile(
            _("Rank"),
            ordinal(row.overall_rank),
            anchor(page.links.to("leaderboard", page.chosen_season), everyone),
        )
    else:
        yield Tile(_("Rank"), "–", _("Not on the current list"))
    career = _("{:,} in all").format(row.career_events) if row.career_events > row.events else ""
    season = _("in {}").format(page.season.name)
    needed = "" if page.season.closed else needs_more(row)
    yield Tile(page.words.events, row.events, needed or joined([season, career]))
    if line:
        peak = max(line[1:], key=lambda point: point.rating)
        yield Tile(_("Peak"), fmt.rating(peak.rating), fmt.date(peak.date))


def _chart(page: Page, who: Competitor, line: Sequence[Point]) -> Section | None:
    if not line:
        return None
    note = _("The band shows how uncertain the rating is.") if line[-1].spread else ""
    chart = rating_chart(page, _("Rating history of {}").format(who.name), [line])
    return Section(_("Rating history"), chart, note=note)


def _honours(page: Page, who: Competitor) -> Section | None:
    records = who.honours.select_related("season").order_by("-season__starts", "order")
    items = [
        Item(
            anchor(page.links.to("champions", record.season), f"{record.title}, {record.season.name}"),
            badge(_("Champion"), "gold") if record.place == 1 else "",
            mark=record.place,
        )
        for record in records
    ]
    return Section(_("Honours"), Items(items), half=True) if items else None
