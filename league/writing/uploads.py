"""A draft upload's life: stored, revised, then published once or discarded."""

from collections.abc import Callable, Sequence
from functools import partial
from uuid import uuid4

from django.db import transaction
from django.db.models import F, QuerySet

from league.importing.debating.reduction import is_archive, reduce_source
from league.importing.draft import Draft, RefusedFileError, Source
from league.importing.sheets import Allowance, open_sheets
from league.models import Change, League, SavedLayout, Upload, UploadFile
from league.planning.checking import Checked, Report, check, forget, silently
from league.planning.members import MembersPlan
from league.planning.plan import ANONYMOUS, NOBODY, Plan
from league.writing.journal import RefusedError, User
from league.writing.members import publish_members
from league.writing.publishing import publish

CHOICES = ("season", "event", "date", "metres", "answers", "columns")


class UnreadableError(RefusedError):
    """Files that cannot be opened. None of the upload has been stored."""

    def __init__(self, causes: Sequence[str]) -> None:
        super().__init__(" ".join(causes))
        self.causes = causes


class NotAsPreviewedError(RefusedError):
    """Publishing would not do what the organiser was shown."""


def store(upload: Upload, sources: Sequence[Source], report: Report = silently) -> None:
    """Make a draft of these files, or put them in place of a draft's own."""
    sources = _reduced(sources)
    earlier_files, upload.files_key = upload.files_key, uuid4()
    upload.answers = _about_people(upload.answers)
    draft = check(upload, report, sources=sources).plan.draft
    if causes := _why_unopened(sources, draft):
        forget(upload.files_key)
        raise UnreadableError(causes)
    upload.title = ", ".join(source.name for source in sources)[:200]
    with transaction.atomic():
        if upload.pk:
            _update(upload, "title", "files_key", *CHOICES)
            upload.files.all().delete()
        else:
            upload.save()
        for source in sources:
            UploadFile.objects.create(upload=upload, name=source.name, data=source.data)
        note_counts(upload, draft)
    forget(earlier_files)


def revise(upload: Upload, change: Callable[[Upload], None]) -> Upload:
    """Apply `change` to the draft as it now stands, so that two tabs keep each other's choices."""
    with transaction.atomic():
        current = Upload.objects.select_for_update().filter(pk=upload.pk).first()
        if current is None:
            raise _gone()
        if current.state == Upload.State.PUBLISHED:
            return current
        before = repr([getattr(current, name) for name in CHOICES])
        change(current)
        if repr([getattr(current, name) for name in CHOICES]) != before:
            _update(current, *CHOICES)
    return current


def note_counts(upload: Upload, draft: Draft) -> None:
    counts = {"problems": len(draft.problems), "open_questions": len(draft.open_questions)}
    if any(getattr(upload, name) != count for name, count in counts.items()):
        _still_draft(upload).update(**counts)


def discard(upload: Upload) -> None:
    if not _still_draft(upload).delete()[0]:
        raise _gone()
    forget(upload.files_key)


def preview_token(upload: Upload, checked: Checked) -> str:
    return f"{upload.edition}-{checked.effect}"


def publish_upload(upload: Upload, previewed: str, *, user: User, report: Report = silently) -> None:
    """Publish what `previewed` stands for. If the draft is published already, nothing more happens."""
    check(upload, report)  # the slow part, before anything is locked
    with transaction.atomic():
        row = Upload.objects.filter(pk=upload.pk)
        if not _still_draft(upload).filter(edition=upload.edition).update(state=Upload.State.PUBLISHED):
            if row.filter(state=Upload.State.PUBLISHED).exists():
                return
            raise NotAsPreviewedError
        League.objects.select_for_update(no_key=True).get(pk=upload.league_id)
        checked = check(upload, report, to_publish=True)
        if preview_token(upload, checked) != previewed or not checked.plan.draft.ready:
            raise NotAsPreviewedError
        transaction.on_commit(partial(forget, upload.files_key))
        transaction.on_commit(partial(report, "Working out the ratings", 0, 0))
        change = _carry_out(checked.plan, user, report)
        _remember_layouts(upload, checked.plan.draft)
        upload.files.all().delete()
        row.update(
            change=change,
            published_event=_only_event(checked.plan),
            title="",
            event="",
            answers={},
            columns={},
        )
        del checked  # frees a large plan before the ratings are worked out


def _carry_out(plan: Plan, user: User, report: Report) -> Change | None:
    report("Saving names", 0, 0)
    if isinstance(plan, MembersPlan):
        return publish_members(plan, user=user)
    return publish(plan, user=user, progress=partial(report, "Saving results"))


def _only_event(plan: Plan) -> int | None:
    if len(plan.events) != 1:
        return None
    event = plan.events[0]
    saved = event.existing or plan.league.events.latest("pk")
    return saved.pk


def _remember_layouts(upload: Upload, draft: Draft) -> None:
    for signature in upload.columns.keys() & {layout.signature for layout in draft.layouts}:
        SavedLayout.objects.update_or_create(
            league=upload.league, signature=signature, defaults={"columns": upload.columns[signature]}
        )


def _reduced(sources: Sequence[Source]) -> list[Source]:
    reduced, causes = [], []
    for source in sources:
        try:
            reduced.append(reduce_source(source))
        except RefusedFileError as refusal:
            causes.append(str(refusal))
    if causes:
        raise UnreadableError(causes)
    return reduced


def _why_unopened(sources: Sequence[Source], draft: Draft) -> list[str]:
    """A file that will not open may hold anything, such as a zipped archive with its confidential parts."""
    if not draft.problems:
        return []
    if not (draft.layouts or draft.events or draft.questions):
        return [str(problem) for problem in draft.problems]
    causes, allowance = [], Allowance()
    for source in sources if len(sources) > 1 else ():
        try:
            if not is_archive(source):
                open_sheets(source, allowance)
        except RefusedFileError as refusal:
            causes.append(f"{source.name}: {refusal}")
    return causes


def _about_people(answers: dict[str, str]) -> dict[str, str]:
    """The answers that still hold for another file. The rest are about its rows."""
    return {
        key: answer
        for key, answer in answers.items()
        if key.startswith(("who-", "club-")) or (key == ANONYMOUS and answer != NOBODY)
    }


def _still_draft(upload: Upload) -> QuerySet[Upload]:
    return Upload.objects.filter(pk=upload.pk, state=Upload.State.DRAFT)


def _update(upload: Upload, *fields: str) -> None:
    values = {name: getattr(upload, name) for name in fields}
    if not _still_draft(upload).update(edition=F("edition") + 1, **values):
        raise _gone()
    upload.refresh_from_db(fields=["edition"])


def _gone() -> RefusedError:
    return RefusedError("That draft has already been published or discarded.")
