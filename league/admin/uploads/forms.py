"""What the organiser gives with an upload: its files, and what the files may not say."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.text import capfirst

from league.admin.fields import NameField, distance_text
from league.admin.layouts import layout_of
from league.importing.dates import parse_date
from league.importing.draft import Source
from league.importing.limits import MAX_ROWS, MAX_UPLOAD_BYTES, MEGABYTE
from league.importing.measures import parse_distance
from league.models import Upload
from league.planning.members import seasons_on_offer

PASTED = "Pasted cells"
LIMITS = f"Up to {MAX_UPLOAD_BYTES // MEGABYTE} MB and {MAX_ROWS:,} rows in all."


def datalist(name: str, values: Iterable[str]) -> SafeString:
    options = format_html_join("", '<option value="{}">', ((value,) for value in values))
    return format_html('<datalist id="{}">{}</datalist>', name, options)


class DetailsForm(forms.Form):
    """Only the details that the sport has. Each is named as `Upload` names it."""

    event = NameField(max_length=200, required=False, widget=forms.TextInput({"list": "event-names"}))
    date = forms.CharField(required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    metres = forms.CharField(
        label="Distance", max_length=30, required=False, help_text="Such as 10 mi, 16.1 km or 900 m."
    )
    season = NameField(
        max_length=60,
        required=False,
        widget=forms.TextInput({"list": "season-names"}),
        help_text="Blank goes by the date.",
    )

    def __init__(self, upload: Upload, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.upload = upload
        league = upload.league
        self.fields["event"].label = f"{capfirst(league.preset.words.event)} name"
        self.fields = {name: self.fields[name] for name in layout_of(league).upload}
        if upload.kind == Upload.Kind.MEMBERS:
            names = [(season.name, season.name) for season in seasons_on_offer(league)]
            self.fields = {"season": forms.ChoiceField(choices=names)}
        for field in self.fields.values():
            field.show_hidden_initial = bool(upload.pk)

    @classmethod
    def of(cls, upload: Upload, posted: QueryDict | None, as_read: Mapping[str, Any] = {}) -> DetailsForm:
        """Showing what the organiser has said of the upload, or else what was read from it."""
        shown = {name: getattr(upload, name) or as_read.get(name) for name in cls.base_fields}
        shown["metres"] = shown["metres"] and distance_text(shown["metres"], upload.league.unit)
        return cls(upload, posted, initial=shown)

    def clean_date(self) -> object:
        return self._parsed("date", parse_date)

    def clean_metres(self) -> object:
        return self._parsed("metres", parse_distance)

    def apply(self, upload: Upload) -> None:
        """Only what was changed, so that the rest goes on following the sheet."""
        for name in self.cleaned_data.keys() & self.changed_data:
            setattr(upload, name, self.cleaned_data[name])

    def suggestions(self) -> SafeString:
        league = self.upload.league
        events = dict.fromkeys(league.events.reverse().values_list("name", flat=True)[:200])
        seasons = league.seasons.filter(closed_at=None).reverse().values_list("name", flat=True)
        return datalist("event-names", events) + datalist("season-names", seasons)

    def _parsed(self, name: str, parse: Any) -> object:
        try:
            return parse(text) if (text := self.cleaned_data[name]) else None
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None


class _ManyFiles(forms.FileInput):
    allow_multiple_selected = True


class SourcesForm(forms.Form):
    file = forms.Field(
        label="Choose one or more files",
        required=False,
        widget=_ManyFiles({"data-most-bytes": MAX_UPLOAD_BYTES}),
    )
    pasted = forms.CharField(
        label="Or paste cells, with their headings",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 4, "wrap": "off", "spellcheck": "false"}),
    )

    def clean(self) -> None:
        files: list[UploadedFile] = self.cleaned_data.get("file") or []
        pasted = self.cleaned_data.get("pasted", "")
        cells = pasted.encode() if pasted.strip() else b""
        if not files and not cells:
            raise forms.ValidationError("Choose a file, or paste some cells.")
        if (size := len(cells) + sum(file.size or 0 for file in files)) > MAX_UPLOAD_BYTES:
            raise forms.ValidationError(
                f"That is {size / MEGABYTE:.1f} MB, and the limit is {MAX_UPLOAD_BYTES // MEGABYTE} MB. "
                "Nothing was saved. Send it in parts."
            )
        self.sources = [Source(file.name or "", file.read()) for file in files]
        self.sources += [Source(PASTED, cells)] if cells else []
