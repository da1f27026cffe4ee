"""Who spoke for each team, by Tabbycat's participants list and speaker tab."""

from collections import defaultdict
from collections.abc import Sequence

from league.importing.debating.columns import speaker_on, tab_rounds
from league.importing.debating.rooms import Speaker
from league.importing.debating.words import is_placeholder
from league.importing.names import name_key
from league.importing.reading import Reading
from league.importing.scorelines import score_number
from league.importing.tables import Table


class Rosters:
    def __init__(self, reading: Reading, tables: Sequence[Table]) -> None:
        self._members: dict[str, list[Speaker]] = {}
        self._absent: dict[str, dict[str, set[str]]] = defaultdict(dict)  # team -> round -> names
        # The participants list prevails, as the tab hides the team of an anonymous speaker.
        for table in sorted(tables, key=lambda table: not table.has("tab")):
            self._members |= self._read(table)
        if not self._absent:
            reading.note("Without the speaker tab, every member of a team is taken to have spoken.")

    def line_up(self, team: str, round_: str) -> list[Speaker]:
        """The members who spoke in the round or, if the tab does not have it, in the team's last."""
        members, absent = self._members.get(team, []), self._absent.get(team, {})
        for missing in (*([absent[round_]] if round_ in absent else []), *reversed(absent.values())):
            if spoke := [member for member in members if name_key(member.name) not in missing]:
                return spoke
        return members

    def _read(self, table: Table) -> dict[str, list[Speaker]]:
        teams: dict[str, list[Speaker]] = defaultdict(list)
        rounds = tab_rounds(table)
        for row in table.rows:
            team, name = name_key(table.text(row, "team")), table.text(row, "speaker")
            teams[team].append(speaker_on(table, row, name))
            for round_, score in zip(rounds, table.texts(row, "tab"), strict=True):
                absent = self._absent[team].setdefault(round_, set())
                if score_number(score) is None:
                    absent.add(name_key(name))
        if any(is_placeholder(team) for team in teams):
            # Someone's team is hidden, so a speaker who seems to be alone has an anonymous partner.
            for members in teams.values():
                if len(members) == 1:
                    members.append(Speaker(members[0].origin, ""))
        return teams
