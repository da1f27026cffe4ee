"""In a cup or internationals, a team that misses a season has not been relegated."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from league.importing.draft import DraftContest
from league.importing.football.competitions import names_a_cup
from league.matching.asking import Asker
from league.models import League
from league.planning.events import EventPlan

_METHODS_WITH_PROMOTION = ("football-elo", "form")
_KNOCKOUT_ROUNDS = 3  # fewer could be the first weeks of a league


def turn_promotion_off_for_cups(league: League, plans: list[EventPlan], asker: Asker) -> None:
    """Only a league's first upload does so. It changes the plans' seasons, which publishing then saves."""
    if league.preset.shape != "match" or league.events.exists():
        return
    seasons = {id(plan.season): plan.season for plan in plans if plan.season}
    matches: dict[int, list[DraftContest]] = defaultdict(list)
    for plan in plans:
        matches[id(plan.season)] += plan.draft.contests
    for key, season in seasons.items():
        if season.method in _METHODS_WITH_PROMOTION and _is_cup_or_international(matches[key]):
            season.rules = {**season.rules, "promotion": False}
            asker.note(f"Season {season} is a cup or internationals, so its promotion is off.")


def _is_cup_or_international(matches: Sequence[DraftContest]) -> bool:
    """Whether a season's matches, in playing order, are anything but a league's."""
    named = {bool(match.kind) or names_a_cup(match.round) for match in matches}
    return named == {True} or _is_knockout(matches)


def _is_knockout(matches: Sequence[DraftContest]) -> bool:
    played: Counter[str] = Counter()
    beaten: set[str] = set()
    for match in matches:
        scores = {result.name: result.score or 0 for result in match.results}
        if not beaten.isdisjoint(scores):
            return False
        played.update(result.name for result in match.results if result.score is not None)
        beaten.update(name for name, score in scores.items() if score < max(scores.values()))
    return max(played.values(), default=0) >= _KNOCKOUT_ROUNDS and len(beaten) * 2 > len(played)
