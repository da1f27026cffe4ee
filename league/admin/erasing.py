"""Erasing a person and deleting a league, which cannot be undone."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from league.admin.access import organiser, row_or_404, rows_of
from league.admin.desk import Link, desk_url, desk_view, list_link, list_url, render_desk, row_tools
from league.admin.fields import NameField
from league.admin.steps import form_step, posted
from league.importing.names import name_key
from league.models import Competitor, League, Result
from league.writing.erasing import erase


class TypeNameForm(forms.Form):
    name = NameField(label="Type the name to confirm")

    def __init__(self, expected: str, *args: Any) -> None:
        super().__init__(*args)
        self.expected = expected

    def clean_name(self) -> None:
        if name_key(self.cleaned_data["name"]) != name_key(self.expected):
            raise ValidationError(f"Type “{self.expected}” if you are sure.")


def _backups_advice() -> str:
    kept = f"The site keeps its latest {settings.BACKUP_KEEP}, and copies kept elsewhere stay until deleted."
    return f"Backups made before now still hold all of it, and restoring one brings it back. {kept}"


@desk_view("erase/<int:competitor_id>/", name="erase")
def erase_person(request: HttpRequest, league: League, competitor_id: int) -> HttpResponse:
    person = row_or_404(league, Competitor, competitor_id)
    return form_step(
        request,
        league,
        TypeNameForm(person.name, posted(request)),
        lambda: erase(person, user=organiser(request)),
        back=list_url(league, Competitor),
        title=f"Erase {person}?",
        trail=[list_link(league, Competitor)],
        button="Erase for good",
        danger=True,
        advice=[
            "Their name, other spellings and membership number are removed from this league and its history. "
            "Their results stay, as “Anonymous”, so no one else's rating moves. This cannot be undone.",
            _backups_advice(),
            "To keep the name out of public view but known to you, tick “Hidden” instead.",
        ],
    )


@row_tools(Competitor)
def erase_link(league: League, person: Competitor) -> Iterator[Link]:
    if league.preset.competitors_are_people and not person.erased:
        yield "Erase", desk_url(league, "erase", person.pk)


@desk_view("delete/", name="delete_league")
def delete_league(request: HttpRequest, league: League) -> HttpResponse:
    if not organiser(request).is_superuser:
        raise PermissionDenied
    form = TypeNameForm(league.name, posted(request))
    if form.is_valid():
        with transaction.atomic():
            # Left to the cascade, every result would be loaded, and then named in one query.
            rows_of(league, Result).delete()
            league.delete()
        messages.success(request, f"Deleted {league}.")
        return redirect("admin:index")
    advice = ["Its people, results, drafts and history all go. This cannot be undone.", _backups_advice()]
    context: dict[str, Any] = {
        "form": form,
        "advice": advice,
        "button": "Delete for good",
        "danger": True,
        "back": desk_url(league),
    }
    return render_desk(request, league, "admin/desk/step.html", title=f"Delete {league}?", **context)
