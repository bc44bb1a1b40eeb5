"""Admin forms as a browser would send them back."""

from html.parser import HTMLParser

from django.test import Client


class Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.unticked, self.select = {}, {}, None

    def handle_starttag(self, tag, attributes):
        attrs = dict(attributes)
        name = attrs.get("name")
        if tag == "select":
            self.select = name
        elif tag == "option" and self.select and "selected" in attrs:
            self.values[self.select] = attrs["value"]
        elif tag == "input" and name and attrs.get("type") != "submit" and "__prefix__" not in name:
            if attrs.get("type") in ("checkbox", "radio"):
                (self.values if "checked" in attrs else self.unticked)[name] = attrs.get("value", "on")
            else:
                self.values[name] = attrs.get("value", "")


def fields_of(response, tick=()):
    fields = Fields()
    fields.feed(response.text)
    return fields.values | {name: fields.unticked[name] for name in tick}


def submit(client, response, changes=None, tick=()):
    """Post a page's form to the address it came from, with some values changed and boxes ticked."""
    return client.post(response.wsgi_request.get_full_path(), fields_of(response, tick) | (changes or {}))


def signed_in(user):
    client = Client()
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    return client
