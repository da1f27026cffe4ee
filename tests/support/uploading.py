"""Uses the upload screens as an organiser's browser would, without JavaScript."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.html import strip_tags

from league.admin.desk import desk_url
from league.models import Result
from tests.support.controls import Controls


class Screen:
    """One tab, showing the page that it last loaded."""

    def __init__(self, client, response):
        assert response.status_code == 200
        self.client, self.path = client, response.request["PATH_INFO"]
        self.html = response.content.decode()
        self.text = " ".join(strip_tags(self.html.replace("</t", " </t")).split())
        self.controls = Controls(self.html)

    @property
    def can_publish(self):
        return "publish" in self.controls.buttons

    def open(self, suffix=""):
        return Screen(self.client, self.client.get(self.path + suffix, follow=True))

    def submit(self, *labels, **changes):
        """Tick or choose the controls whose labels start with `labels`, change others by name, and post."""
        values = {name: [*each] for name, each in self.controls.values.items()}
        for label in labels:
            name, value = next(each[1:] for each in self.controls.labels if each[0].startswith(label))
            values[name] = [*values.get(name, []), value] if name == "anonymous" else [value]
        return Screen(self.client, self.client.post(self.path, values | changes, follow=True))

    def publish(self, *labels, **changes):
        assert self.can_publish, self.text
        return self.submit(*labels, publish="", **changes)

    def field(self, prefix, suffix=""):
        return next(
            name for name in self.controls.values if name.startswith(prefix) and name.endswith(suffix)
        )


def visit(client, league, name="upload"):
    return Screen(client, client.get(desk_url(league, name), follow=True))


def as_file(content, name="results.csv"):
    return SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)


def send(client, league, content, name="results.csv", **details):
    """Upload one file of the first race, unless the details say otherwise."""
    details = {"event": "Quarry Bank", "date": "2025-05-06"} | details
    return visit(client, league).submit(file=as_file(content, name), **details)


def times_in(league):
    results = Result.objects.filter(contest__event__league=league).in_playing_order()
    return list(results.values_list("competitor__name", "seconds"))
