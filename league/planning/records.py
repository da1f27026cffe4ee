"""Finds times that are far from a rider's own record, allowing for the course and the day."""

import math
from collections import defaultdict
from statistics import median

from league.clock import clock_text
from league.importing.draft import DraftResult
from league.matching.directory import Person
from league.models import Result
from league.planning.plan import Plan

RECENT_EVENTS = 40
SMALLEST_FIELD = 4
SHORTEST_RECORD = 3
# How many times slower or faster than expected a ride must be to stand out.
UNUSUAL = 1.2

# A known rider by id, or one who is new in this upload.
Rider = int | Person


def unusual_times(plan: Plan) -> dict[int, str]:
    """A warning for each such row, by the row's `id()`."""
    races = [
        {
            line.competitor.pk or line.competitor: row
            for line, row in zip(contest.lines, contest.rows, strict=True)
            if line.competitor and line.seconds and line.rated and not line.status
        }
        for event in plan.events
        for contest in event.uploaded
    ]
    if not any(races):
        return {}
    uploaded = [{rider: row.seconds for rider, row in race.items() if row.seconds} for race in races]
    usual = _usual_shares(_recent_fields(plan) + uploaded)
    return {key: warning for race in races for key, warning in _standing_out(race, usual).items()}


def _recent_fields(plan: Plan) -> list[dict[Rider, float]]:
    replaced = {event.existing.pk for event in plan.events if event.existing}
    held = plan.league.events.filter(cancelled=False, contests__isnull=False).order_by("-date")
    recent = set(held.values_list("pk", flat=True)[:RECENT_EVENTS]) - replaced
    finishes = Result.objects.filter(contest__event__in=recent, status="", rated=True)
    fields: dict[int, dict[Rider, float]] = defaultdict(dict)
    for contest, rider, seconds in finishes.values_list("contest", "competitor", "seconds"):
        if rider and seconds:
            fields[contest][rider] = seconds
    return list(fields.values())


def _usual_shares(fields: list[dict[Rider, float]]) -> dict[Rider, float]:
    """Each rider's usual time as a multiple of the field's median."""
    shares = defaultdict(list)
    for times in fields:
        if len(times) >= SMALLEST_FIELD:
            middle = median(times.values())
            for rider, seconds in times.items():
                shares[rider].append(seconds / middle)
    # One of them is the ride being judged.
    return {rider: median(each) for rider, each in shares.items() if len(each) > SHORTEST_RECORD}


def _standing_out(race: dict[Rider, DraftResult], usual: dict[Rider, float]) -> dict[int, str]:
    known = [
        (row, row.seconds, usual[rider]) for rider, row in race.items() if row.seconds and rider in usual
    ]
    if len(known) < SMALLEST_FIELD:
        return {}
    # Taken from riders with a record, so that a crowd of newcomers does not move it.
    par = median(seconds / share for _, seconds, share in known)
    return {
        id(row): f"Much {'slower' if seconds > par * share else 'faster'} than usual for them: "
        f"their other rides suggest about {clock_text(round(par * share))}."
        for row, seconds, share in known
        if abs(math.log(seconds / (par * share))) > math.log(UNUSUAL)
    }
