"""A season's rating method and its settings, in a form built from what the method says about them."""

from collections.abc import Iterator, Mapping
from dataclasses import Field, fields
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse

from league.admin.access import organiser, row_or_404
from league.admin.desk import Link, desk_url, desk_view, edit_url, list_link, row_tools
from league.admin.steps import fingerprint, form_step, posted
from league.models import League, Season
from league.writing.journal import recording
from ratings.admin.status import status_panel
from ratings.methods import methods_for
from ratings.methods.base import Method
from ratings.methods.rules import DERIVED


class RulesForm(forms.Form):
    """`overrides` holds only what differs from the method's defaults. A blank number means its default."""

    overrides: dict[str, Any]

    def __init__(self, method: type[Method], stored: Mapping[str, Any], data: Any) -> None:
        super().__init__(data)
        self.method, self.settings = method, fields(method.rules_class)
        try:
            self.shown = method(stored)
        except ValueError:
            # Settings that stop the recompute are mended here, so the form must open all the same.
            self.shown = method()
        for setting in self.settings:
            value = stored.get(setting.name, setting.default)
            self.fields[setting.name] = self._field(setting)
            self.initial[setting.name] = None if value == DERIVED else _tidy(value)
            if setting.default == DERIVED:
                label = f"No {setting.metadata['label'].lower()} at all"
                self.fields[f"no_{setting.name}"] = forms.BooleanField(label=label, required=False)
                self.initial[f"no_{setting.name}"] = value is None

    def _field(self, setting: Field[Any]) -> forms.Field:
        about, advice = setting.metadata, setting.metadata["help"]
        like = {"label": about["label"], "required": False}
        if about["kind"] == "switch":
            return forms.BooleanField(help_text=advice, **like)
        if about["kind"] == "choice":
            return forms.ChoiceField(choices=about["choices"].items(), help_text=advice, **like)
        if setting.default == DERIVED:
            derived = getattr(
                self.method({**self.shown.overrides, setting.name: DERIVED}).rules, setting.name
            )
            advice += f" Left blank, it is now {derived:g}."
        elif setting.default is not None:
            advice += f" Usually {setting.default:g}."
        return forms.FloatField(min_value=about["min"], max_value=about["max"], help_text=advice, **like)

    def clean(self) -> None:
        if self.errors:
            return
        self.overrides = {}
        for setting in self.settings:
            value = self.cleaned_data[setting.name]
            if self.cleaned_data.get(f"no_{setting.name}"):
                self.overrides[setting.name] = None
            elif value not in (None, "", setting.default):
                self.overrides[setting.name] = value
        try:
            self.method(self.overrides)
        except ValueError as error:
            raise ValidationError(str(error)) from None


def _tidy(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _kept_settings(season: Season, method: type[Method]) -> dict[str, Any]:
    """Another method's numbers are on another scale, but a switch such as promotion means the same."""
    if method.key == season.method:
        return dict(season.rules)
    switches = {each.name for each in fields(method.rules_class) if each.metadata["kind"] == "switch"}
    return {name: value for name, value in season.rules.items() if name in switches}


def _kept_novice_line(season: Season, method: type[Method]) -> object:
    """On another method's scale it would make novices of everyone, or of no one."""
    if method.key == season.method:
        return season.novice_below
    usual = season.league.preset.season_defaults
    return usual.get("novice_below") if method.key == usual["method"] else None


@desk_view("seasons/<int:season_id>/rules/", name="season_rules")
def season_rules(request: HttpRequest, league: League, season_id: int) -> HttpResponse:
    season = row_or_404(league, Season, season_id)
    methods = {method.key: method for method in methods_for(league.preset.shape)}
    if (method := methods.get(request.GET.get("method", season.method))) is None:
        raise Http404
    form = RulesForm(method, _kept_settings(season, method), posted(request))

    def save() -> None:
        summary = f"Changed the settings of {method.label} for season {season}"
        if method.key != season.method:
            summary = f"Changed season {season} to {method.label}"
        with recording(league, user=organiser(request), summary=summary) as change:
            change.update(
                league.seasons.filter(pk=season.pk),
                method=method.key,
                rules=form.overrides,
                novice_below=_kept_novice_line(season, method),
            )

    return form_step(
        request,
        league,
        form,
        save,
        back=request.path,
        template="admin/desk/rules.html",
        seen=fingerprint((season.method, season.rules)),
        title="Rating settings",
        trail=[list_link(league, Season), (season.name, edit_url(season))],
        button="Save and rate again",
        season=season,
        methods=methods.values(),
        ratings_panel=status_panel(request, league),
    )


@row_tools(Season)
def rules_link(league: League, season: Season) -> Iterator[Link]:
    yield "Rating settings", desk_url(league, "season_rules", season.pk)
