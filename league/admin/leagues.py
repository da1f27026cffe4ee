"""Creating a league, and its name and look."""

import base64
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from league.admin import desk
from league.admin.access import organiser
from league.admin.desk import desk_url, desk_view
from league.admin.fields import NameField
from league.admin.row_forms import RowForm, plain_formfield
from league.admin.steps import fingerprint, form_step, posted
from league.importing.limits import MAX_NAME_LENGTH
from league.models import League, Logo
from league.models.leagues import sport_choices
from league.sports import SPORTS
from league.writing.journal import RefusedError, recording
from league.writing.logos import redraw, set_logo
from league.writing.seasons import create_league


class NewLeagueForm(forms.Form):
    name = NameField(max_length=120)
    sport = forms.ChoiceField(choices=sport_choices, required=False)
    home_club = NameField(
        max_length=MAX_NAME_LENGTH,
        required=False,
        help_text="For hill climbs and time trials. Its members and its guests have titles of their own.",
    )

    def clean_sport(self) -> str:
        return str(self.cleaned_data["sport"] or League().sport)

    def clean_home_club(self) -> str:
        sport = SPORTS.get(self.cleaned_data.get("sport", ""))
        return self.cleaned_data["home_club"] if sport and sport.has_home_club else ""


def new_league(request: HttpRequest) -> HttpResponse:
    form = NewLeagueForm(posted(request))
    if form.is_valid():
        league = create_league(**form.cleaned_data, user=organiser(request))
        messages.success(request, f"Created {league}. Now upload its first results.")
        return redirect(desk_url(league))
    context = {"title": "Create a league", "form": form, "button": "Create league"}
    return render(request, "admin/desk/step.html", {**admin.site.each_context(request), **context})


desk.urlpatterns.append(path("league/league/add/", admin.site.admin_view(new_league), name="new_league"))


class LeagueForm(RowForm):
    logo = forms.FileField(
        required=False,
        help_text="A PNG, JPEG, GIF or WebP picture.",
        widget=forms.FileInput(attrs={"accept": "image/png,image/jpeg,image/gif,image/webp"}),
    )
    remove_logo = forms.BooleanField(label="Remove the logo", required=False)

    class Meta:
        model = League
        fields = ["name", "slug", "home_club", "colour", "unit", "date_format"]
        formfield_callback = plain_formfield
        widgets = {"colour": forms.ColorInput}
        help_texts = {"slug": "The league's public pages are under it. Changing it breaks links to them."}

    def __init__(self, league: League, *args: Any) -> None:
        self.league = league
        # A form fills in its instance even when it is invalid, and the page's links still need the real one.
        super().__init__(*args, instance=League.objects.get(pk=league.pk))
        used = {
            "home_club": league.preset.has_home_club,
            "unit": "seconds" in league.preset.outcomes,
            "remove_logo": bool(league.logo_digest),
        }
        self.fields = {name: field for name, field in self.fields.items() if used.get(name, True)}

    def clean_logo(self) -> bytes | None:
        try:
            return redraw(self.cleaned_data["logo"]) if self.cleaned_data["logo"] else None
        except RefusedError as refusal:
            raise ValidationError(str(refusal)) from None


@desk_view("settings/", name="league_settings")
def league_settings(request: HttpRequest, league: League) -> HttpResponse:
    form, user = LeagueForm(league, posted(request), request.FILES or None), organiser(request)

    @transaction.atomic
    def save() -> None:
        with recording(
            league, user=user, summary=f"Edited the league: {', '.join(form.changed_labels())}"
        ) as change:
            form.write(change)
        if form.cleaned_data["logo"] or form.cleaned_data.get("remove_logo"):
            set_logo(league, form.cleaned_data["logo"], user=user)

    logo = Logo.objects.filter(league=league).first()
    return form_step(
        request,
        league,
        form,
        save,
        template="admin/desk/settings.html",
        seen=fingerprint(form.initial),
        title="League settings",
        button="Save",
        logo=logo and base64.b64encode(logo.png).decode(),
    )
