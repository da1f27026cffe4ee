"""Finds stored matches that an upload has moved or corrected, so that none is counted twice."""

import datetime as dt
from collections import Counter, defaultdict

from django.db.models import Q

from league.importing.draft import Choice, DraftEvent, Scope
from league.matching.asking import Asker, token
from league.models import League
from league.planning.contests import ContestPlan, StoredContests
from league.planning.events import EventPlan

# The same score between the same sides is hardly ever repeated within this time.
_SOON = dt.timedelta(days=6)


def remove_superseded_matches(
    league: League, plans: list[EventPlan], stored: StoredContests, asker: Asker
) -> list[EventPlan]:
    """Returns plans for other events that matches have left."""
    matchdays = [
        plan for plan in plans if plan.draft.scope == Scope.CONTESTS and plan.season and plan.season.pk
    ]
    added = {contest: plan for plan in matchdays for contest in _lacking(plan.uploaded, plan.stored)}
    if not added:
        return []
    others = _remove_moved(league, matchdays, added, stored, asker)
    for plan in matchdays:
        _remove_corrected(plan, [contest for contest in plan.uploaded if contest in added], asker)
    return others


def _lacking(contests: list[ContestPlan], others: list[ContestPlan]) -> list[ContestPlan]:
    """Those of `contests` whose pairing is not among `others`."""
    pairings = {contest.people for contest in others}
    return [contest for contest in contests if contest.people not in pairings]


def _remove_moved(
    league: League,
    matchdays: list[EventPlan],
    added: dict[ContestPlan, EventPlan],
    stored: StoredContests,
    asker: Asker,
) -> list[EventPlan]:
    """A stored match that this upload has on another date has been rearranged, or its date corrected."""
    waiting = defaultdict(list)
    for contest, plan in added.items():
        waiting[plan.season and plan.season.pk, contest.people].append(contest)
    dates = [plan.draft.date for plan in matchdays if plan.draft.date]
    first, last = min(dates), max(dates)
    near = Q(date__range=(first - _SOON, last + _SOON))
    unplayed = Q(date__lte=last, contests__results__score__isnull=True)
    events = list(league.events.filter(near | unplayed, season__in={key[0] for key in waiting}).distinct())
    stored.load([event.pk for event in events])
    plan_of = {plan.existing.pk: plan for plan in matchdays if plan.existing}

    def has_moved(old: ContestPlan, date: dt.date, new: ContestPlan) -> bool:
        if not old.decided:
            return date <= last
        if _scores(old) != _scores(new):
            return False
        return first <= date <= last or _ask_if_moved(date, new, added[new], asker)

    others = []
    for event in events:
        held = stored.of(event.pk)
        plan = plan_of.get(event.pk) or EventPlan(
            DraftEvent(event.name, event.date), [], event.season, event, held, held
        )
        for old in _lacking(held, plan.uploaded):
            candidates = waiting.get((event.season_id, old.people), [])
            if new := next((new for new in candidates if has_moved(old, event.date, new)), None):
                candidates.remove(new)
                plan.contests = [contest for contest in plan.contests if contest is not old]
        if event.pk not in plan_of and plan.removed:
            others.append(plan)
    return others


def _ask_if_moved(date: dt.date, new: ContestPlan, plan: EventPlan, asker: Asker) -> bool:
    if not plan.draft.date or abs(plan.draft.date - date) > _SOON:
        return False
    text = f"{_title(new)} on {plan.draft.date} is already here with the same score, on {date}."
    choices = [Choice("same", "Yes: correct its date"), Choice("separate", "No, they met twice")]
    key = f"match-{token(_title(new), date, plan.draft.date)}"
    return asker.ask(key, new.rows[0].origin, f"{text} Is it the same match?", choices) == "same"


def _remove_corrected(plan: EventPlan, added: list[ContestPlan], asker: Asker) -> None:
    """A team with a new match on a day that it has one may have had its opponent or ground corrected."""
    rows = {line.competitor: each.rows[0] for each in added for line in each.lines if line.competitor}
    # A fixture never replaces a result.
    decided = {person for each in added if each.decided for person in each.people}
    for old in _lacking(plan.contests, plan.uploaded):
        team = next((who for who in old.people if who in rows and (who in decided or not old.decided)), None)
        if team is None:
            continue
        text = (
            f"{team.name} already has a match on {plan.draft.date}, which this upload lacks: {_title(old)}."
        )
        choices = [Choice("replace", "Remove it: this upload corrects it"), Choice("add", "Keep both")]
        key = f"match-{token(_title(old), plan.draft.date)}"
        if asker.ask(key, rows[team].origin, f"{text} What should happen to it?", choices) == "replace":
            plan.contests = [contest for contest in plan.contests if contest is not old]


def _scores(contest: ContestPlan) -> Counter[tuple]:
    return Counter((line.competitor, line.score, contest.round) for line in contest.lines)


def _title(contest: ContestPlan) -> str:
    return " v ".join(line.name for line in contest.lines)
