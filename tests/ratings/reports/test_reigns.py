import datetime as dt
from random import Random

import pytest
from dateutil.relativedelta import relativedelta

from league.models import League, Result
from ratings.reports.reigns import reigns
from tests.support.leagues import make_league, upload
from tests.support.reading import amend

SPEAKERS = "Alder Birch Cedar Damson Elm Fir Gorse Hazel Ivy Juniper".split()


def wandering_league(random):
    """Two seasons of single debates, with spells away, a graduation and someone who opts out."""
    rows, day = ["Date,Tournament,Round,Team,Speaker,Place"], dt.date(2023, 1, 31)
    for number in range(45):
        pair = enumerate(random.sample(SPEAKERS, 2), 1)
        rows += [f"{day},Open {number},1,{name},{name},{place}" for place, name in pair]
        day += dt.timedelta(random.choice([0, 3, 10, 29, 40]))
    league = make_league("debating", "circuit")
    upload(league, "\n".join(rows))
    for months, season in enumerate(league.seasons.all(), 1):
        amend(league, season, inactive_months=months)
    graduate, shy = (league.competitors.get(name=name) for name in random.sample(SPEAKERS, 2))
    amend(league, graduate, left="graduated", left_on=dt.date(2023, 9, 1))
    amend(league, shy, left="opted-out")
    return League.objects.get(pk=league.pk), {graduate.pk: graduate.left_on, shy.pk: dt.date.min}


def leaders_each_day(leaves):
    """Found by searching everyone, every day."""
    results = list(Result.objects.select_related("contest__event__season", "step").in_playing_order())
    day, latest = results[0].contest.event.date, {}
    while results:
        while results and (event := results[0].contest.event).date == day:
            result, months = results.pop(0), event.season.inactive_months
            latest[result.competitor_id] = result.step.after, day
        listed = {
            pk: round(rating, 6)
            for pk, (rating, seen) in latest.items()
            if seen >= day - relativedelta(months=months) and day < leaves.get(pk, dt.date.max)
        }
        yield day, {pk for pk, rating in listed.items() if rating == max(listed.values())}
        day += dt.timedelta(1)


@pytest.mark.parametrize("seed", range(3))
def test_reigns_agree_with_a_search_of_every_day(db, seed):
    league, leaves = wandering_league(Random(seed))
    found = reigns(league)
    assert len(found) > 8
    for day, leaders in leaders_each_day(leaves):
        ruling = [each for each in found if each.starts <= day and (day < each.ends or each.current)]
        assert {pk for reign in ruling for pk in reign.holders} == leaders, day
