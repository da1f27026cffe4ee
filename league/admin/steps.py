"""A screen that asks something, or just for a yes, and then makes one change."""

import hashlib
from collections.abc import Callable
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import capfirst

from league.admin.desk import desk_url, render_desk, report_change
from league.models import League
from league.writing.journal import RefusedError

OVERTAKEN = "This has changed since you opened it. Open it afresh to see how, or save again to overrule that."


def fingerprint(shown: object) -> str:
    """Goes into a form with the stored values that it shows, so that one left open cannot undo a change."""
    return hashlib.sha256(repr(shown).encode()).hexdigest()


def is_overtaken(request: HttpRequest, seen: str) -> bool:
    return request.POST.get("_seen", seen) != seen


def posted(request: HttpRequest) -> Any:
    """A form's data. Unlike `request.POST or None`, it takes an empty POST as an answer."""
    return request.POST if request.method == "POST" else None


def form_step(
    request: HttpRequest,
    league: League,
    form: forms.BaseForm | None,
    act: Callable[[], object],
    *,
    back: str = "",
    template: str = "admin/desk/step.html",
    seen: str = "",
    **context: Any,
) -> HttpResponse:
    """`act` runs once the form is valid. The organiser then goes `back`, or else to the home screen."""
    form = forms.Form(posted(request)) if form is None else form
    revision, home = league.revision, desk_url(league)
    if form.is_valid() and is_overtaken(request, seen):
        form.add_error(None, OVERTAKEN)
    if form.is_valid():
        try:
            act()
        except RefusedError as refusal:
            form.add_error(None, capfirst(str(refusal)))
        else:
            league.refresh_from_db()  # its address may have changed
            report_change(request, league, revision)
            return redirect(back.replace(home, desk_url(league)) or desk_url(league))
    return render_desk(request, league, template, form=form, back=back or home, seen=seen, **context)
