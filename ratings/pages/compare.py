"""Two to five competitors on one chart, with their record against each other."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from django.db.models import Count
from django.http import HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.models import Competitor, Result
from ratings.pages.charts import rating_chart
from ratings.pages.columns import NumberColumn, PersonColumn
from ratings.pages.components import Chips, Empty, Section, no_results
from ratings.pages.frame import season_links
from ratings.pages.history import rating_lines, same_scale
from ratings.pages.leaderboard.table import LeaderboardTable
from ratings.pages.links import Link
from ratings.pages.page import Page
from ratings.pages.profiles import find_competitor
from ratings.pages.results import placed
from ratings.pages.search import MAX_LENGTH, people_found
from ratings.pages.serving import league_page
from ratings.pages.tables import Table
from ratings.reports.standings import Standing

MOST = 5
SUGGESTIONS = 8


@dataclass
class Record:
    first: Competitor
    second: Competitor
    ahead: int = 0
    level: int = 0
    behind: int = 0
    together: int = 0


class RecordTable(Table):
    first = PersonColumn(gettext_lazy("{competitor}"))
    ahead = NumberColumn(gettext_lazy("Won"), css="strong")
    level = NumberColumn(gettext_lazy("Tied"), css="muted")
    behind = NumberColumn(gettext_lazy("Lost"), css="strong")
    second = PersonColumn(gettext_lazy("Against"))
    together = NumberColumn(gettext_lazy("As team-mates"), css="wide muted")


def head_to_head(page: Page, people: Sequence[Competitor]) -> list[Record]:
    """Over every contest in the league in which both had a place."""
    results = Result.objects.filter(competitor__in=people)
    shared = results.values("contest").annotate(entered=Count("id")).filter(entered__gt=1).values("contest")
    outings: dict[int, dict[int, tuple[int, int]]] = defaultdict(dict)
    for result, place in placed(page, results.filter(contest__in=shared, contest__event__cancelled=False)):
        if place:
            outings[result.competitor_id][result.contest_id] = (result.side, place)
    records = [Record(first, second) for first, second in combinations(people, 2)]
    for record in records:
        ours, theirs = outings[record.first.pk], outings[record.second.pk]
        for contest in ours.keys() & theirs.keys():
            (side, place), (their_side, their_place) = ours[contest], theirs[contest]
            record.together += side == their_side
            record.level += side != their_side and place == their_place
            record.ahead += place < their_place
            record.behind += place > their_place
    return records


@league_page
def compare(page: Page) -> HttpResponse:
    if not page.seasons:
        return page.show(_("Compare"), [no_results(page)])
    slugs = list(dict.fromkeys(page.request.GET.getlist("who")))
    people = list(dict.fromkeys(filter(None, (find_competitor(page, slug) for slug in slugs[:MOST]))))
    text = page.request.GET.get("add", "")[:MAX_LENGTH].strip() if len(people) < MOST else ""
    matches = list(
        people_found(page.league, text, SUGGESTIONS + MOST).exclude(pk__in=[p.pk for p in people])[
            :SUGGESTIONS
        ]
    )
    if len(matches) == 1:
        return HttpResponseRedirect(_address(page, [*people, *matches]))
    sections = [_picker(page, people, text, matches)]
    if len(people) > 1:
        sections += _comparison(page, people)
    else:
        prompt = page.say(_("Pick two to five {competitors}"))
        sections.append(
            Section("", Empty(prompt, _("You will see their ratings on one chart, and who has beaten whom.")))
        )
    return page.show(
        _("Compare"),
        sections,
        description=_(" v ").join(each.name for each in people),
        season_links=season_links(page, "compare", page.seasons, who=[each.slug for each in people]),
    )


def _address(page: Page, people: Sequence[Competitor | Standing]) -> str:
    return page.links.to("compare", page.chosen_season, who=[each.slug for each in people])


def _picker(page: Page, people: list[Competitor], text: str, matches: Sequence[Competitor]) -> Section:
    standings = page.standings
    others = standings.showing(~standings.has_id(each.pk for each in people) & ~standings.hidden)
    offered = matches if text else others[:SUGGESTIONS]
    adding = [Link(f"+ {each.name}", _address(page, [*people, each])) for each in offered]
    picker = page.fragment(
        "pages/parts/picker.html",
        people=[(each, _address(page, [other for other in people if other != each])) for each in people],
        full=len(people) == MOST,
        label=page.say(_("Add a {competitor} by name")),
        text=text,
        offered=Chips(_("Suggestions"), adding) if adding and (text or len(people) < 2) else None,
    )
    return Section("", picker)


def _comparison(page: Page, people: Sequence[Competitor]) -> list[Section]:
    lines = rating_lines(page, {each.pk: each.name for each in people}, same_scale(page))
    records = head_to_head(page, people)
    unused = [] if any(record.together for record in records) else ["together"]
    table = RecordTable(page, records, _("Head to head"), exclude=unused, orderable=False)
    listed = page.standings.showing(page.standings.has_id(each.pk for each in people))
    sections = [
        Section(
            _("Head to head"),
            table,
            note=page.say(_("Who finished ahead, in every {contest} they have shared in any season.")),
        )
    ]
    if any(lines):
        sections.insert(0, Section(_("Rating history"), rating_chart(page, _("Ratings compared"), lines)))
    if len(listed):
        sections.append(
            Section(_("Standing in {}").format(page.season.name), LeaderboardTable(page, listed, brief=True))
        )
    return sections
