"""A competitor's own page."""

from collections.abc import Iterator, Sequence

import numpy as np
from django.http import Http404, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

from league.models import Competitor, Season
from ratings.pages.charts import Point, rating_chart
from ratings.pages.components import Item, Items, Section, Tile, Tiles, badge, joined
from ratings.pages.formats import number, ordinal
from ratings.pages.frame import season_links
from ratings.pages.history import rating_lines, same_scale
from ratings.pages.leaderboard.table import needs_more
from ratings.pages.links import Link, anchor
from ratings.pages.outings import results_section
from ratings.pages.page import Page
from ratings.pages.serving import league_page
from ratings.schedule import events_left
from ratings.standings import Standing, Standings
from ratings.titles import divisions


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
    rated_in = set(who.results.values_list("step__season", flat=True).distinct())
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
    yield _chart(page, who, line)
    if row and not page.season.closed:
        yield _title_chase(page, row)
    yield _honours(page, who)
    yield from page.gather("person_sections", who)
    yield results


def _left(who: Competitor) -> str:
    return {Competitor.Left.GRADUATED.value: _("Graduated"), Competitor.Left.RETIRED.value: _("Retired")}.get(
        who.left, ""
    )


def _in_brief(page: Page, row: Standing) -> str:
    rank = _("number {}").format(row.overall_rank) if row.overall_rank else ""
    return " · ".join(
        filter(None, [_("Rated {}").format(page.fmt.rating(row.rating)), rank, page.season.name])
    )


def _tiles(page: Page, row: Standing, line: Sequence[Point]) -> Iterator[Tile]:
    fmt = page.fmt
    latest = row.change is not None and joined([fmt.change(row.change), _("last time")], " ")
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
    needed = "" if page.season.closed else needs_more(row)
    yield Tile(page.say(_("{events} in {season}"), season=page.season.name), row.events, needed or career)
    if line:
        peak = max(line[1:], key=lambda point: point.rating)
        yield Tile(_("Peak"), fmt.rating(peak.rating), fmt.date(peak.date))


def _chart(page: Page, who: Competitor, line: Sequence[Point]) -> Section | None:
    if not line:
        return None
    note = _("The band shows how uncertain the rating is.") if line[-1].spread else ""
    chart = rating_chart(page, _("Rating history of {}").format(who.name), [line])
    return Section(_("Rating history"), chart, note=note)


def _title_chase(page: Page, row: Standing) -> Section | None:
    """Answers "can I still win?" for each title that they are in the running for."""
    standings = page.standings
    own = np.flatnonzero(standings.tally.competitor_id == row.competitor_id)
    left = events_left(standings) if row.events_needed else None
    items = [
        _chase(
            page,
            name,
            row,
            standings.among(running & (standings.eligible | standings.has_id([row.competitor_id]))),
            left,
        )
        for name, running in divisions(standings)
        if running[own].any()
    ]
    more = Link(_("Title race"), page.links.to("title-race", page.chosen_season))
    return Section(_("In the running"), Items(items), more=more, half=True) if items else None


def _chase(page: Page, title: str, row: Standing, field: Standings, left: int | None) -> Item:
    place = int(field.rank(np.flatnonzero(field.tally.competitor_id == row.competitor_id))[0])
    if row.events_needed:
        if left is not None and row.events_needed > left:
            return Item(title, "", page.say(_("Too few {events} are left to qualify")))
        return Item(title, badge(needs_more(row)), _("Would be {} on this rating").format(ordinal(place)))
    if place == 1:
        return Item(title, badge(_("Leading"), "accent"))
    gap = number(field.tally.rating[field.order[0]] - row.rating, page.fmt.change_decimals)
    return Item(title, ordinal(place), _("{} behind the leader").format(gap))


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
