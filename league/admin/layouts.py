"""Which fields each shape of contest uses."""

from dataclasses import dataclass, replace

from league.models import League


@dataclass(frozen=True)
class Layout:
    # What an upload may be told, in case its sheet does not say.
    upload: tuple[str, ...] = ("event", "date", "season")
    event: tuple[str, ...] = ()
    # Empty where an event is a single contest, which the organiser then never has to think about.
    contest: tuple[str, ...] = ()
    side: tuple[str, ...] = ()
    side_names: tuple[str, ...] = ()
    # Whether a side may have several competitors, and placeholders among them.
    teams: bool = False
    whole_scores: bool = False
    promotion: bool = False
    # Blank rows offered for a new contest.
    rows: int = 0


_GAME = Layout(contest=("round", "name", "order"), side=("side", "team"), teams=True, rows=4)
_LAYOUTS = {
    "race": Layout(upload=("event", "date", "metres", "season"), event=("course", "metres", "climb")),
    "room": replace(_GAME, contest=(*_GAME.contest, "elimination"), side=(*_GAME.side, "position"), rows=8),
    "match": Layout(
        upload=("season",),
        contest=("round", "kind", "neutral", "order"),
        side=("side",),
        side_names=("Home", "Away"),
        whole_scores=True,
        promotion=True,
        rows=2,
    ),
    "game": _GAME,
}


def layout_of(league: League) -> Layout:
    return _LAYOUTS[league.preset.shape]


def affiliation_fields(league: League) -> list[str]:
    """What a result or a season entry can say about who someone is."""
    club = ["club"] if league.preset.competitors_are_people else []
    return [*club, "categories"] if league.categories.exists() else club
