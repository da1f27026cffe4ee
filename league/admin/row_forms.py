"""Forms for one league's rows. They can name no other league's, and they save only through the journal."""

from typing import Any

from django import forms
from django.db import models
from django.utils.text import capfirst

from league.admin.access import rows_of
from league.admin.desk import nouns
from league.admin.fields import DayField, LookupField, NameField, categories_field
from league.admin.lookups import SEARCHED
from league.models import League
from league.writing.edits import find_or_add, write
from league.writing.journal import Recorder, RefusedError

MAX_NUMBER = 1_000_000_000


def plain_formfield(field: models.Field, **kwargs: Any) -> forms.Field | None:
    """Without the admin's pop-ups and calendars, which are hard to use on a phone."""
    if isinstance(field, models.DateField):
        kwargs["form_class"] = DayField
    elif isinstance(field, models.TimeField):
        kwargs["widget"] = forms.TimeInput(attrs={"type": "time"})
    elif isinstance(field, models.IntegerField):
        # SQLite would take any size, which neither the calendar nor a move to PostgreSQL could.
        kwargs["max_value"] = 10_000 if isinstance(field, models.SmallIntegerField) else MAX_NUMBER
    elif type(field) is models.CharField and not field.choices:
        kwargs["form_class"] = NameField
    return field.formfield(**kwargs)


class RowForm(forms.ModelForm):
    league: League
    # Why an attempt to save these very values was refused.
    refusal = ""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if hasattr(self.instance, "league_id"):
            self.instance.league = self.league
        for name, field in self.fields.items():
            if isinstance(field, forms.ModelChoiceField):
                self.fields[name] = self._confined(name, field)
        if "categories" in self.fields:
            self.fields["categories"] = categories_field(self.league)

    def _confined(self, name: str, field: Any) -> forms.Field:
        model = field.queryset.model
        if name == model._meta.model_name:
            field.label = capfirst(nouns(self.league, model)[0])
        like = {"label": field.label, "required": field.required, "help_text": field.help_text}
        if model in SEARCHED.values():
            return LookupField(self.league, model, or_new=not field.required, **like)
        return forms.ModelChoiceField(rows_of(self.league, model), **like)

    def clean(self) -> dict[str, Any]:
        super().clean()
        if "categories" not in self.changed_data:
            # The boxes come back in the league's order, and a new order alone is not an edit.
            self.cleaned_data.pop("categories", None)
        if self.refusal:
            self.add_error(None, capfirst(self.refusal))
        return self.cleaned_data

    def changed_labels(self) -> list[str]:
        return [str(self[name].label).lower() for name in self.changed_data]

    def write(self, change: Recorder) -> None:
        for name, field in self.fields.items():
            if isinstance(field, LookupField) and (row := self.cleaned_data[name]) and not row.pk:
                setattr(self.instance, name, find_or_add(change, type(row), row.name))
        write(change, self.instance)


class RowFormSet(forms.BaseInlineFormSet):
    def kept_forms(self) -> list[Any]:
        filled = [*self.initial_forms, *(form for form in self.extra_forms if form.has_changed())]
        return [form for form in filled if not getattr(form, "cleaned_data", {}).get("DELETE")]

    def write(self, change: Recorder) -> None:
        if not all(form.instance.pk for form in self.initial_forms):
            raise RefusedError("One of the rows below is no longer here. Open this page afresh.")
        change.delete(self.get_queryset().filter(pk__in=[form.instance.pk for form in self.deleted_forms]))
        for form in self.kept_forms():
            setattr(form.instance, self.fk.name, self.instance)
            form.write(change)
