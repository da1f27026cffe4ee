"""Why did my rating move?"""

from collections.abc import Iterator, Sequence

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from league.clock import clock_text
from league.models import Result
from ratings.pages import formats
from ratings.pages.columns import Column, NumberColumn, PlaceColumn, RatingColumn
from ratings.pages.components import Empty, Section, Tile, Tiles, joined, under
from ratings.pages.exchanges import Explanation, Opponent, explain_result, find_result
from ratings.pages.links import Link, anchor, name_of
from ratings.pages.page import Page
from ratings.pages.serving import league_page
from ratings.pages.tables import Table

MAX_NAMES = 6


class OpponentTable(Table):
    place = PlaceColumn(gettext_lazy("Place"), css="wide")
    opponent = Column(gettext_lazy("Against"), css="name")
    rating = RatingColumn(gettext_lazy("Their rating"), css="wide muted")
    expected = NumberColumn(gettext_lazy("Expected"), decimals=3)
    actual = NumberColumn(gettext_lazy("Actual"), decimals=3)
    points = NumberColumn(gettext_lazy("Points"))

    def __init__(self, page: Page, opponents: Sequence[Opponent], decimals: int) -> None:
        unused = [] if opponents[1:] else ["place"]
        super().__init__(page, opponents, _("Points by opponent"), per_page=100, exclude=unused)
        rounded = formats.round_to_total([each.points for each in opponents], decimals)
        self.total = formats.delta(rounded.sum(), decimals)
        self.decimals, self.rounded = decimals, dict(zip(map(id, opponents), rounded.tolist(), strict=True))

    def value_opponent(self, row: Opponent) -> str:
        return ", ".join(name_of(member.who) for member in row.members)

    def render_opponent(self, row: Opponent) -> str:
        names = [self.links.person(member.who) for member in row.members[:MAX_NAMES]]
        first = row.members[0]
        detail = clock_text(first.seconds) if first.seconds else first.team
        return under(joined([*names, "…" if row.members[MAX_NAMES:] else ""], ", "), detail)

    def render_points(self, row: Opponent) -> str:
        return formats.delta(self.rounded[id(row)], self.decimals)


@league_page
def why(page: Page, result_id: int) -> HttpResponse:
    result = find_result(page, result_id)
    event, explanation = result.contest.event, explain_result(page, result)
    where = [anchor(page.links.event(event), event.name), result.contest.round, page.fmt.date(event.date)]
    return page.show(
        _("Why did the rating move?"),
        _sections(page, result, explanation) if explanation else [Section("", _nothing(page, result))],
        eyebrow=page.links.person(result.competitor),
        lead=joined(where),
        description=" · ".join([name_of(result.competitor), event.name, page.fmt.date(event.date)]),
    )


def _sections(page: Page, result: Result, explanation: Explanation) -> Iterator[object]:
    step, decimals = explanation.step, page.fmt.change_decimals + 1
    change = formats.delta(step.change, decimals)
    yield Tiles(
        Tile(_("Before"), formats.number(step.before, decimals)),
        Tile(_("Change"), change),
        Tile(_("After"), formats.number(step.after, decimals)),
    )
    rules = Link(_("How ratings work"), page.links.to("how-ratings-work", page.season))
    outcome = joined([_("Result:"), *page.layout.outcomes(page, [result])], " ")
    story = [*_story(explanation, decimals)]
    if explanation.opponents:
        story[1:1] = page.layout.why_sentences(page, result, explanation)
    yield Section(_("In short"), *story, note=outcome, more=rules)
    if explanation.opponents:
        yield Section(
            _("Points by opponent"),
            OpponentTable(page, explanation.opponents, decimals),
            note=_(
                "Expected and actual are scores out of 1, and points follow the gap between them. "
                "Points are rounded to add up to the change; before and after are rounded separately."
            ),
        )


def _nothing(page: Page, result: Result) -> Empty:
    event = result.contest.event
    if not page.shows_rating(result.competitor_id):
        return Empty(_("This rating is not public"), _("The league does not list it."))
    reasons = [
        (event.cancelled, page.say(_("The {event} was cancelled."))),
        (not event.weight, page.say(_("The {event} is not rated."))),
        (result.status, _("{}: only finishers are rated.").format(result.get_status_display())),
        (not result.rated, _("The organiser marked this result as not rated.")),
        (not page.updating, _("There is no result to rate yet.")),
    ]
    reason = next((text for applies, text in reasons if applies), None)
    if reason:
        return Empty(_("It did not move"), reason)
    return Empty(_("The ratings are being updated"), _("Reload in a moment."))


def _story(explanation: Explanation, decimals: int) -> Iterator[str]:
    own, opponents, change = explanation.own, explanation.opponents, explanation.step.change
    if not opponents:
        yield _("There was no one to compare {} with.").format(name_of(own.who))
        return
    moved = _("In all, the rating rose by {}.") if change > 0 else _("In all, the rating fell by {}.")
    moved = (
        moved.format(formats.number(abs(change), decimals)) if change else _("The rating stayed the same.")
    )
    yield f"{_against_expectation(name_of(own.who), opponents)} {moved}"
    if len(opponents) > 1 and change:
        most = max(opponents, key=lambda each: each.points * change)
        sentence = _("The most points came from {}.") if change > 0 else _("The most points went to {}.")
        yield sentence.format(", ".join(name_of(member.who) for member in most.members[:MAX_NAMES]))
    if change < 0 and own.place == 1:
        if any(each.place == 1 for each in opponents):
            yield _("A tie costs points when the ratings expected a win.")
        else:
            yield _("A winner can lose points: the ratings expected a win, and a clearer one than this.")
    if certainty := sum(each.certainty for each in opponents):
        sentence = _(
            "That includes {} for certainty: the less doubt about a rating, the higher it is listed."
        )
        yield sentence.format(formats.signed(certainty, decimals))
    elif change > 0 and all((each.place or 0) < (own.place or 0) for each in opponents):
        yield _("Even last place can gain points, by finishing closer than the ratings expected.")


def _against_expectation(name: str, opponents: Sequence[Opponent]) -> str:
    if len(opponents) > 1:
        sentence = _("{name} did better than the ratings expected against {better} of {count} opponents.")
        return sentence.format(
            name=name, better=sum(each.surprise > 0 for each in opponents), count=len(opponents)
        )
    return {
        1: _("{} did better than the ratings expected."),
        0: _("{} did just as the ratings expected."),
        -1: _("{} did worse than the ratings expected."),
    }[opponents[0].surprise].format(name)
