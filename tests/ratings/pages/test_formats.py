import pytest
from hypothesis import given
from hypothesis import strategies as st

from league.clock import clock_text
from ratings.pages import formats


@pytest.mark.parametrize(
    ("seconds", "text"),
    [(59.9996, "1:00"), (185.2, "3:05.2"), (600, "10:00"), (3729.25, "1:02:09.25"), (7, "0:07")],
)
def test_clock_writes_times(seconds, text):
    assert clock_text(seconds) == text


def test_signed_never_shows_a_negative_zero():
    assert [formats.signed(value, 1) for value in (-0.04, 0.04, -0.06, 2)] == ["0.0", "0.0", "−0.1", "+2.0"]


def test_percent_keeps_certainty_for_the_certain():
    assert [formats.percent(share) for share in (0, 0.001, 0.5, 0.999, 1)] == [
        "0%",
        "<1%",
        "50%",
        ">99%",
        "100%",
    ]


def test_ordinal_knows_the_teens():
    assert (
        " ".join(map(formats.ordinal, (1, 2, 3, 4, 11, 12, 21, 113)))
        == "1st 2nd 3rd 4th 11th 12th 21st 113th"
    )


@given(st.lists(st.floats(-50, 50), min_size=1, max_size=200))
def test_round_to_total_adds_up_and_stays_close(values):
    rounded = formats.round_to_total(values, 2)
    assert rounded.sum() == pytest.approx(round(sum(values), 2), abs=1e-6)
    assert max(abs(rounded - values)) <= 0.01 + 1e-9
