import csv
import io

import pytest

from league.exporting import export_rows, write_csv
from league.models import Competitor, Result
from league.writing import edits
from tests.support.leagues import make_league, upload


def as_csv(rows):
    write_csv(text := io.StringIO(), rows)
    return text.getvalue()


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\tx", "'=1"])
def test_csv_text_that_could_be_a_formula_stays_text(text):
    assert next(csv.reader(io.StringIO(as_csv([[text, -1, "1st"]])))) == [f"'{text}", "-1", "1st"]


@pytest.mark.django_db
def test_export_imported_into_its_own_league_keeps_the_team_of_someone_hidden():
    league = make_league("games")
    upload(
        league,
        "Team,Player,Score\nQuimby's,Zelda Quimby,5\nQuimby's,Ada Finch,5\nBlue,Ben Rook,3",
        date="2025-05-06",
    )
    zelda = Competitor.objects.get(name="Zelda Quimby")
    zelda.hidden = True
    edits.save(league, zelda)
    exported = as_csv(export_rows(league))
    assert "quimby" not in exported.lower()
    assert upload(league, exported) is None
    assert Result.objects.filter(team="Quimby's").count() == 2
