import pytest

from league.importing.names import name_key
from league.matching.duplicates import likely_duplicate_clubs, likely_duplicate_competitors
from league.matching.similar import SimilarClubs, SimilarPeople, name_ends
from league.writing import edits
from league.writing.merging import mark_distinct
from tests.support.leagues import HOME_CLUB, make_league, plan, race, race_sheet, standings, upload

pytestmark = pytest.mark.django_db

NEXT = {"event": "Quarry Bank", "date": "2025-05-13"}
LATER = {"event": "Quarry Bank", "date": "2025-05-20"}


@pytest.fixture
def league():
    league = make_league()
    race(league, "2025-05-06", "Tracey Finch,3:00", "Seán O’Rook,3:20")
    return league


def events_by_name(league):
    return sorted((each.name, each.events) for each in standings(league))


def alike(one, other):
    similar = SimilarPeople()
    similar.add(other, name_key(other), name_ends(other))
    return bool(similar.like(name_key(one), name_ends(one)))


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("Tracy Finch", "Tracey Finch", True),
        ("Adnrew Rook", "Andrew Rook", True),
        ("Andrew Rooke", "Andrew Rook", True),
        ("Chris Heron", "Christopher Heron", True),
        ("Bill Heron", "William Heron", True),
        ("C. Heron", "Cora Heron", True),
        ("Cora Jane Heron", "Cora Heron", True),
        ("Heron Cora", "Cora Heron", True),
        ("Cora Heron-Lark", "Cora Heron", True),
        ("Cora Heron-Lark", "Cora Heron-Swift", False),
        ("Sheila Heron", "Simon Heron", False),
        ("Tom Heron Jnr", "Tom Lark Jnr", False),
        ("Player0017", "Player0018", False),
        ("Quizzard", "Quizard", True),
    ],
)
def test_similar_people(one, other, expected):
    assert (alike(one, other), alike(other, one)) == (expected, expected)


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("Tarnside", "Tarnside HRC", True),
        ("Fellside Wheelers", "Fellside Whelers CC", True),
        ("Fellside Wheelers", "FWCC", True),
        ("Fellside Wheelers", "Dale Wheelers", False),
        ("Fellside Wheelers", "Fellside Whs", True),
        ("Fellside Wheelers", "Fellside", True),
        ("Fellside", "Fellside Wheelers CC", True),
        ("Fellside Wheelers", "Fellside Harriers", False),
        ("Fellside Wheelers", "Fellside RC", False),
        ("KCC", "LCC", False),
    ],
)
def test_similar_clubs(one, other, expected):
    similar = SimilarClubs()
    similar.add(one, one)
    assert bool(similar.like(other)) == expected


def test_club_assumed_not_to_be_the_home_club_is_noted(league):
    planned = plan(league, race_sheet("Cy Heron,3:05,Fellside Whs"), assume=True, **NEXT)
    assert any("its people are guests" in note for note in planned.draft.notes)


def test_case_accents_spacing_and_apostrophes_make_no_new_person(league):
    planned = plan(league, race_sheet("TRACEY  FINCH,3:05", "sean o'rook,3:25"), **NEXT)
    assert planned.draft.ready and planned.new_people == []


def test_near_match_is_asked_and_the_answer_same_is_remembered(league):
    sheet = race_sheet("Tracy Finch,3:05", "Cy Heron,3:25")
    (question,) = plan(league, sheet, **NEXT).draft.open_questions
    assert (question.origin, question.assumed) == ("row 2", "new")
    upload(league, sheet, answers={question.key: question.choices[0].value}, **NEXT)
    race(league, "2025-05-20", "Tracy Finch,3:07", "Cy Heron,3:28", assume=False)
    assert ("Tracey Finch", 3) in events_by_name(league)


def test_near_match_answered_different_is_not_raised_again(league):
    sheet = race_sheet("Tracy Finch,3:05", "Cy Heron,3:25")
    (question,) = plan(league, sheet, **NEXT).draft.open_questions
    upload(league, sheet, answers={question.key: "new"}, **NEXT)
    assert plan(league, race_sheet("Tracy Finch,3:09", "Cy Heron,3:29"), **LATER).draft.ready
    assert likely_duplicate_competitors(league) == []


def test_near_match_taken_as_new_unasked_is_a_likely_duplicate(league):
    race(league, "2025-05-13", "Tracy Finch,3:05", "Cy Heron,3:25")
    (pair,) = likely_duplicate_competitors(league)
    assert [each.name for each in pair] == ["Tracey Finch", "Tracy Finch"]
    mark_distinct(*pair)
    assert likely_duplicate_competitors(league) == []


def test_near_match_on_the_same_sheet_is_someone_else(league):
    assert plan(league, race_sheet("Tracy Finch,3:05", "Tracey Finch,3:25"), **NEXT).draft.ready


