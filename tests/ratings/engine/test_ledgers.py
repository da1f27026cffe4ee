import datetime as dt
import random

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_equal

from league.models import Result, Season
from league.sports import SPORTS
from ratings.engine.checkpoints import stored_checkpoint
from ratings.engine.ledgers import read_ledger
from ratings.engine.loading import load_season
from ratings.engine.recompute import recompute
from ratings.engine.replay import season_method
from ratings.methods import methods_for
from ratings.models import LedgerPart
from tests.support.leagues import make_league, race, standings, upload
from tests.support.reading import amend

pytestmark = pytest.mark.django_db

NAMES = [f"{first} {last}" for first in ("Ada", "Ben", "Cy") for last in ("Finch", "Rook", "Heron", "Swift")]
CLUBS = ("Moor Road Club", "Dale Velo", "Unattached", "")


def race_sheet(chance, names):
    rows = [
        f"{name},{chance.randint(3, 5)}:{chance.randint(10, 59)},{chance.choice(CLUBS)},"
        + chance.choice(("Open", "Women", ""))
        for name in chance.sample(names, 5)
    ]
    return ["Name,Time,Club,Category", *rows]


def room_sheet(chance, names):
    rows = [
        f"{stage},A,Team {n // 2},{name},{n // 2 + 1}"
        for stage in (1, 2)
        for n, name in enumerate(chance.sample(names, 8))
    ]
    return ["Round,Room,Team,Speaker,Place", *rows]


def match_sheet(chance, names):
    teams = iter(chance.sample(names, 6))
    rows = [f"{home},{next(teams)},{chance.randint(0, 3)}-{chance.randint(0, 3)}" for home in teams]
    return ["Home,Away,Score", *rows]


def game_sheet(chance, names):
    rows = [
        f"{game},{('Red', 'Blue')[n % 2]},{name},{5 * (n % 2) + game}"
        for game in (1, 2)
        for n, name in enumerate(chance.sample(names, 5))
    ]
    return ["Match,Team,Player,Score", *rows]


SHEETS = {"race": race_sheet, "room": room_sheet, "match": match_sheet, "game": game_sheet}
EVERY_METHOD = [(key, method.key) for key, sport in SPORTS.items() for method in methods_for(sport.shape)]


def played(sport, method):
    """Publishes two events, then a season of 16 that newcomers join. Yields the league after each."""
    league, chance = make_league(sport), random.Random(9)
    for week in range(18):
        sheet = SHEETS[league.preset.shape](chance, NAMES[: 8 + week // 4])
        date = dt.date(2024, 12, 18) + dt.timedelta(weeks=week)
        upload(league, "\n".join(sheet), event=f"Week {week}", date=date, season=str(date.year))
        for season in league.seasons.exclude(method=method):
            amend(league, season, method=method, rules={})
        yield league


def figures(table):
    return {
        row.name: (
            (row.club, row.categories, row.events, row.career_events, row.last_date, row.in_last_event),
            [row.rating, row.spread, row.change or 0, row.peak or 0, *row.recent],
        )
        for row in table.among(table.rated)
    }


def assert_same(found, expected):
    assert found.keys() == expected.keys()
    for name, (facts, numbers) in expected.items():
        assert found[name][0] == facts
        assert_allclose(found[name][1], numbers, rtol=1e-6, atol=1e-9)


@pytest.mark.parametrize(("sport", "method"), EVERY_METHOD)
def test_earlier_standings_are_what_the_method_gave_at_the_time(sport, method):
    then = {}
    for league in played(sport, method):
        table = standings(league)
        own = season_method(table.season)
        assert_allclose(table.tally.rating, own.ratings(table.checkpoint.state), rtol=1e-12)
        assert_allclose(table.tally.spread, own.spreads(table.checkpoint.state), rtol=1e-12)
        assert_equal(table.tally.present, own.present(table.checkpoint.state))
        then[league.events.last()] = figures(table)
    if not own.resumable:  # later matches change how the season opened, and so what was shown then
        then = dict([then.popitem()])
    for everything in (False, True):
        recompute(league.pk, everything=everything)
        for event, expected in then.items():
            assert_same(figures(standings(league, event.season.name, event)), expected)
            assert_same(figures(standings(league, event.season.name, event.date)), expected)


@pytest.mark.parametrize("sport", SPORTS)
def test_earlier_standings_agree_with_each_stored_step(sport):
    *_, league = played(sport, SPORTS[sport].season_defaults["method"])
    event, carries_over = league.events.reverse()[2], standings(league).checkpoint.carries_over
    table = standings(league, until=event)
    rows = [row for row in table.among(table.rated) if row.career_events]
    assert max(row.career_events for row in rows) >= (10 if sport == "debating" else 5)
    for row in rows:
        results = Result.objects.filter(competitor=row.competitor_id, contest__event__date__lte=event.date)
        results = results if carries_over else results.filter(contest__event__season=event.season)
        steps = [(each.contest.event_id, each.step) for each in results.in_playing_order()]
        trend = [steps[0][1].before, *{pk: step.after for pk, step in steps}.values()]
        assert row.recent == pytest.approx(trend[-10:], rel=1e-6)
        assert (row.rating, row.peak) == (steps[-1][1].after, max(step.after for _, step in steps))


def test_ledger_in_parts_holds_the_same_results_as_the_database():
    *_, league = played("hill-climb", "speed-elo")
    season = league.seasons.last()
    # 16 events of one size are a power of two, so one more makes a second part.
    assert LedgerPart.objects.filter(season=season).count() == 1
    race(league, "2025-11-04", "Di Tern,3:00", "Ada Finch,3:10")
    assert LedgerPart.objects.filter(season=season).count() == 2
    ledger, checkpoint = read_ledger(season), stored_checkpoint(season)
    results = load_season(season, checkpoint.tally.competitor_id, checkpoint.categories)
    assert_equal(ledger.opening.competitor_id, results.competitor_ids)
    assert_equal(vars(ledger.statements), vars(results.statements))
    for name in results.contests.__slots__:
        assert_equal(getattr(ledger.contests, name), getattr(results.contests, name))
    recompute(league.pk, everything=True)
    assert_equal(read_ledger(season).as_arrays(), ledger.as_arrays())


def test_season_that_is_not_rated_yet_has_an_empty_ledger(client):
    league = make_league()
    season = Season(league=league, name="2025", starts=dt.date(2025, 1, 1), ends=dt.date(2025, 12, 31))
    amend(league, season, method="speed-elo", points_scheme="speed", rerate=False)
    assert not np.size(read_ledger(season).outings.event)
    for path in (
        "points/",
        "points/clubs/",
        "points/?category=women&separately=on",
        "leaderboard/?on=2025-05-01",
    ):
        assert client.get(f"/hills/{path}").status_code == 200


def test_migrating_rebuilds_the_ratings_with_no_worker(make_site):
    site = make_site()
    sheet = site.folder / "results.csv"
    sheet.write_text(
        "Date,Event,Name,Time\n2025-05-06,Mill Lane,Ada Finch,3:00\n2025-05-06,Mill Lane,Ben Rook,3:20"
    )
    site.run("migrate")
    site.run("import_results", sheet, "--league", "hills", "--sport", "hill-climb", "--yes")
    site.run("migrate", "ratings", "0001")
    site.run("migrate")
    read = "from django.test import Client; print(Client(HTTP_HOST='127.0.0.1').get({!r}).text)"
    points = site.python(read.format("/hills/points/?format=csv").replace(".text", ".getvalue().decode()"))
    assert [line.split(",")[4] for line in points.splitlines()[1:]] == ["100.0", "90.0"]
