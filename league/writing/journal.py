"""The one way to change a league: it locks it, notes every row touched, and raises the revision."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.contrib.auth.models import AbstractBaseUser
from django.db import models, transaction
from django.db.models import Max, Min
from django.utils import timezone

from league.db import batches, refresh_statistics
from league.models import Category, Change, Contest, Entry, Event, League, Result, Season
from league.signals import league_changed
from league.writing.season_dates import narrowed_dates

User = AbstractBaseUser | None

# Kept up by the journal itself, so never written from an instance that may be out of date.
_BOOKKEEPING = {"id", "revision", "changed_at"}
_EVENT_PATHS: dict[type[models.Model], str] = {Event: "", Contest: "event__", Result: "contest__event__"}
# A closed season can still be renamed, or reopened.
_SEASON_LABELS = {"name", "slug", "closed_at", "ends"}


class RefusedError(Exception):
    """A change that cannot be made. The message tells the organiser why, and nothing has been saved."""


class Recorder:
    """Makes the writes of one change."""

    def __init__(self, league: League, change: Change) -> None:
        self.league = league
        self.change = change
        self.announced = False
        # By season: which of "starts" and "ends" rest on an event that this change touched.
        self._edges: dict[int, set[str]] = defaultdict(set)

    def save(self, instance: models.Model) -> None:
        """Create the row, or update those of its fields that differ."""
        model = type(instance)
        if instance._state.adding:
            self.create([instance])
            return
        names = [field.attname for field in model._meta.concrete_fields if field.attname not in _BOOKKEEPING]
        row = model._base_manager.filter(pk=instance.pk)
        if (stored := row.values(*names).first()) is None:
            raise RefusedError(f"That {model._meta.verbose_name} has just been deleted.")
        self.update(row, **{name: new for name in names if (new := getattr(instance, name)) != stored[name]})

    def create[M: models.Model](self, instances: Sequence[M]) -> Sequence[M]:
        if instances:
            model = type(instances[0])
            model._base_manager.bulk_create(instances)
            refresh_statistics(len(instances))
            ids = [instance.pk for instance in instances]
            self._note("create", model, ids=ids)
            self._account_for(model, ids)
        return instances

    def update(self, rows: models.QuerySet[Any], **values: Any) -> None:
        """Set fields, named as they are stored (`club_id`), on every row that differs."""
        found = list(rows.order_by().values_list("pk", *values)) if values else []
        before = [list(row) for row in found if list(row[1:]) != list(values.values())]
        if not before:
            return
        model, ids = rows.model, [row[0] for row in before]
        self._account_for(model, ids, set(values))
        for batch in batches(ids):
            model._base_manager.filter(pk__in=batch).update(**values)
        self._account_for(model, ids, set(values))
        self._note("update", model, fields=list(values), values=list(values.values()), before=before)

    def delete(self, rows: models.QuerySet[Any]) -> None:
        """Delete the rows and whatever belongs to them, keeping a copy of it all."""
        model = rows.model
        names = [field.attname for field in model._meta.concrete_fields]
        for copies in batches([list(row) for row in rows.order_by("pk").values_list(*names)]):
            ids = [row[0] for row in copies]
            self._account_for(model, ids)
            for field, dependants in referrers(model, ids):
                if field.remote_field.on_delete is models.CASCADE:
                    self.delete(dependants)
                elif field.remote_field.on_delete is models.SET_NULL:
                    self.update(dependants, **{field.attname: None})
                elif blocker := dependants.first():
                    raise RefusedError(
                        f"{getattr(blocker, field.name)} cannot be deleted, because the "
                        f"{blocker._meta.verbose_name} “{blocker}” refers to it."
                    )
            model._base_manager.filter(pk__in=ids).delete()
            self._note("delete", model, fields=names, rows=copies)

    def announce(self) -> None:
        """Count this as a change even if no row is noted, after a write that is not to be undone."""
        self.announced = True

    def replay_from(self, date: dt.date) -> None:
        self.change.replay_from = min(date, self.change.replay_from or date)

    def narrow_seasons(self) -> None:
        for season in Season.objects.filter(pk__in=[pk for pk, edges in self._edges.items() if edges]):
            dates = narrowed_dates(season, self._edges[season.pk])
            Season.objects.filter(pk=season.pk).update(**dates)
            self.replay_from(dates.get("ends", season.ends))

    def _note(self, action: str, model: type[models.Model], **details: Any) -> None:
        self.change.steps.append({"action": action, "model": model._meta.model_name, **details})

    def _account_for(self, model: type[models.Model], ids: list[int], fields: set[str] | None = None) -> None:
        """Note which ratings these rows bear on, and refuse if they are in a closed season."""
        for batch in batches(ids):
            rows = model._base_manager.filter(pk__in=batch).order_by()
            if model in _EVENT_PATHS:
                self._account_for_events(rows, _EVENT_PATHS[model])
            elif model is Entry:
                self._account_for_seasons(Season.objects.filter(pk__in=rows.values("season")))
            elif model is Season and not (fields and fields <= _SEASON_LABELS):
                self._account_for_seasons(Season.objects.filter(pk__in=batch))
            elif model is Category or (model is League and fields and "home_club_id" in fields):
                self.replay_from(dt.date.min)

    def _account_for_seasons(self, seasons: models.QuerySet[Season]) -> None:
        for season in seasons:
            _refuse_if_closed(season)
            self.replay_from(season.starts)

    def _account_for_events(self, rows: models.QuerySet[Any], path: str) -> None:
        spans = rows.values_list(f"{path}season").annotate(Min(f"{path}date"), Max(f"{path}date"))
        for season_id, first, last in spans:
            season = Season.objects.get(pk=season_id)
            _refuse_if_closed(season)
            self.replay_from(first)
            if rows.model is Event:
                self._edges[season_id] |= {"starts"} if first <= season.starts else set()
                self._edges[season_id] |= {"ends"} if last >= season.ends else set()
            # The recompute finds seasons by their dates. This is upkeep, so it is not noted.
            if first < season.starts or last > season.ends:
                Season.objects.filter(pk=season_id).update(
                    starts=min(first, season.starts), ends=max(last, season.ends)
                )


def _refuse_if_closed(season: Season) -> None:
    if season.closed:
        raise RefusedError(f"Season {season} is closed. Reopen it before changing its results or rules.")


def referrers(model: type[models.Model], ids: Sequence[int]) -> Iterator[tuple[Any, models.QuerySet[Any]]]:
    """Each foreign key that can point at these rows, and the rows where it does; not derived data."""
    for relation in model._meta.related_objects:
        if relation.one_to_many and relation.on_delete is not models.DO_NOTHING:
            manager = relation.field.model._base_manager
            yield relation.field, manager.filter(**{f"{relation.field.name}__in": ids})


@contextmanager
def recording(league: League, *, user: User, summary: str, undoable: bool = True) -> Iterator[Recorder]:
    """One transaction and one line of history. A change that writes nothing leaves no trace."""
    with transaction.atomic():
        # Writers to one league take turns. Foreign keys to it stay free, so the recompute is not held up.
        locked = League.objects.select_for_update(no_key=True).get(pk=league.pk)
        change = Change(
            league=league,
            revision=locked.revision + 1,
            user_id=user.pk if user else None,
            username=user.get_username() if user else "",
            summary=summary,
            undoable=undoable,
        )
        yield (recorder := Recorder(locked, change))
        recorder.narrow_seasons()
        if change.steps or change.replay_from or recorder.announced:
            change.undoable &= bool(change.steps)
            change.made_at = timezone.now()
            change.save()
            league.revision, league.changed_at = change.revision, change.made_at
            League.objects.filter(pk=league.pk).update(revision=change.revision, changed_at=change.made_at)
            transaction.on_commit(lambda: league_changed.send_robust(League, league_id=league.pk))
