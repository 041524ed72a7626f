import pytest
from django.urls import reverse

from navigation.models import Path, Poi
from spaces.models import Space


def floor(name, building="A 楼"):
    return Space.objects.get(type="floor", name=name, parent__name=building)


def poi(poi_id):
    return Poi.objects.get(poi_id=poi_id)


def path(one, other):
    return Path.objects.get(from_poi__poi_id__in=[one, other], to_poi__poi_id__in=[one, other])


class Clerk:
    def __init__(self, client):
        self.client = client

    def post(self, action, **values):
        plain = {name: getattr(value, "pk", value) for name, value in values.items()}
        return self.client.post(reverse("admin:navigation_editor_write", args=[action]), plain)

    def does(self, action, **values):
        response = self.post(action, **values)
        assert response.status_code == 200, response.json()
        return response.json()

    def is_refused(self, action, **values):
        response = self.post(action, **values)
        assert response.status_code in (400, 403)
        return response.json()["error"]

    def sheet(self, place, **near):
        query = {"place": place.pk if place else "", **near}
        return self.client.get(reverse("admin:navigation_editor_sheet"), query).json()

    def route(self, start, end, role="teacher", **more):
        query = {"start": poi(start).pk, "end": poi(end).pk, "role": role, **more}
        return self.client.get(reverse("admin:navigation_editor_route"), query).json()["verdict"]


@pytest.fixture
def clerk(example_campus, staff, settings, tmp_path):
    settings.ZHILU_HOME = tmp_path
    return Clerk(staff())
