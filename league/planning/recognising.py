"""Finds the stored event that an uploaded one corrects, so that uploading again never doubles results."""

import datetime as dt
from collections import Counter, defaultdict
from operator import attrgetter

from django.db.models import Q

from league.importing.draft import Choice, DraftEvent, Scope
from league.importing.names import name_key
from league.matching.asking import Asker, token
from league.models import Event, League, Result
from league.planning.contests import ContestPlan, StoredContests
from league.planning.events import EventPlan, parts
from league.planning.matches import remove_superseded_matches
from league.writing.slugs import course_slug, event_stem

SEPARATE = "separate"
NEARBY = dt.timedelta(days=31)


def recognise(
    league: League, plans: list[EventPlan], stored: StoredContests, asker: Asker
) -> list[EventPlan]:
    """Settles each plan against what is stored. Returns plans for other events that matches have left."""
    dates = [plan.draft.date for plan in plans if plan.draft.date]
    by_name: dict[tuple[dt.date | None, str], list[Event]] = defaultdict(list)
    for event in league.events.filter(date__range=(min(dates), max(dates))).select_related("season"):
        by_name[event.date, name_key(event.name)].append(event)
    for plan in plans:
        plan.existing = _take_namesake(plan.draft, by_name[plan.draft.date, name_key(plan.draft.name)])
    claimed = {plan.existing.pk for plan in plans if plan.existing}
    stored.load(claimed)

    any_unclaimed = league.events.count() > len(claimed)
    for plan in plans:
        add = False
        if plan.existing:
            add = _is_addition(league, plan, stored.of(plan.existing.pk), asker)
        elif any_unclaimed and plan.uploaded and plan.draft.scope != Scope.CONTESTS:
            plan.existing = _ask_if_same(league, plan, claimed, stored, asker)
            plan.existing = plan.existing or _ask_if_planned(league, plan, claimed, asker)
        plan.stored = stored.of(plan.existing.pk) if plan.existing else []
        plan.settle(league.preset, add=add)
    return remove_superseded_matches(league, plans, stored, asker) if league.events.exists() else []


def _take_namesake(draft: DraftEvent, namesakes: list[Event]) -> Event | None:
    """Two runs of one course on one day are told apart by their start times."""
    found = [event for event in namesakes if event.start_time == draft.start_time]
    found += [event for event in namesakes if None in (event.start_time, draft.start_time)]
    if found:
        namesakes.remove(found[0])
    return next(iter(found), None)


def _is_addition(league: League, plan: EventPlan, stored: list[ContestPlan], asker: Asker) -> bool:
    """A sheet that would remove most of an event is more often its second half than a correction."""
    before, after = parts(league.preset, stored), parts(league.preset, plan.uploaded)
    if plan.draft.scope != Scope.EVENT or not after or len(before - after) <= len(before) / 2:
        return False
    if not league.preset.one_contest and _is_same_lone_game(stored, plan.uploaded):
        return False
    words = league.preset.words
    noun = words.competitors if league.preset.one_contest else words.contests
    answer = asker.ask(
        f"event-{token(plan.draft.name, plan.draft.date)}",
        plan.origin,
        f"{plan.existing} is already here, and this upload lacks {len(before - after)} of its "
        f"{len(before)} {noun}. What should happen to them?",
        [Choice("add", "Keep them, and add this upload"), Choice("replace", "Remove them")],
    )
    return answer == "add"


def _is_same_lone_game(stored: list[ContestPlan], uploaded: list[ContestPlan]) -> bool:
    """An event of one unnamed game, such as a quiz, is being corrected if most of its players stay."""
    if len(stored) != 1 or len(uploaded) != 1 or uploaded[0].name:
        return False
    return 2 * len(set(stored[0].people) & set(uploaded[0].people)) > len(stored[0].people)


def _outcomes(contests: list[ContestPlan]) -> Counter[tuple]:
    return Counter(
        (line.competitor, line.seconds, line.place, line.score, contest.round, contest.name)
        for contest in contests
        for line in contest.lines
        if line.competitor and line.decided
    )


def _ask_if_same(
    league: League, plan: EventPlan, claimed: set[int], stored: StoredContests, asker: Asker
) -> Event | None:
    """The event may have been renamed or moved, here or on the sheet. Its results give it away."""
    draft, outcomes = plan.draft, _outcomes(plan.uploaded)
    assert draft.date
    known = [(person.pk, seconds) for person, seconds, *_ in outcomes if person.pk]
    if not known:
        return None
    stem = event_stem(draft.name, draft.date)
    clues = [Q(slug=stem), Q(date=draft.date)]
    if times := [Q(competitor=pk, seconds=seconds) for pk, seconds in known[:3] if seconds]:
        same_times = Result.objects.filter(Q(*times, _connector=Q.OR))
        clues.append(Q(pk__in=list(same_times.values_list("contest__event", flat=True))))
    else:
        clues.append(
            Q(course_slug=course_slug(draft.name), date__range=(draft.date - NEARBY, draft.date + NEARBY))
        )
    # Sorted here, because SQLite would walk all the league's events to have them in order.
    found = (sorted(league.events.filter(clue).order_by(), key=attrgetter("date", "pk")) for clue in clues)
    for event in (each for events in found for each in events if each.pk not in claimed):
        shared = (outcomes & _outcomes(stored.of(event.pk))).total()
        if event.slug != stem and (shared < 2 or shared < 0.6 * outcomes.total()):
            continue
        answer = asker.ask(
            f"event-{token(draft.name, draft.date)}",
            plan.origin,
            f"“{draft.name}” on {draft.date} looks like {event}, which is already here: "
            f"{shared} of its {outcomes.total()} results are the same. Is it the same event?",
            [
                Choice("same", f"Yes: correct it, and date it {draft.date}"),
                Choice("same-keep-date", f"Yes: correct it, and keep its date of {event.date}"),
                Choice(SEPARATE, "No, it is another event"),
            ],
            assumed="" if event.slug == stem else SEPARATE,
        )
        if not answer.startswith("same"):
            return None
        draft.date = event.date if answer == "same-keep-date" else draft.date
        claimed.add(event.pk)
        return event
    return None


def _ask_if_planned(league: League, plan: EventPlan, claimed: set[int], asker: Asker) -> Event | None:
    """A timekeeper seldom writes an event's name as the calendar has it."""
    draft = plan.draft
    assert draft.date
    waiting = league.events.filter(date=draft.date, cancelled=False, contests__results__isnull=True)
    events = {event.slug: event for event in waiting if event.pk not in claimed}
    if not events:
        return None
    answer = asker.ask(
        f"calendar-{token(draft.name, draft.date)}",
        plan.origin,
        f"Is “{draft.name}” an event that the calendar already has for {draft.date}?",
        [
            *(Choice(slug, f"Yes, it is {event.name}") for slug, event in events.items()),
            Choice(SEPARATE, "No, it is another event"),
        ],
        assumed=SEPARATE,
    )
    if event := events.get(answer):
        draft.name = event.name
        claimed.add(event.pk)
    return event
