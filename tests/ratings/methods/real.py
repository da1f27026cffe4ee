"""Reads the real results straight into arrays, with none of the site's importing code."""

import csv
import re
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, datetime

from ratings.methods.arrays import PLACEHOLDER, POSITIONS, Roster
from ratings.methods.build import Contest, build_contests

UNNAMED = re.compile(r"(redacted|speaker|swing)\b[ \d]*|-|", re.IGNORECASE)
CONTINENTAL = ("UEFA Euro", "Copa América", "African Cup of Nations", "AFC Asian Cup", "Gold Cup")


@dataclass
class League:
    names: dict = field(default_factory=dict)  # name -> competitor
    seasons: list = field(default_factory=list)

    def index(self, name):
        return self.names.setdefault(name, len(self.names))

    def add_season(self, contests):
        contests = build_contests(sorted(contests, key=lambda contest: contest.day))
        self.seasons.append(Roster(len(self.names), contests))


def play(method, seasons):
    """The final state, and each season's steps."""
    state, steps = {}, []
    for season in seasons:
        state = method.open_season(state, season)
        steps.append(method.rate(state, season.contests))
    return state, steps


def read(path):
    with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        return list(csv.DictReader(file))


def grouped(rows, *columns):
    groups = defaultdict(list)
    for row in rows:
        groups[tuple(row[column] for column in columns)].append(row)
    return list(groups.values())


def day_of(text):
    if "/" in text:
        return datetime.strptime(text, "%d/%m/%y" if len(text) == 8 else "%d/%m/%Y").toordinal()
    return date.fromisoformat(text).toordinal()


def seconds_of(text):
    return sum(float(part) * 60**power for power, part in enumerate(reversed(text.split(":"))))


def load_races(path):
    league, courses = League(), {}
    for season in grouped(read(path), "Season"):
        races = grouped([row for row in season if not row["Status"]], "Date", "Event")
        league.add_season(
            [
                Contest(
                    [league.index(row["Name"]) for row in race],
                    seconds=[seconds_of(row["Time"]) for row in race],
                    day=day_of(race[0]["Date"]),
                    course=courses.setdefault(race[0]["Event"], len(courses)),
                    climb="hill-climb" in path.name,
                )
                for race in races
            ]
        )
    return league


def load_debates(path):
    league, rooms = League(), []

    def speakers(team):
        names = dict.fromkeys(row["Speaker"] for row in team)
        return [PLACEHOLDER if UNNAMED.fullmatch(name) else league.index(name) for name in names]

    for event, tournament in enumerate(grouped(read(path), "Tournament", "Date")):
        for room in grouped(tournament, "Round", "Room"):
            teams = grouped(room, "Team")
            points = [int(team[0]["Points"]) for team in teams]
            rooms.append(
                Contest(
                    [speakers(team) for team in teams],
                    scores=points,
                    positions=[
                        team[0]["Position"] if team[0]["Position"] in POSITIONS else "" for team in teams
                    ],
                    event=event,
                    day=day_of(room[0]["Date"]),
                    elimination=len(set(points)) <= 2 < len(points),
                )
            )
    league.add_season(rooms)
    return league


def load_games(path):
    league, games = League(), []
    for game in grouped(read(path), "Date", "Event", "Match"):
        teams = grouped(game, "Team")
        sides = [[league.index(row["Player"]) for row in team] for team in teams]
        games.append(
            Contest(sides, scores=[float(team[0]["Score"]) for team in teams], day=day_of(game[0]["Date"]))
        )
    league.add_season(games)
    return league


def load_football(paths):
    """A season for each file in football-data.co.uk's layout."""
    league = League()
    for path in paths:
        league.add_season(
            [
                Contest(
                    [league.index(row["HomeTeam"]), league.index(row["AwayTeam"])],
                    scores=[int(row["FTHG"]), int(row["FTAG"])],
                    day=day_of(row["Date"]),
                )
                for row in read(path)
                if row["FTHG"]
            ]
        )
    return league


def kind_of(tournament):
    if "qualification" in tournament:
        return "qualifier"
    if tournament in CONTINENTAL:
        return "continental"
    return {"FIFA World Cup": "world-cup", "Friendly": "friendly"}.get(tournament, "tournament")


def load_internationals(path):
    league = League()
    league.add_season(
        [
            Contest(
                [league.index(row["home_team"]), league.index(row["away_team"])],
                scores=[int(row["home_score"]), int(row["away_score"])],
                day=day_of(row["date"]),
                neutral=row["neutral"] == "TRUE",
                kind=kind_of(row["tournament"]),
            )
            for row in read(path)
            if row["home_score"].isdigit()
        ]
    )
    return league
