"""Decides whether one name on two teams of a tournament is two people."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from league.importing.cells import quoted
from league.importing.draft import Choice, DraftEvent, DraftResult
from league.importing.names import name_key
from league.importing.reading import Reading

_CHOICES = (Choice("different", "Different people"), Choice("same", "One person, who changed teams"))


@dataclass(slots=True)
class _Spell:
    """A name's appearances for one team."""

    results: list[DraftResult] = field(default_factory=list)
    rounds: set[str] = field(default_factory=set)


def tell_namesakes_apart(reading: Reading, event: DraftEvent) -> None:
    """Set `identity` on the results of each name that belongs to more than one person."""
    spells: dict[tuple[str, str], dict[str, _Spell]] = defaultdict(lambda: defaultdict(_Spell))
    for index, contest in enumerate(event.contests):
        for result in contest.results:
            if result.name:
                spell = spells[name_key(result.name), result.number][name_key(result.team)]
                # Without rounds, only being in one room shows that two speeches were at the same time.
                moment = contest.round or str(index)
                if moment in spell.rounds:
                    reading.problem(result.origin, f"{quoted(result.name)} is in {moment} twice.")
                spell.results.append(result)
                spell.rounds.add(moment)
    shared = {key: list(teams.values()) for key, teams in spells.items() if len(teams) > 1}
    # At a club night most people change partners, and a team's name says nothing about who they are.
    teams_change = len(shared) > max(2, len(spells) / 4)
    if teams_change:
        reading.note(f"Teams change between rounds at {event.name}, so each name was read as one person.")
    for count, ((_, number), teams) in enumerate(shared.items(), 1):
        key = f"namesake-e{len(reading.draft.events)}-{count}"
        if number or teams_change:
            if _overlap(teams):
                result = teams[-1].results[0]
                cause = f"{quoted(result.name)} is on two teams in one round. If that is two people, "
                reading.problem(result.origin, cause + "give them different names or numbers.")
        elif _overlap(teams) or _differ_in_club(teams) or _ask(reading, key, teams) == "different":
            _separate(reading, teams)


def _overlap(teams: Sequence[_Spell]) -> bool:
    return sum(len(spell.rounds) for spell in teams) > len(set().union(*(spell.rounds for spell in teams)))


def _differ_in_club(teams: Sequence[_Spell]) -> bool:
    clubs = [name_key(spell.results[0].club or "") for spell in teams]
    return all(clubs) and len(set(clubs)) == len(clubs)


def _describe(teams: Sequence[_Spell]) -> str:
    names = " and ".join(quoted(spell.results[0].team) for spell in teams[:5])
    return f"{quoted(teams[0].results[0].name)} speaks for {names}"


def _ask(reading: Reading, key: str, teams: Sequence[_Spell]) -> str:
    text = f"{_describe(teams)}. Are they different people?"
    return reading.ask(key, teams[1].results[0].origin, text, _CHOICES, assumed="different")


def _separate(reading: Reading, teams: Sequence[_Spell]) -> None:
    reading.note(f"{_describe(teams)}, and was read as different people.", teams[1].results[0].origin)
    for spell in teams:
        for result in spell.results:
            result.identity = spell.results[0].team
