import pytest

FIELD = "Name,Time\nAda Okafor,22:00\nBen Lindqvist,23:00\nCal Ferreira,24:00\nDee Mistry,{}\n"
TWICE = "Name,Time\nAda Okafor,3:10\nBen Lindqvist,3:30\nADA  OKAFOR,3:20\n"


@pytest.mark.parametrize(
    "time", ["2:30", "0:00", "4:02::5", "?", "", "23:75", "24:10:31", "-23:00", "#VALUE!"]
)
def test_doubtful_time_is_asked(race, time):
    [question] = race(FIELD.format(time)).open_questions
    assert (question.key, question.origin, question.assumed) == ("time-r5", "row 5", "")


@pytest.mark.parametrize(
    ("answer", "last"),
    [
        ("25:30", ("Dee Mistry", 1530, "")),
        ("keep", ("Dee Mistry", 150, "")),
        ("dnf", ("Dee Mistry", None, "DNF")),
        ("skip", ("Cal Ferreira", 1440, "")),
    ],
)
def test_doubtful_time_answered(race, results, answer, last):
    result = results(race(FIELD.format("2:30"), answers={"time-r5": answer}))[-1]
    assert (result.name, result.seconds, result.status) == last


def test_doubtful_time_with_invalid_answer(race):
    [question] = race(FIELD.format("?"), answers={"time-r5": "soon"}).open_questions
    assert "“soon” is not a time" in question.text


def test_unusual_time_only_warns(race, results):
    assert [bool(result.warning) for result in results(race(FIELD.format("48:00")))] == [False] * 3 + [True]


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("first", [(190, True, False), (200, False, False)]),
        ("second", [(190, False, False), (200, True, False)]),
        ("different", [(190, True, False), (200, True, True)]),
        ("skip-first", [(200, True, False)]),
        ("skip-second", [(190, True, False)]),
    ],
)
def test_same_rider_twice(race, results, answer, expected):
    assert [question.key for question in race(TWICE).open_questions] == ["twice-r4"]
    found = results(race(TWICE, answers={"twice-r4": answer}))
    assert [
        (each.seconds, each.rated, bool(each.identity)) for each in found if each.seconds != 210
    ] == expected


@pytest.mark.parametrize(
    ("header", "first", "second", "asked"),
    [
        ("Club", "Fell RC", "Dale CC", 0),
        ("Member No", "12", "13", 0),
        ("Club", "Fell", "Fell RC", 1),
        ("Bib", "1", "2", 1),
    ],
)
def test_namesakes_told_apart(race, header, first, second, asked):
    assert (
        len(race(f"Name,{header},Time\nJo Park,{first},3:10\nJo Park,{second},3:20").open_questions) == asked
    )
