"""Joins tables copied from Tabbycat's pages: results by team, results by debate, and who is on each team."""

import html
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from league.importing.cells import cell_text, quoted
from league.importing.debating import words
from league.importing.debating.columns import tab_rounds
from league.importing.debating.rooms import Room, Team, add_tournament
from league.importing.debating.rosters import Rosters
from league.importing.debating.rounds import (
    in_order,
    is_out_round,
    round_in_file_name,
    round_name,
    without_round,
)
from league.importing.draft import Choice, Scope
from league.importing.grouping import Occasion
from league.importing.names import name_key, tidy_name
from league.importing.reading import Reading
from league.importing.sheets import Row
from league.importing.tables import Table
from league.importing.tidying import without_remarks

_BY_TEAM = "the round's results “by team”, which give the places"
_BY_DEBATE = "the round's results “by debate”, which give the rooms"
_SPEAKERS = "the participants list of speakers, or the speaker tab, which say who is on each team"
_TWO_TEAM = (
    "Tabbycat's tables for two-team debates do not say who won once they are copied. "
    "Upload the tournament's archive (the XML export) instead."
)


@dataclass(slots=True)
class _Copies:
    by_team: list[Table] = field(default_factory=list)
    by_debate: list[Table] = field(default_factory=list)
    team_tabs: list[Table] = field(default_factory=list)
    speakers: list[Table] = field(default_factory=list)


def read_copies(reading: Reading, tables: Sequence[Table]) -> None:
    tables = [_unescaped(without_remarks(reading, table)) for table in tables]
    if two_team := [table for table in tables if _is_two_team(table)]:
        reading.problem(two_team[0].sheet.label, _TWO_TEAM)
        return
    copies = _sorted_out(reading, tables)
    needs = {
        _BY_TEAM: copies.by_team or copies.team_tabs,
        _BY_DEBATE: copies.by_debate,
        _SPEAKERS: copies.speakers,
    }
    if missing := [what for what, found in needs.items() if not found]:
        cause = f"This looks like part of a Tabbycat tab. Upload it together with {'; and '.join(missing)}."
        reading.problem("", f"{cause} Or upload the tournament's archive, which has everything.")
        return
    rosters = Rosters(reading, copies.speakers)
    rounds = _rounds(reading, copies)
    order = in_order({name: is_out_round(name) for name in rounds})
    rooms = [room for name in order for room in _rooms(reading, name, *rounds[name], rosters)]
    text = "What is the tournament called? Use the same name for each of its rounds."
    guess = without_round(copies.by_debate[0].sheet.file)
    name = reading.options.event or reading.ask("tournament", "", text, typed="text", assumed=guess)
    add_tournament(reading, Occasion(name or guess, reading.options.date, ""), "", rooms, Scope.ROUNDS)


def _unescaped(table: Table) -> Table:
    def plain(row: Row) -> Row:
        return Row(row.number, [tidy_name(html.unescape(cell_text(cell))) for cell in row.cells])

    return replace(table, rows=[plain(row) for row in table.rows])


def _is_two_team(table: Table) -> bool:
    results = (text for row in table.rows for text in (table.text(row, "place"), *table.texts(row, "tab")))
    return len(table.roles.get("draw", ())) == 2 or any(text.startswith("vs ") for text in results)


def _sorted_out(reading: Reading, tables: Sequence[Table]) -> _Copies:
    copies = _Copies()
    for table in tables:
        if table.has("draw"):
            copies.by_debate.append(table)
        elif not table.has("team"):
            reading.note("Skipped the list of judges, who are not rated.", table.sheet.label)
        elif table.has("speaker"):
            copies.speakers.append(table)
        else:
            (copies.team_tabs if table.has("tab") else copies.by_team).append(table)
    return copies


def _seats(draw: Table, row: Row) -> list[tuple[str, str]]:
    """The teams of one debate, each with its position."""
    positions = [words.position(draw.headers[index]) for index in draw.roles["draw"]]
    return [
        (team, position) for team, position in zip(draw.texts(row, "draw"), positions, strict=True) if team
    ]


def _stated_round(table: Table) -> str:
    return round_in_file_name(f"{table.sheet.name}.") or round_in_file_name(table.sheet.file)


def _rounds(reading: Reading, copies: _Copies) -> dict[str, tuple[Table, dict[str, str]]]:
    """Each round's draw, and its teams' results."""
    rounds: dict[str, tuple[Table, dict[str, str]]] = {}
    unused = list(copies.by_team)
    for draw in copies.by_debate:
        by_team = _results_of(draw, unused)
        name = _stated_round(draw) or (_stated_round(by_team) if by_team else "")
        if not name:
            text = "Which round is this? For example, Round 3 or Open Semifinal."
            name = round_name(reading.ask(draw.key("round"), draw.sheet.label, text, typed="text"))
        if by_team:
            unused = [table for table in unused if table is not by_team]
            results = {
                name_key(by_team.text(row, "team")): by_team.text(row, "place") for row in by_team.rows
            }
        else:
            results = _from_team_tab(copies.team_tabs, name)
        if name in rounds:
            reading.problem(draw.sheet.label, f"There is more than one table by debate for {name}.")
        elif name and not results:
            reading.problem(draw.sheet.label, f"This round also needs {_BY_TEAM}.")
        elif name:
            rounds[name] = draw, results
    for table in unused:
        reading.problem(table.sheet.label, f"This round also needs {_BY_DEBATE}.")
    return rounds


def _results_of(draw: Table, by_team: Sequence[Table]) -> Table | None:
    """The table by team that puts the draw's teams in the same positions, and is not of another round."""
    seats = {name_key(team): position for row in draw.rows for team, position in _seats(draw, row)}

    def fits(table: Table) -> bool:
        given = {name_key(table.text(row, "team")): table.text(row, "position") for row in table.rows}
        shared = given.keys() & seats.keys()
        names = {_stated_round(draw), _stated_round(table)} - {""}
        same_seats = all(words.position(given[team]) in ("", seats[team]) for team in shared)
        return bool(shared) and same_seats and len(names) < 2

    return next(filter(fits, by_team), None)


def _from_team_tab(tabs: Sequence[Table], name: str) -> dict[str, str]:
    return {
        name_key(tab.text(row, "team")): result
        for tab in tabs
        for row in tab.rows
        for round_, result in zip(tab_rounds(tab), tab.texts(row, "tab"), strict=True)
        if round_ == name
    }


def _rooms(reading: Reading, name: str, draw: Table, results: dict[str, str], rosters: Rosters) -> list[Room]:
    rooms, unseated = [], dict(results)
    for count, row in enumerate(draw.rows, 1):
        room = Room(draw.origin(row), name, draw.text(row, "room") or f"Room {count}")
        for team, position in _seats(draw, row):
            result = unseated.pop(name_key(team), "")
            speakers = rosters.line_up(name_key(team), name)
            if not speakers and words.is_placeholder(team):
                reading.note(f"{quoted(team)} has no speakers listed, and is not rated.")
            elif not speakers:
                text = f"{quoted(team)} is not in the list of speakers. Is it a swing team?"
                key = f"{draw.key('swing', row)}-{position}"
                reading.ask(key, room.origin, text, [Choice("swing", "Yes: its speakers are not rated")])
            room.teams.append(Team(room.origin, team, position, words.place_in_words(result), speakers))
            room.elimination = room.elimination or words.says_out_round(result) or None
        rooms.append(room)
    if left_out := sum(words.place_in_words(result) is not None for result in unseated.values()):
        reading.problem(
            draw.sheet.label, f"This table lacks {left_out} of the teams with a result in {name}."
        )
    return rooms
