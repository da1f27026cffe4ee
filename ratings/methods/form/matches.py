"""Form for football. A lead of 100 points is worth about three goals to every two."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from operator import attrgetter

import numpy as np

from ratings.methods.arrays import (
    PLACEHOLDER,
    Bools,
    Chances,
    Contests,
    Exchange,
    Floats,
    Lineup,
    Roster,
    State,
    Steps,
    padded,
)
from ratings.methods.chances import lineup_sizes, logit_chances
from ratings.methods.forecasts import Forecasts, from_matches
from ratings.methods.form.base import START, FormMethod, drift_setting, league_array, listed, steps_from
from ratings.methods.form.goals import Club, Pitch, outcome_chances, with_draws
from ratings.methods.promotion import promotion_setting, turnover
from ratings.methods.rules import Rules, Translate, gettext_noop
from ratings.methods.table import COLUMNS, Table, goals, league_table

POINTS = 500.0  # in one unit of strength
ODDS = 3.0  # log odds of winning for a unit of strength, roughly
# Doubt about a newcomer's level. Teams that share a division are more alike than teams that share a cup.
DIVISION_SPREAD, CUP_SPREAD = 0.2, 0.3
# A promoted team's gap below the league and the doubt about it, in standard deviations of the league.
FIRST_GAP, PROMOTED_SPREAD = 1.0, 0.4
GAP_MEMORY = 0.15
_row_of = attrgetter(*Club.__slots__)


@dataclass(frozen=True)
class MatchRules(Rules):
    drift: float = drift_setting(25.0, gettext_noop("Drift in a year (points)"), 500)
    promotion: bool = promotion_setting()


def _everyone(state: State) -> Club:
    """One club whose every number is an array over the teams."""
    return Club(*state["clubs"].T)


class MatchForm(FormMethod):
    shapes = ("match",)
    rules_class = MatchRules

    @property
    def resumable(self) -> bool:
        return not self.rules.promotion

    def grow(self, state: State, size: int) -> State:
        spread = DIVISION_SPREAD if self.rules.promotion else CUP_SPREAD
        newcomer = league_array(state, "newcomer", Club(0, spread**2).row())
        return {
            "clubs": padded(state, "clubs", size, newcomer),
            "played": padded(state, "played", size, 0),
            "member": padded(state, "member", size, False),
            "promoted": padded(state, "promoted", size, False),  # not in last season, if there was one
            "table": padded(state, "table", size, np.zeros(COLUMNS, np.int64)),
            "newcomer": newcomer,
            "pitch": league_array(state, "pitch", astuple(Pitch())),
            "gap": league_array(state, "gap", [FIRST_GAP, 0]),  # and the seasons that have ended
        }

    def open_season(self, previous: State, roster: Roster) -> State:
        state = self.grow(previous, roster.size)
        if self.rules.promotion:
            final = Table(state["table"])
            change = turnover(state["member"], final, roster)
            state["member"][change.left], state["member"][change.arrived] = False, True
            if final.played.any():
                self._promote(state, final.played > 0)
        state["table"][:] = 0
        return state

    def _promote(self, state: State, stayed: Bools) -> None:
        """Start anyone who missed last season where this league's promoted teams have turned out to be."""
        strength = np.asarray(_everyone(state).strength)
        mean, spread = strength[stayed].mean(), max(strength[stayed].std(), 0.01)
        gap, seasons = state["gap"]
        if (promoted := stayed & state["promoted"]).any():
            gap += max(1 / (seasons + 1), GAP_MEMORY) * ((mean - strength[promoted].mean()) / spread - gap)
        state["gap"][:] = gap, seasons + 1
        state["newcomer"] = Club(mean - gap * spread, (PROMOTED_SPREAD * spread) ** 2).row()
        state["promoted"] = ~stayed
        state["clubs"][~stayed & (state["member"] | (state["played"] == 0))] = state["newcomer"]

    def present(self, state: State) -> Bools:
        return state["member"] if self.rules.promotion else super().present(state)

    def ratings(self, state: State) -> Floats:
        return np.asarray(START + POINTS * _everyone(state).strength)

    def spreads(self, state: State) -> Floats:
        return POINTS * self.doubts(state)

    def doubts(self, state: State) -> Floats:
        """The standard deviation of each team's strength, in log goals."""
        return np.asarray(np.sqrt(_everyone(state).variance))

    def expected_goals(
        self, state: State, host: int, guest: int, *, neutral: bool = False
    ) -> tuple[float, float]:
        clubs = [Club(*state["clubs"][team].tolist()) for team in (host, guest)]
        return Pitch(*state["pitch"].tolist()).expect(clubs[0], clubs[1], not neutral)

    def forecast(self, state: State, contests: Contests) -> tuple[Steps, Forecasts]:
        pitch = Pitch(*state["pitch"].tolist())
        rows, hoped = self._play(state, pitch, contests)
        rows = listed(rows, POINTS)
        forecasts = _forecasts(pitch, hoped, rows[:, 0], contests)
        table = league_table(contests, len(state["table"]))
        state["table"] += table.counts
        state["member"] |= table.played > 0
        state["pitch"] = np.array(astuple(pitch))
        return steps_from(rows, state, contests), forecasts

    def _play(self, state: State, pitch: Pitch, contests: Contests) -> tuple[Floats, Floats]:
        """Each team's strength and variance before and after, and each match's expected goals."""
        ids, scored, drift = contests.competitor.tolist(), goals(contests).tolist(), self.rules.drift / POINTS
        named = np.unique(contests.competitor[contests.competitor != PLACEHOLDER])
        clubs = {
            id: Club(*row) for id, row in zip(named.tolist(), state["clubs"][named].tolist(), strict=True)
        }
        rows: list[float] = []
        hoped: list[float] = []
        columns = contests.side_start[:-1], contests.sizes, contests.day, ~contests.neutral, contests.weight
        for first, size, day, at_home, weight in zip(*(column.tolist() for column in columns), strict=True):
            sides = [clubs.get(id) or Club(*state["newcomer"].tolist()) for id in ids[first : first + size]]
            before = [(club.strength, club.variance) for club in sides]
            if size == 2:
                host, guest = sides
                host.wait(day, drift)
                guest.wait(day, drift)
                expected = pitch.expect(host, guest, at_home)
                hoped += expected
                pitch.learn(host, guest, at_home, expected, scored[first : first + 2], weight)
            for club, was in zip(sides, before, strict=True):
                rows += (*was, club.strength, club.variance)
        if clubs:
            state["clubs"][named] = [_row_of(club) for club in clubs.values()]
        return np.reshape(rows, (-1, 4)), np.reshape(hoped, (-1, 2))

    def explain(self, contest: Contests, steps: Steps, member: int) -> list[Exchange]:
        if len(contest.place) != 2:
            return []
        sides = [[pair] for pair in zip(steps.before.tolist(), steps.spread_before.tolist(), strict=True)]
        chances = self.chances(sides, neutral=bool(contest.neutral[0]))
        actual = 0.5 + np.sign(contest.place[1 - member] - contest.place[member]) / 2
        change = steps.after[member] - steps.before[member]
        return [
            Exchange(1 - member, float(chances.win[member] + chances.draw / 2), float(actual), float(change))
        ]

    def chances(
        self, sides: Sequence[Lineup], *, neutral: bool = False, state: State | None = None
    ) -> Chances:
        lineup_sizes(sides)
        strength = np.array([np.mean(side, axis=0)[0] for side in sides]) / POINTS
        if len(sides) > 2:  # not a match, so no one is at home and nothing is drawn
            return logit_chances(ODDS * strength)
        pitch = Pitch(*state["pitch"].tolist()) if state and "pitch" in state else Pitch()
        hoped = pitch.expect(Club(strength[0], 0), Club(strength[1], 0), not neutral)
        ((host, guest),) = outcome_chances(np.array([hoped]))
        host, guest, draw = with_draws(host, guest, pitch.draws / pitch.expected_draws)
        return Chances(np.array([host, guest]), float(draw))

    def describe(self, _: Translate = str) -> list[str]:
        newcomers = (
            _("A promoted team starts where this league's promoted teams have usually turned out to be.")
            if self.rules.promotion
            else _("A team that is away keeps its rating.")
        )
        return [
            _(
                "Teams start on {start:g} and carry their rating from season to season. A team 100 "
                "points ahead is expected to score about three goals to every two on neutral ground. "
                "{newcomers}"
            ).format(start=START, newcomers=newcomers),
            _(
                "Before each match, the teams' attack and defence give the goals expected of each. A "
                "team gains by beating the expected goal difference and loses by falling short of it,"
                " so a narrow win over a weak side can cost points. A freak score counts for less "
                "than it looks."
            ),
            _(
                "The ± figure shows how sure we are, and the less sure we are of a team the further "
                "it moves. A good or bad spell fades slowly unless results keep it up. Home advantage"
                " and the rate of draws are learnt from this league's results, and follow them as "
                "they change."
            ),
        ]


def _forecasts(pitch: Pitch, hoped: Floats, rating: Floats, contests: Contests) -> Forecasts:
    """Turn expected goals into chances, bringing the pitch's count of draws up to date on the way."""
    home = contests.side_start[:-1][contests.sizes == 2]
    host, guest = outcome_chances(hoped).T
    draws = np.cumsum(np.append(pitch.draws, contests.place[home] == contests.place[home + 1]))
    expected = np.cumsum(np.append(pitch.expected_draws, 1 - host - guest))
    pitch.draws, pitch.expected_draws = draws[-1], expected[-1]
    strength = rating.copy()
    strength[home] = rating[home + 1] + POINTS * np.log(hoped[:, 0] / hoped[:, 1]) / 2
    return from_matches(strength, home, *with_draws(host, guest, (draws / expected)[:-1]))
