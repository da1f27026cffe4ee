import datetime as dt

from django.utils import timezone

from league.models import Event, Result
from league.writing import edits
from tests.support.leagues import race
from tests.support.reading import amend

FIRST = "/hills/events/2025-05-06-quarry-bank/"


def test_race_shows_speed_share_and_ratings(hills, visit):
    headings = ("Place", "Rider", "Time", "Speed (mph)", "% of winner", "Before", "After", "Change")
    assert visit(FIRST).columns("Quarry Bank", *headings) == [
        ("1", "Ada Finch", "3:00", "20.0", "100.0", "100.00", "100.31", "+0.31"),
        ("2", "Ben Rook", "3:20", "18.0", "90.0", "100.00", "100.06", "+0.06"),
        ("3", "Cat Heron", "4:00", "15.0", "75.0", "100.00", "99.63", "−0.37"),
    ]


def test_race_follows_the_leagues_units_and_dates(hills, visit):
    amend(hills, hills, unit="km", date_format="M j, Y")
    shown = visit(FIRST)
    assert "May 6, 2025 · 1.61 km" in shown.text
    assert shown.table("Quarry Bank")[0]["Speed (km/h)"] == "32.2"


def test_race_in_one_category_keeps_overall_places(hills, visit):
    assert visit(f"{FIRST}?category=women").columns("Quarry Bank", "Place") == [("1",), ("3",)]


def test_race_lists_non_finishers_and_unrated_rides_last(hills, visit):
    race(hills, "2025-05-20", "Ada Finch,DNF", "Ben Rook,3:00.5", "Cat Heron,2:50", "Dev Plover,3:30")
    amend(hills, Result.objects.get(seconds=170), rated=False)
    rows = visit("/hills/events/2025-05-20-quarry-bank/").table("Quarry Bank")
    assert [(row["Place"], row["Time"]) for row in rows] == [
        ("1", "3:00.5"),
        ("2", "3:30.0"),
        ("", "2:50.0"),
        ("", "DNF"),
    ]
    assert (rows[0]["% of winner"], rows[2]["Change"]) == ("100.0", "Not rated")


def test_event_cancelled_says_so_and_shows_no_ratings(hills, visit):
    amend(hills, hills.events.first(), cancelled=True)
    shown = visit(FIRST)
    assert "This event was cancelled" in shown.text
    assert shown.columns("Quarry Bank", "After") == [("",)] * 3
    assert "Quarry Bank Cancelled" in visit("/hills/events/").text


def test_event_list_names_winners_newest_first(hills, visit):
    assert visit("/hills/events/").columns("Events", "Event", "Result", "Riders") == [
        ("Mill Lane", "Ben Rook 3:10", "3"),
        ("Quarry Bank", "Ada Finch 3:00", "3"),
    ]


def test_front_page_shows_leaders_latest_movers_and_next(hills, visit):
    amend(hills, hills.seasons.get(), min_events=2)
    soon = timezone.localdate() + dt.timedelta(days=3)
    edits.save(hills, Event(league=hills, season=hills.seasons.get(), name="Long Drag", date=soon))
    shown = visit("/hills/")
    assert "Club Open Ben Rook Leading 100.34" in shown.text
    assert "1 Ben Rook Fellside Wheelers 3:10" in shown.section("Latest: Mill Lane")
    movers = shown.section("Biggest movers")
    assert movers.index("+0.28") < movers.index("+0.18") < movers.index("−0.46")
    assert "Cat Heron" not in movers
    assert "Long Drag" in shown.section("Coming up")
    assert "No results yet" in visit(f"/hills/events/{soon}-long-drag/").text


def test_event_link_preview_names_the_winner(hills, visit):
    assert 'property="og:description" content="Ada Finch 3:00 · 6 May 2025 · 1 mi"' in visit(FIRST).html
