import csv
import datetime as dt
import io

import pytest
from django.core.management import CommandError, call_command

from league.models import Competitor, Entry, Event, League, Result
from league.writing import edits
from ratings.models import RatingStep
from tests.support.leagues import make_league, race

pytestmark = pytest.mark.django_db

HILL_CLIMB = ("--league", "tt", "--sport", "hill-climb")


def run(*arguments):
    out = io.StringIO()
    call_command(*map(str, arguments), stdout=out, stderr=io.StringIO())
    return out.getvalue()


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def standings(slug, *options):
    return rows(run("standings", "--league", slug, *options))


def ratings(table, column="rating"):
    return {" ".join(row["name"].split()): float(row[column]) for row in table}


def expected(real_data, name):
    return rows((real_data / "expected" / f"{name}.csv").read_text(encoding="utf-8"))


@pytest.fixture
def sheet(tmp_path):
    def write(text):
        (tmp_path / "sheet.csv").write_text(text, encoding="utf-8")
        return tmp_path / "sheet.csv"

    return write


@pytest.mark.parametrize(
    ("files", "sport", "name", "options"),
    [
        ("races/time-trials-2025.csv", "hill-climb", "time-trials-2025", ["--all"]),
        ("races/hill-climbs-2013.csv", "hill-climb", "hill-climbs-2013", ["--all"]),
        ("races/hill-climbs-2014.csv", "hill-climb", "hill-climbs-2014", ["--all"]),
        ("debating/wudc-2021.csv", "debating", "wudc-2021", ["--all"]),
        ("debating/bp-circuit.csv", "debating", "bp-circuit", ["--all"]),
        ("football/premier-league/E0_2011-12.csv", "football", "premier-league-2011-12", []),
        ("football/premier-league/*.csv", "football", "premier-league-all", []),
        ("games/halo2-teams.csv", "games", "halo2-teams", ["--all"]),
    ],
)
def test_real_results_match_their_independent_ratings(real_data, files, sport, name, options):
    run("import_results", *sorted(real_data.glob(files)), "--league", "real", "--sport", sport, "--yes")
    # Both sides are rounded to six decimals.
    assert ratings(standings("real", *options)) == pytest.approx(
        ratings(expected(real_data, name)), abs=1.01e-6
    )


def test_export_with_alike_clubs_imports_without_a_question(sheet):
    text = "Name,Club,Time\nAda Finch,Tarnside,3:00\nBen Rook,Tarnside HRC,3:10"
    run("import_results", sheet(text), *HILL_CLIMB, "--date", "2025-05-06", "--yes")
    exported = sheet(run("export_results", "--league", "tt"))
    run("import_results", exported, "--league", "copy", "--sport", "hill-climb")
    assert [row["club"] for row in standings("copy", "--all")] == ["Tarnside", "Tarnside HRC"]


def test_answer_to_no_question_is_pointed_out(sheet):
    file, messages = sheet("Date,Name,Time\n2025-05-06,Ada Finch,3:00"), io.StringIO()
    call_command("import_results", str(file), *HILL_CLIMB, "--answer", "tiem-r2=DNF", stderr=messages)
    assert "No question has the key “tiem-r2”" in messages.getvalue()


def test_real_season_names_four_champions_and_matches_uncapped(real_data):
    run(
        "import_results",
        real_data / "races/time-trials-2025.csv",
        *HILL_CLIMB,
        "--club",
        "Valley Wheelers",
        "--yes",
    )
    reference = expected(real_data, "time-trials-2025")
    sheet = rows((real_data / "races/time-trials-2025.csv").read_text(encoding="utf-8"))
    titles = {
        row["Name"]: f"{'Club' if row['Club'] == 'Valley Wheelers' else 'Guest'} {row['Category']}"
        for row in sheet
    }
    champions = {titles[row["name"]]: row["name"] for row in reversed(reference) if int(row["events"]) >= 5}
    assert {row["title"]: row["name"] for row in standings("tt") if row["title"]} == champions
    assert len(champions) == 4
    assert ratings(standings("tt", "--all"), "events") == ratings(reference, "events")

    league = League.objects.get()
    season = league.seasons.get()
    season.rules = {"field_cap": None}
    edits.save(league, season)
    assert ratings(standings("tt", "--all")) == pytest.approx(
        ratings(reference, "rating_uncapped"), abs=1.01e-6
    )


def test_real_workbook_imports_untouched(real_data):
    run("import_results", real_data / "races/time-trials-2025-workbook.xlsx", *HILL_CLIMB, "--yes")
    assert (Event.objects.count(), RatingStep.objects.count()) == (23, 686)
    assert Event.objects.first().date == dt.date(2025, 4, 1)


def test_standings_lists_the_eligible_unless_asked_for_all(sheet):
    run(
        "import_results",
        sheet("Name,Time\nAda Finch,3:00\nBen Rook,3:20\nCy Heron,4:00"),
        *HILL_CLIMB,
        "--date",
        "2025-05-06",
    )
    assert standings("tt") == []
    assert run("standings", "--league", "tt", "--all", "--season", "2025").splitlines()[:2] == [
        "rank,name,club,category,events,rating,eligible,title",
        "1,Ada Finch,,Open,1,100.312782,no,",
    ]


def test_import_refusal_names_the_row_and_the_option_and_saves_nothing(sheet):
    arguments = (
        "import_results",
        sheet("Name,Time\nAda Finch,3:00\nBen Rook,3:2o"),
        *HILL_CLIMB,
        "--date",
        "2025-05-06",
        "--yes",
    )
    with pytest.raises(CommandError, match=r"(?s)row 3: .*--answer time-r3=TIME"):
        run(*arguments)
    assert not League.objects.exists()
    run(*arguments, "--answer", "time-r3=3:20")
    assert Result.objects.get(competitor__name="Ben Rook").seconds == 200


