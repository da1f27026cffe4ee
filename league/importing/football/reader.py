"""Reads football results and fixtures: a row for each match."""

import datetime as dt
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from league.importing.cells import cell_flag, cell_text, quoted
from league.importing.date_questions import ask_date, read_dates
from league.importing.dates import start_time_in
from league.importing.draft import Choice, DraftContest, DraftEvent, DraftResult, Scope, Source
from league.importing.football import competitions
from league.importing.football.kick_offs import without_kick_offs
from league.importing.football.seasons import Match, name_seasons
from league.importing.grouping import DATE, SEASON, season_name
from league.importing.names import name_key
from league.importing.reading import Reading
from league.importing.scorelines import Scoreline, read_scoreline, unplayed
from league.importing.sheets import Row
from league.importing.slips import near_miss, team_meant
from league.importing.tables import Role, Table, Vocabulary, find_tables
from league.importing.tidying import carried_down, with_date_headings, without_remarks

TEMPLATE = (
    ("Date", "Home", "Away", "Home score", "Away score", "Neutral"),
    ("2025-08-16", "Millbrook Rovers", "Canal Street", "2", "1", ""),
    ("2025-08-23", "Canal Street", "Old Foundry", "", "", "yes"),
)

_GOALS = "(?:team)?(?:scores?|goals?)"
_ROLES = (
    DATE,
    Role("time", "Kick-off time", "kickoff(?:time)? ko time starttime"),
    Role("home", "Home team", "hometeam(?:name)? home(?:side|club)? ht team[1a] hosts?"),
    Role("away", "Away team", "awayteam(?:name)? away(?:side|club)? at team[2b] visitors? visitingteam"),
    Role("first_score", "Home goals", f"fthg (?:ft|fulltime)?home{_GOALS} hg hgoals? {_GOALS}(?:home|[1a])"),
    Role("second_score", "Away goals", f"ftag (?:ft|fulltime)?away{_GOALS} ag agoals? {_GOALS}(?:away|[2b])"),
    Role("score", "Score, as 2-1", "(?:final|fulltime|ft)?score(?:line)? ft fulltime result"),
    Role("competition", "Competition", "tournament competition comp div(?:ision)? league"),
    Role("kind", "Kind of match", "kind(?:ofmatch)? matchkind"),
    Role("neutral", "Neutral ground", "(?:is)?neutral(?:ground|venue|site)?"),
    Role("venue", "Ground, which may say Neutral", "venue ground"),
    Role("status", "Status", "(?:match)?status"),
    SEASON,
)
_VOCABULARY = Vocabulary(
    _ROLES, lambda roles: {"home", "away"} <= roles, "a home team and an away team column"
)
_NOT_YET_KNOWN = re.compile(r"tb[acd]|\?+|(?:winners?|losers?|runners?.up)\b.*", re.IGNORECASE)
_REGULAR = 3  # the matches that make a team's spelling the likely one
_UNUSUAL_GOALS = 20
_YEARS_AHEAD = 10


def read_matches(reading: Reading, sources: Sequence[Source]) -> None:
    files: dict[str, list[list[Match]]] = defaultdict(list)
    seen: dict[object, str] = {}
    for table in find_tables(reading, reading.open(sources), _VOCABULARY):
        table = carried_down(reading, without_remarks(reading, with_date_headings(table)), ["date", "season"])
        table = without_kick_offs(reading, _with_goal_columns(table))
        files[table.sheet.file].append(list(_matches(reading, table, seen)))
    name_seasons(files.values())
    days: dict[tuple[dt.date, str], list[Match]] = defaultdict(list)
    for match in (match for sheets in files.values() for sheet in sheets for match in sheet):
        days[match.date, match.season].append(match)
    reading.draft.events += [_matchday(days[day]) for day in sorted(days, key=lambda day: day[0])]
    _mend_slips(reading, [match.contest for day in days.values() for match in day])


def _with_goal_columns(table: Table) -> Table:
    """Two columns with the same header, as in Home, Score, Away, Score, are each side's goals."""
    header = table.has("score") and not table.has("first_score") and name_key(table.header("score"))
    columns = [index for index, text in enumerate(table.headers) if name_key(text) == header]
    if len(columns) != 2:
        return table
    return replace(table, roles={**table.roles, "first_score": columns[:1], "second_score": columns[1:]})


def _mend_slips(reading: Reading, matches: Sequence[DraftContest]) -> None:
    """A club that appears once may be a slip for a regular. Nations are left alone: Gambia is not Zambia."""
    pairs = [match.results for match in matches if not match.kind]
    counts = Counter(result.name for pair in pairs for result in pair)
    regulars = {name_key(name): name for name, count in counts.items() if count >= _REGULAR}
    for number, (home, away) in enumerate(pairs, 1):
        for team, opponent in ((home, away), (away, home)):
            other = near_miss(team.name, regulars) if counts[team.name] == 1 else ""
            if other and other != opponent.name:
                team.name = team_meant(reading, f"team-{number}-{team.side}", team.origin, team.name, other)


def _matchday(matches: list[Match]) -> DraftEvent:
    if all(match.kick_off is not None for match in matches):
        matches.sort(key=lambda match: match.kick_off or dt.time.min)
    first, contests = matches[0], [match.contest for match in matches]
    return DraftEvent(
        "Matchday",
        first.date,
        contests,
        first.season,
        scope=Scope.CONTESTS,
        season_inferred=first.season_inferred,
    )


