import datetime as dt

import pytest

from league.models import Event
from league.writing import edits
from tests.support.leagues import make_league, plan, race, race_sheet, upload

pytestmark = pytest.mark.django_db


def test_results_under_another_name_fill_the_calendars_event():
    league = make_league()
    race(league, "2025-05-06", "Ada Finch,3:00", "Ben Rook,3:20")
    day = dt.date(2025, 5, 13)
    edits.save(
        league, Event(league=league, season=league.seasons.get(), name="Mill Lane", date=day, metres=900)
    )
    sheet, named = race_sheet("Ada Finch,4:00", "Cy Heron,4:20"), {"event": "Tuesday climb", "date": day}
    (question,) = plan(league, sheet, **named).draft.open_questions
    change = upload(league, sheet, answers={question.key: question.choices[0].value}, **named)
    assert change.summary == "Published Mill Lane, 2025-05-13"
    event = league.events.get(date=day)
    assert (event.name, event.metres, event.contests.get().results.count()) == ("Mill Lane", 900, 2)


def test_results_dated_in_the_future_are_noted():
    planned = plan(make_league(), race_sheet("Cy Heron,3:05"), event="Quarry Bank", date="2095-05-13")
    assert any("13 May 2095 is still to come" in note for note in planned.draft.notes)


def test_results_for_a_cancelled_event_are_noted():
    league = make_league()
    race(league, "2025-05-06", "Ada Finch,3:00")
    event = league.events.get()
    event.cancelled = True
    edits.save(league, event)
    planned = plan(league, race_sheet("Ada Finch,3:05"), event=event.name, date=event.date)
    assert any("count for nothing" in note for note in planned.draft.notes)


def test_each_renamed_and_moved_event_of_a_file_is_known_by_its_own_times():
    league = make_league()
    race(league, "2025-05-06", "Ada Finch,3:00", "Ben Rook,3:20")
    race(league, "2025-05-13", "Ada Finch,4:00", "Ben Rook,4:20")
    sheet = (
        "Date,Event,Name,Time\n"
        "2025-08-05,North Hill,Ada Finch,4:00\n2025-08-05,North Hill,Ben Rook,4:20\n"
        "2025-08-12,South Hill,Ada Finch,3:20\n2025-08-12,South Hill,Ben Rook,3:00\n"
        "2025-08-19,West Hill,Ada Finch,3:00\n2025-08-19,West Hill,Ben Rook,3:20\n"
    )
    north, west = (question.text for question in plan(league, sheet).draft.open_questions)
    first, second = league.events.all()
    assert f"“North Hill” on 2025-08-05 looks like {second}," in north
    assert f"“West Hill” on 2025-08-19 looks like {first}," in west
