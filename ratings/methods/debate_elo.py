"""Debate Elo: a team beats every team placed below it, and each speaker takes the team's change."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ratings.methods.arrays import Chances, Contests, Floats, Ints, Lineup, State
from ratings.methods.chances import logit_chances
from ratings.methods.elo import Dials, EloMethod, d_setting, k_setting, start_setting
from ratings.methods.kernel import Scoring
from ratings.methods.rules import Rules, Translate, gettext_noop, setting

MEANS = {
    "arithmetic": gettext_noop("Ordinary mean"),
    "geometric": gettext_noop("Geometric mean"),
    "quadratic": gettext_noop("Quadratic mean"),
}
SCHEDULES = {
    "fixed": gettext_noop("The same for everyone"),
    "experience": gettext_noop("Higher for newcomers"),
    "bands": gettext_noop("By rating band"),
}
BAND_HELP = "Used if K goes by rating band."


def _by_experience(rules: DebateRules) -> bool:
    return rules.k_schedule == "experience"


def _by_band(rules: DebateRules) -> bool:
    return rules.k_schedule == "bands"


@dataclass(frozen=True)
class DebateRules(Rules):
    start: float = start_setting(1500.0)
    k: float = k_setting(32.0)
    d: float = d_setting(400.0)
    team_mean: str = setting(
        "arithmetic",
        gettext_noop("Team rating"),
        "The geometric mean leans towards the weaker member, and the quadratic towards the stronger.",
        choices=MEANS,
    )
    out_round_k: float | None = k_setting(
        None, gettext_noop("K in out-rounds"), "Leave it blank to use the same K."
    )
    k_schedule: str = setting(
        "fixed",
        gettext_noop("K for each person"),
        "Unless it is the same for everyone, points won need not equal points lost.",
        choices=SCHEDULES,
    )
    newcomer_k: float = k_setting(
        500.0,
        gettext_noop("Newcomers' K"),
        "If K is higher for newcomers, it is this over n in their nth contest, at least K.",
        when=_by_experience,
    )
    middle_band: float = setting(
        1600.0, gettext_noop("Middle band starts at"), "Below this, K is unchanged.", min=0, when=_by_band
    )
    middle_k: float = k_setting(24.0, gettext_noop("K in the middle band"), BAND_HELP, when=_by_band)
    top_band: float = setting(2000.0, gettext_noop("Top band is above"), BAND_HELP, min=0, when=_by_band)
    top_k: float = k_setting(16.0, gettext_noop("K in the top band"), BAND_HELP, when=_by_band)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.top_band < self.middle_band:
            raise ValueError("The top band cannot start below the middle band.")


class DebateElo(EloMethod):
    key = "debate-elo"
    label = gettext_noop("Debate Elo")
    shapes = ("room", "game")
    rules_class = DebateRules
    scoring = Scoring(by_share=False, skip_ties=True)

    def performance(self, contests: Contests) -> Floats:
        return -contests.place.astype(float)

    def contest_k(self, contests: Contests, dials: Dials) -> Floats:
        special = contests.elimination[:, None] & ~np.isnan(dials["out_round_k"])
        return np.where(special, dials["out_round_k"], dials["k"])

    def member_k(self, k: Floats, rating: Floats, played: Ints, dials: Dials) -> Floats:
        rules = self.rules
        if _by_experience(rules):
            return np.asarray(np.maximum(k, rules.newcomer_k / (played[:, None] + 1)))
        if _by_band(rules):
            upper = np.where(rating > rules.top_band, rules.top_k, rules.middle_k)
            # An out-round's own K scales every band alike.
            return np.where(rating < rules.middle_band, k, upper * k / dials["k"])
        return k

    def side_ratings(self, rating: Floats, starts: Ints) -> Floats:
        mean = super().side_ratings
        if self.rules.team_mean == "geometric":
            # Only positive numbers have a geometric mean.
            return np.exp(mean(np.log(np.maximum(rating, 1)), starts))
        if self.rules.team_mean == "quadratic":
            return np.sqrt(mean(rating * rating, starts))
        return mean(rating, starts)

    def performance_ratings(self, contests: Contests, before: Floats, members: Ints, starts: Ints) -> Floats:
        """One for each run of `members`, such as a speaker's tournament. NaN if it has no comparison.

        `before` is every member's rating before their debate.
        """
        side = contests.side_of_member[members]
        totals, made = (
            np.add.reduceat(each[side], starts[:-1]) for each in self._opposition(contests, before)
        )
        return totals / np.where(made, made, np.nan)

    def _opposition(self, contests: Contests, before: Floats) -> tuple[Floats, Ints]:
        """For each side, its opponents' ratings plus D a win and minus D a loss, and how many they were."""
        teams, room = self.team_ratings(before, contests.member_start), contests.contest_of_side
        places = room * (contests.place.max(initial=0) + 1) + contests.place
        _, tie, level = np.unique(places, return_inverse=True, return_counts=True)
        through = np.cumsum(level)[tie]
        losses = through - level[tie] - contests.side_start[room]
        wins = contests.side_start[room + 1] - through
        opponents = np.bincount(room, teams)[room] - np.bincount(tie, teams)[tie]
        return opponents + self.rules.d * (wins - losses), wins + losses

    def chances(
        self, sides: Sequence[Lineup], *, neutral: bool = False, state: State | None = None
    ) -> Chances:
        return logit_chances(self.lineup_logits(sides))

    def describe(self, _: Translate = str) -> list[str]:
        rules = self.rules
        paragraphs = [
            _(
                "Everyone starts on {start:g} and keeps their rating from season to season. A team's "
                "rating is the {mean} of its members' ratings, and each member gets the team's whole "
                "change. Anyone unnamed stands in at {start:g} and keeps nothing."
            ).format(start=rules.start, mean=_(MEANS[rules.team_mean]).lower()),
            _(
                "A team beats every team placed below it, whatever the margin. Teams on the same "
                "place are not compared, and a bye or forfeit moves nothing."
            ),
            _(
                "The ratings beforehand give the score expected against each team: 1 / (1 + "
                "10^((their rating − yours) / {d:g})). A win scores 1 and a loss 0, and you gain K × "
                "(score − expected), where K is {k:g}. So beating a stronger team earns more."
            ).format(d=rules.d, k=rules.k),
        ]
        if rules.out_round_k is not None:
            paragraphs.append(_("In out-rounds, K is {k:g}.").format(k=rules.out_round_k))
        if _by_experience(rules):
            faster = _("Newcomers move faster: in your nth contest, K is at least {k:g} / n.")
            paragraphs.append(faster.format(k=rules.newcomer_k))
        if _by_band(rules):
            bands = _(
                "K depends on your own rating: {k:g} below {middle_band:g}, {middle_k:g} up to "
                "{top_band:g}, and {top_k:g} above that."
            )
            paragraphs.append(bands.format_map(vars(rules)))
        return paragraphs
