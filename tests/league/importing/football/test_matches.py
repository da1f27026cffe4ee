import datetime as dt

import pytest

from league.importing import read
from league.importing.draft import ReadOptions, Scope, Source


def sheet(*lines, name="results.csv"):
    return Source(name, "\n".join(lines).encode())


def read_lines(*lines, **options):
    return read("match", [sheet(*lines)], ReadOptions(**options))


def matches(draft):
    assert draft.ready, (draft.problems, draft.open_questions)
    return [contest for event in draft.events for contest in event.contests]


@pytest.mark.parametrize(
    "lines",
    [
        (
            "Div,Date,HomeTeam,AwayTeam,FTHG,FTAG,FTR,HTHG,HTAG,HS,AS,,,",
            "D1,16/08/25,Mill,Canal,2,1,H,0,0,9,4",
            ",,,",
        ),
        ("date,home_team,away_team,home_score,away_score,neutral", "2025-08-16,Mill,Canal,2,1,FALSE"),
        ("Results", "Date;Home;Score;Away", "16 Aug 2025;Mill;2 – 1;Canal", "Thanks to all referees"),
        ("Home,Away,HG,AG", "Saturday 16 August 2025", "Mill,Canal,2,1", "Total,,2,1"),
    ],
)
def test_matches_each_layout_reads_alike(lines):
    draft = read_lines(*lines)
    (match,), (event,) = matches(draft), draft.events
    assert [(result.side, result.name, result.score) for result in match.results] == [
        (0, "Mill", 2),
        (1, "Canal", 1),
    ]
    assert (event.name, event.date, event.scope) == ("Matchday", dt.date(2025, 8, 16), Scope.CONTESTS)
    assert (match.kind, match.neutral) == ("", False)


@pytest.mark.parametrize(
    ("score", "goals"),
    [
        ("2:1", [2, 1]),
        ("1-1 (4-3 pens)", [1, 1]),
        ("0 - 3 aet", [0, 3]),
        *((text, [None, None]) for text in ("", "v", "-", "P-P", "Postponed", "NA", "15:00")),
    ],
)
def test_matches_score_or_fixture(score, goals):
    (match,) = matches(read_lines("Date,Home,Away,Score", f"2025-08-16,Mill,Canal,{score}"))
    assert [result.score for result in match.results] == goals


def test_matches_abandoned_is_skipped_and_noted():
    draft = read_lines(
        "Date,Home,Away,Score,Status", "2025-08-16,A,B,1-0,Abandoned", "2025-08-16,C,D,1-0,Played"
    )
    assert len(matches(draft)) == 1 and draft.notes[0].startswith("row 2")


def test_matches_lists_all_problems():
    rows = (
        "Mill,MILL,1,0,",
        "Mill,,1,0,",
        "A,B,1,,",
        "C,D,-1,0,",
        "E,F,1.5,0,",
        "G,H,two,0,",
        "I,J,1,0,perhaps",
    )
    draft = read_lines("Date,Home,Away,Home goals,Away goals,Neutral", *(f"2025-08-16,{row}" for row in rows))
    assert [problem.origin for problem in draft.problems] == [f"row {number}" for number in range(2, 9)]


def test_matches_unrecognised_scores_are_not_taken_for_fixtures():
    assert read_lines("Date,Home,Away,Tore", "2025-08-16,A,B,1-0").open_questions


def test_matches_are_in_kick_off_order():
    rows = ("7:45pm,A,B", "12:30,C,D", "15:00,E,F", "15:00,G,H")
    draft = read_lines("Date,Time,Home,Away", *(f"2025-08-16,{row}" for row in rows))
    assert [match.results[0].name for match in matches(draft)] == ["C", "E", "G", "A"]


@pytest.mark.parametrize(("answer", "count"), [("once", 1), ("twice", 2)])
def test_matches_repeated_row_is_asked(answer, count):
    lines = "Date,Home,Away,Score", "2025-08-16,A,B,1-0", "2025-08-16,A,B,1-0"
    (question,) = read_lines(*lines).open_questions
    assert len(matches(read_lines(*lines, answers={question.key: answer}))) == count


@pytest.mark.parametrize(
    "kinds",
    [
        {
            "FIFA World Cup": "world-cup",
            "FIFA World Cup qualification": "qualifier",
            "Copa América": "continental",
            "Euro 2024": "continental",
            "Viva World Cup": "tournament",
            "Harbour Friendship Games": "tournament",
            "Friendly": "friendly",
        },
        {"County League": "", "Gold Cup": "", "Friendly": ""},
    ],
)
def test_matches_kind_is_only_for_internationals(kinds):
    draft = read_lines("date,home,away,score,tournament", *(f"2025-08-16,A,B,1-0,{name}" for name in kinds))
    assert {match.round: match.kind for match in matches(draft)} == kinds


