"""How races read on the shared pages."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

import numpy as np
from django.db.models import OuterRef, Subquery
from django.utils.translation import gettext as _

from league.clock import clock_text
from league.models import Event, Result
from ratings.methods.speed_elo import SpeedElo
from ratings.pages import formats
from ratings.pages.components import Chips, Item, Items, Section, Tile, Tiles, joined, under
from ratings.pages.exchanges import Explanation
from ratings.pages.features import Layout
from ratings.pages.links import Link, name_of
from ratings.pages.page import Page
from ratings.pages.races.par import par_sentences
from ratings.pages.races.table import RaceTable
from ratings.pages.results import ResultRow, placed, result_rows

PODIUM = 5


class RaceLayout(Layout):
    def event_sections(self, page: Page, event: Event) -> Iterator[Section]:
        rows = result_rows(page, Result.objects.filter(contest__event=event))
        if not rows:
            return
        fields = {key: list(field) for key, field in groupby(rows, lambda row: row.contest_id)}
        races = [race for race in event.contests.all() if race.pk in fields]
        categories = _categories(page, rows)
        chips, only = _category_chips(page, set(categories.values()))
        finished = any(row.place for row in rows)
        if finished:
            yield Section("", _highlights(page, rows), bare=True)
        for n, race in enumerate(races):
            table = RaceTable(
                page, event, fields[race.pk], categories, only, name=f"race{n + 1}" if n else ""
            )
            title = joined([race.round, race.name]) or (_("Results") if finished else _("Start list"))
            note = _("Choose a change of rating to see why it moved.") if finished else ""
            yield Section(title, None if n else chips, table, note=note)

    def event_summary(self, page: Page, event: Event) -> Iterable[object]:
        rows = [row for row in result_rows(page, Result.objects.filter(contest__event=event)) if row.place]
        decimals = formats.time_decimals(row.seconds for row in rows)
        return [
            Items(
                [
                    Item(
                        page.links.person(row.who),
                        clock_text(row.seconds or 0, decimals),
                        row.club,
                        row.place,
                    )
                    for row in rows[:PODIUM]
                ]
            )
        ]

    def why_sentences(self, page: Page, result: Result, explanation: Explanation) -> Iterable[str]:
        return par_sentences(explanation) if page.season.method == SpeedElo.key else ()

    def headlines(self, page: Page, events: Sequence[Event]) -> list[str]:
        finishers = Result.objects.filter(status="", rated=True, seconds__isnull=False)
        best = finishers.filter(contest__event=OuterRef("pk")).order_by("seconds").values("seconds")[:1]
        times = dict(Event.objects.filter(pk__in=[e.pk for e in events]).values_list("pk", Subquery(best)))
        fastest = finishers.filter(contest__event__in=events, seconds__in=times.values())
        winners: dict[int, list[str]] = {}
        for result in fastest.select_related("competitor", "contest").order_by("id"):
            if result.seconds == times[result.contest.event_id]:
                winners.setdefault(result.contest.event_id, []).append(page.links.person(result.competitor))
        return [
            under(joined(winners[event.pk], ", "), clock_text(times[event.pk])) if event.pk in winners else ""
            for event in events
        ]

    def outcomes(self, page: Page, results: Sequence[Result]) -> list[str]:
        fields = placed(page, Result.objects.filter(contest__in={result.contest_id for result in results}))
        places = {row.id: place for row, place in fields}
        sizes = Counter(row.contest_id for row, place in fields if place)
        return [_outcome(result, places[result.pk], sizes[result.contest_id]) for result in results]


def _outcome(result: Result, place: int | None, finishers: int) -> str:
    if result.status or not result.seconds:
        return result.status
    standing = (
        _("{place} of {count}").format(place=formats.ordinal(place), count=finishers)
        if place
        else _("Not rated")
    )
    return f"{standing} · {clock_text(result.seconds)}"


def _categories(page: Page, rows: Sequence[ResultRow]) -> dict[int | None, str]:
    """Each rider's category for the season."""
    standings = page.standings
    riding = np.flatnonzero(standings.has_id(row.competitor_id for row in rows if row.competitor_id))
    return {
        competitor_id: category.name
        for category in standings.categories
        for competitor_id in standings.tally.competitor_id[
            riding[standings.in_category(category, riding)]
        ].tolist()
    }


def _category_chips(page: Page, present: set[str]) -> tuple[Chips | None, str]:
    """Links to each category in the race, and the name of the one chosen."""
    names = {each.slug: each.name for each in page.standings.categories if each.name in present}
    if len(names) < 2:
        return None, ""
    asked = page.request.GET.get("category", "")
    choices = [(None, _("All")), *names.items()]
    links = [Link(name, page.url_with(category=slug, page=None)) for slug, name in choices]
    current = page.url_with(category=asked if asked in names else None, page=None)
    return Chips(_("Category"), links, current), names.get(asked, "")


def _highlights(page: Page, rows: Sequence[ResultRow]) -> Tiles:
    times = [row.seconds for row in rows if row.place and row.seconds]
    best = min(times)
    fastest = [name_of(row.who) for row in rows if row.place and row.seconds == best]
    gainer = max(rows, key=lambda row: row.change or 0)
    out = sum(row.status in (Result.Status.DNF, Result.Status.DQ) for row in rows)
    decimals = formats.time_decimals(row.seconds for row in rows)
    return Tiles(
        Tile(_("Fastest"), clock_text(best, decimals), ", ".join(fastest[:3])),
        Tile(_("Finishers"), len(times), _("of {} starters").format(len(times) + out) if out else ""),
        Tile(_("Median time"), clock_text(float(np.median(times)), decimals)),
        Tile(_("Biggest gain"), page.fmt.change(gainer.change), name_of(gainer.who))
        if gainer.change and gainer.change > 0
        else None,
    )
