import re

import numpy as np
import pytest

from ratings.methods.arrays import Chances
from ratings.pages.football.marks import three_way


@pytest.mark.parametrize(
    ("home", "draw", "away", "shown"),
    [
        (0.334, 0.332, 0.334, ["33", "34", "33"]),
        (0.456, 0.277, 0.267, ["46", "27", "27"]),
        (0.997, 0.002, 0.001, ["&gt;99", "&lt;1", "&lt;1"]),
    ],
)
def test_three_way_figures_sum_to_a_hundred(home, draw, away, shown):
    assert re.findall(r"</span>([^<]+)%</span>", three_way(Chances(np.array([home, away]), draw))) == shown
