"""Makes a tournament's contests from its rooms, whichever kind of file they came from."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from league.importing.cells import quoted
from league.importing.debating.namesakes import tell_namesakes_apart
from league.importing.debating.rounds import in_order, is_numbered, is_out_round
from league.importing.debating.words import is_placeholder
from league.importing.draft import DraftContest, DraftResult, Scope
from league.importing.grouping import Occasion, new_event
from league.importing.name_parts import turned_round
from league.importing.names import name_key
from league.importing.reading import Reading

_MOST_TEAMS = 4


@dataclass(frozen=True, slots=True)
class Speaker:
    origin: str
    name: str
    club: str | None = None
    region: str = ""
    categories: tuple[str, ...] = ()
    number: str = ""


@dataclass(slots=True)
class Team:
    origin: str
    name: str
    position: str
    standing: float | None  # lower is better
    speakers: Sequence[Speaker]


@dataclass(slots=True)
class Room:
    origin: str
    round: str
    name: str
    teams: list[Team] = field(default_factory=list)
    elimination: bool | None = None  # None where the file does not say

    @property
    def label(self) -> str:
        return ", ".join(filter(None, (self.round, self.name))) or "This debate"


def add_tournament(
    reading: Reading, occasion: Occasion, origin: str, rooms: Sequence[Room], scope: Scope | None = None
) -> None:
    """Add an event of the rooms that were decided, in playing order. Without a scope, its rounds give one."""
    rounds: dict[str, list[Room]] = defaultdict(list)
    for room in rooms:
        if _is_decided(reading, room):
            rounds[room.round].append(room)
    if not rounds:
        return
    event = new_event(reading, occasion, origin)
    elimination = {name: _is_elimination(name, held) for name, held in rounds.items()}
    order = in_order(elimination)
    event.contests = [_contest(reading, room, elimination[name]) for name in order for room in rounds[name]]
    whole = order == [""] or (order[:2] == ["Round 1", "Round 2"] and any(elimination.values()))
    event.scope = scope or (Scope.EVENT if whole else Scope.ROUNDS)
    tell_namesakes_apart(reading, event)


def _is_decided(reading: Reading, room: Room) -> bool:
    standings = {team.standing for team in room.teams}
    if len(room.teams) > _MOST_TEAMS:
        cause = f"{room.label} has {len(room.teams)} teams. Each debate needs its own round and room."
        reading.problem(room.origin, cause)
    elif standings <= {None}:
        reading.note(f"{room.label} has no result, so it moves no rating.", room.origin)
    elif None in standings:
        for team in room.teams:
            if team.standing is None:
                reading.problem(team.origin, f"{quoted(team.name)} has no result, but its opponents do.")
    elif len(room.teams) == 1:
        reading.note(f"{quoted(room.teams[0].name)} had a bye, which moves no rating.", room.origin)
    elif len(standings) == 1:
        reading.note(f"{room.label} has all its teams level, so it moves no rating.", room.origin)
    else:
        return True
    return False


def _is_elimination(name: str, rooms: Sequence[Room]) -> bool:
    stated = {room.elimination for room in rooms} - {None}
    if stated or is_out_round(name):
        return True in stated or not stated
    # Penalties can leave an in-round as 1,2,2,2, but hardly every room as 1,1,2,2.
    shapes = {tuple(sorted(_places(room, elimination=True))) for room in rooms}
    return shapes <= {(1, 1, 2, 2)} or (not is_numbered(name) and shapes <= {(1, 1, 2, 2), (1, 2, 2, 2)})


def _places(room: Room, elimination: bool) -> list[int]:
    """Level teams share a place: 1, 2, 2, 4 in an in-round, and 1, 1, 2, 2 in an out-round."""
    standings = [team.standing or 0.0 for team in room.teams]
    ranked = sorted(set(standings) if elimination else standings)
    return [ranked.index(standing) + 1 for standing in standings]


def _contest(reading: Reading, room: Room, elimination: bool) -> DraftContest:
    contest = DraftContest(round=room.round, name=room.name, elimination=elimination)
    for side, (team, place) in enumerate(zip(room.teams, _places(room, elimination), strict=True)):
        for speaker in _once_each(team.speakers) or [Speaker(team.origin, "")]:
            result = DraftResult(speaker.origin, "", side, team.name, team.position, place=place)
            if is_placeholder(speaker.name):
                reading.note("Unnamed speakers, and placeholders such as Redacted or Swing, are not rated.")
            else:
                result.name, result.number = turned_round(speaker.name), speaker.number
                result.club, result.region, result.categories = (
                    speaker.club,
                    speaker.region,
                    speaker.categories,
                )
            contest.results.append(result)
    if elimination and len({team.standing for team in room.teams}) > 2:
        reading.note("An out-round is rated on all its places. To count only who advanced, give 1, 1, 2, 2.")
    if len(room.teams) == 3:
        contest.results[0].warning = "This room has only three teams."
    return contest


def _once_each(speakers: Sequence[Speaker]) -> list[Speaker]:
    """Whoever speaks twice counts once, but each blank or `Redacted` is somebody else."""
    once: dict[object, Speaker] = {}
    for index, speaker in enumerate(speakers):
        anyone = is_placeholder(speaker.name) and not speaker.name[-1:].isdigit()
        once.setdefault(index if anyone else (name_key(speaker.name), speaker.number), speaker)
    return list(once.values())