def _matches(reading: Reading, table: Table, seen: dict[object, str]) -> Iterator[Match]:
    _check_score_columns(reading, table)
    international = _is_international(table)
    if international:
        reading.note("These are internationals, so each competition's name gives its kind of match.")
    last_year = dt.date.today().year + _YEARS_AHEAD
    for row, date in zip(table.rows, _dates(reading, table), strict=True):
        reading.advance()
        contest = _contest(reading, table, row, international)
        if not contest or not date:
            continue
        if date.year > last_year:
            reading.problem(table.origin(row), f"The date reads as in {date.year}. Write its year in full.")
        match = Match(
            contest, date, start_time_in(table.cell(row, "time")), season_name(table.cell(row, "season"))
        )
        if not _is_repeat(reading, table, row, match, seen):
            yield match


def _check_score_columns(reading: Reading, table: Table) -> None:
    if table.has("first_score") != table.has("second_score"):
        reading.problem(table.sheet.label, "There is a column for one team's goals, but not for the other's.")
    elif not table.has("first_score") and not table.has("score"):
        text = "No column of scores was recognised. If there is one, choose it; or are these all fixtures?"
        choices = [Choice("fixtures", "They are all fixtures")]
        # Only a sheet with no figures to spare is safely taken as a list of fixtures.
        used = {index for indexes in table.roles.values() for index in indexes}
        spare = (cell for row in table.rows for index, cell in enumerate(row.cells) if index not in used)
        if any(cell_text(cell)[:1].isdigit() for cell in spare):
            reading.ask(table.key("no-scores"), table.sheet.label, text, choices)


def _is_international(table: Table) -> bool:
    names = {cell_text(cell) for cell in set(table.column("competition"))}
    if table.has("kind") or not any(names):
        return False
    countries = "country" in map(name_key, table.headers)
    return competitions.are_international(names, neutral=table.has("neutral"), countries=countries)


def _dates(reading: Reading, table: Table) -> list[dt.date | None]:
    if not table.has("date"):
        text = "On what date are these matches? The sheet has no date column."
        date = reading.options.date or ask_date(reading, table.key("date"), table.sheet.label, text)
        return [date] * len(table.rows)
    dates = read_dates(reading, table)
    for index, (row, cell) in enumerate(zip(table.rows, table.column("date"), strict=True)):
        if cell == "":
            text = "This match has no date. What should it be?"
            above = dates[max(index - 1, 0) : index]
            dates[index] = ask_date(reading, table.key("date", row), table.origin(row), text, above)
    return dates


def _contest(reading: Reading, table: Table, row: Row, international: bool) -> DraftContest | None:
    origin, home, away = table.origin(row), table.text(row, "home"), table.text(row, "away")
    if "bye" in (home.casefold(), away.casefold(), table.text(row, "score").casefold()):
        reading.note("Skipped a bye.", origin)
        return None
    scoreline = _scoreline(reading, table, row)
    if not scoreline.scores and any(map(_NOT_YET_KNOWN.fullmatch, (home, away))):
        reading.note("Skipped a fixture whose teams are not yet known.", origin)
        return None
    if not home or not away:
        reading.problem(origin, f"The {'away' if home else 'home'} team is missing.")
    elif name_key(home) == name_key(away):
        reading.problem(origin, f"{quoted(home)} cannot play against itself.")
    if scoreline.void:
        reading.note(f"Skipped {home} v {away}, which is marked {quoted(scoreline.note)}.", origin)
        return None
    goals = scoreline.scores or (None, None)
    results = [
        DraftResult(origin, name, side, score=goals[side], note=scoreline.note)
        for side, name in enumerate((home, away))
    ]
    for result in results:
        if (result.score or 0) > _UNUSUAL_GOALS:
            result.warning = "An unusually high score."
    kind = _kind(reading, table, row, international)
    return DraftContest(
        results, table.text(row, "competition"), neutral=_neutral(reading, table, row), kind=kind
    )


def _scoreline(reading: Reading, table: Table, row: Row) -> Scoreline:
    status = table.text(row, "status")
    try:
        # One letter in a status column could as well mean played or away.
        scoreline = (len(status) > 1 and unplayed(status)) or read_scoreline(table, row)
    except ValueError as error:
        reading.problem(table.origin(row), str(error))
        return Scoreline()
    for goals in scoreline.scores or ():
        if goals < 0 or goals % 1 or goals > 999:
            reading.problem(table.origin(row), f"{quoted(goals)} is not a number of goals.")
    return scoreline


def _neutral(reading: Reading, table: Table, row: Row) -> bool:
    text = table.text(row, "neutral")
    neutral = "neutral" in (text.casefold(), table.text(row, "venue").casefold()) or cell_flag(text)
    if neutral is None and text:
        reading.problem(
            table.origin(row), f"{quoted(text)} does not say if the ground is neutral. Write yes or no."
        )
    return bool(neutral)


def _kind(reading: Reading, table: Table, row: Row, international: bool) -> str:
    if international:
        return competitions.kind_of(table.text(row, "competition"))
    text = table.text(row, "kind")
    kind = competitions.stated_kind(text) if text else ""
    if kind is None:
        kinds = ", ".join(competitions.KINDS)
        reading.problem(table.origin(row), f"{quoted(text)} is not a kind of match. Write {kinds} or league.")
    return kind or ""


def _is_repeat(reading: Reading, table: Table, row: Row, match: Match, seen: dict[object, str]) -> bool:
    home, away = match.contest.results
    key = (match.date, match.kick_off, match.contest.round, home.name, away.name, home.score, away.score)
    if key not in seen:
        seen[key] = home.origin
        return False
    text = f"{home.name} v {away.name} is the same as {seen[key]}. Did they meet once or twice?"
    choices = [Choice("once", "Once: leave this row out"), Choice("twice", "Twice")]
    return reading.ask(table.key("repeat", row), home.origin, text, choices) == "once"
