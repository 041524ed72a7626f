import pytest

from spaces.links import signature
from tests.navigation.map_page.page import Page


@pytest.fixture
def open_map(client):
    def open_map(role="teacher", start="", **parameters):
        query = {"sig": signature(role), "from": start, **parameters}
        return Page(client, client.get("/map", query, follow=True))

    return open_map
