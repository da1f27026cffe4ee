"""Won, drawn and lost. They are counted from the scores, so they hold under any rating method."""

import datetime as dt
from collections import Counter
from collections.abc import Container
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from league.db import fetch_columns
from league.models import League, Result, Season
from league.models.results import ResultQuerySet
from ratings.engine.keeping import once_per_version
from ratings.methods.arrays import Bools, Ints, runs_in
from ratings.methods.table import COLUMNS, Table
from ratings.reports.register import opted_out_of

FORM_MATCHES = 5
# A season any longer is a pool of matches, such as a history of internationals, and not a competition.
LONGEST_COMPETITION = dt.timedelta(days=730)

WON, DRAWN, LOST = range(3)


@dataclass(frozen=True)
class Scores:
    """A row for each side of each match, in playing order."""

    team: Ints  # an id, or 0 for a placeholder
    opponent: Ints
    played: Bools  # false in a fixture, whose goals mean nothing
    scored: Ints
    conceded: Ints
    contest: Ints
    season: Ints
    competition: NDArray[np.object_]

    def where(self, kept: Bools) -> Scores:
        return Scores(**{name: values[kept] for name, values in vars(self).items()})


@dataclass(frozen=True, slots=True)
class Record:
    team: int
    place: int
    played: int
    won: int
    drawn: int
    lost: int
    scored: int
    conceded: int
    difference: int
    points: int
    form: list[int]  # the latest outcomes, oldest first


def outcome(scored: int, conceded: int) -> int:
    return WON if scored > conceded else DRAWN if scored == conceded else LOST


def load_scores(results: ResultQuerySet) -> Scores:
    """The whole matches among `results` that count."""
    counted = results.filter(contest__event__cancelled=False, status="").in_playing_order()
    teams, scores, contests, seasons, rounds = fetch_columns(
        counted, "competitor_id", "score", "contest_id", "contest__event__season_id", "contest__round"
    )
    contest, score = np.array(contests, np.int64), np.array(scores, float)
    team, goals = (np.nan_to_num(each).astype(np.int64) for each in (np.array(teams, float), score))
    starts = runs_in(contest)
    sides = starts[:-1][np.diff(starts) == 2, None] + np.arange(2)
    own, other = sides.ravel(), sides[:, ::-1].ravel()
    return Scores(
        team=team[own],
        opponent=team[other],
        played=~np.isnan(score[own] + score[other]),
        scored=goals[own],
        conceded=goals[other],
        contest=contest[own],
        season=np.array(seasons, np.int64)[own],
        competition=np.array(rounds, object)[own],
    )


@once_per_version(kept=40)
def league_tables(league: League, season: Season) -> dict[str, list[Record]]:
    """By competition, largest first. A friendly, or any other match with a kind, does not count."""
    if season.ends - season.starts > LONGEST_COMPETITION:
        return {}
    scores = load_scores(Result.objects.filter(contest__event__season=season, contest__kind=""))
    return {name: records(each, opted_out_of(league)) for name, each in _by_competition(scores).items()}


def _by_competition(scores: Scores) -> dict[str, Scores]:
    """With fewer than two divisions and cups, all the matches are one table."""
    matches = Counter(zip(scores.competition.tolist(), scores.team.tolist(), strict=True))
    # Where no one plays twice under a name, it is a round, such as "Week 3".
    names = {name for (name, team), count in matches.items() if name and team and count > 1}
    if len(names) < 2:
        return {"": scores} if matches else {}
    found = {name: scores.where(scores.competition == name) for name in names}
    return dict(sorted(found.items(), key=lambda item: (-len(item[1].team), item[0])))


def records(scores: Scores, without: Container[int] = ()) -> list[Record]:
    """The table, top first. Teams level on points, goal difference and goals share a place."""
    teams, played = np.unique(scores.team), scores.where(scores.played)
    row, lead = np.searchsorted(teams, played.team), played.scored - played.conceded
    table = Table(np.zeros((len(teams), COLUMNS), np.int64))
    np.add.at(
        table.counts, row, np.column_stack([lead > 0, lead == 0, lead < 0, played.scored, played.conceded])
    )
    outcomes = DRAWN - np.sign(lead)
    lines = np.column_stack([teams, table.played, table.counts, table.goal_difference, table.points]).tolist()
    listed = np.flatnonzero([bool(team) and team not in without for team in teams.tolist()])
    places: dict[tuple[int, int, int], int] = {}
    found = []
    for place, n in enumerate(table.ranked(listed).tolist(), 1):
        team, count, won, drawn, lost, scored, conceded, difference, points = lines[n]
        shared = places.setdefault((points, scored, conceded), place)
        form = outcomes[row == n][-FORM_MATCHES:].tolist()
        found.append(
            Record(team, shared, count, won, drawn, lost, scored, conceded, difference, points, form)
        )
    return found
