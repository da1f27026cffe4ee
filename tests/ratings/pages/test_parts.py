import datetime as dt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from league.clock import clock_text
from ratings.pages import formats
from ratings.pages.branding import contrast, parse, theme_colours
from ratings.pages.charts import Point, rating_chart, thinned
from ratings.pages.page import Page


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


def test_contrast_matches_known_ratios():
    assert contrast(parse("000000"), parse("ffffff")) == pytest.approx(21)
    assert contrast(parse("767676"), parse("ffffff")) == pytest.approx(4.54, abs=0.005)


@given(st.binary(min_size=3, max_size=3))
def test_theme_is_legible_in_any_colour(colour):
    theme = {name: parse(value[1:]) for name, value in theme_colours(colour.hex()).items()}
    assert contrast(theme["brand"], theme["on-brand"]) >= 4.5
    assert contrast(theme["accent-light"], parse("f1f3f5")) >= 4.5
    assert contrast(theme["accent-dark"], parse("212831")) >= 4.5


def test_thinned_keeps_the_ends_and_the_peak():
    ratings = 1500.0 + np.arange(5000) % 7
    ratings[3333] = 2000
    kept = thinned(ratings)
    assert len(kept) < 410
    assert {0, 3333, 4999} <= set(kept)


def test_chart_spreads_a_days_results_before_its_date(hills, rf):
    march, june = dt.date(2025, 3, 1), dt.date(2025, 6, 1)
    ada = [
        Point("Ada", march, "", 1, opening=True),
        *(Point("Ada", day, "", 1) for day in (march, march, june)),
    ]
    ben = [Point("Ben", june, "", 1, opening=True), Point("Ben", june, "", 1)]
    figure = rating_chart(Page(rf.get("/"), hills), "Two", [ada, ben]).figure
    assert [line["x"] for line in figure["data"]] == [[0, 0.5, 1, 2], [1, 2]]
    assert figure["layout"]["xaxis"]["ticktext"] == ["1 Mar 2025", "1 Jun 2025"]
