"""The rating methods: arrays in, arrays out."""

from collections.abc import Mapping
from typing import Any

from ratings.methods.base import Method
from ratings.methods.debate_elo import DebateElo
from ratings.methods.football_elo import FootballElo
from ratings.methods.form import FORM_METHODS
from ratings.methods.speed_elo import SpeedElo
from ratings.methods.weng_lin import WengLin

METHODS: list[type[Method]] = [SpeedElo, DebateElo, FootballElo, WengLin, *FORM_METHODS]


def methods_for(shape: str) -> list[type[Method]]:
    """The methods that can rate a race, room, match or game."""
    return [method for method in METHODS if shape in method.shapes]


def method_class(key: str, shape: str) -> type[Method]:
    suited = {method.key: method for method in methods_for(shape)}
    if key not in suited:
        raise ValueError(f"“{key}” cannot rate a {shape}. Choose from: {', '.join(suited)}.")
    return suited[key]


def get_method(key: str, shape: str, overrides: Mapping[str, Any] | None = None) -> Method:
    """A method with `overrides` in place of its default settings. A bad one raises ValueError."""
    return method_class(key, shape)(overrides)
