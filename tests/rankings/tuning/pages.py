"""Admin's pages as a browser would submit them, through Django's test client."""

from functools import cached_property

import lxml.html
from bs4 import BeautifulSoup

FIELDS = '//*[@id="content"]//form[@method="post"]//*[@name][self::input or self::select or self::textarea]'


class Page:
    def __init__(self, client, path, response=None):
        self.client, self.path = client, path
        self.response = response or client.get(path)

    @cached_property
    def html(self):
        return BeautifulSoup(self.response.content, "lxml")

    @property
    def text(self):
        return " ".join(self.html.find(id="content").get_text(" ").split())

    @property
    def was_saved(self):
        return self.response.status_code == 302

    @property
    def preview(self):
        (preview,) = self.response.context["previews"]
        return preview

    def values(self):
        assert self.response.status_code == 200
        values = {}
        page = lxml.html.fromstring(self.response.text)  # a tenth of the time of `self.html`
        for field in page.xpath(FIELDS):
            if field.tag == "select":
                sent = field.xpath(".//option[@selected]/@value", smart_strings=False)
            elif field.tag == "textarea":
                sent = [(field.text or "").removeprefix("\n")]
            elif field.get("type") == "checkbox":
                sent = [field.get("value", "on")] * field.checked
            else:
                sent = [] if field.get("type") == "submit" else [field.get("value", "")]
            values.setdefault(field.name, []).extend(sent)
        return values

    def submit(self, changes=(), **more):
        values = self.values() | dict(changes) | more
        sent = {name: value for name, value in values.items() if value is not None}
        return Page(self.client, self.path, self.client.post(self.path, sent))

    def save(self, changes=(), **more):
        return self.submit(changes, _save="Save", **more)

    def press_preview(self, changes=(), **more):
        return self.submit(changes, _save="preview", **more)

    def follow(self):
        return Page(self.client, self.response.url)

    def cell(self, weight, field):
        """The name of a weight's input in the list."""
        row = self.html.select_one(f'input[name^="form-"][name$="-id"][value="{weight.pk}"]')
        return row["name"].removesuffix("id") + field
