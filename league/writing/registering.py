"""Records the people and clubs that an upload brings, and what the organiser said about their names."""

from collections.abc import Sequence

from league.db import batches
from league.importing.names import name_key
from league.matching.clubs import ClubMatch
from league.matching.directory import Person
from league.models import (
    Club,
    ClubAlias,
    Competitor,
    CompetitorAlias,
    DistinctClubs,
    DistinctCompetitors,
    League,
)
from league.planning.plan import Plan
from league.writing.journal import Recorder
from league.writing.slugs import free_slugs, slug_stem


def register_names(change: Recorder, plan: Plan) -> None:
    """Afterwards every person and club in the plan has an id."""
    _register_clubs(change, plan.clubs)
    if plan.home_club:
        change.update(League.objects.filter(pk=change.league.pk), home_club_id=plan.home_club.pk)
    for person in plan.people:
        if person.pk and person.new_number:
            change.update(Competitor.objects.filter(pk=person.pk), number=person.new_number[:40])
    known_to_hide = [person.pk for person in plan.to_hide if person.pk]
    # Not part of the change, because undoing an upload must never name someone who asked not to be.
    if Competitor.objects.filter(pk__in=known_to_hide, hidden=False).update(hidden=True):
        change.announce()
    _add_people(change, plan)
    change.create(
        [
            CompetitorAlias(owner_id=person.pk, name=name, key=name_key(name), number=number[:40])
            for person in plan.people
            for name, number in person.new_spellings
            if person.pk
        ]
    )
    change.create(
        [DistinctCompetitors(first_id=one, second_id=other) for one, other in _distinct(plan.people)]
    )


def _add_people(change: Recorder, plan: Plan) -> None:
    league, to_hide = change.league, set(plan.to_hide)
    taken = league.competitors.all(), CompetitorAlias.objects.filter(owner__league=league)
    for people in batches(plan.new_people):
        stems = [slug_stem(person.reference or person.name, "competitor") for person in people]
        competitors = [
            _new_competitor(plan, person, slug, hidden=person in to_hide)
            for person, slug in zip(people, free_slugs(stems, *taken), strict=True)
        ]
        for person, competitor in zip(people, change.create(competitors), strict=True):
            person.pk = competitor.pk


def _new_competitor(plan: Plan, person: Person, slug: str, *, hidden: bool) -> Competitor:
    exported = plan.draft.setup.get(("person", person.reference), {})
    competitor = Competitor(
        league_id=plan.league.pk,
        slug=slug,
        number=person.new_number[:40],
        hidden=hidden or exported.get("hidden", False),
        left=exported.get("left", ""),
        left_on=exported.get("left_on"),
    )
    competitor.set_name(person.name)
    return competitor


def _register_clubs(change: Recorder, matches: list[ClubMatch]) -> None:
    league = change.league
    for match in matches:
        if match.pk and match.new_region:
            change.update(Club.objects.filter(pk=match.pk), region=match.new_region[:100])
    new = [match for match in matches if not match.pk]
    stems = [slug_stem(match.name, "club") for match in new]
    slugs = free_slugs(stems, league.clubs.all(), ClubAlias.objects.filter(owner__league=league))
    clubs = [
        Club(
            league=league, name=match.name, key=name_key(match.name), slug=slug, region=match.new_region[:100]
        )
        for match, slug in zip(new, slugs, strict=True)
    ]
    for match, club in zip(new, change.create(clubs), strict=True):
        match.pk = club.pk
    change.create(
        [
            ClubAlias(owner_id=match.pk, name=name, key=name_key(name))
            for match in matches
            for name in match.new_spellings
            if match.pk
        ]
    )
    change.create([DistinctClubs(first_id=one, second_id=other) for one, other in _distinct(matches)])


def _distinct(matches: Sequence[Person] | Sequence[ClubMatch]) -> set[tuple[int, int]]:
    return {(other.pk, each.pk) for each in matches for other in each.distinct_from if each.pk and other.pk}
