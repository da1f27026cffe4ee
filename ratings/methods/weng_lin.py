"""Weng-Lin: a skill and an uncertainty for each player, updated by openskill's Plackett-Luce model."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from statistics import NormalDist
from typing import Any

import numpy as np
lazy from openskill.models import PlackettLuce

from ratings.methods.arrays import (
    PLACEHOLDER,
    Chances,
    Contests,
    Exchange,
    Floats,
    Ints,
    Lineup,
    State,
    Steps,
    count_played,
    padded,
    starts_of,
)
from ratings.methods.base import Method
from ratings.methods.chances import best_chances, lineup_sizes, pairwise_share
from ratings.methods.rules import Rules, Translate, gettext_noop, setting

# The listed rating is this many standard deviations below the skill.
CAUTION = 3
# The draw margin is learnt as though about five close games had already been played without a tie.
PRIOR_CLOSENESS = 0.3
# openskill's time grows with the square of the field: about a second for this many sides.
SLOW_FIELD = 2000


@dataclass(frozen=True)
class WengLinRules(Rules):
    mu: float = setting(
        25.0, gettext_noop("Starting skill (mu)"), "A newcomer's estimated skill.", min=0, max=10_000
    )
    sigma: float = setting(
        25 / 3,
        gettext_noop("Starting uncertainty (sigma)"),
        "How unsure that estimate is.",
        min=0.01,
        max=10_000,
    )
    beta: float = setting(
        25 / 6,
        gettext_noop("Luck (beta)"),
        "How much a side's performance varies from game to game.",
        min=0.01,
        max=10_000,
    )
    tau: float = setting(
        25 / 300,
        gettext_noop("Drift (tau)"),
        "Uncertainty added before each game, as skills change.",
        min=0,
        max=10_000,
    )
    draw_margin: float | None = setting(
        None,
        gettext_noop("Draw margin"),
        "Performances this close are a draw. It affects chances only. Left blank, it is learnt from results.",
        min=0,
        max=10_000,
        optional=True,
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.mu > 20 * self.beta:  # openskill takes e to the power of a team's skill over about beta
            raise ValueError("The starting skill can be at most 20 times the luck (beta).")


class WengLin(Method):
    key = "weng-lin"
    label = gettext_noop("Weng-Lin")
    shapes = ("race", "room", "match", "game")
    rules_class = WengLinRules
    decimals = 1
    team_is_sum = True

    def grow(self, state: State, size: int) -> State:
        return {
            "mu": padded(state, "mu", size, float(self.rules.mu)),
            "sigma": padded(state, "sigma", size, float(self.rules.sigma)),
            "played": padded(state, "played", size, 0),
            "ties": state.get("ties", np.zeros(2)).copy(),  # see `_tie_evidence`
        }

    def ratings(self, state: State) -> Floats:
        return np.asarray(state["mu"] - CAUTION * state["sigma"])

    def spreads(self, state: State) -> Floats:
        return state["sigma"]

    def skill(self, rating: Floats, spread: Floats) -> Floats:
        return rating + CAUTION * spread

    def rate(self, state: State, contests: Contests) -> Steps:
        rules = self.rules
        model = PlackettLuce(mu=rules.mu, sigma=rules.sigma, beta=rules.beta, tau=rules.tau)
        members, places = contests.competitor.tolist(), contests.place.tolist()
        bounds = contests.member_start.tolist()
        named = np.unique(contests.competitor[contests.competitor != PLACEHOLDER])
        known = np.column_stack([state["mu"][named], state["sigma"][named]]).tolist()
        players = {member: model.rating(*pair) for member, pair in zip(named.tolist(), known, strict=True)}
        players[PLACEHOLDER] = model.rating()
        rows = []
        for (first, end), weight in zip(
            pairwise(contests.side_start.tolist()), contests.weight.tolist(), strict=True
        ):
            sides = [members[a:b] for a, b in pairwise(bounds[first : end + 1])]
            rows += _play(model, players, sides, places[first:end], weight)
        state["mu"][named] = [players[member].mu for member in named.tolist()]
        state["sigma"][named] = [players[member].sigma for member in named.tolist()]
        mu, sigma, new_mu, new_sigma = np.array(rows).reshape(-1, 4).T
        state["ties"] += self._tie_evidence(contests, mu, sigma)
        played = count_played(state["played"], contests.competitor)
        return Steps(mu - CAUTION * sigma, new_mu - CAUTION * new_sigma, sigma, new_sigma, played)

    def performances(self, mu: Floats, sigma: Floats, starts: Ints) -> tuple[Floats, Floats]:
        """The mean and standard deviation of each side's performance."""
        variance = np.add.reduceat(sigma**2, starts[:-1]) + self.rules.beta**2
        return np.add.reduceat(mu, starts[:-1]), np.sqrt(variance)

    def _tie_evidence(self, contests: Contests, mu: Floats, sigma: Floats) -> Floats:
        """The pairs of sides that tied, and the number expected to for each unit of draw margin."""
        mean, sd = self.performances(mu, sigma, contests.member_start)
        end = contests.side_start[1:][contests.contest_of_side]
        evidence, sides = np.zeros(2), np.arange(len(mean))
        for apart in range(1, contests.sizes.max(initial=0)):
            sides = sides[sides + apart < end[sides]]
            others = sides + apart
            spread = np.hypot(sd[sides], sd[others])
            closeness = np.exp(-(((mean[sides] - mean[others]) / spread) ** 2) / 2) / spread
            tied = contests.place[sides] == contests.place[others]
            evidence += tied.sum(), closeness.sum() * math.sqrt(2 / math.pi)
        return evidence

    def draw_margin(self, state: State) -> float:
        if self.rules.draw_margin is not None:
            return float(self.rules.draw_margin)
        ties, closeness = state.get("ties", np.zeros(2))
        return float(ties / (closeness + PRIOR_CLOSENESS * WengLinRules.beta / self.rules.beta))

    def _lineups(self, sides: Sequence[Lineup]) -> tuple[Floats, Floats]:
        starts = starts_of(lineup_sizes(sides))
        rating, sigma = np.array([member for side in sides for member in side], float).T
        return self.performances(self.skill(rating, sigma), sigma, starts)

    def chances(
        self, sides: Sequence[Lineup], *, neutral: bool = False, state: State | None = None
    ) -> Chances:
        return best_chances(*self._lineups(sides), self.draw_margin(state or {}))

    def pairwise_share(self, sides: Sequence[Lineup]) -> Floats:
        """What openskill calls `predict_win`. With more than two sides it is not a chance of winning."""
        return pairwise_share(*self._lineups(sides))

    def explain(self, contest: Contests, steps: Steps, member: int) -> list[Exchange]:
        side, count = int(contest.side_of_member[member]), len(contest.place)
        mu, sigma = self.skill(steps.before, steps.spread_before), steps.spread_before
        mean, sd = self.performances(mu, sigma, contest.member_start)
        drifted = np.hypot(sigma, self.rules.tau)
        scale = math.hypot(*self.performances(mu, drifted, contest.member_start)[1])
        stake = (contest.competitor[member] != PLACEHOLDER) * contest.weight[0] * drifted[member] ** 2 / scale
        skill = stake * _pulls(np.exp((mean - mean.max()) / scale), contest.place, side)
        # Every opponent is evidence, so each takes an equal part of the gain in certainty.
        certainty = CAUTION * float(sigma[member] - steps.spread_after[member]) / max(count - 1, 1)
        lead = (mean[side] - mean) / np.hypot(sd[side], sd)
        actual = np.heaviside(contest.place - contest.place[side], 0.5)
        return [
            Exchange(
                other,
                NormalDist().cdf(lead[other]),
                float(actual[other]),
                float(skill[other]) + certainty,
                certainty,
            )
            for other in range(count)
            if other != side
        ]

    def warnings(self, contests: Contests) -> list[str]:
        biggest = contests.sizes.max(initial=0)
        if biggest <= SLOW_FIELD:
            return []
        return [f"A contest has {biggest:,} sides, and Weng-Lin is slow with more than {SLOW_FIELD:,}."]

    def describe(self, _: Translate = str) -> list[str]:
        rules = self.rules
        draws = (
            _("The chance of a draw is learnt from how often this league has ties.")
            if rules.draw_margin is None
            else _("Performances within {margin:g} points count as a draw.").format(margin=rules.draw_margin)
        )
        return [
            _(
                "Everyone has an estimated skill, which starts at {mu:.4g}, and an uncertainty, which"
                " starts at {sigma:.4g}. Both carry over from season to season. Your listed rating is"
                " your skill minus {caution} times your uncertainty: a level that you have almost "
                "certainly reached."
            ).format(mu=rules.mu, sigma=rules.sigma, caution=CAUTION),
            _(
                "A team's skill is the sum of its members'. Finishing above a side raises your skill "
                "and finishing below one lowers it, by more when it was a surprise. The margin does "
                "not count."
            ),
            _(
                "The less certain your rating, the further it moves. Results make it more certain, "
                "which raises the listed rating, so a newcomer can gain points even in defeat."
            ),
            _(
                "Win chances allow for uncertainty, and for luck on the day of about {beta:.3g} "
                "points a side. {draws}"
            ).format(beta=rules.beta, draws=draws),
        ]