def test_import_dry_run_prints_the_reading_and_saves_nothing(sheet):
    printed = rows(
        run(
            "import_results",
            sheet("Name,Time\nAda Finch,3:00\nBen Rook,3:00"),
            *HILL_CLIMB,
            "--date",
            "2025-05-06",
            "--dry-run",
        )
    )
    assert [(row["name"], row["seconds"], row["place"]) for row in printed] == [
        ("Ada Finch", "180.0", "1"),
        ("Ben Rook", "180.0", "1"),
    ]
    assert not League.objects.exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--league", "new"], "--sport"),
        (["--league", "hills", "--sport", "football"], "is for hill-climb"),
        (["--league", "admin", "--sport", "games"], "own addresses"),
        (["--league", "hills", "--distance", "ten"], "not a distance"),
        (["missing.csv", "--league", "hills"], "Cannot read missing.csv"),
    ],
)
def test_import_explains_bad_arguments(sheet, arguments, message):
    make_league()
    with pytest.raises(CommandError, match=message):
        run("import_results", sheet("Name,Time\nAda Finch,3:00"), *arguments)


def test_recompute_rebuilds_lost_ratings():
    race(make_league(), "2025-05-06", "Ada Finch,3:00", "Ben Rook,3:20")
    RatingStep.objects.all().delete()
    run("recompute")
    assert RatingStep.objects.count() == 2


def test_export_of_the_demo_imports_to_the_same_standings(sheet):
    run("make_demo")
    assert Event.objects.filter(league__sport="hill-climb").count() == 48
    for league in list(League.objects.all()):
        exported = sheet(run("export_results", "--league", league.slug))
        run("import_results", exported, "--league", f"{league.slug}-copy", "--sport", league.sport)
        for season in league.seasons.all():
            options = ("--all", "--season", season.name)
            assert standings(f"{league.slug}-copy", *options) == standings(league.slug, *options) != []
        run("import_results", exported, "--league", league.slug)
        assert League.objects.get(pk=league.pk).revision == league.revision
    with pytest.raises(CommandError, match="must not mix"):
        run("make_demo")


def test_export_gives_equal_times_one_place():
    field = ("Ada Finch,3:00", "Ben Rook,3:20", "Cy Heron,3:20", "Di Swift,4:00", "Eve Lark,DNF")
    race(make_league(), "2025-05-06", *field)
    exported = rows(run("export_results", "--league", "hills"))
    assert [row["place"] or row["status"] for row in exported] == ["1", "2", "2", "4", "DNF"]


def test_export_keeps_settings_namesakes_and_anonymity(sheet):
    league = make_league()
    field = (
        "Jo Lark,3:00,Tarn CC",
        "Jo Lark,3:30,Dale RT",
        "Zelda Quimby,3:10,Dale RT",
        "=Sum Total,3:50,@Dene CC",
    )
    race(league, "2025-05-06", *field, answers={"rider-r5": "keep"})  # it might be a total
    season, zelda = league.seasons.get(), Competitor.objects.get(name="Zelda Quimby")
    season.rules, season.min_events, zelda.hidden = {"k": 6.0}, 1, True
    retired = Competitor.objects.get(name="=Sum Total")
    retired.left, retired.left_on = "retired", dt.date(2026, 1, 1)
    entry = Entry(
        season=season, competitor=Competitor.objects.get(slug="jo-lark-2"), categories="women", member=True
    )
    edits.save(league, season, zelda, retired, entry)

    exported = run("export_results", "--league", "hills")
    assert "zelda" not in exported.lower()
    assert ",'=Sum Total,'@Dene CC," in exported
    run("import_results", sheet(exported), "--league", "copy", "--sport", "hill-climb")
    assert standings("copy") == standings("hills")
    assert [row["title"] for row in standings("copy")] == ["Guest Open", "", "Club Women", ""]
    assert Competitor.objects.filter(name="=Sum Total", left_on="2026-01-01").count() == 2
    run("import_results", sheet(exported), "--league", "hills")
    assert League.objects.get(slug="hills").revision == league.revision


def test_import_of_a_damaged_export_lists_every_fault(sheet):
    text = "season,event,date,round,contest,side,name,club,category,status,seconds,place,score,season_setup\n"
    text += '2025,Hill,2025-05-06,,,0,Ada Finch,,,,fast,,,"{""rules"": {""k"": -1}}"\n'
    text += "2025,Hill,2025-05-06,,,1,Ada Finch,,,GONE,,,,\n2025,Hill,2025-05-06,,,2,Ben Rook,,,,,,,"
    with pytest.raises(CommandError) as refusal:
        run("import_results", sheet(text), *HILL_CLIMB)
    assert all(
        fault in str(refusal.value)
        for fault in ("row 2: “fast”", "row 3: “GONE”", "twice", "row 4: There is no", "season 2025")
    )


def test_import_of_an_export_follows_a_name_edited_in_it(sheet):
    race(make_league(), "2025-05-06", "Ada Finch,3:00", "Ben Rook,3:20")
    edited = run("export_results", "--league", "hills").replace("Ben Rook", "Cy Heron")
    run("import_results", sheet(edited), "--league", "hills")
    assert [row["name"] for row in standings("hills", "--all")] == ["Ada Finch", "Cy Heron"]
