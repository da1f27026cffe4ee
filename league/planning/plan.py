"""From files to a plan: the preview shows it, and publishing carries it out."""

import datetime as dt
import re
import statistics
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial

from django.utils import timezone

from league.importing import read
from league.importing.dates import date_text
from league.importing.draft import Choice, Draft, DraftEvent, ReadOptions, Scope, Source
from league.importing.exported import is_export, read_export
from league.importing.name_parts import turned_round
from league.importing.names import name_key
from league.matching.asking import Asker
from league.matching.clubs import ClubMatch, Clubs
from league.matching.directory import Person
from league.matching.people import Appearance, People
from league.models import Category, League, Result
from league.planning.contests import StoredContests, category_reader, planned_contest
from league.planning.cups import turn_promotion_off_for_cups
from league.planning.events import EventPlan
from league.planning.recognising import recognise
from league.planning.seasons import assign_seasons
from league.writing.slugs import course_slug

ANONYMOUS = "anonymous"
NOBODY = "none"


@dataclass
class Plan:
    """`draft` holds every problem, question and note. Publishing waits until it is ready."""

    league: League
    draft: Draft
    revision: int  # of the league when this was worked out
    events: list[EventPlan] = field(default_factory=list)
    people: list[Person] = field(default_factory=list)
    clubs: list[ClubMatch] = field(default_factory=list)
    home_club: ClubMatch | None = None
    new_categories: list[Category] = field(default_factory=list)
    to_hide: list[Person] = field(default_factory=list)

    @property
    def new_people(self) -> list[Person]:
        return [person for person in self.people if not person.pk]


def informed(league: League, options: ReadOptions) -> ReadOptions:
    """The options with what the league knows: its categories, saved layouts and past times."""
    saved = {
        signature: _by_index(columns)
        for signature, columns in league.layouts.values_list("signature", "columns")
    }
    return replace(
        options,
        categories=list(league.categories.values_list("name", flat=True)),
        columns=saved | {signature: _by_index(columns) for signature, columns in options.columns.items()},
        past_seconds=cache(partial(_past_seconds, league)),
    )


def read_upload(
    league: League, sources: Sequence[Source], options: ReadOptions, *, assume: bool = False
) -> Draft:
    """Read files with what the league knows. With `assume`, questions that have a safe answer take it."""
    options = informed(league, options)
    reader = read_export if all(map(is_export, sources)) else read
    while True:
        draft = reader(league.preset.shape, sources, options)
        assumed = {
            each.key: each.assumed
            for each in draft.open_questions
            if each.assumed and each.key not in options.answers
        }
        if not assume or not assumed:
            return draft
        options = replace(options, answers={**options.answers, **assumed})


def plan_draft(
    league: League,
    draft: Draft,
    options: ReadOptions | None = None,
    *,
    season: str = "",
    assume: bool = False,
    all_new: bool = False,
) -> Plan:
    """`draft` is left as it is, so it can be planned again once the league or the answers have changed."""
    league = League.objects.get(pk=league.pk)
    draft = draft.working_copy()
    asker = Asker(draft, options.answers if options else {}, assume=assume, all_new=all_new)
    events = _joined(draft.events, asker)
    clubs = Clubs(league, draft, asker)
    people = People(league, _appearances(events), clubs, asker)
    plan = Plan(league, draft, league.revision, people=people.all, home_club=clubs.home)

    categories = list(league.categories.all())
    plan.new_categories = _new_categories(league, draft, categories)
    slugs = category_reader(categories + plan.new_categories)
    plan.events = [
        EventPlan(
            event,
            [planned_contest(league.preset, contest, people, clubs, slugs) for contest in event.contests],
        )
        for event in events
    ]
    for setup in draft.setup.values():
        for entry in setup.get("entries", []):
            entry["club"] = entry["club"] and clubs.named(entry["club"], "").name
    plan.clubs = clubs.all()
    if dated := [each for each in plan.events if each.draft.date]:
        assign_seasons(league, dated, season, draft)
        if not draft.setup:  # an export states its seasons' rules
            turn_promotion_off_for_cups(league, dated, asker)
        plan.events += recognise(league, dated, StoredContests(people, clubs), asker)
        _keep_seasons(dated, season)
    _check_open(plan, asker)
    _note_unexpected(dated, asker)
    plan.to_hide = _anonymous(plan, asker)
    return plan


