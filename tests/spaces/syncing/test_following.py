"""`updated_since`: a copy that follows it stays equal to the list."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.utils import timezone

from navigation.models import Poi
from spaces import edits
from spaces.models import Role, Space
from spaces.restructuring.merging import merge_spaces
from tests.spaces.syncing.rooms import edit, stored

PATH = "/api/v1/spaces"


class Copy:
    def __init__(self, client):
        self.client, self.since, self.spaces = client, "1970-01-01", {}
        self.follow()

    def follow(self, between_pages=lambda: None):
        """Gives the names that came, and the removals."""
        names, removed = set(), []
        page = self.client.get(PATH, {"updated_since": self.since, "limit": 3}).json()
        while True:
            self.spaces |= {space["space_id"]: space for space in page["results"]}
            names |= {space["name"] for space in page["results"]}
            removed += page["removed"]
            for each in page["removed"]:
                self.spaces.pop(each["space_id"], None)
            if not page["next"]:
                self.since = page["next_updated_since"]
                return names, removed
            between_pages()
            page = self.client.get(page["next"]).json()

    def is_current(self):
        listed = self.client.get(PATH, {"limit": 500}).json()["results"]
        return self.spaces == {space["space_id"]: space for space in listed}


@pytest.fixture
def copy(api, load_tables_once):
    load_tables_once(
        spaces="""building,floor,room_number,audience,map_poi_id
            东楼,1F,101,,p
            东楼,1F,102,,
            东楼,1F,103,private,
            东楼,2F,201,teacher,
            西楼,1F,111,,"""
    )
    return Copy(api("student"))


def named(name):
    return Space.objects.filter(name=name).first()


CHANGES = {
    "renamed": (lambda: edit(stored(101), name="礼堂"), 1, 0),
    "deleted": (lambda: stored(101).delete(), 0, 1),
    "hidden": (lambda: edit(stored(101), audience_id="teacher"), 0, 1),
    "disabled": (lambda: edit(stored(101), enabled=False), 0, 1),
    "shown": (lambda: edit(stored(103), audience_id=None), 1, 0),
    "mapped": (lambda: Poi.objects.create(poi_id="p", x=0, y=0, location=stored(101).parent), 1, 0),
    "building renamed": (lambda: edit(named("东楼"), name="南楼"), 5, 0),
    "building given an alias": (lambda: edit(named("东楼"), aliases=["一教"]), 1, 0),
    "building hidden": (lambda: edit(named("东楼"), audience_id="private"), 0, 5),
    "role widened": (lambda: edit(Role.objects.get(code="student"), audiences=["teacher"]), 1, 0),
    "hidden one renamed": (lambda: edit(stored(103), name="密室"), 0, 0),
    "hidden one deleted": (lambda: stored(201).delete(), 0, 0),
    "hidden one added": (
        lambda: Space.objects.create(parent=named("东楼"), name="密室", audience_id="private"),
        0,
        0,
    ),
}


@pytest.mark.parametrize("name", CHANGES)
def test_a_change_comes_once_and_nothing_else_does(copy, name):
    change, changed, removed = CHANGES[name]
    assert copy.is_current()
    change()
    assert [len(each) for each in copy.follow()] == [changed, removed]
    assert copy.is_current()
    assert copy.follow() == (set(), [])


def test_a_merge_names_the_space_that_stays_unless_that_is_hidden(copy):
    goes, stays = stored(102), stored(101)
    merge_spaces(stays, goes)
    assert copy.follow()[1] == [{"space_id": goes.space_id, "merged_into": stays.space_id}]
    merge_spaces(stored(103), stays)
    assert copy.follow()[1] == [{"space_id": stays.space_id, "merged_into": None}]


def test_a_role_that_loses_an_audience_is_told_of_its_spaces(copy, api):
    teacher = Copy(api("teacher"))
    edit(Role.objects.get(code="teacher"), audiences=[])
    assert [each["space_id"] for each in teacher.follow()[1]] == [stored(201).space_id]


def test_a_space_that_was_never_visible_with_all_above_it_is_never_named(copy):
    edit(named("东楼"), audience_id="private")
    edit(stored(103), audience_id=None)
    with edits.editing():  # open only in the middle of one edit
        edit(stored(201), audience_id=None)
        edit(named("东楼"), audience_id=None)
        edit(named("东楼"), enabled=False)
    never = {stored(103).space_id, stored(201).space_id}
    for client in (copy, Copy(copy.client)):
        client.since = "1970-01-01"
        assert not never & {each["space_id"] for each in client.follow()[1]}


def test_changes_between_pages_are_not_lost(copy):
    copy.since, copy.spaces = "1970-01-01", {}
    first = Space.objects.create(parent=named("东楼"), name="甲", space_id="a")
    steps = [
        lambda: (first.delete(), Space.objects.create(parent=named("东楼"), name="乙", space_id="z")),
    ]
    copy.follow(lambda: steps and steps.pop()())
    Space.objects.get(space_id="z").delete()
    assert {"a", "z"} <= copy.spaces.keys()
    copy.follow()
    assert copy.is_current()


def test_an_edit_that_is_still_open_when_one_asks_comes_next_time(transactional_db, copy):
    def follow():
        try:
            return copy.follow()
        finally:
            connection.close()

    with transaction.atomic(), ThreadPoolExecutor(1) as elsewhere:
        edit(stored(101), name="礼堂")
        assert elsewhere.submit(follow).result() == (set(), [])
    assert copy.follow()[0] == {"礼堂"}


def test_an_edit_from_a_machine_with_a_slow_clock_is_not_lost(copy, monkeypatch):
    long_ago = timezone.now() - timedelta(hours=1)
    with monkeypatch.context() as patch:
        patch.setattr(edits.timezone, "now", lambda: long_ago)
        edit(stored(101), name="礼堂")
    assert copy.follow()[0] == {"礼堂"}


def test_filters_apply_and_a_time_may_be_written_in_several_ways(copy):
    for since in ("2001-01-01T08:00:00+08:00", "2001-01-01 08:00", "2001-01-01T00:00:00Z", "0001-01-02"):
        page = copy.client.get(f"{PATH}?type=building&updated_since={since}").json()
        assert ({space["name"] for space in page["results"]}, page["removed"]) == ({"东楼", "西楼"}, [])
    assert copy.client.get(PATH, {"updated_since": "9999-01-01"}).json()["results"] == []
    assert "updated_since" in copy.client.get(PATH, {"updated_since": "昨天"}).json()["error"]["fields"]
