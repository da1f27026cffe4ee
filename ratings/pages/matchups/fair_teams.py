"""Pick fair teams from whoever has turned up."""

from collections.abc import Iterator

import numpy as np
from django import forms
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ratings.pages.components import Items, Section, Tile, Tiles
from ratings.pages.formats import percent
from ratings.pages.links import Link
from ratings.pages.matchups.picks import TEAM_SHAPES, no_ratings, pick_item, skill_note, split_names
from ratings.pages.page import Page
from ratings.pages.serving import shape_page
from ratings.pages.widgets import field_html
from ratings.reports.matchups import NEWCOMER, Matchups, lineups
from ratings.reports.standings import Standing

MAX_TEAMS = 50
OFFERED = 40


class TeamsForm(forms.Form):
    others = forms.CharField(
        label=gettext_lazy("Anyone else"),
        help_text=gettext_lazy("Names with commas between. A name that we do not know is a newcomer."),
        required=False,
        widget=forms.Textarea({"rows": 2}),
    )
    teams = forms.IntegerField(label=gettext_lazy("Teams"), min_value=2, max_value=MAX_TEAMS)


@shape_page(*TEAM_SHAPES)
def fair_teams_page(page: Page) -> HttpResponse:
    title, query = _("Pick fair teams"), page.request.GET
    if not page.seasons:
        return page.show(title, [no_ratings()])
    form = TeamsForm({"teams": 2} | query.dict())
    ticked = query.getlist("player")
    answer, problem = [], ""
    if query.keys() & {"player", *form.fields} and form.is_valid():
        names = [*ticked, *split_names(form.cleaned_data["others"])]
        try:
            answer = list(_teams(page, names, form.cleaned_data["teams"]))
        except ValueError as error:
            problem = str(error)
    last_time, before = _offered(page)
    everyone = page.links.to("fair-teams", player=[row.slug for row in last_time])
    picker = page.fragment(
        "pages/matchups/players_form.html",
        groups=[(_("Played last time"), last_time), (_("Played before"), before)],
        ticked=ticked,
        # A link from an earlier week may name players who are no longer offered.
        unlisted=sorted(set(ticked) - {row.slug for row in last_time + before})[:OFFERED],
        fields=map(field_html, form),
        problem=problem,
    )
    more = Link(_("Same as last time"), everyone) if 1 < len(last_time) < OFFERED else None
    return page.show(
        title,
        [*answer, Section(_("Who is playing?"), picker, more=more)],
        lead=page.say(_("The most even split of tonight’s {competitors}, on the latest ratings.")),
    )


def _offered(page: Page) -> tuple[list[Standing], list[Standing]]:
    """Those who played most recently, by name: from the latest event, and from before it."""
    standings, tally = page.standings, page.standings.tally
    last_time = tally.last_event == standings.checkpoint.last_event
    recency = np.where(last_time, np.inf, tally.last_day)
    rows = standings.showing(~standings.hidden).sorted_by(recency, descending=True)[:OFFERED]
    rows.sort(key=lambda row: row.name.casefold())
    return [row for row in rows if row.in_last_event], [row for row in rows if not row.in_last_event]


def _teams(page: Page, names: list[str], count: int) -> Iterator[Section]:
    matchups = Matchups(page.standings)
    sides = matchups.fair_sides(names, count)
    chances = matchups.chances(lineups(sides))
    labels = [_("Team {}").format(n + 1) for n in range(count)]
    wins = [
        Tile(label, percent(win, 1), _("chance of winning"))
        for label, win in zip(labels, chances.win.tolist(), strict=True)
    ]
    yield Section(
        "", Tiles(*wins, Tile(_("Draw"), percent(chances.draw, 1)) if chances.draw else None), bare=True
    )
    for label, side in zip(labels, sides, strict=True):
        yield Section(label, Items([pick_item(page, matchups, pick) for pick in side]), half=True)
    named = [", ".join(pick.slug if pick.rated else NEWCOMER for pick in side) for side in sides]
    swap = Link(_("Swap players and see the chances"), page.links.to("who-would-win", side=named))
    yield Section("", swap, note=skill_note(matchups, sides[0][0]), bare=True)
