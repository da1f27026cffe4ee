import datetime as dt

import pytest

from league.importing.categories import categories_in
from league.importing.dates import parse_date
from league.importing.measures import parse_distance, parse_time
from league.importing.names import name_key, tidy_name


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Søren Kjær", "soren  KJAER"),
        ("Łucja Weiß", "Lucja Weiss"),
        ("Aoife O’Dea-Lee", "Aoife O'Dea Lee"),
        ("Rene\u0301e", "Renée"),
        ("Νίκος", "ΝΙΚΟΣ"),
    ],
)
def test_name_key_for_one_person(one, other):
    assert name_key(one) == name_key(other)


@pytest.mark.parametrize(
    ("one", "other"), [("王伟", "王芳"), ("राम", "रमा"), ("かとう", "がとう"), ("Jan", "Jane")]
)
def test_name_key_for_two_people(one, other):
    assert name_key(one) != name_key(other)


def test_tidy_name_with_invisible_characters():
    assert tidy_name("\ufeff Ana\xa0 Cruz\u200b\n") == "Ana Cruz"


@pytest.mark.parametrize(
    ("text", "metres"), [("10 mi", 16093.44), ("1,2km", 1200), ("1,200 m", 1200), ("5K", 5000)]
)
def test_parse_distance_with_unit(text, metres):
    assert parse_distance(text) == pytest.approx(metres)


@pytest.mark.parametrize(
    "text", ["14 May 2025", "Wed 14th May 25", "May 14, 2025", "14/5/25", "2025-05-14T19:00", "45791"]
)
def test_parse_date_with_one_meaning(text):
    assert parse_date(text) == dt.date(2025, 5, 14)


@pytest.mark.parametrize(
    ("parse", "text"),
    [
        (parse_distance, "10"),
        (parse_distance, "10m"),
        (parse_time, "21.34"),
        (parse_time, "0:00"),
        (parse_time, "1:75:00"),
        (parse_date, "01/02/2025"),
        (parse_date, "14 May"),
    ],
)
def test_parse_with_doubtful_text(parse, text):
    with pytest.raises(ValueError, match=r"\.$"):
        parse(text)


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ("F|W|L|Female|Ladies|WSEN|FV40|LV50|VW45-49|FU23|Women's", ("Women",)),
        ("M|Male|Open|M40|MV40|MSEN|SM25-29", ("Open",)),
        ("V40|Senior|Road bike|Men and Women|", ()),
        ("Junior Women|Women (juniors)", ("Women", "Junior")),
    ],
)
def test_categories_in_codes(texts, expected):
    assert {categories_in(text, ["Women", "Junior"]) for text in texts.split("|")} == {expected}
