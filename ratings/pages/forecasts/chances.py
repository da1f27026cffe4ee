"""Each contender's chance of a title."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from ratings.forecasts.outlook import RunIn, TitleOdds
from ratings.pages.columns import ChanceColumn, PersonColumn
from ratings.pages.components import Section, bar, joined, paragraph
from ratings.pages.features import TitleChances
from ratings.pages.forecasts.shared import find_outlook, shown_people, why_missing
from ratings.pages.formats import percent
from ratings.pages.page import Page
from ratings.pages.tables import Table
from ratings.reports.names import Name
from ratings.reports.schedule import events_left, has_ended

LEAST_SHOWN = 0.005
MOST_SHOWN = 10


class Contender(NamedTuple):
    who: Name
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


def _run_in(page: Page) -> RunIn | str | None:
    """The page's season played out, or a sentence saying why it has not been, or None if nothing is left."""
    if page.season.closed:
        return None
    outlook = find_outlook(page)
    if outlook is None or not outlook.offered:
        if not events_left(page.standings):
            return None
        return why_missing(outlook)
    run_in = outlook.run_in
    if run_in is None or run_in.season != page.season.pk:
        return None
    if run_in.unscheduled and has_ended(page.standings):  # played out before the end date passed
        return None
    return run_in if run_in.runs else _("This season is too large to play out in advance.")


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
    run_in = _run_in(page)
    if not isinstance(run_in, RunIn):
        yield from [Section(heading, run_in)] if run_in else []
        return
    titles = [title for title in run_in.titles if title.contenders]
    people = shown_people(page, {pk for title in titles for pk in title.contenders[:MOST_SHOWN]})
    yield Section(heading, paragraph(_how(page, run_in)), bare=True, anchor="chances")
    for title in titles:
        yield _title_section(page, title, people, half=len(titles) > 1)


def _title_section(page: Page, title: TitleOdds, people: dict[int, Name], *, half: bool) -> Section:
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


def own_chances(page: Page, competitor_id: int) -> Iterator[TitleChances]:
    run_in = _run_in(page)
    if not isinstance(run_in, RunIn):
        yield TitleChances({}, run_in or "")
        return
    chances = {
        title.name: _unsure(title.chances[title.contenders.index(competitor_id)])
        for title in run_in.titles
        if competitor_id in title.contenders
    }
    note = _("The chance of winning comes from playing out the rest of the season {:,} times.")
    if chances:
        yield TitleChances(
            {name: joined([bar(chance), percent(chance)], " ") for name, chance in chances.items()},
            note.format(run_in.runs),
        )
