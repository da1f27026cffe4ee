import datetime as dt

import numpy as np

from ratings.pages.charts import Point, rating_chart, thinned
from ratings.pages.page import Page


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
