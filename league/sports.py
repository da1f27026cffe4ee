"""A sport is a preset: a shape of contest, a rating method, starting settings and a few words."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

# The category that follows a season's `novice_below` rating instead of what sheets say.
NOVICE = "novice"

MATCH_KINDS = {
    "": "League match",
    "world-cup": "World Cup finals",
    "continental": "Continental finals",
    "qualifier": "Qualifier",
    "tournament": "Other tournament",
    "friendly": "Friendly",
}


@dataclass(frozen=True)
class Words:
    competitor: str
    competitors: str
    event: str
    events: str
    contest: str
    contests: str
    club: str
    clubs: str


@dataclass(frozen=True)
class Sport:
    key: str
    label: str
    shape: str  # race, room, match or game: picks the reader, the methods on offer and the page layouts
    outcomes: tuple[str, ...]  # the fields of a result that can decide a contest, in order of authority
    words: Words
    season_defaults: Mapping[str, object]
    one_contest: bool = False  # an event is a single contest
    sides: int | None = None  # where a contest always has the same number
    competitors_are_people: bool = True
    categories: tuple[str, ...] = ()
    # Everyone is in exactly one category, the first unless stated, and there is no overall title.
    exclusive_categories: bool = False
    # Members of the home club and guests have titles of their own.
    has_home_club: bool = False
    # The kinds of points series on offer. Tournaments and football have tables of their own.
    points_schemes: tuple[str, ...] = ()


def _words(*words: object) -> Words:
    return Words(*words)  # type: ignore[arg-type]  # lazy translations stand in for strings


SPORTS = {
    sport.key: sport
    for sport in (
        Sport(
            key="hill-climb",
            label="Hill climbs and time trials",
            shape="race",
            outcomes=("seconds",),
            one_contest=True,
            words=_words(
                _("rider"), _("riders"), _("event"), _("events"), _("race"), _("races"), _("club"), _("clubs")
            ),
            season_defaults={
                "method": "speed-elo",
                "min_events": 5,
                "planned_events": 16,
                "inactive_months": 12,
                "points_scheme": "speed",
            },
            categories=("Open", "Women"),
            exclusive_categories=True,
            has_home_club=True,
            points_schemes=("speed", "place"),
        ),
        Sport(
            key="debating",
            label="Debating",
            shape="room",
            outcomes=("place",),
            words=_words(
                _("speaker"),
                _("speakers"),
                _("tournament"),
                _("tournaments"),
                _("debate"),
                _("debates"),
                _("institution"),
                _("institutions"),
            ),
            season_defaults={"method": "debate-elo", "inactive_months": 12, "novice_below": 1500},
            categories=("ESL", "EFL", "Novice"),
        ),
        Sport(
            key="football",
            label="Football",
            shape="match",
            outcomes=("score",),
            sides=2,
            competitors_are_people=False,
            words=_words(
                _("team"),
                _("teams"),
                _("matchday"),
                _("matchdays"),
                _("match"),
                _("matches"),
                _("club"),
                _("clubs"),
            ),
            season_defaults={"method": "football-elo", "inactive_months": 48},
        ),
        Sport(
            key="games",
            label="Team games",
            shape="game",
            outcomes=("place", "score"),
            words=_words(
                _("player"),
                _("players"),
                _("event"),
                _("events"),
                _("game"),
                _("games"),
                _("club"),
                _("clubs"),
            ),
            season_defaults={"method": "weng-lin", "inactive_months": 12},
            points_schemes=("place",),
        ),
    )
}
