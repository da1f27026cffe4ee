"""A method's settings, described well enough to check them and to build a form from them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

# The default of a setting that is worked out from the others.
DERIVED = "derived"


def setting(
    default: Any,
    label: str,
    help: str = "",
    *,
    min: float | None = None,
    max: float | None = None,
    choices: Mapping[str, str] | None = None,
    optional: bool = False,
) -> Any:
    """A field of `Rules`: a switch, one of `choices` or a number. An optional one may also be None."""
    kind = "choice" if choices else "switch" if isinstance(default, bool) else "number"
    limits = {"min": min, "max": max, "choices": choices, "optional": optional}
    return field(default=default, metadata={"label": label, "help": help, "kind": kind, **limits})


@dataclass(frozen=True)
class Rules:
    """Refuses a value that its setting does not allow, with a sentence for the organiser."""

    def __post_init__(self) -> None:
        for each in fields(self):
            value = getattr(self, each.name)
            if value == each.default or (value is None and each.metadata["optional"]):
                continue
            if wanted := _unmet(value, each.metadata):
                raise ValueError(f"{each.metadata['label']} must be {wanted}.")


def _unmet(value: Any, about: Mapping[str, Any]) -> str | None:
    if about["kind"] == "switch":
        return None if isinstance(value, bool) else "on or off"
    if about["kind"] == "choice":
        return None if value in list(about["choices"]) else f"one of: {', '.join(about['choices'])}"
    if isinstance(value, bool) or not isinstance(value, int | float) or not -math.inf < value < math.inf:
        return "a number"
    if about["min"] is not None and value < about["min"]:
        return f"at least {about['min']:,g}"
    if about["max"] is not None and value > about["max"]:
        return f"at most {about['max']:,g}"
    return None
