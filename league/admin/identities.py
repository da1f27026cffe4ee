"""Keeping each person and club one: likely duplicates, merging and splitting."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.db.models import Count, Max
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string

from league.admin.access import organiser, row_or_404, rows_of
from league.admin.desk import (
    Link,
    desk_context,
    desk_panel,
    desk_url,
    desk_view,
    edit_url,
    list_link,
    list_url,
    nouns,
    page_of,
    render_desk,
    row_tools,
)
from league.admin.fields import LookupField, NameField
from league.admin.lookups import NAMED
from league.admin.results import outcome_text
from league.admin.steps import form_step, posted
from league.importing.limits import MAX_NAME_LENGTH
from league.matching.duplicates import likely_duplicate_clubs, likely_duplicate_competitors
from league.models import Club, Competitor, League
from league.writing.merging import mark_distinct, merge, split

# In a bigger league the home screen does not wait for the search.
MAX_COMPETITORS_SEARCHED_AT_HOME = 3000
SPLIT_PAGE_SIZE = 500


def _model(kind: str) -> Any:
    if kind not in NAMED:
        raise Http404
    return NAMED[kind]


def _likely_pairs(league: League) -> dict[str, list[tuple[int, int]]]:
    def find() -> dict[str, list[tuple[int, int]]]:
        found: Any = {
            "competitor": likely_duplicate_competitors(league),
            "club": likely_duplicate_clubs(league),
        }
        return {kind: [(first.pk, second.pk) for first, second in pairs] for kind, pairs in found.items()}

    return (
        cache.get_or_set(f"duplicates:{league.pk}:{league.revision}:{league.changed_at.timestamp()}", find)
        or {}
    )


@desk_panel(40)
def duplicates_panel(request: HttpRequest, league: League) -> str:
    searched = league.competitors.count() <= MAX_COMPETITORS_SEARCHED_AT_HOME
    count = sum(map(len, _likely_pairs(league).values())) if searched else None
    return render_to_string("admin/desk/panels/duplicates.html", {**desk_context(league), "count": count})


@desk_view("duplicates/", name="duplicates")
def duplicates(request: HttpRequest, league: League) -> HttpResponse:
    groups = []
    for kind, pairs in _likely_pairs(league).items():
        rows = rows_of(league, _model(kind)).annotate(
            played=Count("results"), latest=Max("results__contest__event__date")
        )
        found = rows.in_bulk({pk for pair in pairs for pk in pair})
        shown = [
            [(found[pk], edit_url(found[pk])) for pk in pair] for pair in pairs if found.keys() >= {*pair}
        ]
        if rows_of(league, NAMED[kind]).exists():
            groups.append((kind, nouns(league, NAMED[kind])[1], shown))
    return render_desk(
        request, league, "admin/desk/duplicates.html", title="Likely duplicates", groups=groups
    )


class PairForm(forms.Form):
    def __init__(self, league: League, kind: str, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["keep"] = LookupField(league, _model(kind), label="Keep")
        self.fields["remove"] = LookupField(league, _model(kind), label="Merge into it")

    def clean(self) -> None:
        if len(self.cleaned_data) == 2 and self.cleaned_data["keep"] == self.cleaned_data["remove"]:
            raise ValidationError("Choose two different ones.")


@desk_view("merge/<slug:kind>/", name="merge")
def merge_two(request: HttpRequest, league: League, kind: str) -> HttpResponse:
    form = PairForm(league, kind, posted(request), initial=request.GET.dict())

    def settle() -> None:
        keep, remove = form.cleaned_data["keep"], form.cleaned_data["remove"]
        if "distinct" in request.POST:
            mark_distinct(keep, remove, user=organiser(request))
        else:
            merge(keep=keep, remove=remove, user=organiser(request))

    return form_step(
        request,
        league,
        form,
        settle,
        back=desk_url(league, "duplicates") if "likely" in request.GET else list_url(league, NAMED[kind]),
        title=f"Merge two {nouns(league, NAMED[kind])[1]}",
        button="Merge",
        advice=[
            "The one you keep takes all the results. The other name becomes one of its spellings, and "
            "links to its public page still work. You can undo this from the history."
        ],
    )


class SplitForm(forms.Form):
    name = NameField(label="New name", max_length=MAX_NAME_LENGTH)

    def __init__(self, results: Any, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["result_ids"] = forms.TypedMultipleChoiceField(
            label="Results to move",
            choices=[(result.pk, f"{result} ({outcome_text(result) or 'to come'})") for result in results],
            coerce=int,
            widget=forms.CheckboxSelectMultiple,
        )


@desk_view("split/<slug:kind>/<int:row_id>/", name="split")
def split_one(request: HttpRequest, league: League, kind: str, row_id: int) -> HttpResponse:
    original = row_or_404(league, _model(kind), row_id)
    results = original.results.in_playing_order().select_related("competitor", "contest__event")
    page = page_of(request, results, SPLIT_PAGE_SIZE)
    form = SplitForm(page, posted(request))
    return form_step(
        request,
        league,
        form,
        lambda: split(original=original, **form.cleaned_data, user=organiser(request)),
        back=edit_url(original),
        title=f"Split {original}",
        trail=[list_link(league, type(original))],
        button="Split",
        advice=[f"The results you tick go to a new {nouns(league, type(original))[0]}."],
        page=page,
    )


@row_tools(Competitor, Club)
def identity_tools(league: League, row: Competitor | Club) -> Iterator[Link]:
    if getattr(row, "erased", False):
        return
    kind = row._meta.model_name
    yield "Merge", f"{desk_url(league, 'merge', kind)}?keep={row.pk}"
    yield "Split", desk_url(league, "split", kind, row.pk)
