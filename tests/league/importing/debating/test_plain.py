import datetime as dt

import pytest

from league.importing import read
from league.importing.draft import ReadOptions, Scope, Source

DAY = dt.date(2025, 3, 8)
PAIRS = ("Imogen Platt,Farid Osei", "Wendy Lau,Oskar Brandt", "Priya Nair,Tom Keogh", "Ada Moss,Luis Ferro")


def read_lines(*lines, **options):
    source = Source("Spring Open.csv", "\n".join(lines).encode())
    return read("room", [source], ReadOptions(**{"date": DAY, **options}))


def header(result="Place"):
    return f"Round,Room,Team,Speaker 1,Speaker 2,{result}"


def room(results="1 2 3 4", round_="1", name="Hall", pairs=PAIRS, teams="ABCD"):
    return [
        f"{round_},{name},{team},{pair},{result}"
        for team, pair, result in zip(teams, pairs, results.split(), strict=False)
    ]


def contests(draft):
    assert draft.ready, (draft.problems, draft.open_questions)
    return [contest for event in draft.events for contest in event.contests]


@pytest.mark.parametrize(
    ("column", "round_", "results", "places", "elimination"),
    [
        ("Rank", "1", "2 1 4 3", [2, 1, 4, 3], False),
        ("Result", "1", "2nd 1st 4th Third", [2, 1, 4, 3], False),
        ("Result", "1", "loss Win", [2, 1], False),
        ("Points", "1", "0 1", [2, 1], False),
        ("Points", "1", "0 1 2 3", [4, 3, 2, 1], False),
        ("Points", "1", "3 2 0 0", [1, 2, 3, 3], False),
        ("Points", "1", "1 0 0 0", [1, 2, 2, 2], False),
        ("Points", "Gold", "1 0 0 0", [1, 2, 2, 2], True),
        ("Points", "6", "1 0 1 0", [1, 2, 1, 2], True),
        ("Place", "Semifinals", "1 3 1 3", [1, 2, 1, 2], True),
        ("Result", "6", "advancing eliminated eliminated eliminated", [1, 2, 2, 2], True),
    ],
)
def test_sheet_results_become_places(column, round_, results, places, elimination):
    (contest,) = contests(read_lines(header(column), *room(results, round_)))
    assert [result.place for result in contest.results[::2]] == places
    assert contest.elimination is elimination


@pytest.mark.parametrize(("column", "results"), [("Result", "3 2 1 0"), ("Points", "4 3 2 1")])
def test_sheet_figures_that_deny_their_header_are_asked(column, results):
    lines = header(column), *room(results)
    assert [question.assumed for question in read_lines(*lines).open_questions] == [""]
    assert contests(read_lines(*lines, answers={"result-order": "points"}))[0].results[0].place == 1


def test_sheet_row_per_speaker_with_placeholders_iron_and_details():
    draft = read_lines(
        "Round,Room,Side,Team,Speaker,Institution,Region,Category,Points",
        "1,Hall,Opening Government,A,Imogen Platt,Ashby,North,esl; Women; Novice,3",
        "1,Hall,OG,A,imogen platt,Ashby,North,,3",
        "1,Hall,OO,B,Redacted,Ashby,,ESL,",
        "1,Hall,OO,B,Wendy Lau,,,n/a,2",
        "1,Hall,CG,C,,,,,1",
        "1,Hall,CG,C,-,,,,1",
        "1,Hall,CO,D,Swing 2,,,,0",
        "1,Hall,CO,D,Ann Swing,,,,0",
    )
    results = contests(draft)[0].results
    assert [(result.name, result.position, result.place) for result in results] == [
        ("Imogen Platt", "OG", 1), ("", "OO", 2), ("Wendy Lau", "OO", 2), ("", "CG", 3), ("", "CG", 3),
        ("", "CO", 4), ("Ann Swing", "CO", 4),
    ]  # fmt: skip
    first = results[0]
    assert (first.club, first.region, first.categories, first.origin) == (
        "Ashby",
        "North",
        ("ESL", "Novice"),
        "row 2",
    )
    assert results[1].categories == results[2].categories == ()


def test_sheet_merged_cells_and_round_headings():
    lines = ["Hall,A,Imogen Platt,win", ",,Farid Osei", ",B,Wendy Lau,loss", ",,Oskar Brandt"]
    draft = read_lines(
        "Room,Team,Speaker,Result", "Round 1", *lines, "Round 2", *lines, "Tabbed by: the committee"
    )
    assert [(contest.round, [result.place for result in contest.results]) for contest in contests(draft)] == [
        ("Round 1", [1, 1, 2, 2]),
        ("Round 2", [1, 1, 2, 2]),
    ]


