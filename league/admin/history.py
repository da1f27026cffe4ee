"""Who changed what and when, and undoing it."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.apps import apps
from django.http import HttpRequest, HttpResponse
from django.utils.text import capfirst

from league.admin.access import organiser, row_or_404
from league.admin.desk import desk_url, desk_view, nouns, page_of, render_desk
from league.admin.fields import distance_text
from league.admin.steps import form_step
from league.clock import clock_text
from league.models import Change, League
from league.writing.undo import built_on, undo

PAGE_SIZE = 50
MAX_DETAILS = 30
_VERBS = {"create": "Added", "update": "Changed", "delete": "Deleted"}


@desk_view("history/", name="history")
def history(request: HttpRequest, league: League) -> HttpResponse:
    page = page_of(request, league.changes.defer("steps").order_by("-revision"), PAGE_SIZE)
    return render_desk(request, league, "admin/desk/history.html", title="History", page=page)


@desk_view("history/<int:change_id>/undo/", name="undo")
def undo_change(request: HttpRequest, league: League, change_id: int) -> HttpResponse:
    change, back = row_or_404(league, Change, change_id), desk_url(league, "history")
    details = list(islice(_details(league, change), MAX_DETAILS + 1))
    return form_step(
        request,
        league,
        None,
        lambda: undo(change, user=organiser(request)),
        back=back,
        template="admin/desk/undo.html",
        title="Undo this change?",
        trail=[("History", back)],
        button="Undo",
        change=change,
        lost=built_on(change)[:MAX_DETAILS],
        details=details[:MAX_DETAILS],
        more=len(details) > MAX_DETAILS,
    )


def _details(league: League, change: Change) -> Iterator[str]:
    counts: Counter[tuple[str, str, str]] = Counter()
    edits = []
    for step in change.steps:
        model = apps.get_model("league", step["model"])
        rows = step.get("ids") or step.get("rows") or step.get("before") or []
        if step["action"] == "update" and len(rows) == 1:
            edits.append((model, step))
        elif rows:
            counts[_VERBS[step["action"]], *nouns(league, model)] += len(rows)
    for (verb, one, many), count in counts.items():
        yield f"{verb} {count:,} {one if count == 1 else many}"
    for model, step in edits:
        yield from _differences(league, model, step)


def _differences(league: League, model: Any, step: dict[str, Any]) -> Iterator[str]:
    pk, *before = step["before"][0]
    row = model._base_manager.filter(pk=pk).first() or nouns(league, model)[0]
    for name, old, new in zip(step["fields"], before, step["values"], strict=True):
        field = model._meta.get_field(name)
        if field.editable and old != new:
            was, became = _shown(league, field, old), _shown(league, field, new)
            yield capfirst(f"{row}: {field.verbose_name} went from {was} to {became}")


def _shown(league: League, field: Any, value: Any) -> str:
    if field.choices:
        return str(dict(field.flatchoices).get(value, value))
    if value in (None, "", {}):
        return "nothing"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return ", ".join(f"{name} {'cleared' if each is None else each}" for name, each in value.items())
    if field.is_relation:
        return str(field.related_model._base_manager.filter(pk=value).first() or "one since deleted")
    if field.name == "metres":
        return distance_text(value, league.unit)
    return clock_text(value) if field.name == "seconds" else str(value)
