"""Form fields as HTML. Django renders a template for every option, which costs more than a page's table."""

from html import escape

from django import forms
from django.utils.safestring import SafeString
from django.utils.text import capfirst

_TYPED = (forms.TextInput, forms.SearchInput, forms.NumberInput, forms.DateInput)


def field_html(field: forms.BoundField) -> SafeString:
    parts = [
        f'<label for="{field.id_for_label}">{escape(capfirst(str(field.label)))}</label>',
        _control(field),
    ]
    if field.help_text:
        parts.append(f'<small id="{field.auto_id}_helptext">{escape(str(field.help_text))}</small>')
    if field.errors:
        parts.append(
            f'<p class="error" id="{field.auto_id}_error">{escape(" ".join(map(str, field.errors)))}</p>'
        )
    return SafeString(f'<div class="field {field.widget_type}">{"".join(parts)}</div>')


def _control(field: forms.BoundField) -> str:
    widget, value = field.field.widget, "" if field.value() is None else str(field.value())
    if field.errors or field.help_text or type(widget) not in (forms.Select, *_TYPED):
        return str(field)
    given = widget.attrs | {"name": field.html_name, "id": field.auto_id}
    attributes = " ".join(f'{name}="{escape(str(each))}"' for name, each in given.items())
    if type(widget) is not forms.Select:
        return f'<input type="{widget.input_type}" value="{escape(value)}" {attributes}>'
    options = "".join(
        f'<option value="{escape(str(key))}"{" selected" * (str(key) == value)}>{escape(str(label))}</option>'
        for key, label in widget.choices
    )
    return f"<select {attributes}>{options}</select>"
