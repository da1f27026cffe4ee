"""Reverses a recorded change. The reversal is itself recorded, so it can be undone too."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.core.serializers.json import DjangoJSONEncoder
from django.db import IntegrityError, models, transaction

from league.db import batches, fetch_by_id
from league.models import Change, Contest, Result
from league.writing.journal import Recorder, RefusedError, User, recording, referrers

Step = dict[str, Any]


class _OvertakenError(Exception):
    """A later change has built on these rows."""

    def __init__(self, model: type[models.Model], ids: list[int]) -> None:
        self.model, self.ids = model, set(ids)


def undo(change: Change, *, user: User = None) -> Change:
    """Later changes to other rows stay. If one touched the same rows, this is refused and names it."""
    with recording(change.league, user=user, summary="") as recorder:
        change = Change.objects.get(pk=change.pk)
        verb = "Restored" if change.summary.startswith("Undid: ") else "Undid"
        original = change.summary.partition(": ")[2] if change.undoes_id else change.summary
        recorder.change.summary = f"{verb}: {original}"
        if change.undone or not change.undoable:
            raise RefusedError(
                f"That change {'has been undone already' if change.undone else 'cannot be undone'}."
            )
        try:
            with transaction.atomic():
                for step in reversed(change.steps):
                    _REVERSALS[step["action"]](recorder, apps.get_model("league", step["model"]), step)
        except _OvertakenError as overtaken:
            raise RefusedError(_blame(change, overtaken)) from None
        if not recorder.change.steps:
            raise RefusedError("There is nothing left of that change to undo.")
        recorder.change.undoes = change
        _mark_undone(change)
    return recorder.change


def built_on(change: Change) -> list[Change]:
    """Later changes that altered or added to the results that this one added, and so would go with them."""
    contests, results = (_ids(change, name, "create") for name in ("contest", "result"))
    if change.undone or not (contests or results):
        return []

    def builds_on(later: Change) -> bool:
        touched = _ids(later, "result", "create", "update")
        touched_contests = _ids(later, "contest", "create", "update")
        touched_contests.update(contest for (contest,) in fetch_by_id(Result, list(touched), "contest_id"))
        return bool(results & touched or contests & touched_contests)

    return [
        later
        for later in _standing_after(change)
        if not _cancels_later_change(later, change) and builds_on(later)
    ]


def _cancels_later_change(later: Change, change: Change) -> bool:
    """An edit and its undoing leave nothing to lose."""
    return bool(later.undoes and not later.undoes.undoes_id and later.undoes.revision > change.revision)


def _standing_after(change: Change) -> Iterator[Change]:
    return change.league.changes.filter(revision__gt=change.revision, undone=False).iterator(chunk_size=20)


def _ids(change: Change, model_name: str | None, *actions: str) -> set[int]:
    """The rows of one model that the change touched in these ways."""
    return {
        pk
        for step in change.steps
        if step["model"] == model_name and step["action"] in actions
        for pk in step.get("ids") or [row[0] for row in step.get("before") or step.get("rows", [])]
    }


def _mark_undone(change: Change) -> None:
    """Undoing an undo brings back what it undid, and so on down the chain."""
    link: Change | None = change
    undone = True
    while link:
        Change.objects.filter(pk=link.pk).update(undone=undone)
        link, undone = link.undoes, not undone


def _reverse_create(recorder: Recorder, model: type[models.Model], step: Step) -> None:
    for ids in batches(step["ids"]):
        rows = model._base_manager.filter(pk__in=ids)
        if model in (Contest, Result):
            _require(model, ids)
        else:
            # A rider, club, event or season that other changes have since used is theirs now, and stays.
            for field, dependants in referrers(model, ids):
                if not field.model.__name__.startswith("Distinct"):
                    rows = rows.exclude(pk__in=dependants.values(field.attname))
        recorder.delete(rows)


def _reverse_update(recorder: Recorder, model: type[models.Model], step: Step) -> None:
    ids_by_old_values = defaultdict(list)
    for pk, *old in step["before"]:
        ids_by_old_values[json.dumps(old)].append(pk)
    for old, all_ids in ids_by_old_values.items():
        values = _typed(model, step["fields"], json.loads(old))
        _require_parents(model, [values])
        for ids in batches(all_ids):
            rows = model._base_manager.filter(pk__in=ids)
            now = json.loads(json.dumps(list(rows.values_list(*step["fields"])), cls=DjangoJSONEncoder))
            if now != [step["values"]] * len(ids):
                raise _OvertakenError(model, list(ids))
            try:
                recorder.update(rows, **values)
            except IntegrityError:
                raise _OvertakenError(model, []) from None


def _reverse_delete(recorder: Recorder, model: type[models.Model], step: Step) -> None:
    rows = [_typed(model, step["fields"], row) for row in step["rows"]]
    _require_parents(model, rows)
    try:
        recorder.create([model(**row) for row in rows])
    except IntegrityError:
        raise _OvertakenError(model, []) from None


_REVERSALS = {"create": _reverse_create, "update": _reverse_update, "delete": _reverse_delete}


def _typed(model: type[models.Model], names: list[str], values: list[Any]) -> dict[str, Any]:
    fields = {field.attname: field for field in model._meta.concrete_fields}
    return {name: fields[name].to_python(value) for name, value in zip(names, values, strict=True)}


def _require(model: type[models.Model], ids: Any) -> None:
    for batch in batches(list(ids)):
        if missing := set(batch) - set(model._base_manager.filter(pk__in=batch).values_list("pk", flat=True)):
            raise _OvertakenError(model, list(missing))


def _require_parents(model: type[models.Model], rows: list[dict[str, Any]]) -> None:
    for field in model._meta.concrete_fields:
        if isinstance(field, models.ForeignKey) and field.attname in rows[0]:
            _require(field.target_field.model, {row[field.attname] for row in rows} - {None})


def _blame(change: Change, overtaken: _OvertakenError) -> str:
    for later in _standing_after(change):
        touched = _ids(later, overtaken.model._meta.model_name, *_REVERSALS)
        if touched & (overtaken.ids or touched):
            return f"A later change is in the way: “{later.summary}”. Undo that one first."
    return "A later change to the same things is in the way. Undo that one first."
