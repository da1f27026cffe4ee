"""Speed Elo: hill climbs and time trials, where a pair's score is its share of their speeds."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ratings.methods.arrays import Chances, Contests, Floats, Lineup, State
from ratings.methods.chances import best_chances
from ratings.methods.elo import LN10, Dials, EloMethod, d_setting, k_setting, start_setting
from ratings.methods.kernel import Scoring
from ratings.methods.rules import DERIVED, Rules, Translate, gettext_noop, setting


@dataclass(frozen=True)
class SpeedRules(Rules):
    start: float = start_setting(100.0)
    k: float = k_setting(3.2)
    d: float = d_setting(40.0)
    field_cap: float | None = setting(
        DERIVED,
        gettext_noop("Field cap"),
        "In a field bigger than this, K is scaled down so that ratings do not overshoot. "
        "It follows from K and D unless you set or clear it.",
        min=1,
        max=100_000,
        optional=True,
    )
    day_spread: float = setting(
        4.0,
        gettext_noop("Day-to-day spread (%)"),
        "How far a speed typically is from what the rating suggests. It affects win chances only.",
        min=0.1,
        max=100,
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if isinstance(self.field_cap, str):
            object.__setattr__(self, "field_cap", max(round(self.balanced_field), 1))

    @property
    def balanced_field(self) -> float:
        """The field that corrects exactly all of a rider's error. Twice as many make ratings diverge."""
        return 4 * self.d / (self.k * LN10)


class SpeedElo(EloMethod):
    key = "speed-elo"
    label = gettext_noop("Speed Elo")
    shapes = ("race",)
    rules_class = SpeedRules
    carries_over = False
    decimals = 2
    scoring = Scoring(by_share=True)

    def performance(self, contests: Contests) -> Floats:
        # The distance and the winner's speed cancel out of a pair's share.
        return 1 / contests.seconds

    def contest_k(self, contests: Contests, dials: Dials) -> Floats:
        return dials["k"] * np.fmin(1, dials["field_cap"] / contests.sizes[:, None])

    def chances(
        self, sides: Sequence[Lineup], *, neutral: bool = False, state: State | None = None
    ) -> Chances:
        # E is a share of speed, so a logit is the logarithm of the speed that the rating suggests.
        log_speed = self.lineup_logits(sides)
        return best_chances(log_speed, np.full(len(sides), self.rules.day_spread / 100))

    def warnings(self, contests: Contests) -> list[str]:
        cap = self.rules.field_cap
        pull = np.minimum(contests.sizes, cap or np.inf) * contests.weight
        diverging = np.flatnonzero((pull > 2 * self.rules.balanced_field) & (contests.sizes > 1))
        if not len(diverging):
            return []
        # The heaviest event needs the lowest cap.
        worst = max(diverging, key=lambda race: (contests.weight[race], contests.sizes[race]))
        weight = contests.weight[worst]
        cause = "The field cap is cleared" if cap is None else f"The field cap of {cap:g} is too high"
        weighted = "" if weight == 1 else f" at a weight of {weight:g}"
        return [
            f"{cause}, and an event has {contests.sizes[worst]:,} finishers. With these settings, ratings "
            f"swing ever further from the truth in fields of more than "
            f"{int(2 * self.rules.balanced_field / weight):,}{weighted}. "
            f"A field cap of {max(round(self.rules.balanced_field / weight), 1):,} keeps them steady."
        ]

    def describe(self, _: Translate = str) -> list[str]:
        rules = self.rules
        return [
            _(
                "Everyone starts each season on {start:g}. All categories, members and guests are "
                "rated together. Only finishers are rated."
            ).format(start=rules.start),
            _(
                "Each event compares you with every other finisher. Your score against each is your "
                "share of your two speeds: 0.5 for the same time, and a little more if you were "
                "faster."
            ),
            _(
                "Your ratings before the event give the score expected of you: 1 / (1 + 10^((their "
                "rating − yours) / {d:g})). Against each you gain {k:g} × (score − expected), and "
                "they lose the same. So a winner can lose points, by winning less clearly than "
                "expected."
            ).format(d=rules.d, k=rules.k),
            _("There is no field cap: every comparison counts in full, however big the field.")
            if rules.field_cap is None
            else _(
                "With more than {cap:g} finishers, each change is multiplied by {cap:g} / the number "
                "of finishers, so that one big event cannot overshoot."
            ).format(cap=rules.field_cap),
        ]
