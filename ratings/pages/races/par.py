"""The time that would have left a rider's Speed Elo rating where it was."""

from collections.abc import Iterator, Sequence

import numpy as np
from django.utils.translation import gettext as _

from league.clock import clock_text
from ratings.pages.exchanges import Explanation
from ratings.pages.links import name_of

SLOWEST, FASTEST = 1e9, 1e-3  # seconds
HALVINGS = 50


def par_seconds(others: Sequence[float], expected: float) -> float:
    """The time whose shares of speed, against riders who took `others`, add up to `expected`."""
    times, fast, slow = np.array(others), FASTEST, SLOWEST
    for _step in range(HALVINGS):
        middle = (fast + slow) / 2
        fast, slow = (middle, slow) if (times / (times + middle)).sum() > expected else (fast, middle)
    return fast


def par_sentences(explanation: Explanation) -> Iterator[str]:
    own, opponents = explanation.own, explanation.opponents
    expected = [each.expected for each in opponents if each.expected is not None]
    # A par from scores that are withheld would give them away.
    if not own.seconds or len(expected) < len(opponents):
        return
    par = par_seconds([each.members[0].seconds or 0 for each in opponents], sum(expected))
    sentence = _(
        "Ratings follow times, not places. Against this field, {par} would have kept the rating level, "
        "and {name} took {time}."
    )
    yield sentence.format(par=clock_text(par, 1), name=name_of(own.who), time=clock_text(own.seconds))
