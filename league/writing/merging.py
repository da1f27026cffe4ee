"""Makes two competitors or clubs one, splits one in two, or records that two are different."""

from collections.abc import Collection
from typing import Any

from django.db.models import Q

from league.db import batches
from league.matching.duplicates import shared_results
from league.models import (
    Champion,
    Club,
    Competitor,
    DistinctClubs,
    DistinctCompetitors,
    Entry,
    League,
    Result,
)
from league.writing.edits import write
from league.writing.journal import Recorder, RefusedError, User, recording

# The field that names each kind in results, entries and champions.
_FIELD = {Competitor: "competitor_id", Club: "club_id"}
_DISTINCT = {Competitor: DistinctCompetitors, Club: DistinctClubs}


def merge[N: (Competitor, Club)](*, keep: N, remove: N, user: User = None) -> None:
    """`remove` becomes another spelling of `keep`, and its address redirects."""
    model, field = type(keep), _FIELD[type(keep)]
    with recording(keep.league, user=user, summary=f"Merged {remove} into {keep}") as change:
        found = model.objects.filter(league=keep.league).in_bulk([keep.pk, remove.pk])
        if len(found) < 2:
            raise RefusedError("Choose two different ones that are both still in this league.")
        keep, remove = found[keep.pk], found[remove.pk]
        aliases = model.aliases.field.model
        alias: Any = aliases(owner=keep, name=remove.name, key=remove.key, slug=remove.slug)
        if isinstance(keep, Competitor):
            _merge_person(change, keep, remove)
            alias.number = remove.number
        else:
            change.update(League.objects.filter(home_club=remove), home_club_id=keep.pk)
            change.update(Club.objects.filter(pk=keep.pk), region=keep.region or remove.region)
        for holder in (Result, Entry, Champion):
            change.update(holder._base_manager.filter(**{field: remove.pk}), **{field: keep.pk})
        change.update(aliases._base_manager.filter(owner=remove), owner_id=keep.pk)
        distinct = _DISTINCT[model]._base_manager
        change.update(distinct.filter(first=remove).exclude(second=keep), first_id=keep.pk)
        change.update(distinct.filter(second=remove).exclude(first=keep), second_id=keep.pk)
        change.delete(model.objects.filter(pk=remove.pk))
        change.save(alias)


def _merge_person(change: Recorder, keep: Competitor, remove: Competitor) -> None:
    if keep.erased or remove.erased:
        raise RefusedError("Someone who has been erased cannot be merged.")
    if shared := shared_results(keep.pk, remove.pk).first():
        raise RefusedError(
            f"{keep} and {remove} both took part in {shared.contest.event}, so they are not the same."
        )
    change.update(
        Competitor.objects.filter(pk=keep.pk),
        number=keep.number or remove.number,
        hidden=keep.hidden or remove.hidden,
        left=keep.left or remove.left,
        left_on=keep.left_on if keep.left else remove.left_on,
    )
    change.delete(remove.entries.filter(season__in=keep.entries.values("season")))


def split[N: (Competitor, Club)](
    *, original: N, result_ids: Collection[int], name: str, user: User = None
) -> N:
    """Give some of the results to someone new, or to a new club. `name` may be one of the other spellings."""
    model, field = type(original), _FIELD[type(original)]
    with recording(original.league, user=user, summary=f"Split {name} from {original}") as change:
        new = model(league=original.league)
        new.set_name(name)
        if isinstance(new, Competitor):
            new.hidden = original.hidden
        # A spelling that led to the original now leads to the new one, as does its old address.
        spellings = original.aliases.filter(key=new.key)
        new.slug = next((alias.slug for alias in spellings if alias.slug), "")
        change.delete(spellings)
        write(change, new)
        moved = 0
        for batch in batches(list(result_ids)):
            results = original.results.filter(pk__in=batch)
            moved += results.count()
            change.update(results, **{field: new.pk})
        if not moved:
            raise RefusedError("Choose at least one result to move.")
        change.save(_DISTINCT[model](first=original, second=new))
    return new


def mark_distinct[N: (Competitor, Club)](first: N, second: N, *, user: User = None) -> None:
    """They are no longer offered as likely duplicates."""
    distinct = _DISTINCT[type(first)]
    with recording(first.league, user=user, summary=f"Noted that {first} is not {second}") as change:
        if not distinct._base_manager.filter(
            Q(first=first, second=second) | Q(first=second, second=first)
        ).exists():
            change.save(distinct(first=first, second=second))
