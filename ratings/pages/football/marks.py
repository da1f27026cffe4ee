"""The small drawings that football pages share."""

from collections.abc import Iterable
from html import escape

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from ratings.methods.arrays import Chances
from ratings.pages.formats import percent


def letter(outcome: int) -> str:
    return (pgettext("won", "W"), pgettext("drawn", "D"), pgettext("lost", "L"))[outcome]


def form_guide(outcomes: Iterable[int]) -> SafeString:
    marks = [f'<b class="{("won", "drawn", "lost")[each]}">{escape(letter(each))}</b>' for each in outcomes]
    return SafeString(f'<span class="form-guide">{"".join(marks)}</span>' if marks else "")


def three_way(chances: Chances) -> SafeString:
    """The chances of a home win, a draw and an away win, as figures over one bar."""
    shares = {"home": float(chances.win[0]), "draw": chances.draw, "away": float(chances.win[1])}
    labels = {"home": _("Home win"), "draw": _("Draw"), "away": _("Away win")}
    figures, bars, start = [], [], 0.0
    # The draw takes up the rounding, so that the figures sum to 100% and equal teams read alike.
    rest = 100 - round(100 * shares["home"]) - round(100 * shares["away"])
    shown = shares | {"draw": rest / 100} if 0 < rest < 100 else shares
    for name, share in shares.items():
        label = escape(labels[name])
        figures.append(
            f'<span class="{name}" title="{label}"><span class="unseen">{label} </span>'
            f"{escape(percent(shown[name]))}</span>"
        )
        bars.append(f'<rect class="{name}" x="{start:.1%}" width="{share:.1%}" height="100%"/>')
        start += share
    return SafeString(
        f'<span class="three-way">{" ".join(figures)}<svg aria-hidden="true">{"".join(bars)}</svg></span>'
    )
