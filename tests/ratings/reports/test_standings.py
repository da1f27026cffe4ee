import datetime as dt

import pytest

from league.models import Entry
from league.writing import edits
from league.writing.journal import RefusedError
from league.writing.seasons import reopen_season, start_season
from ratings.reports.standings import Standings, latest_season
from ratings.reports.titles import close_season, season_titles
from tests.support.leagues import HOME_CLUB, make_league, race, standings, upload
from tests.support.reading import amend

pytestmark = pytest.mark.django_db


def weeks(league, count, *rows, first="2025-05-06"):
    for week in range(count):
        race(league, str(dt.date.fromisoformat(first) + dt.timedelta(weeks=week)), *rows)


def holders(league):
    return {title.name: [each.name for each in title.holders] for title in season_titles(standings(league))}


def row(league, name, season=None):
    return next(each for each in standings(league, season) if each.name == name)


def debate(league, date, winner, loser, category=""):
    rows = [f"Round 1,A,Gov,{winner},{category},1", f"Round 1,A,Opp,{loser},,2"]
    upload(league, "\n".join(["Round,Room,Team,Speaker,Category,Place", *rows]), event="Open", date=date)


def test_titles_go_to_the_best_eligible_rider_of_each_kind():
    league = make_league()
    field = [f"Ada Finch,3:30,{HOME_CLUB},F", f"Ben Rook,3:20,{HOME_CLUB},", "Cy Heron,3:10,Tarn CC,M"]
    weeks(league, 4, *field, f"Dan Quick,2:00,{HOME_CLUB},M", "Eve Lark,3:00,,F")
    weeks(league, 1, *field, f"Dan Quick,DNF,{HOME_CLUB},M", first="2025-07-01")
    assert holders(league) == {
        "Club Open": ["Ben Rook"],
        "Club Women": ["Ada Finch"],
        "Guest Open": ["Cy Heron"],
        "Guest Women": [],
    }
    assert (row(league, "Dan Quick").rank, row(league, "Dan Quick").events_needed) == (1, 1)


def test_equal_ratings_share_a_title_and_a_rank():
    league = make_league()
    weeks(league, 5, "Ada Finch,3:00,Tarn CC", "Cy Heron,3:41,Tarn CC", "Ben Rook,3:00,Tarn CC")
    assert holders(league)["Guest Open"] == ["Ada Finch", "Ben Rook"]
    assert [each.rank for each in standings(league)] == [1, 1, 3]


def test_movement_and_change_are_since_the_last_event():
    league = make_league()
    race(league, "2025-05-06", "Ada Finch,3:00", "Ben Rook,3:20", "Cy Heron,4:00")
    race(league, "2025-05-13", "Ben Rook,3:10", "Ada Finch,3:15", "Di Swift,4:20")
    race(league, "2025-05-20", "Ben Rook,3:00", "Ada Finch,5:00", "Eve Lark,9:00")
    assert [(each.name, each.movement) for each in standings(league)] == [
        *(("Ben Rook", 1), ("Ada Finch", -1), ("Cy Heron", 0), ("Di Swift", 0), ("Eve Lark", None))
    ]
    earlier = standings(league, until=dt.date(2025, 5, 14))[0]
    assert (earlier.name, earlier.events) == ("Ada Finch", 2)
    assert earlier.change == pytest.approx(100.494587 - 100.312782, abs=1e-6)
    assert earlier.recent == pytest.approx((100, 100.312782, 100.494587))


def test_standings_as_of_an_event_leave_out_later_ones_that_day():
    league = make_league()
    race(league, "2025-05-06", "Ada Finch,3:00", "Ben Rook,3:20", event="Morning")
    race(league, "2025-05-06", "Cy Heron,3:05", "Di Swift,3:25", event="Evening")
    assert [each.name for each in standings(league, until=league.events.first())] == ["Ada Finch", "Ben Rook"]


@pytest.mark.parametrize(
    ("later", "club"),
    [("Tarn CC", "Tarn CC"), ("Unattached", None), ("", HOME_CLUB)],
    ids=["moved", "left", "blank"],
)
def test_club_is_the_latest_stated(later, club):
    league = make_league()
    race(league, "2025-05-13", f"Ada Finch,3:00,{later}", "Ben Rook,3:20,Tarn CC")
    race(league, "2025-05-06", f"Ada Finch,3:05,{HOME_CLUB}", "Ben Rook,3:25,Tarn CC")
    ada = row(league, "Ada Finch")
    assert (ada.club and ada.club.name, ada.member) == (club, club == HOME_CLUB)


@pytest.mark.parametrize(("cell", "member"), [("", True), (",", False)], ids=["no club column", "blank cell"])
def test_next_season_remembers_the_category_and_an_unmentioned_club(cell, member):
    league = make_league()
    race(league, "2024-05-07", f"Ada Finch,3:00,{HOME_CLUB},F", "Ben Rook,3:20,Tarn CC,M")
    race(league, "2025-05-06", f"Ada Finch,3:05{cell}", f"Ben Rook,3:25{cell and ',Tarn CC'}")
    ada = row(league, "Ada Finch")
    assert ([each.name for each in ada.categories], ada.member) == (["Women"], member)


