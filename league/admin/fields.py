"""Form fields that take values as an organiser types them, and offer only one league's rows."""

import datetime as dt
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import AutocompleteSelect
from django.core.exceptions import ValidationError
from django.db.models import Model

from league.admin.access import rows_of
from league.admin.desk import desk_url
from league.admin.lookups import NAMED, NEW, label
from league.importing.limits import MAX_NAME_LENGTH
from league.importing.measures import METRES_PER_MILE
from league.importing.names import tidy_name
from league.models import League, Result

YEARS = range(1800, 2200)


class DayField(forms.DateField):
    """Uses the browser's own date picker."""

    widget = forms.DateInput(attrs={"type": "date"}, format="%Y-%m-%d")

    def validate(self, value: dt.date | None) -> None:
        super().validate(value)
        if value and value.year not in YEARS:
            raise ValidationError(f"Check the year: it must be from {YEARS[0]} to {YEARS[-1]}.")


class NameField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return tidy_name(super().to_python(value) or "")


class MeasureField(forms.Field):
    """A number typed as text, such as 24:18. Left as shown, it keeps the stored value to the last digit."""

    def __init__(
        self, parse: Callable[[str], float], show: Callable[[float], str], stored: float | None, **kwargs: Any
    ) -> None:
        super().__init__(required=False, **kwargs)
        self.parse, self.show, self.stored = parse, show, stored

    def prepare_value(self, value: Any) -> Any:
        return self.show(value) if isinstance(value, int | float) else value

    def to_python(self, value: Any) -> float | None:
        text = (value or "").strip()
        if self.stored is not None and text == self.show(self.stored):
            return self.stored
        try:
            return self.parse(text) if text else None
        except ValueError as error:
            raise ValidationError(str(error)) from None


def distance_text(metres: float, unit: str) -> str:
    if metres < METRES_PER_MILE:
        return f"{round(metres, 1):g} m"
    return f"{round(metres / (METRES_PER_MILE if unit == League.Unit.MILES else 1000), 3):g} {unit}"


class CategoriesField(forms.MultipleChoiceField):
    """Tick boxes for a value stored as slugs with spaces between."""

    widget = forms.CheckboxSelectMultiple

    def prepare_value(self, value: Any) -> Any:
        return value.split() if isinstance(value, str) else value

    def clean(self, value: Any) -> str:
        return " ".join(dict.fromkeys(super().clean(value)))

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.prepare_value(initial), data)


def categories_field(league: League) -> forms.Field:
    choices = list(league.categories.values_list("slug", "name"))
    if league.preset.exclusive_categories:
        return forms.ChoiceField(label="Category", choices=[("", "Not stated"), *choices], required=False)
    return CategoriesField(label="Categories", choices=choices, required=False)


class LookupField(forms.ModelChoiceField):
    """One of a league's rows, found by typing. With `or_new`, an unknown name gives an unsaved row."""

    def __init__(self, league: League, model: type[Model], *, or_new: bool = False, **kwargs: Any) -> None:
        kind = str(model._meta.model_name)
        self.league, self.or_new = league, or_new and kind in NAMED
        address = desk_url(league, "find", kind) + ("?or_new=1" if self.or_new else "")
        super().__init__(rows_of(league, model), widget=_LookupWidget(address), **kwargs)

    def to_python(self, value: Any) -> Any:
        if self.or_new and str(value).startswith(NEW):
            name = NameField(max_length=MAX_NAME_LENGTH).clean(value.removeprefix(NEW))
            return self.choices.queryset.model(league=self.league, name=name)  # type: ignore[union-attr]
        return super().to_python(value)


class _LookupWidget(AutocompleteSelect):
    def __init__(self, address: str) -> None:
        # The stock widget wants a foreign key to describe, which only the stock view would read.
        super().__init__(Result._meta.get_field("competitor"), admin.site)
        self.address = address

    @property
    def media(self) -> forms.Media:
        # Listed after the stock script so that it runs after it.
        return super().media + forms.Media(js=["admin/js/autocomplete.js", "desk/lookups.js"])

    def get_url(self) -> str:
        return self.address

    def optgroups(self, name: str, value: Any, attr: Any = None) -> list[Any]:
        options = [self.create_option(name, "", "", False, 0)]
        with suppress(ValidationError):
            if value and (row := self.choices.field.to_python(value[0])):
                options.append(self.create_option(name, value[0], label(row), True, 1))
        return [(None, options, 0)]
