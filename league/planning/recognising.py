"""Finds the stored event that an uploaded one corrects, so that uploading again never doubles results."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from operator import attrgetter

from django.db.models import Q

from league.db import batches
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

Time = tuple[int, float | None]  # a known competitor's id, and their seconds


def recognise(
    league: League, plans: list[EventPlan], stored: StoredContests, asker: Asker
) -> list[EventPlan]:
    """Settles each plan against what is stored. Returns plans for other events that matches have left."""
    known = _KnownEvents(league, plans)
    for plan in plans:
        plan.existing = known.claim(known.namesake(plan.draft))
    stored.load(known.claimed)

    any_unclaimed = league.events.count() > len(known.claimed)
    for plan in plans:
        add = False
        if plan.existing:
            add = _is_addition(league, plan, stored.of(plan.existing.pk), asker)
        elif any_unclaimed and plan.uploaded and plan.draft.scope != Scope.CONTESTS:
            plan.existing = known.claim(
                _ask_if_same(plan, known, stored, asker) or _ask_if_planned(plan, known, asker)
            )
        plan.stored = stored.of(plan.existing.pk) if plan.existing else []
        plan.settle(league.preset, add=add)
    return remove_superseded_matches(league, plans, stored, asker) if league.events.exists() else []


class _KnownEvents:
    """The stored events that an upload might mean. Each can be claimed by only one of the upload's."""

    def __init__(self, league: League, plans: list[EventPlan]) -> None:
        drafts = [plan.draft for plan in plans]
        self._plans, self._events = plans, league.events.select_related("season")
        self.claimed: set[int] = set()
        self._by_date: dict[dt.date | None, list[Event]] = defaultdict(list)
        for dates in batches(list({draft.date for draft in drafts if draft.date})):
            for event in self._events.filter(date__in=dates):
                self._by_date[event.date].append(event)
        # An event keeps the address that its first name and date gave it.
        self._ids_by_slug = {
            slug: pk
            for stems in batches([event_stem(draft.name, draft.date) for draft in drafts if draft.date])
            for slug, pk in self._events.filter(slug__in=stems).order_by().values_list("slug", "pk")
        }

    def claim(self, event: Event | None) -> Event | None:
        if event:
            self.claimed.add(event.pk)
        return event

    def namesake(self, draft: DraftEvent) -> Event | None:
        """Two runs of one course on one day are told apart by their start times."""
        namesakes = [each for each in self._on(draft.date) if name_key(each.name) == name_key(draft.name)]
        found = [event for event in namesakes if event.start_time == draft.start_time]
        found += [event for event in namesakes if None in (event.start_time, draft.start_time)]
        return next(iter(found), None)

    def awaiting_results(self, date: dt.date) -> list[Event]:
        if not (ids := [event.pk for event in self._on(date) if not event.cancelled]):
            return []
        return list(self._events.filter(pk__in=ids, contests__results__isnull=True))

    def like(self, plan: EventPlan) -> Iterator[Event]:
        """By address, by date, and then by a few of its times or else by name."""
        draft = plan.draft
        assert draft.date
        if pk := self._ids_by_slug.get(event_stem(draft.name, draft.date)):
            yield from self._matching(Q(pk=pk))
        yield from sorted(self._on(draft.date), key=attrgetter("pk"))
        if times := _a_few_times(plan):
            if ids := [pk for time in times for pk in self._ids_by_time[time]]:
                yield from self._matching(Q(pk__in=ids))
        else:
            nearby = (draft.date - NEARBY, draft.date + NEARBY)
            yield from self._matching(Q(course_slug=course_slug(draft.name), date__range=nearby))

    @cached_property
    def _ids_by_time(self) -> dict[Time, list[int]]:
        """For the whole upload at once, since a query for each event is slow."""
        found = defaultdict(list)
        for times in batches([time for plan in self._plans for time in _a_few_times(plan)]):
            people, seconds = zip(*times, strict=True)
            results = Result.objects.filter(competitor__in=people, seconds__in=seconds)
            for who, taken, event in results.values_list("competitor", "seconds", "contest__event"):
                found[who, taken].append(event)
        return found

    def _on(self, date: dt.date | None) -> list[Event]:
        return [event for event in self._by_date[date] if event.pk not in self.claimed]

    def _matching(self, clue: Q) -> list[Event]:
        # Sorted here, because SQLite would walk all the league's events to have them in order.
        found = sorted(self._events.filter(clue).order_by(), key=attrgetter("date", "pk"))
        return [event for event in found if event.pk not in self.claimed]


def _a_few_times(plan: EventPlan) -> list[Time]:
    times = (
        (line.competitor.pk, line.seconds)
        for contest in plan.uploaded
        for line in contest.lines
        if line.competitor and line.competitor.pk and line.seconds
    )
    return list(islice(times, 3))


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


def _ask_if_same(plan: EventPlan, known: _KnownEvents, stored: StoredContests, asker: Asker) -> Event | None:
    """The event may have been renamed or moved, here or on the sheet. Its results give it away."""
    draft, outcomes = plan.draft, _outcomes(plan.uploaded)
    assert draft.date
    if not any(person.pk for person, *_ in outcomes):
        return None
    stem = event_stem(draft.name, draft.date)
    for event in known.like(plan):
        shared = (outcomes & _outcomes(stored.of(event.pk))).total()
        if event.slug != stem and (shared < 2 or shared < 0.6 * outcomes.total()):
            continue
        answer = asker.ask(
            f"event-{token(draft.name, draft.date)}",
            plan.origin,
            f"“{draft.name}” on {draft.date} looks like {event}, which is already here: "
            f"{shared} of its {outcomes.total()} results are the same. Is it the same event?",
            [*_ways_to_correct(event, draft.date), Choice(SEPARATE, "No, it is another event")],
            assumed="" if event.slug == stem else SEPARATE,
        )
        if not answer.startswith("same"):
            return None
        draft.date = event.date if answer == "same-keep-date" else draft.date
        return event
    return None


def _ways_to_correct(event: Event, date: dt.date) -> list[Choice]:
    if date == event.date:
        return [Choice("same", "Yes: correct it")]
    return [
        Choice("same", f"Yes: correct it, and date it {date}"),
        Choice("same-keep-date", f"Yes: correct it, and keep its date of {event.date}"),
    ]


def _ask_if_planned(plan: EventPlan, known: _KnownEvents, asker: Asker) -> Event | None:
    """A timekeeper seldom writes an event's name as the calendar has it."""
    draft = plan.draft
    assert draft.date
    events = {event.slug: event for event in known.awaiting_results(draft.date)}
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
    return event
