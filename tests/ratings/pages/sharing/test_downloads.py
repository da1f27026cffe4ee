import csv
import datetime as dt
import io

import openpyxl
import pytest

from league.models import Competitor
from ratings.pages.sharing import downloads
from tests.support.leagues import make_league, upload

AWKWARD = [
    '=HYPERLINK("x","y")',
    "{=1+1}",
    '@Zoë, "Z"\nO’Neil',
    "mailto:ada",
    "<r><t>Ada</t> & </r>",
    "007",
]


def read_csv(client, url):
    content = client.get(url).content
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def read_xlsx(client, url):
    head, *rows = openpyxl.load_workbook(io.BytesIO(client.get(url).content)).active.iter_rows()
    return [{heading.value: cell for heading, cell in zip(head, row, strict=True)} for row in rows]


def test_csv_is_the_table_as_filtered_and_sorted(hills, client):
    rows = read_csv(client, "/hills/leaderboard/?category=women&sort=rating&page=9&format=csv")
    assert [(row["Rank"], row["Rider"], row["Rating"]) for row in rows] == [
        ("2", "Cat Heron", "99.625974"),
        ("1", "Ada Finch", "100.494587"),
    ]


def test_xlsx_has_real_numbers_and_dates(hills, client):
    ada = read_xlsx(client, "/hills/courses/quarry-bank/1609m/?format=xlsx")[0]
    assert (ada["Time (seconds)"].value, ada["Date"].value) == (180, dt.datetime(2025, 5, 6))


def test_xlsx_writes_a_date_before_1900_as_text(db, client):
    upload(make_league("football", "old"), "Date,Home,Away,Home goals,Away goals\n1888-09-08,Mill,Forge,2,1")
    assert read_xlsx(client, "/old/events/?format=xlsx")[0]["Date"].value == "1888-09-08"


@pytest.mark.parametrize("name", AWKWARD)
def test_names_stay_text(hills, client, name):
    Competitor.objects.filter(name="Ada Finch").update(name=name)
    cell = read_xlsx(client, "/hills/leaderboard/?format=xlsx")[0]["Rider"]
    assert (cell.value, cell.data_type, cell.hyperlink) == (name, "s", None)
    expected = f"'{name}" if name[0] in "=@" else name
    assert read_csv(client, "/hills/leaderboard/?format=csv")[0]["Rider"] == expected


def test_file_name_is_plain(hills, client):
    Competitor.objects.filter(name="Ada Finch").update(name='Zoë "../x";\r\n y')
    response = client.get("/hills/profiles/ada-finch/?format=csv&table=results")
    assert response["Content-Disposition"] == 'attachment; filename="hills-results-of-zoe-x-y.csv"'


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_table_past_the_limit_is_refused_whole(hills, client, visit, monkeypatch, kind):
    monkeypatch.setattr(downloads, "MAX_ROWS", 2)
    refusal = visit(f"/hills/leaderboard/?format={kind}", 400)
    assert "up to 2 rows, and this table has 4" in refusal.text
    assert client.get(f"/hills/leaderboard/?format={kind}&category=open").status_code == 200