def test_the_organisers_entry_overrides_later_sheets():
    league = make_league()
    race(league, "2025-05-06", "Ada Finch,3:00,Tarn CC,M", "Ben Rook,3:20,Tarn CC,M")
    ada = league.competitors.get(name="Ada Finch")
    edits.save(league, Entry(season=league.seasons.get(), competitor=ada, categories="women", member=True))
    weeks(league, 4, "Ada Finch,3:01,Tarn CC,M", "Ben Rook,3:21,Tarn CC,M", first="2025-06-03")
    assert holders(league)["Club Women"] == ["Ada Finch"]


def test_hiding_takes_effect_before_any_recompute():
    league = make_league()
    weeks(league, 5, "Ada Finch,3:00,Tarn CC", "Ben Rook,3:20,Tarn CC")
    amend(league, league.competitors.get(name="Ada Finch"), hidden=True, rerate=False)
    table = Standings(league.seasons.get())
    assert (table[0].name, table[0].slug, table[0].club) == ("Anonymous", "", None)
    assert not table.named("finch").any()
    assert season_titles(table)[2].holders[0].name == "Anonymous"


def test_closing_records_champions_and_freezes_the_season():
    league = make_league()
    weeks(league, 5, "Ada Finch,3:00,Tarn CC", "Ben Rook,3:20,Tarn CC")
    close_season(league.seasons.get())
    titles = season_titles(standings(league))
    assert [(title.decided, len(title.placings)) for title in titles] == [
        (True, 0),
        (True, 0),
        (True, 2),
        (True, 0),
    ]
    with pytest.raises(RefusedError, match="Reopen it"):
        edits.delete(league, league.events.first())
    with pytest.raises(RefusedError, match="Reopen it"):
        amend(league, league.seasons.get(), min_events=1)
    reopen_season(league.seasons.get())
    edits.delete(league, league.events.first())
    assert holders(league)["Guest Open"] == []


def test_latest_season_skips_one_with_no_results_yet():
    league = make_league()
    weeks(league, 1, "Ada Finch,3:00", "Ben Rook,3:20")
    season = start_season(league, name="2026", starts=dt.date(2026, 1, 1), ends=dt.date(2026, 12, 31))
    assert season.min_events == 5
    assert standings(league).season == latest_season(league) == league.seasons.get(name="2025")


def test_inactive_speakers_leave_the_list_and_return_with_their_rating():
    league = make_league("debating")
    debate(league, "2023-03-04", "Ada Finch", "Ben Rook")
    debate(league, "2024-03-02", "Cy Heron", "Di Swift")
    assert len(standings(league)) == 4
    assert [each.name for each in standings(league, until=dt.date(2024, 3, 5))] == ["Cy Heron", "Di Swift"]
    debate(league, "2025-06-07", "Ada Finch", "Cy Heron")
    assert [(each.name, each.rating) for each in standings(league)] == [
        ("Ada Finch", 1532),
        ("Cy Heron", 1500),
    ]


@pytest.mark.parametrize(
    ("reason", "listed_before"), [("graduated", True), ("retired", True), ("opted-out", False)]
)
def test_leavers_are_off_the_list_from_their_date(reason, listed_before):
    league = make_league("debating")
    debate(league, "2025-03-01", "Ada Finch", "Ben Rook")
    debate(league, "2025-09-06", "Cy Heron", "Di Swift")
    amend(league, league.competitors.get(name="Ada Finch"), left=reason, left_on=dt.date(2025, 7, 1))
    assert "Ada Finch" not in [each.name for each in standings(league)]
    assert (
        "Ada Finch" in [each.name for each in standings(league, until=dt.date(2025, 4, 1))]
    ) == listed_before


def test_debating_titles_by_category_and_public_top():
    league = make_league("debating")
    debate(league, "2025-03-01", "Ada Finch", "Ben Rook", category="ESL")
    debate(league, "2025-04-05", "Ada Finch", "Cy Heron")
    assert holders(league) == {
        "Overall": ["Ada Finch"],
        "ESL": ["Ada Finch"],
        "EFL": [],
        "Novice": ["Cy Heron"],
    }
    amend(league, league.seasons.get(), public_top=1)
    assert [each.name for each in standings(league)] == ["Ada Finch"]


def test_earlier_standings_are_the_same_whatever_was_asked_before(db):
    league, then = make_league(), {}
    for day in (6, 13, 20, 27):
        race(league, f"2025-05-{day:02}", f"Ada Finch,3:{day:02}", "Ben Rook,3:15", f"Cy Heron,3:{40 - day}")
        then[dt.date(2025, 5, day)] = list(standings(league))
        assert list(standings(league, until=dt.date(2025, 5, 6))) == then[dt.date(2025, 5, 6)]
    for day in (20, 6, 13, 20):
        assert list(standings(league, until=dt.date(2025, 5, day))) == then[dt.date(2025, 5, day)]
