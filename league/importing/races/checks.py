"""Questions about a race's doubtful rows: times that cannot be right, and riders listed twice."""

import statistics
from collections.abc import Sequence

from league.clock import clock_text
from league.importing.categories import merge_categories
from league.importing.cells import quoted
from league.importing.draft import Choice, DraftEvent
from league.importing.measures import parse_time
from league.importing.names import name_key
from league.importing.races.ride_rows import LEAVE_OUT
from league.importing.races.rides import Ride
from league.importing.races.time_cells import Form
from league.importing.reading import Reading

# As multiples of the field's median time.
_IMPOSSIBLY_FAST, _UNUSUALLY_FAST, _UNUSUALLY_SLOW, _IMPOSSIBLY_SLOW = 1 / 3, 0.6, 1.75, 10
_SLOWEST, _FASTEST = 0.3, 30  # metres a second
_STATUSES = (Choice("DNF", "Did not finish"), Choice("DNS", "Did not start"), Choice("DQ", "Disqualified"))
_KEEP = Choice("keep", "The time is right")
_MOST_NAMESAKES = 20


def check_times(reading: Reading, rides: Sequence[Ride]) -> None:
    times = [ride.result.seconds for ride in rides if ride.result.seconds]
    median = statistics.median(times) if times else 0.0
    for ride in rides:
        result = ride.result
        if result.status or ride.waiting:
            continue
        if not result.seconds:
            _ask_time(reading, ride, _missing(ride))
        elif not _UNUSUALLY_FAST <= (ratio := result.seconds / median) <= _UNUSUALLY_SLOW:
            usual = f"the field's median of {clock_text(median)}"
            if _IMPOSSIBLY_FAST <= ratio <= _IMPOSSIBLY_SLOW:
                result.warning = f"Much {'faster' if ratio < 1 else 'slower'} than {usual}."
            else:
                extent = "under a third of" if ratio < 1 else "over ten times"
                _ask_time(
                    reading,
                    ride,
                    f"The time {quoted(ride.time.text)} for {ride.who} is {extent} {usual}.",
                    _KEEP,
                )


def check_speed(reading: Reading, event: DraftEvent, rides: Sequence[Ride]) -> None:
    """A whole field at an absurd speed means that the distance or the whole column has been misread."""
    times = [ride.result.seconds for ride in rides if ride.result.seconds]
    if (
        times
        and event.metres
        and not _SLOWEST < event.metres / (median := statistics.median(times)) < _FASTEST
    ):
        reading.note(
            f"A typical time in {quoted(event.name)} is {clock_text(median)}, which is unlikely for "
            f"{event.metres:,.0f} m. Check the distance and the times."
        )


def _missing(ride: Ride) -> str:
    if ride.time.form is Form.BLANK:
        return f"There is no time or status for {ride.who}."
    fault = "is zero" if ride.time.form is Form.CLOCK and not ride.time.amount else "cannot be read"
    return f"The time {quoted(ride.time.text)} for {ride.who} {fault}."


def _ask_time(reading: Reading, ride: Ride, fault: str, *more: Choice) -> None:
    result, choices = ride.result, (*more, *_STATUSES, LEAVE_OUT)
    answer = reading.ask(
        ride.key("time"), result.origin, f"{fault} What should it be?", choices, typed="time"
    )
    if answer == LEAVE_OUT.value:
        ride.left_out = True
    elif any(answer == status.value for status in _STATUSES):
        result.status, result.seconds = answer, None
    elif answer and answer != _KEEP.value:
        result.seconds = parse_time(answer)


def check_repeats(reading: Reading, rides: Sequence[Ride]) -> None:
    namesakes: dict[str, list[Ride]] = {}
    for ride in rides:
        if ride.left_out:
            continue
        earlier = namesakes.setdefault(name_key(ride.who), [])
        if earlier:
            same = [
                other for other in earlier[-_MOST_NAMESAKES:] if not (other.left_out or _differ(other, ride))
            ]
            if copy := next((other for other in same if _is_listed_again(other, ride)), None):
                _absorb(reading, copy, ride)
            elif ride.result.rated and (rated := next((other for other in same if other.result.rated), None)):
                _ask_repeat(reading, rated, ride)
        earlier.append(ride)


def _differ(one: Ride, other: Ride) -> bool:
    """Whether a membership number or a club shows two people of one name."""
    if one.result.number and other.result.number:
        return one.result.number != other.result.number
    # `Northfell` and `Northfell AC` are one club.
    shorter, longer = sorted((name_key(ride.result.club or "") for ride in (one, other)), key=len)
    return not longer.startswith(shorter)


def _is_listed_again(one: Ride, other: Ride) -> bool:
    """The same ride under another heading, as in the overall results and again in the women's."""
    outcomes = [
        (ride.result.seconds, ride.result.status, ride.time.text if ride.waiting else "")
        for ride in (one, other)
    ]
    return outcomes[0] == outcomes[1] and (one.run is not other.run or one.table is not other.table)


def _absorb(reading: Reading, kept: Ride, copy: Ride) -> None:
    result = kept.result
    result.categories = merge_categories(result.categories, copy.result.categories)
    result.member = copy.result.member if result.member is None else result.member
    result.club, result.number = result.club or copy.result.club, result.number or copy.result.number
    result.rated &= copy.result.rated
    copy.left_out = True
    reading.note("A ride listed again under another heading with the same time counts once.")


def _ask_repeat(reading: Reading, first: Ride, second: Ride) -> None:
    one, other = (
        f"{ride.result.origin} ({ride.result.status or ride.time.text or 'no time'})"
        for ride in (first, second)
    )
    choices = (
        Choice("first", f"Rate {one}, and show the other as a second ride"),
        Choice("second", f"Rate {other}, and show the other as a second ride"),
        Choice("different", "They are two different people"),
        Choice("skip-first", f"Leave out {one}"),
        Choice("skip-second", f"Leave out {other}"),
    )
    text = f"{first.who} is listed twice, on {one} and {other}. Which counts?"
    answer = reading.ask(second.key("twice"), second.result.origin, text, choices)
    if answer in ("first", "second"):
        extra = (second if answer == "first" else first).result
        extra.rated, extra.note = False, extra.note or "Second ride"
    elif answer == "different":
        second.result.identity = second.key("row")
    elif answer:
        (first if answer == "skip-first" else second).left_out = True
