"""A draft's preview, and what can be done from it: answer, publish or discard."""

from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from league.admin.access import organiser
from league.admin.desk import RATINGS_PANEL, desk_url, desk_view, panels, render_desk
from league.admin.uploads.choices import apply_choices
from league.admin.uploads.forms import DetailsForm
from league.admin.uploads.grid import TYPED
from league.admin.uploads.preview import Preview
from league.admin.uploads.progress import reporting
from league.models import League, Upload
from league.planning.checking import Report, check, names_as_new
from league.site.faults import STORAGE_FAULTS, explain
from league.writing import uploads


@desk_view("drafts/<int:pk>/", name="draft")
def draft(request: HttpRequest, league: League, pk: int) -> HttpResponse:
    upload = get_object_or_404(league.uploads, pk=pk)
    if upload.state == Upload.State.PUBLISHED:
        return redirect(request.path) if request.method == "POST" else _confirmation(request, upload)
    with reporting(request, league) as report:
        if request.method != "POST":
            return _preview(request, upload, report)
        details = DetailsForm.of(upload, request.POST)
        try:
            _act(request, details, report)
        except STORAGE_FAULTS as fault:
            messages.error(request, f"{explain(fault)} Your draft is safe.")
        if details.errors:
            upload.refresh_from_db()
            return _preview(request, upload, report, details)
    return redirect(request.get_full_path())


@desk_view("drafts/<int:pk>/discard/", name="draft-discard")
@require_POST
def discard(request: HttpRequest, league: League, pk: int) -> HttpResponse:
    if upload := league.uploads.filter(pk=pk).first():
        uploads.discard(upload)
    messages.success(request, "The draft has been discarded, and its files deleted.")
    return redirect(desk_url(league))


def _act(request: HttpRequest, details: DetailsForm, report: Report) -> None:
    def apply(upload: Upload) -> None:
        details.apply(upload)
        apply_choices(upload, request.POST)

    details.full_clean()
    upload = uploads.revise(details.upload, apply)
    if upload.state == Upload.State.PUBLISHED:
        return
    if "all-new" in request.POST:
        answers = names_as_new(upload, report)
        upload = uploads.revise(upload, lambda current: current.answers.update(answers))
    if "publish" in request.POST and not details.errors:
        _publish(request, upload, report, revised=upload.edition != details.upload.edition)
    else:
        check(upload, report)  # here, while the page is still showing progress


def _publish(request: HttpRequest, upload: Upload, report: Report, *, revised: bool) -> None:
    previewed = str(request.POST.get("previewed", ""))
    try:
        uploads.publish_upload(upload, previewed, user=organiser(request), report=report)
    except uploads.NotAsPreviewedError:
        cause = (
            "Your changes are saved"
            if revised
            else "The league or this draft has changed since you looked at the preview"
        )
        messages.warning(request, f"{cause}. Nothing is published yet: check the preview, then publish.")


def _preview(
    request: HttpRequest, upload: Upload, report: Report, details: DetailsForm | None = None
) -> HttpResponse:
    checked = check(upload, report)
    # A draft can still be looked at on a full disk.
    with suppress(*STORAGE_FAULTS):
        uploads.note_counts(upload, checked.plan.draft)
    preview = Preview(upload, checked, request.GET)
    return render_desk(
        request,
        upload.league,
        "admin/uploads/preview.html",
        title="Check and publish",
        upload=upload,
        preview=preview,
        details=details or DetailsForm.of(upload, None, preview.as_read()),
        typed=upload.title == TYPED,
    )


def _confirmation(request: HttpRequest, upload: Upload) -> HttpResponse:
    league = upload.league
    change = league.changes.defer("steps").filter(pk=upload.change_id or 0).first()
    return render_desk(
        request,
        league,
        "admin/uploads/published.html",
        title="Undone" if change and change.undone else "Published",
        upload=upload,
        change=change,
        panels=[panel(request, league) for order, panel in panels if order == RATINGS_PANEL],
        event=league.events.filter(pk=upload.published_event or 0).first(),
    )
