import csv
from collections import defaultdict

import pytest

from league.models import Contest, Result
from tests.support.leagues import make_league
from tests.support.uploading import as_file, send, visit


def files(folder, *names):
    return [as_file((folder / name).read_bytes(), name) for name in names]


def test_every_sample_sheet_publishes_as_expected(client, organiser, real_data):
    folder, expected = real_data / "sheets", defaultdict(dict)
    for row in csv.DictReader((folder / "expected.csv").read_text().splitlines()):
        seconds = pytest.approx(float(row["seconds"]), abs=0.01) if row["seconds"] else None
        expected[row["file"], row["distance"]][row["name"]] = (seconds, row["status"])
    for number, ((name, distance), rides) in enumerate(expected.items()):
        league = make_league(slug=f"league-{number}", user=organiser)
        send(client, league, (folder / name).read_bytes(), name, metres=distance).publish()
        saved = Result.objects.filter(contest__event__league=league, rated=True)
        found = {
            who: (seconds, status)
            for who, seconds, status in saved.values_list("competitor__name", "seconds", "status")
        }
        assert found == rides, name


def test_every_doubtful_sheet_is_settled_in_the_preview(client, organiser, real_data):
    for path in sorted((real_data / "sheets").glob("ask-*")):
        league = make_league(slug=path.stem, user=organiser)
        preview = send(client, league, path.read_bytes(), path.name)
        assert not preview.can_publish, path.name
        first_choices = {
            name: value for _, name, value in reversed(preview.controls.labels) if name != "anonymous"
        }
        preview.submit(**first_choices).publish()
        assert league.events.count() == 1


def test_season_workbook_publishes_untouched(client, league, real_data):
    preview = visit(client, league).submit(file=files(real_data / "races", "time-trials-2025-workbook.xlsx"))
    preview.submit(**{"all-new": ""}).publish()
    finishes = Result.objects.filter(status="", seconds__isnull=False)
    assert (finishes.values("contest__event").distinct().count(), finishes.count()) == (23, 686)


def test_tabbycat_archive_publishes(client, organiser, real_data):
    league = make_league("debating", user=organiser)
    archive = (real_data / "debating/tabbycat/bp88.xml").read_bytes()
    send(client, league, archive, "bp88.xml", event="").submit("No one asked", **{"all-new": ""}).publish()
    assert Contest.objects.count() == archive.count(b"<debate ")


def test_tabbycat_table_copies_publish(client, organiser, real_data):
    league = make_league("debating", user=organiser)
    copies = files(
        real_data / "debating/tabbycat", "bp-r1-by-debate.tsv", "bp-r1-by-team.tsv", "bp-participants1.tsv"
    )
    preview = visit(client, league).submit(file=copies, event="Fen Open", date="2025-03-08")
    preview.submit(**{"all-new": ""}).publish()
    assert Contest.objects.count() == 22