def test_matches_kind_column_and_neutral_ground():
    (match,) = matches(read_lines("Date,Home,Away,Score,Kind,Neutral", "2025-08-16,A,B,1-0,Friendly,TRUE"))
    assert (match.kind, match.neutral) == ("friendly", True)


@pytest.mark.parametrize(
    ("files", "seasons"),
    [
        ([["1999-08-14", "2000-05-13"]], ["1999-00"]),
        ([["2025-08-16", "2025-08-30"]], ["2025-26"]),
        ([["2025-03-01", "2025-11-01"]], ["2025"]),
        ([["1901-03-01", "2025-11-01"]], ["1901-2025"]),
        ([["2019-08-09", "2020-07-26"], ["2020-09-12"]], ["2019-20", "2020-21"]),
        ([["2026-01-10"], ["2025-09-13"]], ["2025-26"]),
    ],
)
def test_matches_each_file_is_a_season(files, seasons):
    sources = [
        sheet("Date,Home,Away,Score", *(f"{day},A,B,1-0" for day in days), name=f"{number}.csv")
        for number, days in enumerate(files)
    ]
    events = read("match", sources, ReadOptions()).events
    assert sorted({event.season for event in events}) == seasons
    assert all(event.season_inferred for event in events)


def test_matches_season_column_is_kept():
    (event,) = read_lines("Season,Date,Home,Away,Score", "Winter,2025-08-16,A,B,1-0").events
    assert (event.season, event.season_inferred) == ("Winter", False)


def test_matches_real_premier_league(real_data):
    paths = sorted((real_data / "football" / "premier-league").iterdir())
    draft = read("match", [Source(path.name, path.read_bytes()) for path in paths], ReadOptions())
    assert {match.kind for match in matches(draft)} == {""}
    assert sorted({event.season for event in draft.events}) == [path.stem[3:] for path in paths]


def test_matches_real_internationals(real_data):
    source = Source("internationals.csv", (real_data / "football" / "internationals.csv").read_bytes())
    assert len(matches(read("match", [source], ReadOptions()))) == 49_520


def test_matches_two_score_columns_are_each_sides_goals():
    (match,) = matches(read_lines("Date,Home,Score,Away,Score", "2025-08-16,Mill,2,Canal,1"))
    assert [result.score for result in match.results] == [2, 1]


@pytest.mark.parametrize("row", ["Mill,TBC,", "Winner of tie 3,Mill,", "Mill,,BYE"])
def test_matches_without_an_opponent_yet_are_skipped(row):
    draft = read_lines("Date,Home,Away,Score", "2025-08-16,Mill,Canal,2-1", f"2025-08-23,{row}")
    assert len(matches(draft)) == 1
    assert draft.notes[0].startswith("row 3: Skipped")


def test_matches_team_mistyped_once_is_a_question():
    homes = ("Canal Street", "Canal Street", "Canal Street", "Canal Stret")
    lines = ["Date,Home,Away,Score", *(f"2025-08-1{n},{home},Mill,1-0" for n, home in enumerate(homes))]
    (question,) = read_lines(*lines).open_questions
    assert (question.origin, question.text) == ("row 5", "Is “Canal Stret” a slip for “Canal Street”?")
    mended = matches(read_lines(*lines, answers={question.key: "same"}))
    assert {match.results[0].name for match in mended} == {"Canal Street"}


def test_matches_friendlies_with_a_neutral_column_are_internationals():
    draft = read_lines(
        "date,home_team,away_team,home_score,away_score,tournament,neutral",
        "2024-06-01,Arland,Borovia,2,0,Friendly,FALSE",
        "2024-06-05,Borovia,Cressia,1,2,Island Games,TRUE",
    )
    assert [match.kind for match in matches(draft)] == ["friendly", "tournament"]


def test_matches_venue_called_neutral_is_neutral_ground():
    lines = "Date,Home,Away,Score,Venue", "2025-08-16,Mill,Canal,2-1,Neutral", "2025-08-23,Mill,Canal,0-1,Rec"
    assert [match.neutral for match in matches(read_lines(*lines))] == [True, False]


def test_matches_abandoned_with_a_score_is_skipped_but_an_away_win_is_not():
    lines = "Date,Home,Away,Result", "2025-08-16,Mill,Canal,2-1"
    assert len(matches(read_lines(*lines, "2025-08-23,Canal,Mill,1-0 (abandoned)"))) == 1
    assert "not a score" in read_lines(*lines, "2025-08-23,Canal,Mill,A").problems[0].cause
