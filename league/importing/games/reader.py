"""Reads team games: a row for each player, for each team, or for each game of two sides."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace

from league.importing.cells import Cell, quoted
from league.importing.draft import Choice, DraftContest, DraftResult, Source
from league.importing.games.columns import VOCABULARY, has_two_sides, place_in, verdict_in
from league.importing.grouping import Occasion, gather, listed_names, new_event, occasions
from league.importing.names import name_key
from league.importing.reading import Reading
from league.importing.scorelines import read_scoreline, score_number
from league.importing.sheets import Row
from league.importing.slips import near_miss, team_meant
from league.importing.tables import Table, find_tables
from league.importing.tidying import carried_down, with_whole_names, without_remarks


@dataclass(slots=True)
class _Entry:
    """What one row says about one side."""

    origin: str
    round: str
    match: str
    team: str
    players: list[str]
    place: int | None = None
    score: float | None = None
    verdict: str = ""  # the word, if any, that gave the place


def read_games(reading: Reading, sources: Sequence[Source]) -> None:
    tables = find_tables(reading, reading.open(sources), VOCABULARY)
    entries = (entry for table in tables for entry in _entries(reading, table))
    for gathering in gather(reading, entries, days_apart=0):
        contests = [contest for rows in gathering.sound_contests() if (contest := _contest(reading, rows))]
        if contests:
            new_event(reading, gathering.occasion, gathering.origin).contests = contests


def _entries(reading: Reading, table: Table) -> Iterator[tuple[Occasion, str, Hashable, _Entry | None]]:
    table = without_remarks(reading, with_whole_names(table, "player"), "player")
    paired = has_two_sides(table.roles.keys()) or _are_duels(table)
    if not (paired or table.has("player") or table.has("players")):
        reading.note("No column of players was found, so the teams themselves are rated.", table.sheet.label)
    table = carried_down(reading, table, ["season", "date", "event", "round", *([] if paired else ["match"])])
    if not paired and table.has("team") and _teams_are_merged(table):
        table = carried_down(reading, table, ["team"])
    if not paired and _places_are_scores(reading, table):
        roles = {"score" if role == "place" else role: columns for role, columns in table.roles.items()}
        table = replace(table, roles=roles)
    lists = _teams_are_lists(reading, table)
    for row, occasion in zip(table.rows, occasions(reading, table, "Games"), strict=True):
        reading.advance()
        origin = table.origin(row)
        labels = table.text(row, "round"), *table.texts(row, "match")
        key = origin if paired else (table.sheet.index, *map(name_key, labels))
        try:
            for entry in _two_sides(table, row, lists) if paired else [_one_side(table, row)]:
                yield occasion, origin, key, entry
        except ValueError as error:
            reading.problem(origin, str(error))
            yield occasion, origin, key, None


def _are_duels(table: Table) -> bool:
    """Two player columns are opponents if each has a score, or no team and no match joins them."""
    if len(table.roles.get("player", ())) != 2 or table.has("team"):
        return False
    both_scores = any(cell != "" and score_number(cell) is None for cell in table.column("score")[:1])
    return both_scores or table.has("first_score") or not table.has("match")


def _places_are_scores(reading: Reading, table: Table) -> bool:
    """Asks if the only column of results has figures that no game's places could have."""
    cells = set(table.column("place")) - {""}
    figures = [figure for cell in cells if (figure := score_number(cell)) is not None]
    if not figures or len(figures) < len(cells) or table.has("score"):
        return False
    games = Counter(zip(*(table.column(role) for role in ("date", "event", "round", "match")), strict=True))
    if min(figures) == 1 and max(figures) <= max(games.values()):
        return False
    text = f"The column {quoted(table.header('place'))} runs from {min(figures):g} to {max(figures):g}."
    choices = [Choice("places", "Places: the lowest wins"), Choice("scores", "Scores: the highest wins")]
    text += " Does it hold places or scores?"
    return reading.ask(table.key("result-order"), table.sheet.label, text, choices) != "places"


def _teams_are_merged(table: Table) -> bool:
    """Blank teams mean "as above" unless those rows have results of their own, and so play alone."""
    cells = zip(table.column("team"), table.column("score"), table.column("place"), strict=True)
    return all(score == place == "" for team, score, place in cells if team == "")


def _teams_are_lists(reading: Reading, table: Table) -> bool:
    """Whether the sides of two-sided rows list their players. Among plain names, `Dog & Duck` may not."""
    if not table.has("first_team") or table.has("first_players"):
        return True
    names = [
        text
        for row in table.rows
        for side in ("first", "second")
        if (text := table.text(row, f"{side}_team"))
    ]
    joined = [name for name in names if len(listed_names(name)) > 1]
    if (
        len(joined) == len(names)
        or not joined
        or not all(" & " in name or " and " in name for name in joined)
    ):
        return True
    text = f"Is {quoted(joined[0])} a list of players, or the name of a team?"
    choices = [Choice("players", "A list of players"), Choice("team", "The name of a team")]
    return reading.ask(table.key("sides"), table.sheet.label, text, choices) == "players"


def _entry(table: Table, row: Row, team: str, players: list[str]) -> _Entry:
    if not players:
        raise ValueError("The player's name is missing.")
    match = " ".join(filter(None, table.texts(row, "match")))
    return _Entry(table.origin(row), table.text(row, "round"), match, team, players)


def _one_side(table: Table, row: Row) -> _Entry:
    team = table.text(row, "team")
    players = [*filter(None, table.texts(row, "player")), *listed_names(table.text(row, "players"))]
    if team and not table.has("player") and not table.has("players"):
        players = [team]
    entry = _entry(table, row, team, players)
    if table.has("match") and not entry.match and any(table.texts(table.rows[0], "match")):
        raise ValueError("The match is missing.")
    place = table.cell(row, "place")
    entry.place, entry.verdict = _place(place), verdict_in(place)
    score = table.cell(row, "score")
    entry.score = score_number(score)
    if entry.score is None and score != "":
        raise ValueError(f"{quoted(score)} is not a score.")
    return entry


