"""Each contender's chance of a title."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from league.models import Competitor
from ratings.forecasts.outlook import RunIn, TitleOdds
from ratings.pages.columns import ChanceColumn, PersonColumn
from ratings.pages.components import Item, Items, Section, bar, joined, paragraph
from ratings.pages.forecasts.shared import Who, find_outlook, not_offered, shown_people, waiting
from ratings.pages.formats import percent
from ratings.pages.links import Link
from ratings.pages.page import Page
from ratings.pages.tables import Table
from ratings.schedule import events_left

LEAST_SHOWN = 0.005
MOST_SHOWN = 10
ANCHOR = "chances"


class Contender(NamedTuple):
    who: Who
    chance: float


class ContenderTable(Table):
    who = PersonColumn(gettext_lazy("{competitor}"), css="main")
    chance = ChanceColumn(gettext_lazy("Chance"), css="nowrap")

    def render_chance(self, row: Contender) -> str:
        # Padded with spaces as wide as digits, so that the bars line up.
        return joined([bar(row.chance), percent(row.chance).rjust(3, "\N{FIGURE SPACE}")], " ")


def _unsure(share: float) -> float:
    """What happened in every run, or in none, can still be otherwise."""
    return min(max(share, 1e-6), 1 - 1e-6)


def _run_in(page: Page, heading: str) -> RunIn | Section | None:
    """The page's season played out, or a section saying why it has not been, or None if nothing is left."""
    if page.season.closed:
        return None
    outlook = find_outlook(page)
    if outlook is None or not outlook.offered:
        if not events_left(page.standings):
            return None
        return not_offered(heading) if outlook else waiting(heading)
    run_in = outlook.run_in
    if run_in is None or run_in.season != page.season.pk:
        return None
    return run_in if run_in.runs else Section(heading, _("This season is too large to play out in advance."))


def _how(page: Page, run_in: RunIn) -> str:
    played = ngettext(
        "We played out the last {event} {runs:,} times, from everyone’s form.",
        "We played out the remaining {n} {events} {runs:,} times, from everyone’s form.",
        run_in.events,
    )
    sentences = [played, _("Each time, the season’s own rules picked the champions.")]
    if page.league.preset.competitors_are_people:
        sentences.append(_("People turn up about as often as they have so far, and no one new joins."))
    if run_in.unscheduled:
        sentences.append(
            ngettext(
                "This counts one {event} that is planned but has no date yet.",
                "This counts {planned} {events} that are planned but have no date yet.",
                run_in.unscheduled,
            )
        )
    return page.say(" ".join(sentences), n=run_in.events, runs=run_in.runs, planned=run_in.unscheduled)


def title_sections(page: Page) -> Iterator[Section]:
    heading = _("Title chances")
    run_in = _run_in(page, heading)
    if not isinstance(run_in, RunIn):
        yield from filter(None, [run_in])
        return
    titles = [title for title in run_in.titles if title.contenders]
    people = shown_people(page, {pk for title in titles for pk in title.contenders[:MOST_SHOWN]})
    yield Section(heading, paragraph(_how(page, run_in)), bare=True, anchor=ANCHOR)
    for title in titles:
        yield _title_section(page, title, people, half=len(titles) > 1)


def _title_section(page: Page, title: TitleOdds, people: dict[int, Who], *, half: bool) -> Section:
    rows = [
        Contender(people[pk], _unsure(chance))
        for pk, chance in zip(title.contenders[:MOST_SHOWN], title.chances, strict=False)
        if pk in people and chance > LEAST_SHOWN
    ]
    others = 1 - title.vacant - sum(row.chance for row in rows)
    notes = [
        others > LEAST_SHOWN and _("Everyone else: {}").format(percent(others)),
        title.vacant > LEAST_SHOWN and _("No one qualifies: {}").format(percent(title.vacant)),
    ]
    caption = _("Chances of the title: {}").format(title.name)
    table = ContenderTable(page, rows, caption, brief=True) if rows else None
    return Section(title.name, table, note=joined(notes), half=half)


def own_chances(page: Page, competitor: Competitor) -> Section | None:
    heading = _("Can {} still win?").format(competitor.name)
    run_in = _run_in(page, heading)
    if not isinstance(run_in, RunIn):
        return run_in
    chances = {
        title.name: title.chances[title.contenders.index(competitor.pk)]
        for title in run_in.titles
        if competitor.pk in title.contenders
    }
    if not chances:
        return None
    tally = page.standings.tally
    needed = page.season.min_events - int(tally.events[tally.competitor_id == competitor.pk].sum())
    items = [_own_item(page, name, chance, needed, run_in) for name, chance in chances.items()]
    more = Link(_("All chances"), f"{page.links.to('champions', page.chosen_season)}#{ANCHOR}")
    return Section(heading, Items(items), note=_how(page, run_in), more=more, half=True)


def _own_item(page: Page, title: str, chance: float, needed: int, run_in: RunIn) -> Item:
    if needed > run_in.events:
        return Item(title, _("No"), page.say(_("Too few {events} are left to qualify")))
    note = _("Must finish {needed} of the last {n}").format(needed=needed, n=run_in.events)
    return Item(title, joined([bar(chance), percent(_unsure(chance))], " "), note if needed > 0 else "")