def _by_index(columns: Mapping) -> dict[int, str]:
    return {int(index): role for index, role in columns.items()}


def _past_seconds(league: League, name: str) -> float | None:
    latest = league.events.filter(course_slug=course_slug(name)).order_by("-date")[:5]
    results = Result.objects.filter(contest__event__in=latest, status="")
    times = [seconds for seconds in results.values_list("seconds", flat=True) if seconds]
    return statistics.median(times) if times else None


def _joined(events: list[DraftEvent], asker: Asker) -> list[DraftEvent]:
    """Copies, with several files' matches or rounds of one event brought together."""
    joined: dict[tuple, DraftEvent] = {}
    for event in events:
        key = (name_key(event.name), event.date or id(event), event.start_time, event.reference)
        if key not in joined:
            joined[key] = replace(event, contests=[*event.contests])
        elif event.scope == Scope.EVENT:
            asker.problem("", f"“{event.name}” on {event.date} is in this upload twice.")
        else:
            joined[key].contests += event.contests
    return list(joined.values())


def _appearances(events: list[DraftEvent]) -> Iterator[Appearance]:
    contests = ((number, contest) for number, event in enumerate(events) for contest in event.contests)
    for contest_number, (event_number, contest) in enumerate(contests):
        for row in contest.results:
            yield Appearance(row, event_number, contest_number)


def _new_categories(league: League, draft: Draft, known: list[Category]) -> list[Category]:
    exported = draft.setup.get(("league", ""), {}).get("categories", [])
    taken = {each.slug for each in known} | {each.name for each in known}
    return [Category(league=league, **each) for each in exported if not taken & {each["slug"], each["name"]}]


def _keep_seasons(plans: list[EventPlan], named: str) -> None:
    """A corrected event stays in its season, unless another is named or its date has changed."""
    for plan in plans:
        stated = named or (plan.draft.season and not plan.draft.season_inferred)
        if plan.existing and not stated and plan.existing.date == plan.draft.date:
            plan.season = plan.existing.season


def _check_open(plan: Plan, asker: Asker) -> None:
    closed = {
        season
        for event in plan.events
        if event.action != "unchanged"
        for season in (event.season, event.existing and event.existing.season)
        if season and season.closed
    }
    for season in closed:
        asker.problem("", f"Season {season} is closed. Reopen it before changing its results.")


def _note_unexpected(plans: list[EventPlan], asker: Asker) -> None:
    """Results for a cancelled event, or with a slip in the year, would not show where they are looked for."""
    tomorrow = timezone.localdate() + dt.timedelta(days=1)  # it is already, in some time zones
    for plan in plans:
        name, date = f"“{plan.draft.name}”", plan.draft.date
        if not any(contest.decided for contest in plan.uploaded):
            continue
        if date and date > tomorrow:
            asker.note(f"{name} has results, but {date_text(date)} is still to come. Check its date.")
        if plan.existing and plan.existing.cancelled and not plan.draft.cancelled:
            asker.note(
                f"{name} is cancelled, so its results count for nothing. Edit the event to change that."
            )


def _anonymous(plan: Plan, asker: Asker) -> list[Person]:
    """The answer is names or tokens between semicolons."""
    if not plan.draft.confidential and not asker.was_answered(ANONYMOUS):
        return []
    answer = asker.ask(
        ANONYMOUS,
        "",
        "This file does not say who asked to be anonymous. Name them, with semicolons between.",
        [Choice(NOBODY, "No one")],
        typed="text",
        assumed=NOBODY,
    )
    hidden = []
    for named in filter(None, map(str.strip, re.split(r"[;\n]", "" if answer == NOBODY else answer))):
        keys = {name_key(named), name_key(turned_round(named))}
        found = [
            person
            for person in plan.people
            if named in (person.token, *person.tokens_if_new)
            or keys & {name_key(name) for name in (person.name, *dict(person.new_spellings))}
        ]
        if not found and re.fullmatch(r"(new|person)-[0-9a-f]+", named):
            asker.problem(
                "", "Someone ticked as anonymous has since been matched differently. Tick them again."
            )
        elif not found:
            asker.problem("", f"“{named}” is to be anonymous, but is not in this upload. Check the spelling.")
        hidden += found
    return hidden
