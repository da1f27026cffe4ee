"""The columns of a race sheet and of a calendar."""

import re
from collections.abc import Sequence, Set

from league.importing.grouping import SEASON
from league.importing.people import NAMING_ROLES, PERSON_ROLES
from league.importing.tables import Role, Vocabulary

TEMPLATE = (
    ("Event", "Date", "Distance", "Name", "Club", "Category", "Time", "Status"),
    ("Beacon Hill", "2025-05-14", "1.2 km", "Ada Okafor", "Riverside CC", "Women", "3:41.2", ""),
    ("Beacon Hill", "2025-05-14", "1.2 km", "Ben Lindqvist", "Riverside CC", "Open", "3:52.8", ""),
    ("Beacon Hill", "2025-05-14", "1.2 km", "Cal Ferreira", "Unattached", "Open", "", "DNF"),
)

_UNIT = "(?:h{1,2}mm?ss?|mm?ss?|hms|(?:in)?(?:s|secs?|seconds|mins?|minutes)|minsecs?)?"
_DISTANCE_UNIT = "(?:miles?|mi|kms?|kilomet(?:re|er)s|met(?:re|er)s)"
_SPEED_UNIT = "(?:mph|kph|kmh|kmhr|kmph)"


def _are_times(samples: Sequence[str]) -> bool:
    return any(re.search(r"\d[:.,]\d\d", text) for text in samples)


def _are_not_times(samples: Sequence[str]) -> bool:
    return not any(re.fullmatch(r"\d+[:.][\d:.]+", text) for text in samples)


def _have_figures(samples: Sequence[str]) -> bool:
    return not samples or any(re.search(r"\d", text) for text in samples)


_DATE = Role(
    "date", "Date", "(?:event|race|ride|activity|start)?date dateof(?:event|race|ride) datetime when datum"
)
_EVENT = Role("event", "Event", "(?:event|race)(?:name|title) event race", fits=_are_not_times)
# In results, `Race No` is the number that a rider wears.
_ROUND = Role(
    "round", "Event number", "(?:event|round)(?:no|num|number|id) round rd week stage", fits=_are_not_times
)
_COURSE = Role(
    "course",
    "Course",
    "course(?:name|code)? (?:location|venue)course hill climb segment(?:name)? route venue",
    fits=_are_not_times,
)
_DISTANCE = Role(
    "distance", "Distance", f"(?:distance|dist|length)(?:in)?(?:{_DISTANCE_UNIT}|m)? {_DISTANCE_UNIT}"
)

_RESULT_ROLES = (
    *PERSON_ROLES,
    Role(
        "time",
        "Time",
        f"(?:actual|act|official|final)time{_UNIT} actual chiptime{_UNIT}"
        f" elapsed(?:time)?{_UNIT} (?:race|ride|run|riders?|result|scratch|recorded|climb)time{_UNIT}"
        r" (?:hillclimb|hill|hc|tt|\d+(?:miles?|mi|km|k|m)(?:tt)?)time"
        f" timetaken times?{_UNIT} nett?time{_UNIT} (?:overall|total)time"
        f" (?:gun|gross)time (?:best|fastest)(?:time|run)? duration{_UNIT} movingtime chip nett? h?h?mmss"
        " zeit temps tijd tiempo tempo tid",
    ),
    Role("result", "Time (result)", "results?", fits=_are_times),
    Role("hours", "Hours", "h hh hrs? hours?"),
    Role("minutes", "Minutes", "m mm mins? minutes?", fits=_have_figures),
    Role("seconds", "Seconds", "s ss secs? seconds?"),
    Role("fraction", "Tenths or hundredths", "tenths? 10ths? hundredths? 100ths? 110 1100 ms milliseconds"),
    Role("start", "Start time", "start(?:ing)?time start off timeoff (?:start)?offset"),
    Role(
        "finish",
        "Finish time",
        f"finish(?:ing)?time{_UNIT} finish endtime (?:stop)?watch(?:time)? clock(?:time)?",
    ),
    Role("speed", "Speed", f"(?:av|ave|avg|average)?(?:speed{_SPEED_UNIT}?|{_SPEED_UNIT})"),
    Role("status", "Status", "(?:result|finish|race)?status (?:dns|dnf|dsq|dq|or)+", repeats=True),
    Role(
        "place",
        "Place",
        "(?:overall|runner|finish|race)?(?:place|position|pos|posn|rank|pl|plc|placing) results?",
    ),
    Role("machine", "Bike", "(?:bike|machine)(?:type)? type tandem ebike", repeats=True),
    Role("rated", "Rated?", "rated counts"),
    Role("note", "Note", "notes? comments? remarks?"),
    _DATE,
    _EVENT,
    _ROUND,
    _COURSE,
    _DISTANCE,
    SEASON,
)
TIME_ROLES = frozenset({"result", "time", "seconds", "minutes", "finish", "speed"})


def _is_results(roles: Set[str]) -> bool:
    return bool(roles & NAMING_ROLES and roles & TIME_ROLES)


RESULTS = Vocabulary(_RESULT_ROLES, _is_results, "a name column and a time column")

CALENDAR = Vocabulary(
    (
        _DATE,
        Role("event", _EVENT.label, f"{_EVENT.spellings} name title description"),
        Role("round", _ROUND.label, f"{_ROUND.spellings} race(?:no|number) no number"),
        Role("course", _COURSE.label, f"{_COURSE.spellings} location"),
        _DISTANCE,
        SEASON,
        Role("start", "Start time", "starttime start time firstrider(?:off)?"),
        Role("sheet", "Sheet with its results", "(?:results?|work)?(?:sheet|tab)(?:name)?"),
        Role("climb", "Hill climb?", "(?:is)?hillclimb hc"),
        Role("cancelled", "Cancelled?", "(?:is)?cancell?ed status notes?", repeats=True),
    ),
    enough=lambda roles: "date" in roles and bool(roles & {"event", "course", "sheet", "round"}),
    needs="a date column and an event column",
)
