"""Reads a plain debating sheet: a row for each speaker, or for each team."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace

from league.importing.cells import Cell, cell_text, quoted
from league.importing.debating import words
from league.importing.debating.columns import speaker_on
from league.importing.debating.rooms import Room, Team, add_tournament
from league.importing.debating.rounds import is_round, round_in_file_name, round_name, without_round
from league.importing.draft import Choice
from league.importing.grouping import Occasion, gather, listed_names, occasions
from league.importing.names import name_key
from league.importing.reading import Reading
from league.importing.scorelines import place_number, score_number
from league.importing.sheets import Row
from league.importing.tables import Table
from league.importing.tidying import carried_down, lone_text, with_whole_names, without_remarks

_REST_DAYS = 3
_ORDERS = (Choice("places", "Places: the lowest is best"), Choice("points", "Points: the highest is best"))


@dataclass(slots=True)
class _Entry:
    """One row: a team, or a part of one."""

    round: str
    room: str
    side: Hashable
    team: Team
    result: str


def read_plain_sheets(reading: Reading, tables: Sequence[Table]) -> None:
    entries = (entry for table in tables for entry in _entries(reading, with_whole_names(table, "speaker")))
    for gathering in gather(reading, entries, _REST_DAYS):
        spellings: dict[str, str] = {}
        rooms = [room for rows in gathering.sound_contests() if (room := _room(reading, rows))]
        for room in rooms:
            room.round = spellings.setdefault(name_key(room.round), room.round)
        _check_lone_teams(reading, rooms)
        add_tournament(reading, gathering.occasion, gathering.origin, rooms)


def _entries(reading: Reading, table: Table) -> Iterator[tuple[Occasion, str, Hashable, _Entry | None]]:
    """Each row with its event and room. A faulty row is None."""
    sheet, headings = table.sheet, _rounds_by_heading(table)
    if not (_row_is_team(table) or table.has("team") or table.has("position")):
        reading.problem(sheet.label, "The sheet needs a team or position column, to show who spoke together.")
        return
    table = _filled_in(reading, replace(table, rows=[row for row in table.rows if row.number in headings]))
    roles = _result_roles(table)
    signs, has_rounds = {role: _sign(reading, table, role) for role in set(roles)}, _is_used(table, "round")
    events = occasions(reading, table, without_round(sheet.file), sheet_names_event=not is_round(sheet.name))
    for row, role, occasion in zip(table.rows, roles, events, strict=True):
        reading.advance()
        origin, result, room = table.origin(row), table.text(row, role), table.text(row, "room")
        round_ = round_name(table.text(row, "round")) or headings[row.number]
        if words.is_walkover(result) and not room and table.has("room"):
            reading.note("Skipped a bye or forfeit, which moves no rating.", origin)
            continue
        try:
            if has_rounds and not round_:
                raise ValueError("The round is missing.")
            team = _team(reading, table, row, _standing(table.cell(row, role), signs[role]))
            entry = _Entry(round_, room, _side(table, row, team), team, result)
        except ValueError as error:
            reading.problem(origin, str(error))
            entry = None
        yield occasion, origin, (name_key(round_), name_key(room)), entry


def _result_roles(table: Table) -> list[str]:
    """The column with each row's result: its place, or its points in a round that has no places."""
    rounds = table.column("round")
    placed = {round_ for round_, place in zip(rounds, table.column("place"), strict=True) if place != ""}
    return ["place" if round_ in placed or not table.has("points") else "points" for round_ in rounds]


def _row_is_team(table: Table) -> bool:
    return table.has("speakers") or len(table.roles["speaker"]) > 1


def _is_used(table: Table, role: str) -> bool:
    return any(cell != "" for cell in table.column(role))


def _filled_in(reading: Reading, table: Table) -> Table:
    merged = ["season", "event", "date", "round", "room"]
    merged += [] if _row_is_team(table) else ["team", "position"]
    return carried_down(reading, without_remarks(reading, table, "speaker"), merged)


def _side(table: Table, row: Row, team: Team) -> Hashable:
    """What the rows of one team have in common. Swings often share a name, so their position counts."""
    position = team.position or name_key(table.text(row, "position"))
    if not team.name and not position:
        if _row_is_team(table):
            return team.origin
        raise ValueError("The team is missing.")
    if not team.name and words.is_speech(position):
        raise ValueError(f"{quoted(table.text(row, 'position'))} is a speech. Give the team, or its side.")
    return name_key(team.name), position if words.is_placeholder(team.name) else ""


def _rounds_by_heading(table: Table) -> dict[int, str]:
    """Each row's round by the heading above it, the sheet's name or the file's. Headings are left out."""
    if table.has("round"):
        return dict.fromkeys((row.number for row in table.rows), "")
    sheet, rounds = table.sheet, {}
    current = round_name(sheet.name) if is_round(sheet.name) else round_in_file_name(sheet.file)
    for row in (*table.titles, *table.rows):
        if is_round(text := lone_text(row)):
            current = round_name(text)
        else:
            rounds[row.number] = current
    return rounds


