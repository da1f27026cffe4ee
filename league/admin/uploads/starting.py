"""The ways to start a draft or replace its contents: files, pasted cells, or typing."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from league.admin.access import organiser
from league.admin.desk import desk_url, desk_view, render_desk
from league.admin.steps import posted
from league.admin.uploads.forms import LIMITS, DetailsForm, SourcesForm
from league.admin.uploads.grid import TYPED, Grid
from league.admin.uploads.progress import reporting
from league.exporting import write_csv
from league.importing import template_rows
from league.importing.draft import Source
from league.models import League, Upload
from league.planning.checking import stored_sources
from league.site.faults import STORAGE_FAULTS, explain
from league.writing.journal import RefusedError
from league.writing.uploads import UnreadableError, store


@desk_view("upload/", name="upload")
def upload_results(request: HttpRequest, league: League) -> HttpResponse:
    return _take_files(request, Upload(league=league, user=organiser(request)), "Upload results")


@desk_view("upload/members/", name="upload-members")
def upload_members(request: HttpRequest, league: League) -> HttpResponse:
    if not league.preset.competitors_are_people:
        raise RefusedError("A league of teams has no membership list.")
    upload = Upload(league=league, user=organiser(request), kind=Upload.Kind.MEMBERS)
    return _take_files(request, upload, "Upload a membership list")


@desk_view("drafts/<int:pk>/replace/", name="draft-replace")
def replace_files(request: HttpRequest, league: League, pk: int) -> HttpResponse:
    upload = get_object_or_404(league.uploads, pk=pk, state=Upload.State.DRAFT)
    if upload.title == TYPED and upload.kind == Upload.Kind.RESULTS:
        return _take_typing(request, upload)
    return _take_files(request, upload, "Replace the file")


@desk_view("upload/type/", name="upload-typed")
def type_results(request: HttpRequest, league: League) -> HttpResponse:
    return _take_typing(request, Upload(league=league, user=organiser(request)))


@desk_view("upload/template.csv", name="upload-template")
def template(request: HttpRequest, league: League) -> HttpResponse:
    headers = {"Content-Disposition": 'attachment; filename="results.csv"'}
    response = HttpResponse(content_type="text/csv; charset=utf-8", headers=headers)
    write_csv(response, template_rows(league.preset.shape))
    return response


def _take_files(request: HttpRequest, upload: Upload, title: str) -> HttpResponse:
    form = SourcesForm(posted(request), request.FILES or None)
    details = DetailsForm.of(upload, posted(request))
    if form.is_valid() and details.is_valid() and (stored := _store(request, details, form.sources)):
        return stored
    return render_desk(
        request,
        upload.league,
        "admin/uploads/start.html",
        title=title,
        form=form,
        details=details,
        upload=upload,
        limits=LIMITS,
    )


def _take_typing(request: HttpRequest, upload: Upload) -> HttpResponse:
    wants_rows = "more" in request.POST
    details = DetailsForm.of(upload, posted(request))
    for name in details.fields.keys() & {"event", "date"}:
        details.fields[name].required = not wants_rows
    grid = Grid.blank(upload.league, details.fields)
    if details.is_bound:
        grid.fill_from_form(request.POST)
    elif upload.pk:
        grid.fill_from_source(stored_sources(upload)[0])
    if not wants_rows and details.is_valid():
        if grid.is_empty:
            details.add_error(None, "Type at least one result.")
        elif stored := _store(request, details, [grid.source()]):
            return stored
    if wants_rows or not grid.values:
        grid.add_rows()
    template = "admin/uploads/grid.html"
    return render_desk(request, upload.league, template, title="Type results", details=details, grid=grid)


def _store(request: HttpRequest, details: DetailsForm, sources: Sequence[Source]) -> HttpResponse | None:
    """The way to the preview, or None with the reason given."""
    upload, stored_as = details.upload, details.upload.pk
    details.apply(upload)
    try:
        with reporting(request, upload.league) as report:
            store(upload, sources, report)
    except UnreadableError as error:
        for cause in [*error.causes, "Nothing was saved."]:
            details.add_error(None, cause)
    except STORAGE_FAULTS as fault:
        upload.pk = stored_as  # a new draft's row has been rolled back
        messages.error(request, explain(fault))
    else:
        return redirect(desk_url(upload.league, "draft", upload.pk))
    return None
