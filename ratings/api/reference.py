"""The API's reference page, written from its OpenAPI schema. It needs no script and no other site."""

from typing import Any

from django.http import HttpResponse
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from ratings.pages.components import joined

Schema = dict[str, Any]


def reference_page(openapi: Schema) -> HttpResponse:
    operations = [
        {
            **methods["get"],
            "path": path,
            "fields": [
                _field(each["name"], each["schema"], required=each["required"])
                for each in methods["get"]["parameters"]
                if each["in"] == "query"
            ],
            "gives": _type(methods["get"]["responses"][200]["content"]["application/json"]["schema"]),
        }
        for path, methods in openapi["paths"].items()
    ]
    records = [
        {
            **record,
            "name": name,
            "title": _readable(name),
            "fields": [_field(*each) for each in record["properties"].items()],
        }
        for name, record in sorted(openapi["components"]["schemas"].items())
        # The others are sets of parameters.
        if "required" in record
    ]
    context = {"title": _("API reference"), "lead": openapi["info"]["description"]}
    return HttpResponse(
        render_to_string("api/reference.html", context | {"operations": operations, "records": records})
    )


def _field(name: str, schema: Schema, *, required: bool = False) -> dict[str, object]:
    facts = [
        _type(schema),
        "maximum" in schema and _("{minimum:,} to {maximum:,}").format(**schema),
        schema.get("default") and _("default {default}").format(**schema),
        required and _("required"),
    ]
    return {"name": name, "type": joined(facts, ", "), "description": schema.get("description", "")}


def _type(schema: Schema) -> SafeString:
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return format_html('<a href="#{}">{}</a>', name, _readable(name))
    if "items" in schema:
        return format_html(_("list of {}"), _type(schema["items"]))
    options = (
        [*map(_type, schema.get("anyOf", []))]
        or schema.get("enum")
        or [schema.get("format") or schema["type"]]
    )
    return joined(options, _(" or "))


def _readable(name: str) -> str:
    """Pydantic names a page of seasons Paged_Season_."""
    return name.replace("_", " ").strip()