def _play(
    model: Any, players: dict[int, Any], sides: list[list[int]], places: list[int], weight: float
) -> list[tuple[float, float, float, float]]:
    """Rate one contest, updating `players`. Returns each member's mu and sigma before, then after."""
    # openskill copies the teams, and would treat one object standing in twice as one player.
    teams = [[model.rating() if each == PLACEHOLDER else players[each] for each in side] for side in sides]
    rated = model.rate(teams, ranks=places) if len(teams) > 1 else teams
    rows = []
    for member, new in zip(chain(*sides), chain(*rated), strict=True):
        old = players[member]
        if weight != 1:
            new.mu, new.sigma = (
                old.mu + weight * (new.mu - old.mu),
                old.sigma * (new.sigma / old.sigma) ** weight,
            )
        if member == PLACEHOLDER:
            new = old
        players[member] = new
        rows.append((old.mu, old.sigma, new.mu, new.sigma))
    return rows


def _pulls(strength: Floats, place: Ints, side: int) -> Floats:
    """Split the Plackett-Luce gradient for `side` among the other sides.

    Each place is a contest among those not yet placed. Losing one costs the chance of having won it, which
    goes to whoever did. Winning one's own earns each remaining side's chance of having won it instead.
    """
    _, level, tied = np.unique(place, return_inverse=True, return_counts=True)
    remaining = np.cumsum(np.bincount(level, strength)[::-1])[::-1]
    won = np.where(level >= level[side], strength / (remaining * tied)[level[side]], 0)
    lost = np.where(level <= level[side], strength[side] / (remaining * tied)[level], 0)
    return won - lost
