import datetime as dt

import pytest

from league.importing import read
from league.importing.draft import ReadOptions, Source


def read_text(text):
    source = Source("tab.csv", text.replace("|", "\n").encode())
    return read("room", [source], ReadOptions(date=dt.date(2025, 3, 8)))


def rooms(draft):
    assert draft.ready, (draft.problems, draft.open_questions)
    return [[(each.name, each.place) for each in room.results] for room in draft.events[0].contests]


@pytest.mark.parametrize(
    "text",
    [
        "Team,First name,Surname,Place|X,Ada,Finch,1|Y,Ben,Rook,2",
        "Team,Speaker 1,Speaker 2,Place|X,Ada Finch,(iron),1|Y,Ben Rook,Ben Rook (Ironman),2",
    ],
)
def test_plain_names_in_parts_or_marked_iron_are_one_speaker(text):
    assert rooms(read_text(text)) == [[("Ada Finch", 1), ("Ben Rook", 2)]]


def test_plain_round_without_places_is_read_by_its_points():
    text = "Round,Team,Speaker,Place,Points|1,X,Ada,1,|1,Y,Ben,2,|Final,X,Ada,,0|Final,Y,Ben,,1"
    assert rooms(read_text(text)) == [[("Ada", 1), ("Ben", 2)], [("Ada", 2), ("Ben", 1)]]


def test_plain_speech_is_not_taken_for_a_team():
    draft = read_text("Speaker,Position,Place|Ada,PM,1|Cy,DPM,1|Ben,LO,2|Di,DLO,2")
    assert str(draft.problems[0]) == "row 2: “PM” is a speech. Give the team, or its side."
