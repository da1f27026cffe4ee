"""Carries out a plan: all of it or none."""

from collections.abc import Callable, Iterator

from league.db import insert_rows, refresh_statistics
from league.matching.directory import Person
from league.models import Change, Contest, Entry, Event, League, Result, Season
from league.planning.contests import CONTEST_FIELDS, ContestPlan, Line
from league.planning.events import EventPlan
from league.planning.plan import Plan
from league.writing.journal import Recorder, RefusedError, User, recording
from league.writing.registering import register_names
from league.writing.slugs import course_slug, event_stem, free_slugs

Progress = Callable[[int, int], None]


class StalePlanError(RefusedError):
    """The league changed after the plan was made. Plan the same draft again."""


def publish(plan: Plan, *, user: User = None, progress: Progress = lambda done, total: None) -> Change | None:
    """None if the league already says all that the upload does. A plan can be published only once."""
    changed = [event for event in plan.events if event.action != "unchanged"]
    with recording(plan.league, user=user, summary=_summary(changed)) as change:
        require_current(change, plan)
        new_people = plan.new_people
        change.create(plan.new_categories)
        register_names(change, plan)
        _save_seasons(change, changed)
        _write_events(change, changed, progress)
        _add_exported_entries(change, plan, new_people)
    return change.change if change.change.pk else None


def require_current(change: Recorder, plan: Plan) -> None:
    """Refuse a plan that is unfinished, or was made for an earlier state of the league."""
    if not plan.draft.ready:
        raise RefusedError("This upload still has problems or open questions.")
    if change.league.revision != plan.revision:
        raise StalePlanError("The league changed while this upload was being checked. Please look again.")


def _summary(events: list[EventPlan]) -> str:
    if not events:
        return "Remembered names from an upload"
    verb = "Corrected" if all(event.action == "replace" for event in events) else "Published"
    dates = sorted(str(event.draft.date) for event in events)
    if len(events) == 1:
        return f"{verb} {events[0].draft.name}, {dates[0]}"
    return f"{verb} {len(events):,} events, {dates[0]} to {dates[-1]}"


def _save_seasons(change: Recorder, events: list[EventPlan]) -> None:
    seasons = {id(each.season): each.season for each in events if each.season}.values()
    for season in seasons:
        if season.pk:
            change.save(season)
    new = [season for season in seasons if not season.pk]
    slugs = free_slugs([season.slug for season in new], change.league.seasons.all())
    for season, slug in zip(new, slugs, strict=True):
        season.slug = slug
    change.create(new)


def _write_events(change: Recorder, plans: list[EventPlan], progress: Progress) -> None:
    league = change.league
    for plan in plans:
        if plan.existing:
            change.delete(
                Contest.objects.filter(pk__in=[contest.pk for contest in plan.removed if contest.pk])
            )
            event = Event.objects.filter(pk=plan.existing.pk)
            if plan.removed and not plan.contests:
                change.delete(event)  # its only matches have moved to other dates
            else:
                change.update(event, **plan.changed_details)
    new = [plan for plan in plans if not plan.existing]
    created = dict(zip(new, change.create(_new_events(league, new)), strict=True))

    added: list[tuple[ContestPlan, Contest]] = []
    for plan in plans:
        for order, contest in enumerate(plan.contests):
            if not contest.pk:
                facts = {name: getattr(contest, name) for name in CONTEST_FIELDS}
                added.append(
                    (contest, Contest(event_id=(plan.existing or created[plan]).pk, order=order, **facts))
                )
            elif contest.order != order:
                change.update(Contest.objects.filter(pk=contest.pk), order=order)
    change.create([saved for _, saved in added])
    # Results need no note of their own, because undoing a new contest takes them with it.
    columns = ("contest_id", "side", "competitor_id", "club_id", *Line._fields[3:])
    total = sum(len(contest.lines) for contest, _ in added)
    insert_rows(Result, columns, _result_rows(added, total, progress))
    refresh_statistics(total)


def _new_events(league: League, plans: list[EventPlan]) -> list[Event]:
    stems = [event_stem(plan.draft.name, plan.draft.date) for plan in plans if plan.draft.date]
    return [
        Event(
            **{
                "league_id": league.pk,
                "season": plan.season,
                "name": plan.draft.name,
                "date": plan.draft.date,
                "slug": slug,
                "course_slug": course_slug(plan.draft.name),
            }
            | plan.stated_details
        )
        for plan, slug in zip(plans, free_slugs(stems, league.events.all()), strict=True)
    ]


def _result_rows(
    contests: list[tuple[ContestPlan, Contest]], total: int, progress: Progress
) -> Iterator[tuple]:
    lines = ((saved.pk, line) for contest, saved in contests for line in contest.lines)
    for done, (contest_id, (side, person, club, *rest)) in enumerate(lines):
        if done % 5000 == 0:
            progress(done, total)
        yield contest_id, side, person and person.pk, club and club.pk, *rest


def _add_exported_entries(change: Recorder, plan: Plan, new_people: list[Person]) -> None:
    seasons: dict[str, Season] = {season.name: season for season in change.league.seasons.all()}
    clubs = {club.name: club.pk for club in plan.clubs}
    change.create(
        [
            Entry(
                season=seasons[entry["season"]],
                competitor_id=person.pk,
                club_id=clubs.get(entry["club"]),
                **{name: entry[name] for name in ("categories", "member", "promoted", "relegated")},
            )
            for person in new_people
            for entry in plan.draft.setup.get(("person", person.reference), {}).get("entries", [])
            if entry["season"] in seasons
        ]
    )
