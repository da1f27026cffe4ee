"""A method's settings, described well enough to check them and to build a form from them."""

import math
from collections.abc import Callable, Mapping
from dataclasses import Field, dataclass, field, fields
from typing import Any

# The default of a setting that is worked out from the others.
DERIVED = "derived"


Translate = Callable[[str], str]


def gettext_noop(text: str) -> str:
    """`makemessages` collects text marked by this name, and pages translate it as they show it."""
    return text


def setting(
    default: Any,
    label: str,
    help: str = "",
    *,
    min: float | None = None,
    max: float | None = None,
    choices: Mapping[str, str] | None = None,
    optional: bool = False,
    when: Callable[[Any], bool] | None = None,
) -> Any:
    """A field of `Rules`: a switch, one of `choices` or a number. An optional one may also be None.

    `when` is given the rules, and says whether the setting has any effect under them.
    """
    kind = "choice" if choices else "switch" if isinstance(default, bool) else "number"
    limits = {"min": min, "max": max, "choices": choices, "optional": optional, "when": when}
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

    def in_use(self) -> list[Field[Any]]:
        """The settings that are not blank, switched off or set aside by another."""
        return [
            each
            for each in fields(self)
            if (value := getattr(self, each.name)) is not None
            and value is not False
            and (each.metadata["when"] is None or each.metadata["when"](self))
        ]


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
