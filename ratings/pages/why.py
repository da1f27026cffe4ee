"""Why did my rating move? One result, split among the opponents."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.models import Result
from ratings.loading import load_contest
from ratings.methods.arrays import Exchange, Floats, Ints, Steps
from ratings.methods.base import Method
from ratings.models import RatingStep
from ratings.pages import formats
from ratings.pages.columns import Column, NumberColumn, PlaceColumn, RatingColumn
from ratings.pages.components import Empty, Item, Items, Section, Tile, Tiles, joined, under
from ratings.pages.links import Link, anchor, is_named, name_of
from ratings.pages.page import Page
from ratings.pages.results import ResultRow, result_rows
from ratings.pages.serving import league_page
from ratings.pages.tables import Table
from ratings.recompute import STEP_COLUMNS
from ratings.replay import season_method

MAX_NAMES = 6


@dataclass(frozen=True)
class Opponent:
    members: Sequence[ResultRow]
    place: int | None
    rating: float | None
    expected: float | None
    actual: float
    points: float
    rounded: float


class OpponentTable(Table):
    place = PlaceColumn(gettext_lazy("Place"), css="wide")
    opponent = Column(gettext_lazy("Against"), css="name")
    rating = RatingColumn(gettext_lazy("Their rating"), css="wide muted")
    expected = NumberColumn(gettext_lazy("Expected"), decimals=3)
    actual = NumberColumn(gettext_lazy("Actual"), decimals=3)
    points = NumberColumn(gettext_lazy("Points"))

    def value_opponent(self, row: Opponent) -> str:
        return ", ".join(name_of(member.who) for member in row.members)

    def render_opponent(self, row: Opponent) -> str:
        names = [self.links.person(member.who) for member in row.members[:MAX_NAMES]]
        team = all(is_named(member.who) for member in row.members) and row.members[0].team
        return under(joined([*names, "…" if row.members[MAX_NAMES:] else ""], ", "), team)

    def render_points(self, row: Opponent) -> str:
        return formats.delta(row.rounded, _decimals(self.owner))


def _decimals(page: Page) -> int:
    return page.fmt.change_decimals + 1


def round_to_total(values: Sequence[float], decimals: int) -> Floats:
    """Each rounded up or down, so that what is shown adds up to the total that is shown."""
    scaled = np.array(values) * 10**decimals
    rounded = np.floor(scaled)
    short = round(round(sum(values), decimals) * 10**decimals - rounded.sum())
    rounded[np.argsort(rounded - scaled, kind="stable")[:short]] += 1
    return rounded / 10.0**decimals


@league_page
def why(page: Page, result_id: int) -> HttpResponse:
    results = Result.objects.filter(contest__event__league=page.league, competitor__hidden=False)
    result = (
        results.select_related("contest__event__season", "competitor", "step").filter(pk=result_id).first()
    )
    if result is None:
        raise Http404
    contest, event = result.contest, result.contest.event
    event.league = event.season.league = page.league
    page.chosen_season = event.season
    where = [anchor(page.links.event(event), event.name), contest.round, page.fmt.date(event.date)]
    return page.show(
        _("Why did the rating move?"),
        _explanation(page, result),
        eyebrow=page.links.person(result.competitor),
        lead=joined(where),
        description=" · ".join([name_of(result.competitor), event.name, page.fmt.date(event.date)]),
        actions=[Link(_("How ratings work"), page.links.to("how-ratings-work", page.season))],
    )


def _explanation(page: Page, result: Result) -> list[object]:
    if not page.shows_rating(result.competitor_id):
        return [Section("", Empty(_("This rating is not public"), _("The league does not list it.")))]
    contest, result_ids = load_contest(result.contest)
    if result.pk not in result_ids:
        return [Section("", Empty(_("It did not move"), _why_unrated(page, result)))]
    method, member, step = (
        season_method(page.season),
        result_ids.tolist().index(result.pk),
        getattr(result, "step", None),
    )
    exchanges = method.explain(contest, _steps(method, result, result_ids), member) if step else []
    if step is None or (exchanges and abs(sum(each.points for each in exchanges) - step.change) > 1e-6):
        return [Section("", Empty(_("The ratings are being updated"), _("Reload in a moment.")))]

    rows = {row.id: row for row in result_rows(page, result.contest.results.all())}
    sides = [[rows[pk] for pk in ids.tolist()] for ids in np.split(result_ids, contest.member_start[1:-1])]
    decimals, (outcome,) = _decimals(page), page.layout.outcomes(page, [result])
    tiles = Tiles(
        Tile(_("Before"), formats.number(step.before, decimals)),
        Tile(_("Change"), formats.delta(step.change, decimals), outcome),
        Tile(_("After"), formats.number(step.after, decimals)),
    )
    story = _story(page, rows[result.pk], exchanges, int(contest.place.max()), step.change)
    if not exchanges:
        return [tiles, Section("", *story)]
    table = OpponentTable(page, _opponents(exchanges, sides, decimals), _("Points by opponent"), per_page=100)
    total = Items([Item(_("Total"), formats.delta(step.change, decimals))])
    note = _("Expected and actual are scores out of 1. Points are rounded so that they add up to the total.")
    return [tiles, Section(_("In short"), *story), Section(_("Points by opponent"), table, total, note=note)]


def _steps(method: Method, result: Result, result_ids: Ints) -> Steps:
    """A placeholder has no stored step, and stood in as a newcomer."""
    rating, spread = method.newcomer()
    found = RatingStep.objects.filter(result__contest=result.contest_id).values_list("pk", *STEP_COLUMNS)
    stored = {pk: values for pk, *values in found}
    rows = [stored.get(pk, [rating, rating, spread, spread, 0]) for pk in result_ids.tolist()]
    return Steps(*map(np.array, zip(*rows, strict=True)))


def _opponents(
    exchanges: Sequence[Exchange], sides: Sequence[Sequence[ResultRow]], decimals: int
) -> list[Opponent]:
    opponents = []
    for each, rounded in zip(exchanges, round_to_total([e.points for e in exchanges], decimals), strict=True):
        members = sides[each.opponent]
        known = [member.before for member in members if member.before is not None]
        # The expected score would give away a rating that is not public.
        public = all(member.before is not None for member in members if member.who)
        rating = sum(known) / len(known) if len(known) == len(members) else None
        expected = each.expected if public else None
        opponents.append(
            Opponent(members, members[0].place, rating, expected, each.actual, each.points, rounded)
        )
    return sorted(opponents, key=lambda opponent: opponent.place or 0)


def _why_unrated(page: Page, result: Result) -> str:
    event = result.contest.event
    if event.cancelled:
        return page.say(_("The {event} was cancelled."))
    if not event.weight:
        return page.say(_("The {event} is not rated."))
    if result.status:
        return _("{status}: only finishers are rated.").format(status=result.get_status_display())
    return (
        _("There is no result yet.") if result.rated else _("The organiser marked this result as not rated.")
    )


def _story(page: Page, own: ResultRow, exchanges: Sequence[Exchange], last: int, change: float) -> list[str]:
    facts = {
        "name": name_of(own.who),
        "count": len(exchanges),
        "better": sum(each.actual > each.expected for each in exchanges),
        "points": formats.number(abs(change), _decimals(page)),
    }
    if not exchanges:
        return [_("There was no one to compare {name} with.").format(**facts)]
    if len(exchanges) > 1:
        versus = _("{name} did better than the ratings expected against {better} of {count} opponents.")
    elif facts["better"]:
        versus = _("{name} did better than the ratings expected.")
    else:
        level = np.isclose(exchanges[0].actual, exchanges[0].expected)
        versus = (
            _("{name} did just as the ratings expected.")
            if level
            else _("{name} did worse than the ratings expected.")
        )
    moved = (
        _("In all, the rating rose by {points}.") if change > 0 else _("In all, the rating fell by {points}.")
    )
    story = [f"{versus} {moved if change else _('The rating stayed the same.')}".format(**facts)]
    if own.place == 1 and change < 0:
        story.append(
            _("A winner can lose points: the ratings expected a win, and a clearer one than this.")
            if all(each.actual > 0.5 for each in exchanges)
            else _("A tie costs points when the ratings expected a win.")
        )
    if own.place == last > 1 and change > 0:
        story.append(
            _("Even last place can gain, by doing better than expected or by becoming more certain.")
        )
    if certainty := sum(each.certainty for each in exchanges):
        sentence = _(
            "{} of the change came from the rating growing more certain, which happens with every result."
        )
        story.append(sentence.format(formats.signed(certainty, _decimals(page))))
    return story
