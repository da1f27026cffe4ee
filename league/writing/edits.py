"""Adding, changing and deleting single rows, as the admin's forms do."""

from django.db import IntegrityError, models, transaction
from django.db.models import Max, Q

from league.importing.names import name_key
from league.models import Category, Club, Competitor, Event, League, Result, Season
from league.models.leagues import MAX_CATEGORIES
from league.models.people import Alias
from league.models.results import SIDE_FIELDS
from league.writing.journal import Recorder, RefusedError, User, recording
from league.writing.slugs import course_slug, event_stem, free_slug, slug_stem


def save(league: League, *instances: models.Model, user: User = None, summary: str = "") -> None:
    """Add or update rows as one change, filling in their keys and addresses."""
    first = instances[0]
    verb = "Added" if first._state.adding else "Edited"
    with recording(league, user=user, summary=summary or f"{verb} {describe(league, first)}") as change:
        for instance in instances:
            write(change, instance)


def delete(league: League, *instances: models.Model, user: User = None) -> None:
    others = f" and {len(instances) - 1} more" if len(instances) > 1 else ""
    with recording(league, user=user, summary=f"Deleted {describe(league, instances[0])}{others}") as change:
        for instance in instances:
            change.delete(type(instance)._base_manager.filter(pk=instance.pk))


def describe(league: League, instance: models.Model) -> str:
    words = league.preset.words
    nouns = {Competitor: words.competitor, Club: words.club, Event: words.event}
    return f"{nouns.get(type(instance), instance._meta.verbose_name)} {instance}"


def write(change: Recorder, instance: models.Model) -> None:
    """Save one row within a change, keeping whatever follows from it in step."""
    if isinstance(instance, Alias):
        instance.key = name_key(instance.name)
    elif isinstance(instance, Competitor | Club):
        _prepare_named(change, instance)
    elif isinstance(instance, Event):
        instance.league_id = change.league.pk
        instance.course_slug = course_slug(instance.course_name)
        stem = event_stem(instance.name, instance.date)
        instance.slug = instance.slug or free_slug(stem, change.league.events.all())
    elif isinstance(instance, Season):
        _prepare_season(change, instance)
    elif isinstance(instance, Category) and not instance.slug:
        if change.league.categories.count() >= MAX_CATEGORIES:
            raise RefusedError(f"A league can have at most {MAX_CATEGORIES} categories.")
        instance.slug = free_slug(slug_stem(instance.name, "category"), change.league.categories.all())
    try:
        with transaction.atomic():
            change.save(instance)
    except IntegrityError:
        raise RefusedError(
            f"{describe(change.league, instance)} clashes with one that is already here."
        ) from None
    if isinstance(instance, Result):
        team_mates = Result.objects.filter(contest=instance.contest_id, side=instance.side)
        change.update(team_mates, **{field: getattr(instance, field) for field in SIDE_FIELDS})


def next_side(contest_id: int) -> int:
    """A side number that no one in the contest has."""
    highest = Result.objects.filter(contest=contest_id).aggregate(highest=Max("side"))["highest"]
    return 0 if highest is None else highest + 1


def find_or_add[N: (Competitor, Club)](change: Recorder, model: type[N], name: str) -> N:
    key = name_key(name)
    found = model.objects.filter(Q(key=key) | Q(aliases__key=key), league=change.league).first()
    if found is None:
        found = model(league=change.league, name=name)
        write(change, found)
    return found


def _prepare_named(change: Recorder, named: Competitor | Club) -> None:
    named.set_name(named.name)
    model = type(named)
    others = model.objects.filter(league=change.league)
    aliases = model.aliases.field.model
    stored = others.filter(pk=named.pk).first()
    if stored and getattr(stored, "erased", False):
        raise RefusedError("Someone who has been erased cannot be changed.")
    if stored and stored.key != named.key:
        # Sheets may go on using the old spelling, and old links must still work.
        change.save(aliases(owner=named, name=stored.name, key=stored.key, slug=stored.slug))
        named.slug = ""
    if not named.slug:
        old_addresses = aliases._base_manager.filter(owner__league=change.league).exclude(owner=named.pk)
        named.slug = free_slug(
            slug_stem(named.name, model.__name__.lower()), others.exclude(pk=named.pk), old_addresses
        )


def _prepare_season(change: Recorder, season: Season) -> None:
    season.slug = season.slug or free_slug(slug_stem(season.name, "season"), change.league.seasons.all())
    outside = Event.objects.filter(season=season.pk).exclude(date__range=(season.starts, season.ends)).first()
    if season.pk and outside:
        raise RefusedError(f"Season {season} must cover its events, and {outside} is outside those dates.")
