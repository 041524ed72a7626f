from html.parser import HTMLParser
from xml.etree.ElementTree import Element, SubElement


class Page(HTMLParser):
    """A response as a tree, read the way its visitor would."""

    def __init__(self, client, response):
        super().__init__()
        self.client, self.status, self.source = client, response.status_code, response.content.decode()
        self.root = Element("document")
        self._open = [self.root]
        self.feed(self.source)

    @classmethod
    def at(cls, client, url):
        return cls(client, client.get(url, follow=True))

    def handle_starttag(self, tag, attrs):
        element = SubElement(self._open[-1], tag, {name: value or "" for name, value in attrs})
        if tag not in ("meta", "link", "input"):
            self._open.append(element)

    def handle_endtag(self, tag):
        assert self._open.pop().tag == tag

    def handle_data(self, data):
        SubElement(self._open[-1], "words").text = data

    def all(self, style):
        return [element for element in self.root.iter() if style in element.get("class", "").split()]

    def texts(self, style):
        return [_text(element) for element in self.all(style)]

    def links(self, style):
        return [_text(link) for element in self.all(style) for link in element.iter("a")]

    @property
    def heading(self):
        return _text(self.root.find(".//h1"))

    @property
    def captions(self):
        return [_text(caption.find("h2")) for caption in self.all("caption")]

    def follow(self, text):
        link = next(link for link in self.root.iter("a") if _text(link) == text)
        return Page(self.client, self.client.get("/map" + link.get("href"), follow=True))

    def search(self, words):
        fields = {field.get("name"): field.get("value") for field in self.root.iter("input")}
        return Page(self.client, self.client.get("/map", fields | {"q": words}, follow=True))


def _text(element):
    return " ".join("".join(element.itertext()).split())
