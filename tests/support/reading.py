"""Reads a public page as a visitor on a wide screen would."""

import json
import re
from html import unescape

from plotly.graph_objects import Figure

from league.writing import edits
from ratings.engine.recompute import recompute


def text_of(html):
    html = re.sub(r'<small class="narrow[^>]*>.*?</small>|<script.*?</script>', "", html, flags=re.S)
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).split())


class Shown:
    def __init__(self, html):
        self.html = html
        self.text = text_of(html)
        self.links = [unescape(url) for url in re.findall(r'<a [^>]*href="([^"]*)"', html)]

    def table(self, caption):
        """A dict for each row of the table whose caption starts with `caption`."""
        table = re.search(rf"<caption[^>]*>{re.escape(caption)}.*?</tbody>", self.html, re.S)
        rows = [
            [text_of(cell) for cell in re.findall(r"<t[hd]\b[^>]*>(.*?)</t[hd]>", row, re.S)]
            for row in re.findall(r"<tr.*?</tr>", table[0] if table else "", re.S)
        ]
        return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]

    def columns(self, caption, *headings):
        return [tuple(row[heading] for heading in headings) for row in self.table(caption)]

    def section(self, heading):
        """The text of the card with this heading."""
        return next(
            text
            for card in re.findall(r"<section.*?</section>", self.html, re.S)
            if (text := text_of(card)).startswith(heading)
        )

    @property
    def traces(self):
        figure = json.loads(re.search(r'<script type="application/json">(.*?)</script>', self.html)[1])
        Figure(figure)  # raises on any property that Plotly does not know
        return figure["data"]


def amend(league, row, *, rerate=True, **values):
    """Edits a row as an organiser would. With `rerate=False`, the worker has yet to run."""
    for name, value in values.items():
        setattr(row, name, value)
    edits.save(league, row)
    if rerate:
        recompute(league.pk)
