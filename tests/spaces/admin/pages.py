"""Uses the admin's pages as a browser would: a form is sent back with all that it showed."""

import re
from html.parser import HTMLParser

from django.urls import reverse

from spaces.models import Space


class Forms(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.values, self.open, self.is_posted = {}, None, False
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.is_posted = attrs.get("method") == "post"
        if not self.is_posted:
            return
        if tag in ("select", "textarea"):
            self.open = (tag, attrs["name"])
        elif tag == "option" and self.open and "selected" in attrs:
            self.values.setdefault(self.open[1], []).append(attrs["value"])
        elif tag == "input" and "name" in attrs and attrs.get("type") != "submit":
            is_box = attrs.get("type") in ("checkbox", "radio")
            if not is_box or "checked" in attrs:
                self.values.setdefault(attrs["name"], []).append(attrs.get("value", "on" if is_box else ""))

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.values[self.open[1]] = [data.strip()]

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.open = None


def url(record, page="change", *more):
    args = [] if isinstance(record, type) else [record.pk, *more]
    return reverse(f"admin:{record._meta.app_label}_{record._meta.model_name}_{page}", args=args)


def send(client, page, **typed):
    """Takes a page that is open, or the address of one."""
    page = client.get(page) if isinstance(page, str) else page
    assert page.status_code == 200
    return client.post(page.wsgi_request.get_full_path(), Forms(page.text).values | typed, follow=True)


def confirm(client, page, **typed):
    """Ticks the boxes of a page that came back with questions, and sends it again."""
    marks = re.findall(r'name="confirmed_questions" value="(\w+)"', page.text)
    assert marks
    return send(client, page, confirmed_questions=marks, **typed)


def act(client, action, records, query="?deep=1"):
    model = type(records[0])
    data = {"action": action, "index": 0, "_selected_action": [record.pk for record in records]}
    return client.post(url(model, "changelist") + (query if model is Space else ""), data, follow=True)


def rows(client, model, **query):
    return [str(row) for row in client.get(url(model, "changelist"), query).context["cl"].result_list]


def offered(client, model, field, term="", **query):
    address = f"{url(model, 'changelist')}choices/{field}/"
    return [each["text"] for each in client.get(address, {"term": term, **query}).json()["results"]]


def space(name):
    (found,) = [each for each in Space.objects.select_related("parent__parent") if str(each) == name]
    return found
