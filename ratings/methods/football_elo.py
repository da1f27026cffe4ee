"""Football Elo: home advantage, K scaled by the goal difference, and a hand-over on promotion."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass
from typing import Any

import numpy as np

from ratings.methods import draws
from ratings.methods.arrays import (
    MATCH_KINDS,
    Bools,
    Chances,
    Contests,
    Floats,
    Lineup,
    Roster,
    State,
    Steps,
    padded,
)
from ratings.methods.chances import logit_chances
from ratings.methods.elo import LN10, Dials, EloMethod, Replay, d_setting, k_setting, start_setting
from ratings.methods.kernel import Scoring
from ratings.methods.promotion import hand_over, promotion_setting, turnover
from ratings.methods.rules import Rules, Translate, gettext_noop, setting
from ratings.methods.table import COLUMNS, Table, goals, league_table, other_side

# By goal difference, from 0.
GOAL_SCALE = (1.0, 1.0, 1.51, 1.85, 2.11, 2.32, 2.49, 2.64, 2.77, 2.88, 2.99)


def goal_scale(difference: Floats) -> Floats:
    beyond = 1 + 1.0532 * np.log((difference + 0.6049) / 1.6049)
    return np.where(difference > 10, beyond, np.interp(difference, range(len(GOAL_SCALE)), GOAL_SCALE))


def _kind_setting(default: float, label: str) -> Any:
    advice = "Used in place of K for matches of this kind."
    return k_setting(default, label, advice, when=lambda rules: rules.k_by_kind)


@dataclass(frozen=True)
class FootballRules(Rules):
    start: float = start_setting(1500.0)
    k: float = k_setting(15.0)
    d: float = d_setting(400.0)
    home_advantage: float = setting(
        75.0,
        gettext_noop("Home advantage"),
        "Added to the home side's rating for the expected score.",
        min=0,
        max=10_000,
    )
    goal_scaling: bool = setting(
        True, gettext_noop("Scale K by goal difference"), "A bigger win moves ratings further."
    )
    goal_share: bool = setting(
        False,
        gettext_noop("Score by share of goals"),
        "With one added to each side, in place of 1, 0.5 or 0.",
    )
    k_by_kind: bool = setting(
        True, gettext_noop("K by kind of match"), "Applies only to matches that have a kind."
    )
    world_cup_k: float = _kind_setting(60.0, gettext_noop("K in World Cup finals"))
    continental_k: float = _kind_setting(50.0, gettext_noop("K in continental finals"))
    qualifier_k: float = _kind_setting(40.0, gettext_noop("K in qualifiers"))
    tournament_k: float = _kind_setting(30.0, gettext_noop("K in other tournaments"))
    friendly_k: float = _kind_setting(20.0, gettext_noop("K in friendlies"))
    promotion: bool = promotion_setting()
    newcomers: str = setting(
        "inherit",
        gettext_noop("Promoted teams start on"),
        "Taking over the relegated teams' ratings keeps the league's total the same.",
        choices={
            "inherit": gettext_noop("The relegated teams' ratings"),
            "start": gettext_noop("The starting rating"),
        },
        when=lambda rules: rules.promotion,
    )
    regression: float = setting(
        0.0,
        gettext_noop("Regression to the mean"),
        "How far ratings move towards the mean as the season opens, from 0 (not at all) to 1 (all the way).",
        min=0,
        max=1,
        when=lambda rules: rules.regression > 0,
    )


class FootballElo(EloMethod):
    key = "football-elo"
    label = gettext_noop("Football Elo")
    shapes = ("match",)
    rules_class = FootballRules

    def __init__(self, overrides: Mapping[str, Any] | None = None) -> None:
        super().__init__(overrides)
        self.scoring = Scoring(by_share=self.rules.goal_share)

    @property
    def resumable(self) -> bool:
        # A team's first match of the season can show that it was promoted, or that it was not relegated.
        return not self.rules.promotion

    def performance(self, contests: Contests) -> Floats:
        return goals(contests) + 1 if self.rules.goal_share else -contests.place.astype(float)

    def contest_k(self, contests: Contests, dials: Dials) -> Floats:
        names = [
            f"{kind.replace('-', '_')}_k" if kind and self.rules.k_by_kind else "k" for kind in MATCH_KINDS
        ]
        k = np.array([dials[name] for name in names])[contests.kind]
        if self.rules.goal_scaling:
            scored = goals(contests)
            k *= goal_scale(np.abs(scored - scored[other_side(contests)])[contests.side_start[:-1], None])
        return k

    def advantage(self, contests: Contests, dials: Dials) -> Floats:
        added = np.zeros((len(contests.place), len(dials.rules)))
        added[contests.side_start[:-1][~contests.neutral]] = dials["home_advantage"]
        return added

    def grow(self, state: State, size: int) -> State:
        return super().grow(state, size) | {
            "member": padded(state, "member", size, False),  # in the league this season
            "table": padded(state, "table", size, np.zeros(COLUMNS, np.int64)),  # this season's
            "outcomes": state.get("outcomes", np.zeros(draws.TALLY_SHAPE, np.int64)).copy(),
            "draw_model": np.array(astuple(self.draw_model(state))),
        }

    def open_season(self, previous: State, roster: Roster) -> State:
        rules, state = self.rules, self.grow(previous, roster.size)
        rating, member = state["rating"], state["member"]
        carried = member if rules.promotion else state["played"] > 0
        if rules.regression and carried.any():
            rating[carried] += rules.regression * (rating[carried].mean(axis=0) - rating[carried])
        if rules.promotion:
            change = turnover(member, Table(state["table"]), roster)
            if member.any():
                rating[change.arrived] = rules.start
            if rules.newcomers == "inherit":
                hand_over(rating, change, roster.promoted)
            member[change.left], member[change.arrived] = False, True
        else:
            member[:] = False
        state["table"][:] = 0
        return state

    def present(self, state: State) -> Bools:
        return state["member"] if self.rules.promotion else super().present(state)

    def replay(self, state: State, contests: Contests, dials: Dials, *, scored: bool = False) -> Replay:
        table = league_table(contests, len(state["table"]))
        state["table"] += table.counts
        state["member"] |= table.played > 0
        return super().replay(state, contests, dials, scored=scored)

    def rate(self, state: State, contests: Contests) -> Steps:
        steps = super().rate(state, contests)
        matches = contests.sizes == 2
        home = contests.side_start[:-1][matches]
        outcome = draws.DRAW + np.sign(contests.place[home] - contests.place[home + 1])
        gap = self.gaps(contests, steps.before)[matches]
        state["outcomes"] += draws.tally(gap, ~contests.neutral[matches], outcome)
        state["draw_model"][:] = astuple(draws.fit(state["outcomes"], self.draw_model({})))
        return steps

    def gaps(self, contests: Contests, before: Floats) -> Floats:
        """Each home side's lead as the draw model takes it, given each member's rating."""
        sides = self.team_ratings(before, contests.member_start)
        return (sides - sides[other_side(contests)])[contests.side_start[:-1]] * LN10 / float(self.rules.d)

    def draw_model(self, state: State) -> draws.OrderedLogit:
        """The model fitted on every match that `state` has seen."""
        if "draw_model" in state:
            return draws.OrderedLogit(*state["draw_model"].tolist())
        return draws.OrderedLogit.typical(self.rules.home_advantage * LN10 / self.rules.d)

    def chances(
        self, sides: Sequence[Lineup], *, neutral: bool = False, state: State | None = None
    ) -> Chances:
        logit = self.lineup_logits(sides)
        if len(sides) > 2:  # not a match, so no one is at home and nothing is drawn
            return logit_chances(logit)
        home, draw, away = self.draw_model(state or {}).chances(logit[0] - logit[1], np.array(not neutral))
        return Chances(np.array([home, away]), float(draw))

    def describe(self, _: Translate = str) -> list[str]:
        rules = self.rules
        score = (
            _("A team's score is its share of the goals, with one added to each side.")
            if rules.goal_share
            else _("A win scores 1, a draw 0.5 and a defeat 0.")
        )
        paragraphs = [
            _("Teams start on {start:g} and keep their ratings from season to season. {score}").format(
                start=rules.start, score=score
            ),
            _(
                "The ratings before a match give the score expected: 1 / (1 + 10^((their rating − "
                "yours) / {d:g})). A team gains K × (score − expected), where K is {k:g}, and the "
                "other loses the same. So a draw costs the favourite points."
            ).format(d=rules.d, k=rules.k),
            rules.home_advantage
            and _("Playing at home counts as {points:g} points more, except on neutral ground.").format(
                points=rules.home_advantage
            ),
            rules.goal_scaling
            and _(
                "A bigger win counts for more: K is multiplied by {two} for two goals, {three} for "
                "three and {four} for four, and keeps rising more slowly."
            ).format(two=GOAL_SCALE[2], three=GOAL_SCALE[3], four=GOAL_SCALE[4]),
            rules.k_by_kind
            and _(
                "Where a match has a kind, that sets K: {world_cup_k:g} in World Cup finals, "
                "{continental_k:g} in continental finals, {qualifier_k:g} in qualifiers, "
                "{tournament_k:g} in other tournaments and {friendly_k:g} in friendlies."
            ).format_map(vars(rules)),
            self._describe_promotion(_),
            rules.regression
            and _("As the season opens, every rating moves {share:.0%} of the way to the mean.").format(
                share=rules.regression
            ),
            _("The chances of a home win, a draw and an away win are learnt from earlier matches here."),
        ]
        return [paragraph for paragraph in paragraphs if paragraph]

    def _describe_promotion(self, _: Translate) -> str:
        if not self.rules.promotion:
            return _("A team that misses a season keeps its rating.")
        if self.rules.newcomers == "start":
            afresh = _("A promoted team starts on {start:g}, even if it has been here before.")
            return afresh.format(start=self.rules.start)
        return _(
            "The best promoted team takes over the rating of the best relegated team, and so on "
            "down. Until the organiser gives that order, each takes the mean of the teams that "
            "left."
        )