def _team(reading: Reading, table: Table, row: Row, standing: float | None) -> Team:
    names = [words.without_iron(name) for name in table.texts(row, "speaker")]
    if _row_is_team(table):
        if "" in names[:2]:
            reading.note("A blank speaker beside a named one was read as one person giving both speeches.")
        names = [*filter(None, names), *listed_names(table.text(row, "speakers"))]
    elif " & " in names[0]:
        names = listed_names(names[0])
    speakers = [speaker_on(table, row, name) for name in names]
    if len(speakers) > 1:  # one number cannot be each of theirs
        speakers = [replace(speaker, number="") for speaker in speakers]
    position = words.position(table.text(row, "position"))
    return Team(table.origin(row), table.text(row, "team"), position, standing, speakers)


def _sign(reading: Reading, table: Table, role: str) -> int:
    """1 where the column holds places and -1 where it holds points, asking if its figures deny its header."""
    figures = {score_number(cell) for cell in set(table.column(role))} - {None}
    if (0 in figures) if role == "place" else (figures == {1, 2, 3, 4}):
        cause = "has a 0, as points do" if role == "place" else "runs from 1 to 4, as places do"
        text = f"The column {quoted(table.header(role))} {cause}. Does it hold places or points?"
        return (
            1 if reading.ask(table.key("result-order"), table.sheet.label, text, _ORDERS) == "places" else -1
        )
    return 1 if role == "place" else -1


def _standing(cell: Cell, sign: int) -> float | None:
    """Lower is better: a place, or points made negative."""
    text, number = cell_text(cell), score_number(cell)
    if number is not None and sign < 0:
        return -number
    place = place_number(cell) if number is None else number
    if place is not None:
        if place not in range(5):
            raise ValueError(f"{quoted(cell)} is not a place in a debate.")
        return place
    if not words.words(text) or words.is_walkover(text):
        return None
    if place := words.place_in_words(text):
        return place
    raise ValueError(
        f"{quoted(cell)} is not a result. Write a number, or win, loss, advancing or eliminated."
    )


def _room(reading: Reading, entries: Sequence[_Entry]) -> Room | None:
    first = entries[0]
    room = Room(first.team.origin, first.round, first.room)
    sides: dict[Hashable, list[_Entry]] = {}
    for entry in entries:
        sides.setdefault(entry.side, []).append(entry)
    for rows in sides.values():
        team = rows[0].team
        if any(words.is_walkover(row.result) for row in rows) or words.words(team.name) == "bye":
            reading.note(f"{room.label} has a bye or forfeit, which moves no rating.", team.origin)
        else:
            room.teams.append(_joined(reading, [row.team for row in rows]))
    if words.words(room.name) == "bye" or (len(room.teams) < min(len(sides), 2)):
        reading.note("Byes and forfeits were skipped.")
        return None
    results = {
        entry.result for entry in entries if words.words(entry.result) and not words.is_walkover(entry.result)
    }
    has_points = any(team.standing is not None and team.standing <= 0 for team in room.teams)
    if has_points and any(score_number(result) is None for result in results):
        reading.problem(room.origin, f"{room.label} has both points and places. Give all its teams the same.")
    room.elimination = any(map(words.says_out_round, results)) or None
    return room


def _check_lone_teams(reading: Reading, rooms: Sequence[Room]) -> None:
    """A team alone with a result had a bye only if it won, and no debate lacks it or has it."""
    debates = [room for room in rooms if len(room.teams) > 1]
    held = {room.round for room in debates}
    short = {room.round for room in debates if len(room.teams) == 3}
    seated = {(room.round, name_key(team.name)) for room in debates for team in room.teams if team.name}
    for room in rooms:
        team = room.teams[0]
        if len(room.teams) > 1 or team.standing is None:
            continue
        missed = room.round in short if room.round in held else bool(short)
        stray = not debates or missed or (room.round, name_key(team.name)) in seated
        if stray or team.standing in (0, 2, 3, 4):
            cause = f"{quoted(team.name)} has a result but no opponent. Check its tournament, round and room."
            reading.problem(room.origin, cause)


def _joined(reading: Reading, rows: Sequence[Team]) -> Team:
    """A team from its rows, of which only one need give the result."""
    team = rows[0]
    team.speakers = [speaker for row in rows for speaker in row.speakers]
    for row in rows[1:]:
        if team.standing is None:
            team.standing = row.standing
        elif row.standing not in (None, team.standing):
            cause = f"{quoted(team.name or team.position)} has a different result here than on {team.origin}."
            reading.problem(row.origin, cause)
    return team
