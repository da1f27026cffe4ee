"""Form for debates and team games, listed on the Elo scale."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, ClassVar

import numpy as np

from ratings.methods.arrays import (
    PLACEHOLDER,
    Chances,
    Contests,
    Exchange,
    Floats,
    Lineup,
    State,
    Steps,
    padded,
)
from ratings.methods.chances import lineup_sizes, logit_chances
from ratings.methods.forecasts import Forecasts, from_odds
from ratings.methods.form.base import START, FormMethod, drift_setting, listed, share_out, steps_from
from ratings.methods.form.teams import Circuit, Habits, Person, Team, grow_teams, sharpness
from ratings.methods.rules import Rules, Translate, gettext_noop, setting

POINTS = 400 / math.log(10)  # in one unit of log odds


def _lag_setting(default: float) -> Any:
    advice = "How far below the known entrants of their first event a newcomer starts."
    return setting(default, gettext_noop("Newcomer's gap (points)"), advice, min=0, max=1000)


def _practice_setting(default: float) -> Any:
    advice = "What a first contest is worth as practice, whatever the result. It shrinks with each one."
    return setting(
        default,
        gettext_noop("Gain from practice (points)"),
        advice,
        min=0,
        max=100,
        when=lambda rules: rules.practice > 0,
    )


@dataclass(frozen=True)
class RoomRules(Rules):
    drift: float = drift_setting(150.0, gettext_noop("Drift in a year (points)"), 1000)
    newcomer_gap: float = _lag_setting(225.0)
    practice: float = _practice_setting(25.0)


@dataclass(frozen=True)
class GameRules(RoomRules):
    newcomer_gap: float = _lag_setting(50.0)
    practice: float = _practice_setting(0.0)


class RoomForm(FormMethod):
    shapes: ClassVar[tuple[str, ...]] = ("room",)
    rules_class: ClassVar[type] = RoomRules

    def grow(self, state: State, size: int) -> State:
        return {**grow_teams(state, size), "played": padded(state, "played", size, 0)}

    def ratings(self, state: State) -> Floats:
        return np.asarray(START + POINTS * state["belief"][:, 0])

    def spreads(self, state: State) -> Floats:
        return np.asarray(POINTS * np.sqrt(state["belief"][:, 1]))

    def _circuit(self, state: State, competitors: Any = ()) -> Circuit:
        rules, is_game = self.rules, "game" in self.shapes
        habits = Habits(rules.drift / POINTS, rules.newcomer_gap / POINTS, rules.practice / POINTS, is_game)
        return Circuit(state, habits, np.array(competitors, np.int64))

    def forecast(self, state: State, contests: Contests) -> tuple[Steps, Forecasts]:
        circuit = self._circuit(state, contests.competitor)
        ids, starts = contests.competitor.tolist(), contests.side_start.tolist()
        sides = [ids[first:end] for first, end in pairwise(contests.member_start.tolist())]
        rooms = [ids[first:end] for first, end in pairwise(contests.member_start[starts].tolist())]
        places, scores, positions = (
            each.tolist() for each in (contests.place, contests.score, contests.position)
        )
        days, weights = contests.day.tolist(), contests.weight.tolist()
        events = np.flatnonzero(np.diff(contests.event, prepend=np.nan, append=np.nan)).tolist()
        for opening, closing in pairwise(events):
            # Who will play later on a games night is not known at its start.
            circuit.open_event([] if circuit.habits.is_game else rooms[opening:closing])
            for room in range(opening, closing):
                own = slice(starts[room], starts[room + 1])
                circuit.enter(rooms[room])
                circuit.play(sides[own], positions[own], places[own], scores[own], days[room], weights[room])
        circuit.store()
        rows = np.hstack([np.reshape(circuit.before, (-1, 2)), np.reshape(circuit.after, (-1, 2))])
        strength = START + POINTS * np.array(circuit.log_odds)
        steps = steps_from(listed(rows, POINTS), state, contests)
        return steps, from_odds(strength, POINTS, contests, np.array(circuit.draw_chances))

    def _teams(self, sides: Sequence[Lineup], circuit: Circuit) -> list[Team]:
        people = [
            [Person((rating - START) / POINTS, (spread / POINTS) ** 2) for rating, spread in side]
            for side in sides
        ]
        return circuit.teams(people, [0] * len(sides))

    def explain(self, contest: Contests, steps: Steps, member: int) -> list[Exchange]:
        known = list(zip(steps.before.tolist(), steps.spread_before.tolist(), strict=True))
        lineups = [known[first:end] for first, end in pairwise(contest.member_start.tolist())]
        teams, side = (
            self._teams(lineups, self._circuit(self.grow({}, 0))),
            int(contest.side_of_member[member]),
        )
        rivals = [other for other in range(len(teams)) if other != side]
        others = [other for other in rivals if contest.place[other] != contest.place[side]] or rivals
        leads = np.array([teams[side].strength - teams[other].strength for other in others])
        hoped = 0.5 + np.tanh(sharpness(teams) * leads / 2) / 2
        actual = 0.5 + np.sign(contest.place[others] - contest.place[side]) / 2
        gain = steps.spread_after[member] ** 2 / POINTS / len(lineups[side]) * sharpness(teams)
        gain *= contest.weight[0] * (contest.competitor[member] != PLACEHOLDER)
        return share_out(steps.after[member] - steps.before[member], gain, others, hoped, actual)

    def chances(
        self, sides: Sequence[Lineup], *, neutral: bool = False, state: State | None = None
    ) -> Chances:
        lineup_sizes(sides)
        circuit = self._circuit(state or self.grow({}, 0))
        teams, draw = self._teams(sides, circuit), circuit.draw_chance(len(sides))
        win = logit_chances(sharpness(teams) * np.array([team.strength for team in teams])).win
        return Chances(win * (1 - draw), draw)

    def describe(self, _: Translate = str) -> list[str]:
        rules = self.rules
        paragraphs = [
            _(
                "The first entrants start on {start:g}, and ratings carry over between seasons. A "
                "lead of 400 points means odds of up to ten to one. The ± figure shows how sure we "
                "are: it shrinks as you take part and grows while you are away."
            ).format(start=START),
            _(
                "A newcomer starts about {gap:g} points below the known entrants of their first "
                "event, or halfway from there to any team-mates we know."
            ).format(gap=rules.newcomer_gap),
            _(
                "A team's rating is its members' average, leaning towards the stronger. Each team is "
                "compared with each other team. You gain for doing better than expected and lose for "
                "doing worse, and you move further the less sure we were of you."
            ),
            rules.practice
            and _(
                "Practice counts too: a first contest adds {points:g} points whatever the result, and"
                " each later one a little less."
            ).format(points=rules.practice),
            self._advantages(_),
        ]
        return [paragraph for paragraph in paragraphs if paragraph]

    def _advantages(self, _: Translate) -> str:
        return _(
            "The advantage of each position in the room is learnt from this league's results and allowed for."
        )


class GameForm(RoomForm):
    shapes = ("game",)
    rules_class = GameRules

    def _advantages(self, _: Translate) -> str:
        return _(
            "The advantage of having more players is learnt from this league's results and allowed for. "
            "Between two sides, a wide win counts for more than a narrow one."
        )
