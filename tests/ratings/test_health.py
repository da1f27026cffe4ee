import datetime as dt
import os

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from league.models import League
from ratings.models import RatingState


@pytest.fixture
def league(db):
    league = League.objects.create(name="Fell Road Climbs", slug="fell-road", revision=1)
    RatingState.objects.create(league=league, revision=1, rated_at=timezone.now())
    return league


def change(league, revision, minutes_ago):
    league.changes.create(revision=revision, made_at=timezone.now() - dt.timedelta(minutes=minutes_ago))
    League.objects.update(revision=revision)


@pytest.mark.parametrize("path", ["/health", "/health/"])
def test_health_of_a_well_site(client, league, path):
    response = client.get(path)

    assert response.status_code == 200
    assert response.json() == {
        "status": "ok",
        "database": "ok",
        "broker": "not used",
        "backups": "none yet",
        "stale_leagues": 0,
        "stale_seconds": 0,
        "failed_leagues": 0,
    }


@pytest.mark.parametrize(("minutes", "status"), [(1, 200), (10, 503)])
def test_health_counts_from_the_first_unrated_change(client, league, minutes, status):
    change(league, 2, minutes)
    change(league, 3, 0)

    response = client.get("/health/")

    assert response.status_code == status
    assert response.json()["stale_seconds"] // 60 == minutes


def test_health_reports_a_failure_without_its_cause(client, league):
    change(league, 2, 0)
    RatingState.objects.update(error="Ilse Brandt has no time")

    response = client.get("/health/")

    assert (response.status_code, response.json()["failed_leagues"]) == (503, 1)
    assert "Ilse" not in response.text
    assert "Fell" not in response.text


def test_health_with_the_database_down(client, db):
    def fail(*_):
        raise OperationalError("no route to the database")

    with connection.execute_wrapper(fail):
        response = client.get("/health/")

    assert (response.status_code, response.json()["database"]) == (503, "down")


def test_health_with_backups_overdue(client, db, settings, tmp_path):
    settings.BACKUP_DIR = tmp_path
    (tmp_path / "scheduled-1970.backup").touch()
    os.utime(tmp_path / "scheduled-1970.backup", (0, 0))

    response = client.get("/health/")

    assert (response.status_code, response.json()["backups"]) == (503, "overdue")
