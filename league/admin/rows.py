"""Adding, changing and deleting rows in the admin. Each is one change in the league's history."""

from collections.abc import Callable, Sequence
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import BadRequest
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.text import capfirst

from league.admin.access import organiser, row_or_404
from league.admin.desk import Link, desk_context, edit_url, list_link, render_desk, report_change, tools_for
from league.admin.row_forms import RowForm, RowFormSet, plain_formfield
from league.admin.scoped import OpenToOrganisers, ScopedAdmin
from league.admin.steps import OVERTAKEN, fingerprint, is_overtaken
from league.models import League, Result
from league.writing import edits
from league.writing.journal import RefusedError, recording

MAX_DELETED = 500


class PlainFields:
    def formfield_for_dbfield(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        return plain_formfield(db_field, **kwargs)


class Unlogged:
    """Django's own log is not kept: it would go on holding the name of someone who was erased."""

    def construct_change_message(self, *args: Any, **kwargs: Any) -> Any:
        return None

    log_addition = log_change = log_deletions = construct_change_message


class RowInline(OpenToOrganisers, PlainFields, admin.StackedInline):
    league: League
    form = RowForm
    formset = RowFormSet
    extra = 0

    def get_formset(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        formset: Any = super().get_formset(request, obj, **kwargs)
        formset.form.league = self.league
        return formset


class RowAdmin(PlainFields, Unlogged, ScopedAdmin):
    form = RowForm
    change_form_template = "admin/desk/row_form.html"
    actions = ["delete_selected"]
    # The path from a result to one of these, where deleting it deletes results.
    results_path = ""
    refusal = ""

    def listed_at(self, row: Any) -> Link:
        """The list that the row is on, to go back to."""
        return list_link(self.league, self.model)

    def added_to(self) -> Link:
        """The list that a new row will be on."""
        return list_link(self.league, self.model)

    def club_column(self) -> Callable[[Any], Any]:
        """A row's club, under the sport's own word for one."""

        @admin.display(description=self.league.preset.words.club, ordering="club")
        def club(row: Any) -> Any:
            return row.club

        return club

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form: Any = super().get_form(request, obj, change, **kwargs)
        form.league, form.refusal = self.league, self.refusal
        return form

    def get_inline_instances(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        inlines: list[Any] = super().get_inline_instances(request, obj)
        for inline in inlines:
            inline.league = self.league
        return inlines

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {name: row.pk for name, row in self.parents.items()}

    def changeform_view(
        self,
        request: HttpRequest,
        object_id: str | None = None,
        form_url: str = "",
        extra_context: Any = None,
    ) -> HttpResponse:
        if "_saveasnew" in request.POST:
            raise BadRequest("Rows cannot be copied.")
        context = {**desk_context(self.league), "trail": [self.added_to()]}
        if object_id:
            row = row_or_404(self.league, self.model, object_id)
            seen = self._fingerprint(request, row)
            context |= {"trail": [self.listed_at(row)], "tools": tools_for(self.league, row), "seen": seen}
            self.refusal = OVERTAKEN if is_overtaken(request, seen) else ""
        context |= {"show_save_and_add_another": not object_id, "show_save_and_continue": bool(object_id)}
        try:
            return super().changeform_view(request, object_id, form_url, context)
        except RefusedError as refusal:
            # Everything was rolled back. This time round the form fails, and shows why.
            self.refusal = str(refusal)
            return super().changeform_view(request, object_id, form_url, context)

    def _fingerprint(self, request: HttpRequest, row: Model) -> str:
        shown = [self.model._base_manager.filter(pk=row.pk)]
        for inline in self.get_inline_instances(request, row):
            shown.append(inline.model._base_manager.filter(**{inline.fk_name: row}))
        return fingerprint([list(rows.order_by("pk").values()) for rows in shown])

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        """Left to `save_related`, so that a row and its inline rows are one change."""

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        with recording(self.league, user=organiser(request), summary="") as recorder:
            for part in (form, *formsets):
                part.write(recorder)
            what = f"{self.opts.verbose_name} {form.instance}"
            edited = form.changed_labels()
            edited += [str(each.model._meta.verbose_name_plural) for each in formsets if each.has_changed()]
            recorder.change.summary = f"Edited {what}: {', '.join(edited)}" if change else f"Added {what}"

    def response_change(self, request: HttpRequest, obj: Any) -> HttpResponse:
        report_change(request, self.league, self.loaded_revision)
        if "_continue" in request.POST:
            return redirect(edit_url(obj))
        if "_addanother" in request.POST:
            return redirect(request.get_full_path())
        return self._back_to_list(request, self.listed_at(obj))

    def response_add(self, request: HttpRequest, obj: Any, post_url_continue: Any = None) -> HttpResponse:
        return self.response_change(request, obj)

    def _back_to_list(self, request: HttpRequest, usual: Link) -> HttpResponse:
        if filters := request.GET.get("_changelist_filters"):
            return redirect(f"{reverse(f'admin:league_{self.opts.model_name}_changelist')}?{filters}")
        return redirect(usual[1])

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        row = row_or_404(self.league, self.model, object_id)
        back = self._back_to_list(request, self.listed_at(row))
        return self._delete(request, [row], back, confirmed=request.method == "POST")

    @admin.action(description="Delete")
    def delete_selected(self, request: HttpRequest, queryset: QuerySet[Any]) -> HttpResponse | None:
        rows = list(queryset[: MAX_DELETED + 1])
        if not 0 < len(rows) <= MAX_DELETED:
            messages.error(request, f"Choose from 1 to {MAX_DELETED} to delete at a time.")
            return None
        return self._delete(
            request, rows, redirect(request.get_full_path()), confirmed="post" in request.POST
        )

    def _delete(
        self, request: HttpRequest, rows: Sequence[Model], back: HttpResponse, *, confirmed: bool
    ) -> HttpResponse:
        refusal = ""
        if confirmed:
            try:
                edits.delete(self.league, *rows, user=organiser(request))
            except RefusedError as error:
                refusal = capfirst(str(error))
            else:
                report_change(request, self.league, self.loaded_revision)
                return back
        lost = Result.objects.filter(**{f"{self.results_path}__in": rows}).count() if self.results_path else 0
        what = (
            f"this {self.opts.verbose_name}" if len(rows) == 1 else f"these {self.opts.verbose_name_plural}"
        )
        context: dict[str, Any] = {"rows": rows, "lost": lost, "refusal": refusal, "back": back["Location"]}
        return render_desk(request, self.league, "admin/desk/delete.html", title=f"Delete {what}?", **context)