def test_sheet_shuffled_rows_are_played_in_order():
    rows = room("1 2 2 2", "Final") + room(round_="R10") + room(round_="2") + room(round_="round 1")
    draft = read_lines(header(), *rows[::2], *rows[1::2])
    assert [contest.round for contest in contests(draft)] == ["Round 1", "Round 2", "Round 10", "Final"]
    assert (draft.events[0].name, draft.events[0].scope) == ("Spring Open", Scope.EVENT)


def test_sheet_of_some_rounds_replaces_only_those():
    assert read_lines(header(), *room(round_="3")).events[0].scope == Scope.ROUNDS


def test_sheet_tournament_spans_days_but_not_weeks():
    days = (("2025-03-08", "1"), ("2025-03-09", "2"), ("2025-03-22", "1"), ("2025-03-23", "1"))
    rows = [f"Cup,{day},{row}" for day, round_ in days for row in room(round_=round_)]
    draft = read_lines(f"Tournament,Date,{header()}", *rows, date=None)
    assert [(event.date.day, len(event.contests)) for event in draft.events] == [(8, 2), (22, 1), (23, 1)]


@pytest.mark.parametrize("rows", [["bye"], ["1"], ["win", "forfeit"], ["", ""]])
def test_sheet_bye_forfeit_or_unplayed_room_is_noted(rows):
    extra = [f"2,Attic,{team},{pair},{result}" for team, pair, result in zip("AB", PAIRS, rows, strict=False)]
    draft = read_lines(header(), *room(), *extra)
    assert len(contests(draft)) == 1
    assert any("moves no rating" in note for note in draft.notes)


@pytest.mark.parametrize("place", ["5", "5th"])
def test_sheet_place_below_fourth_is_a_problem(place):
    (problem,) = read_lines(header(), *room(f"1 2 3 {place}")).problems
    assert str(problem) == f"row 5: “{place}” is not a place in a debate."


def test_sheet_lists_all_its_problems():
    draft = read_lines(
        header(),
        *room("1 2 3 soon"),
        *room("1 2 3 -", "2"),
        *room("3", "3"),
        *room("1 2", "4"),
        *room("2 2", "4"),
    )
    assert {problem.origin for problem in draft.problems} == {"row 5", "row 9", "row 10", "row 13"}


@pytest.mark.parametrize(("right", "slip"), [("Cup", "Cpu"), ("Hall", "Hal"), ("Cup,1", "Cup,11")])
def test_sheet_misspelt_row_is_not_taken_for_a_bye(right, slip):
    first, *others = (f"Cup,{row}" for row in room())
    draft = read_lines(f"Tournament,{header()}", first.replace(right, slip), *others)
    assert [problem.origin for problem in draft.problems] == ["row 2"]


def test_round_saved_with_a_decimal_point_is_the_same_round():
    assert [each.round for each in contests(read_lines(header(), *room(round_="3.0")))] == ["Round 3"]


def test_sheet_without_rooms_for_many_teams_is_a_problem():
    pairs = [f"Ada {team}ell,Ben {team}ell" for team in "WXYZ"]
    draft = read_lines(header(), *room(name=""), *room(name="", pairs=pairs, teams="WXYZ"))
    assert "8 teams" in draft.problems[0].cause


def identities(draft):
    return [r.identity for contest in contests(draft) for r in contest.results if r.name == "Imogen Platt"]


def test_namesakes_in_one_round_are_two_people():
    pairs = (*PAIRS[:3], "Imogen Platt,Luis Ferro")
    assert identities(read_lines(header(), *room(pairs=pairs))) == ["A", "D"]


@pytest.mark.parametrize(("answer", "expected"), [("same", ["", ""]), ("different", ["A", "E"])])
def test_namesakes_in_different_rounds_are_asked(answer, expected):
    lines = header(), *room(), *room(round_="2", teams="EBCD", pairs=("Imogen Platt,Rhea Bench", *PAIRS[1:]))
    (question,) = read_lines(*lines).open_questions
    assert identities(read_lines(*lines, answers={question.key: answer})) == expected


def test_namesakes_are_not_asked_when_everyone_changes_team():
    assert identities(read_lines(header(), *room(), *room(round_="2", teams="DCBA"))) == ["", ""]


@pytest.mark.parametrize(("name", "events", "rooms"), [("wudc-2021", 1, 865), ("bp-circuit", 56, 4032)])
def test_sheet_real_tabs(real_data, name, events, rooms):
    draft = read("room", [Source(name, (real_data / "debating" / f"{name}.csv").read_bytes())], ReadOptions())
    assert (len(draft.events), len(contests(draft))) == (events, rooms)
