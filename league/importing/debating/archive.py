"""Reads Tabbycat's archive of a tournament, DebateXML."""

from dataclasses import replace
from xml.etree.ElementTree import Element

from league.importing.dates import date_readings
from league.importing.debating.reduction import open_archive
from league.importing.debating.rooms import Room, Speaker, Team, add_tournament
from league.importing.debating.rounds import is_final, round_name
from league.importing.debating.words import POSITIONS_BY_SIZE, categories
from league.importing.draft import Scope, Source
from league.importing.grouping import Occasion
from league.importing.names import tidy_name
from league.importing.reading import Reading
from league.importing.scorelines import place_number


def read_archive(reading: Reading, source: Source, alone: bool) -> None:
    """The organiser's name and date for the event apply only to an archive uploaded alone."""
    root = open_archive(source)
    reading.draft.confidential = True
    label = "" if alone else source.name
    rooms = _Archive(reading, root, label).rooms()
    if not rooms:
        reading.problem(label, "The archive has no confirmed results yet.")
        return
    name = tidy_name(root.get("name") or root.get("short") or "") or "Tournament"
    # A round's start is often a time of day with no date.
    starts = (date_readings(round_.get("start", "")).certain for round_ in root.iterfind("round"))
    date = min(filter(None, starts), default=None)
    if alone:
        name, date = reading.options.event or name, reading.options.date or date
    finished = all(round_.find("debate/side") is not None for round_ in root.iterfind("round"))
    add_tournament(reading, Occasion(name, date, ""), label, rooms, Scope.EVENT if finished else Scope.ROUNDS)


class _Archive:
    def __init__(self, reading: Reading, root: Element, label: str) -> None:
        self.reading, self.root, self.label = reading, root, label
        self.venues = self._by_id("venue")
        self.teams = self._by_id("participants/team")
        self.institutions = self._by_id("institution")
        self.categories = self._by_id("speaker-category")
        self.speakers = {
            id_: self._speaker(one) for id_, one in self._by_id("participants/team/speaker").items()
        }
        self.last_fielded: dict[str, list[str]] = {}

    def rooms(self) -> list[Room]:
        rooms = []
        for number, round_ in enumerate(self.root.iterfind("round"), 1):
            name = round_name(tidy_name(round_.get("name") or round_.get("abbreviation") or str(number)))
            elimination = round_.get("elimination", "").casefold() in ("true", "1")
            if not len(round_):
                self.reading.note(f"{name} has no debates yet.", self.label)
            for count, debate in enumerate(round_, 1):
                venue = _text(self.venues.get(debate.get("venue", ""))) or f"Debate {count}"
                room = Room(f"{self.label} {name}, {venue}".strip(), name, venue, elimination=elimination)
                if self._fill(room, debate):
                    if elimination:
                        self._keep_who_advanced(room, 1 if is_final(name, len(round_)) else 2)
                    rooms.append(room)
        return rooms

    def _keep_who_advanced(self, room: Room, advancing: int) -> None:
        """Newer archives rank an out-round 1 to 4, but only going through or going out is rated."""
        if len({team.standing for team in room.teams}) > 2:
            self.reading.note("Out-rounds ranked 1 to 4 count only who advanced, or who won a final.")
            for team in room.teams:
                team.standing = 1 if (team.standing or 0) <= advancing else 2

    def _fill(self, room: Room, debate: Element) -> bool:
        sides = list(debate)
        if len(sides) < 2:
            self.reading.note("Skipped, as it is a bye or has no confirmed result.", room.origin)
            return False
        line_ups = [self._line_up(side, room.origin) for side in sides]
        ranks = _ranks(debate)
        if ranks is None:
            self.reading.note("Skipped, as its ballots do not decide it.", room.origin)
            return False
        positions = POSITIONS_BY_SIZE.get(len(sides), ("",) * len(sides))
        for side, position, rank, speakers in zip(sides, positions, ranks, line_ups, strict=True):
            team = self.teams.get(side.get("team", ""))
            if team is None:
                self.reading.problem(room.origin, "A team is not among the archive's participants.")
            else:
                room.teams.append(
                    Team(room.origin, tidy_name(team.get("name", "")), position, rank, speakers)
                )
        return True

    def _line_up(self, side: Element, origin: str) -> list[Speaker]:
        team = side.get("team", "")
        if spoke := [speech.get("speaker", "") for speech in side.iterfind("speech")]:
            self.last_fielded[team] = list(dict.fromkeys(spoke))
        elif team in self.last_fielded:
            self.reading.note("Where a ballot names no speakers, the team's last line-up was used.")
        else:
            self.reading.note("Where no ballot has named a team's speakers, all its members were used.")
        ids = self.last_fielded.get(team) or [member.get("id", "") for member in self.teams.get(team, ())]
        if not self.speakers.keys() >= set(ids):
            self.reading.note("A speaker is not among the archive's participants, and is not rated.", origin)
        return [replace(self.speakers.get(id_, Speaker("", "")), origin=origin) for id_ in ids]

    def _speaker(self, speaker: Element) -> Speaker:
        known = (self.institutions.get(id_) for id_ in speaker.get("institutions", "").split())
        institution = next(known, None)
        names = ";".join(_text(self.categories.get(id_)) for id_ in speaker.get("categories", "").split())
        if institution is None:
            return Speaker("", _text(speaker), categories=categories(names))
        region = tidy_name(institution.get("region", ""))
        return Speaker("", _text(speaker), _text(institution), region, categories(names))

    def _by_id(self, path: str) -> dict[str, Element]:
        return {element.get("id", ""): element for element in self.root.iterfind(path)}


def _text(element: Element | None) -> str:
    return "" if element is None else tidy_name(element.text or "")


def _ranks(debate: Element) -> list[int] | None:
    """Each side's rank, or None if the debate is undecided."""
    ballots = [side.findall("ballot") for side in debate]
    ranks = [[place_number(ballot.get("rank", "")) for ballot in side] for side in ballots]
    if len(ballots) != 2:
        agreed = [side[0] for side in ranks if len(set(side)) == 1 and side[0]]
        return agreed if len(agreed) == len(ranks) else None
    # A panel's majority decides, and then its chair. Tabbycat's own `minority` flag can be wrong.
    votes = []
    for side, given in zip(ballots, ranks, strict=True):
        won = [ballot for ballot, rank in zip(side, given, strict=True) if rank == 1]
        votes.append(
            (len(won), any(debate.get("chair") in one.get("adjudicators", "").split() for one in won))
        )
    if votes[0] == votes[1]:
        return None
    return [1, 2] if votes[0] > votes[1] else [2, 1]
