import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratings.pages.branding import contrast, parse, theme_colours


def test_contrast_matches_known_ratios():
    assert contrast(parse("000000"), parse("ffffff")) == pytest.approx(21)
    assert contrast(parse("767676"), parse("ffffff")) == pytest.approx(4.54, abs=0.005)


@given(st.binary(min_size=3, max_size=3))
def test_theme_is_legible_in_any_colour(colour):
    theme = {name: parse(value[1:]) for name, value in theme_colours(colour.hex()).items()}
    assert contrast(theme["brand"], theme["on-brand"]) >= 4.5
    assert contrast(theme["accent-light"], parse("f1f3f5")) >= 4.5
    assert contrast(theme["accent-dark"], parse("212831")) >= 4.5
