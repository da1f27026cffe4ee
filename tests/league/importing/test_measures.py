import pytest

from league.importing.measures import parse_distance, parse_time


@pytest.mark.parametrize(
    ("text", "metres"), [("10 mi", 16093.44), ("1,2km", 1200), ("1,200 m", 1200), ("5K", 5000)]
)
def test_parse_distance_with_unit(text, metres):
    assert parse_distance(text) == pytest.approx(metres)


@pytest.mark.parametrize(("text", "cause"), [("10", "Give its unit"), ("10m", "Write mi for miles")])
def test_parse_distance_with_doubtful_text(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_distance(text)


@pytest.mark.parametrize(("text", "seconds"), [("２４：１８", 1458), ("4′07″", 247)])
def test_parse_time_from_other_keyboards(text, seconds):
    assert parse_time(text) == seconds


@pytest.mark.parametrize(
    ("text", "cause"),
    [("21.34", "not a time"), ("1:75:00", "not a time"), ("58²s", "not a time"), ("0:00", "more than zero")],
)
def test_parse_time_with_doubtful_text(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_time(text)