def test_namesakes_are_told_apart_by_club():
    league = make_league()
    race(league, "2025-05-06", "Jo Lark,3:00,Tarn CC", "Jo Lark,4:00,Dale RT", assume=False)
    race(league, "2025-05-13", "Jo Lark,4:05,Dale RT", "Cy Heron,3:30,Tarn CC", assume=False)
    assert sorted((each.club.name, each.events) for each in standings(league) if each.name == "Jo Lark") == [
        ("Dale RT", 2),
        ("Tarn CC", 1),
    ]
    (question,) = plan(
        league, race_sheet("Jo Lark,3:02", "Cy Heron,3:33"), assume=True, **LATER
    ).draft.open_questions
    assert [choice.label for choice in question.choices][:2] == [
        "It is Jo Lark (Tarn CC)",
        "It is Jo Lark (Dale RT)",
    ]


def test_namesakes_are_told_apart_by_membership_number():
    league = make_league()
    header = "Name,Membership number,Time\n"
    upload(league, header + "Jo Lark,11,3:00\nJo Lark,22,4:00", assume=False, **NEXT)
    upload(league, header + ",22,4:05\nJoe Lark,11,3:05", assume=False, **LATER)
    assert events_by_name(league) == [("Jo Lark", 2), ("Jo Lark", 2)]


def test_a_number_under_an_unlike_name_is_asked():
    league = make_league()
    header = "Name,Membership number,Time\n"
    upload(league, header + "Jo Lark,11,3:00\nCy Heron,22,4:00", **NEXT)
    draft = plan(league, header + "Di Swift,11,3:05\n,33,4:05", **LATER).draft
    assert "number 11" in draft.open_questions[0].text
    assert "number 33" in str(draft.problems[0])


def test_club_spelling_is_asked_once(league):
    sheet = race_sheet(f"Tracey Finch,3:05,{HOME_CLUB} CC", "Cy Heron,3:25,Dale RT")
    (question,) = plan(league, sheet, **NEXT).draft.open_questions
    upload(league, sheet, answers={question.key: question.choices[0].value}, **NEXT)
    race(league, "2025-05-20", f"Cy Heron,3:27,{HOME_CLUB} CC", "Tracey Finch,3:08,", assume=False)
    assert {each.name for each in standings(league) if each.member} == {"Tracey Finch", "Cy Heron"}
    assert likely_duplicate_clubs(league) == []


def test_similar_teams_in_one_file_are_not_asked():
    league = make_league("football")
    sheet = "Date,Home,Away,Score\n2025-05-03,Gambria,Reds,1-0\n2025-05-10,Zambria,Reds,0-0"
    assert plan(league, sheet).draft.ready


def test_unknown_number_without_a_name_can_be_settled_without_changing_the_file(league):
    sheet = "Name,Time\n41,3:00\nSeán O’Rook,3:20"
    (problem,) = plan(league, sheet, **NEXT).draft.problems
    assert "no one is known by the membership number 41" in problem.cause
    tracey = league.competitors.get(name="Tracey Finch")
    tracey.number = "41"
    edits.save(league, tracey)
    (problem,) = plan(league, f"{sheet}\nTracey Finch,3:05", **NEXT).draft.problems
    assert "belongs to Tracey Finch, who is already in this race" in problem.cause
    upload(league, sheet, **NEXT)
    assert events_by_name(league) == [("Seán O’Rook", 2), ("Tracey Finch", 2)]


def test_other_spelling_in_another_league_matches_no_one_here(league):
    tracey = league.competitors.get(name="Tracey Finch")
    tracey.name = "Tracey Lark"
    edits.save(league, tracey)
    planned = plan(make_league(slug="other"), race_sheet("Tracey Finch,3:00"), **NEXT)
    assert [(each.name, each.pk) for each in planned.people] == [("Tracey Finch", None)]


def debate(league, date, *speakers):
    rows = [
        f'{number},Ashby,"{name}",1\n{number},Kelder,Tom Keogh,2' for number, name in enumerate(speakers, 1)
    ]
    upload(league, "\n".join(["Round,Team,Speaker,Place", *rows]), event="Open", date=date, assume=False)
    return sorted(league.competitors.exclude(name="Tom Keogh").values_list("name", flat=True))


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("Okafor, Ada", "Ada Okafor"),
        ("van der Berg, Ada", "Ada van der Berg"),
        ("Lau, Mei Ling", "Mei Ling Lau"),
    ],
)
def test_speaker_with_surname_first_is_one_person_whichever_way_they_are_stored(written, spoken):
    league = make_league("debating")
    assert debate(league, "2025-03-08", written, spoken) == [spoken]
    league.competitors.filter(name=spoken).update(**stored_as(written))
    assert debate(league, "2025-06-08", spoken, written, spoken) == [written]


def stored_as(name):
    start, end = name_ends(name)
    return {"name": name, "key": name_key(name), "name_start": start, "name_end": end}


def test_speaker_cell_of_two_whole_names_is_not_turned_round():
    assert debate(make_league("debating"), "2025-03-08", "Ada Moss, Luis Ferro") == ["Ada Moss, Luis Ferro"]
