"""Won, drawn and lost. They are counted from the scores, so they hold under any rating method."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from league.db import fetch_columns
from league.models import Result, Season
from league.models.results import ResultQuerySet
from ratings.methods.table import COLUMNS, Table

FORM_MATCHES = 5
# A season any longer is a pool of matches, such as a history of internationals, and not a competition.
LONGEST_COMPETITION = dt.timedelta(days=730)

WON, DRAWN, LOST = range(3)
Counts = tuple[int, int, int, int, int]  # won, drawn, lost, goals for, goals against


class Score(NamedTuple):
    """A match from one team's side. The goals are None in a fixture."""

    team: int | None
    opponent: int | None
    scored: int | None
    conceded: int | None
    contest: int
    season: int
    competition: str
    kind: str


def outcome(scored: float, conceded: float) -> int:
    return WON if scored > conceded else DRAWN if scored == conceded else LOST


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


def load_scores(results: ResultQuerySet) -> list[Score]:
    """Two for each whole match among `results` that counts, in playing order."""
    counted = results.filter(contest__event__cancelled=False, status="").in_playing_order()
    match = ("contest_id", "contest__event__season_id", "contest__round", "contest__kind")
    rows = zip(*fetch_columns(counted, "competitor_id", "score", *match), strict=True)
    scores = []
    for _contest, sides in groupby(rows, itemgetter(2)):
        if len(pair := list(sides)) == 2:
            (home, first, *about), (away, second, *_about) = pair
            goals = (None, None) if first is None or second is None else (int(first), int(second))
            scores += [Score(home, away, *goals, *about), Score(away, home, *goals[::-1], *about)]
    return scores


def league_scores(seasons: Iterable[Season]) -> list[Score]:
    """Those that count in a league table: a friendly, or any other match with a kind, does not."""
    competitions = [season for season in seasons if season.ends - season.starts <= LONGEST_COMPETITION]
    return load_scores(Result.objects.filter(contest__event__season__in=competitions, contest__kind=""))


def by_competition(scores: Sequence[Score]) -> dict[str, list[Score]]:
    """One season's divisions and cups, largest first. With fewer than two, all its matches are one table."""
    named: dict[str, list[Score]] = defaultdict(list)
    for score in scores:
        named[score.competition].append(score)
    # Where no one plays twice under a name, it is a round, such as "Week 3".
    found = {name: each for name, each in named.items() if name and _someone_plays_twice(each)}
    if len(found) < 2:
        return {"": list(scores)} if scores else {}
    return dict(sorted(found.items(), key=lambda item: (-len(item[1]), item[0])))


def _someone_plays_twice(scores: Sequence[Score]) -> bool:
    return max(Counter(score.team for score in scores).values()) > 1


def records(scores: Iterable[Score], without: Iterable[int] = ()) -> list[Record]:
    """The table, top first. Teams level on points, goal difference and goals share a place."""
    matches: dict[int, list[tuple[int, int]]] = {}
    for score in scores:
        if score.team:
            played = matches.setdefault(score.team, [])
            if score.scored is not None and score.conceded is not None:
                played.append((score.scored, score.conceded))
    teams = sorted(matches.keys() - set(without))
    outcomes = [[outcome(*goals) for goals in matches[team]] for team in teams]
    counts = [_counts(matches[team], each) for team, each in zip(teams, outcomes, strict=True)]
    table = Table(np.array(counts, np.int64).reshape(-1, COLUMNS))
    difference: list[int] = table.goal_difference.tolist()
    points: list[int] = table.points.tolist()
    places: dict[tuple[int, ...], int] = {}
    rows = []
    for place, n in enumerate(map(int, table.ranked(np.arange(len(teams)))), 1):
        shared = places.setdefault((points[n], *counts[n][3:]), place)
        form = outcomes[n][-FORM_MATCHES:]
        rows.append(Record(teams[n], shared, len(outcomes[n]), *counts[n], difference[n], points[n], form))
    return rows


def _counts(matches: Sequence[tuple[int, int]], outcomes: list[int]) -> Counts:
    scored, conceded = sum(goals[0] for goals in matches), sum(goals[1] for goals in matches)
    return outcomes.count(WON), outcomes.count(DRAWN), outcomes.count(LOST), scored, conceded
