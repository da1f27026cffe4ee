"""One result's change of rating, split among the opponents."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from django.http import Http404

from league.models import Result
from ratings.engine.loading import load_contest
from ratings.engine.recompute import STEP_COLUMNS
from ratings.engine.replay import season_method
from ratings.methods.arrays import Exchange, Ints, Steps
from ratings.methods.base import Method
from ratings.models import RatingStep
from ratings.pages.page import Page
from ratings.pages.results import ResultRow, result_rows


@dataclass(frozen=True)
class Opponent:
    members: Sequence[ResultRow]
    place: int | None
    rating: float | None  # the mean of its members', before the contest
    expected: float | None  # withheld where it would give away a rating that is not public
    actual: float
    points: float
    certainty: float
    surprise: int  # 1 if the result was better than expected, -1 if worse


@dataclass(frozen=True)
class Explanation:
    own: ResultRow
    step: RatingStep
    opponents: list[Opponent]  # by place


def find_result(page: Page, result_id: int) -> Result:
    """A result of someone named in public. Its season becomes the page's."""
    results = Result.objects.filter(contest__event__league=page.league, competitor__hidden=False)
    result = (
        results.select_related("contest__event__season", "competitor", "step").filter(pk=result_id).first()
    )
    if result is None:
        raise Http404
    event = result.contest.event
    event.league = event.season.league = page.league
    page.chosen_season = event.season
    return result


def explain_result(page: Page, result: Result) -> Explanation | None:
    """None if the result is not rated, the rating is not public, or the ratings have yet to catch up."""
    step = getattr(result, "step", None)
    if step is None or not page.shows_rating(result.competitor_id):
        return None
    contest, result_ids = load_contest(result.contest)
    if result.pk not in result_ids:
        return None
    method = season_method(page.season)
    exchanges = method.explain(
        contest, _steps(method, result, result_ids), result_ids.tolist().index(result.pk)
    )
    if exchanges and abs(sum(each.points for each in exchanges) - step.change) > 1e-6:
        return None
    rows = {row.id: row for row in result_rows(page, result.contest.results.all())}
    sides = [[rows[pk] for pk in ids.tolist()] for ids in np.split(result_ids, contest.member_start[1:-1])]
    opponents = [_opponent(each, sides[each.opponent]) for each in exchanges]
    return Explanation(rows[result.pk], step, sorted(opponents, key=lambda each: each.place or 0))


def _steps(method: Method, result: Result, result_ids: Ints) -> Steps:
    """A placeholder has no stored step, and stood in as a newcomer."""
    rating, spread = method.newcomer()
    found = RatingStep.objects.filter(result__contest=result.contest_id).values_list("pk", *STEP_COLUMNS)
    stored = {pk: values for pk, *values in found}
    rows = [stored.get(pk, [rating, rating, spread, spread, 0]) for pk in result_ids.tolist()]
    return Steps(*map(np.array, zip(*rows, strict=True)))


def _opponent(exchange: Exchange, members: Sequence[ResultRow]) -> Opponent:
    known = [member.before for member in members if member.before is not None]
    public = all(member.before is not None for member in members if member.who)
    return Opponent(
        members=members,
        place=members[0].place,
        rating=sum(known) / len(known) if len(known) == len(members) else None,
        expected=exchange.expected if public else None,
        actual=exchange.actual,
        points=exchange.points,
        certainty=exchange.certainty,
        surprise=int(np.sign(round(exchange.actual - exchange.expected, 9))),
    )