def _place(cell: Cell) -> int | None:
    place = place_in(cell)
    if place is None and cell != "":
        raise ValueError(f"{quoted(cell)} is not a place. Write 1 for the best, or win, draw or loss.")
    return place


def _two_sides(table: Table, row: Row, lists: bool) -> list[_Entry]:
    if table.has("winners") and table.has("losers"):
        names = [listed_names(table.text(row, role)) for role in ("winners", "losers")]
        first, second = (_entry(table, row, "", players) for players in names)
        first.place, second.place = 1, 2
        return [first, second]
    entries = []
    for index, side in enumerate(("first", "second")):
        team, players = table.text(row, f"{side}_team"), table.text(row, f"{side}_players")
        if not has_two_sides(table.roles.keys()):
            team = table.texts(row, "player")[index]
        members = listed_names(players or team) if players or lists else [team]
        entries.append(_entry(table, row, team if players else "", members))
    scores = read_scoreline(table, row, "score" if table.has("score") else "place").scores
    entries[0].score, entries[1].score = scores or (None, None)
    return entries


def _contest(reading: Reading, entries: Sequence[_Entry]) -> DraftContest | None:
    first = entries[0]
    teams = _sides(reading, entries)
    _check_players(reading, entries)
    if all(entry.place is None and entry.score is None for entry in entries):
        reading.note("Skipped a game that has no result.", first.origin)
        return None
    if len(teams) < 2:
        reading.problem(
            first.origin, "This game has only one side. Check the spelling of its match and teams."
        )
    elif cause := _clash_of_verdicts(teams):
        reading.problem(first.origin, f"{cause} Correct that, or give every side's place as a number.")
    by_place = any(entry.place for entry in entries)
    contest = DraftContest(round=first.round, name=first.match)
    for side, rows in enumerate(teams):
        place, score = _outcome(reading, rows, by_place)
        contest.results += [
            DraftResult(row.origin, _named(name), side, rows[0].team, place=place, score=score)
            for row in rows
            for name in row.players
        ]
    return contest


def _named(player: str) -> str:
    """A question mark or a dash is someone unknown, who stands in as a newcomer."""
    return player if player.strip("?-–—") else ""


def _sides(reading: Reading, entries: Sequence[_Entry]) -> list[list[_Entry]]:
    """A row on its own with the same result as a team may belong to it, its team mistyped or left out."""
    sizes = Counter(name_key(entry.team) for entry in entries)
    level: dict[tuple, dict[str, str]] = defaultdict(dict)
    for entry in entries:
        if entry.team:
            level[entry.place, entry.score][name_key(entry.team)] = entry.team
    sides: dict[Hashable, list[_Entry]] = {}
    for index, entry in enumerate(entries):
        teams, key = level[entry.place, entry.score], name_key(entry.team)
        if teams and not key:
            reading.note(f"{quoted(entry.players[0])} has no team, so played alone.", entry.origin)
        elif sizes[key] == 1 and entry.players != [entry.team]:
            other = near_miss(entry.team, teams)
            # Of two lone spellings, the later is the slip.
            if other and (name_key(other) in sides or sizes[name_key(other)] > 1):
                question = f"team-{name_key(entry.origin)}"
                entry.team = team_meant(reading, question, entry.origin, entry.team, other)
        sides.setdefault(name_key(entry.team) or index, []).append(entry)
    return list(sides.values())


def _check_players(reading: Reading, entries: Sequence[_Entry]) -> None:
    origins: dict[str, str] = {}
    for entry in entries:
        for name in filter(_named, entry.players):
            if (key := name_key(name)) in origins:
                cause = (
                    f"{quoted(name)} is already in this game ({origins[key]}), and cannot play twice in it."
                )
                hint = " If these are separate games, number them in a Match column."
                reading.problem(entry.origin, cause + hint)
            origins.setdefault(key, entry.origin)


def _clash_of_verdicts(teams: Sequence[Sequence[_Entry]]) -> str:
    """A draw shares first place and a loss comes straight after it. Other rows may say otherwise."""
    said = {row.verdict or row.place for rows in teams for row in rows}
    if "draw" in said and said & {"win", 1}:
        return "This game has both a winner and a draw."
    if sum(any(row.verdict == "draw" for row in rows) for rows in teams) == 1:
        return "Only one side has a draw in this game."
    if "loss" in said and said - {"win", "draw", "loss", 1, None}:
        return "This game has a loss among numbered places."
    return ""


def _outcome(reading: Reading, rows: Sequence[_Entry], by_place: bool) -> tuple[int | None, float | None]:
    """A side's place or score, which need be on only one of its rows."""
    origin, side = rows[0].origin, quoted(rows[0].team or rows[0].players[0])
    if by_place:
        places = {row.place for row in rows if row.place}
        if len(places) != 1:
            reading.problem(origin, f"{side} has {'more than one' if places else 'no'} place in this game.")
        return min(places, default=None), None
    scores = [row.score for row in rows if row.score is not None]
    if not scores:
        reading.problem(origin, f"{side} has no score in this game.")
        return None, None
    if len(set(scores)) > 1 or reading.options.answers.get("own-scores", "").casefold() == "add":
        text = f"The players of {side} have different scores. Is that a slip, or is each their own?"
        choices = [Choice("add", "Their own: add up each team's players in every game")]
        reading.ask("own-scores", origin, text, choices)
        return None, sum(scores)
    return None, scores[0]
