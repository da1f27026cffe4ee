"""Reads a page's forms. It needs no Django, so benchmarks can use it."""

from html.parser import HTMLParser


class Controls(HTMLParser):
    """The values that a page's forms would post as they stand, and what else could be chosen."""

    def __init__(self, html):
        super().__init__()
        self.values, self.labels, self.names, self.buttons = {}, [], set(), set()
        self._select = self._offered = None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, value, kind = attrs.get("name"), attrs.get("value", ""), attrs.get("type")
        if tag in ("input", "select", "textarea", "button"):
            self.names.add(name)
        if tag == "button":
            self.buttons.add(name)
        elif tag == "select":
            self._select = name
        elif tag == "option" and self._select and ("selected" in attrs or self._select not in self.values):
            self.values[self._select] = [value]
        elif tag == "input" and name and kind not in ("submit", "file"):
            self._offered = (name, attrs.get("value", "on")) if kind in ("radio", "checkbox") else None
            if not self._offered:
                self.values.setdefault(name, []).append(value)
            elif "checked" in attrs:
                self.values.setdefault(name, []).append(self._offered[1])

    def handle_endtag(self, tag):
        if tag == "select":
            self._select = None

    def handle_data(self, data):
        if self._offered and data.strip():
            self.labels.append((data.strip(), *self._offered))
            self._offered = None
