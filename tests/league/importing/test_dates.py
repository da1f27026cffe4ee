import datetime as dt

import pytest

from league.importing.dates import parse_date


@pytest.mark.parametrize(
    "text", ["14 May 2025", "Wed 14th May 25", "May 14, 2025", "14/5/25", "2025-05-14T19:00", "45791"]
)
def test_parse_date_with_one_meaning(text):
    assert parse_date(text) == dt.date(2025, 5, 14)


@pytest.mark.parametrize(
    ("text", "cause"), [("01/02/2025", "day first or month first"), ("14 May", "not a date")]
)
def test_parse_date_with_doubtful_text(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_date(text)
