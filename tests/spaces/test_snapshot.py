import gc
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

from spaces import snapshot
from spaces.access.staff import Actor
from spaces.edits import editing
from spaces.models import Audience, ChangeSet, Role, Space
from spaces.resolving import resolve_space
from spaces.runtime import garbage_collection

pytestmark = pytest.mark.own_snapshot


def names(context, query):
    return [place.name for place in resolve_space(context, query).places]


def change(filters, **values):
    space = Space.objects.get(**filters)
    for name, value in values.items():
        setattr(space, name, value)
    space.save()
    return space


def test_an_unchanged_campus_costs_one_query(example_campus, django_assert_num_queries):
    first = snapshot.current()
    with django_assert_num_queries(1):
        assert snapshot.current() is first


def test_an_edit_is_seen_at_once_and_reloads_only_its_building(example_campus, context):
    before = snapshot.current().directory.sections

    room = change({"room_number": "208"}, aliases=["琴房"])

    assert names(context(), "琴房") == ["B 楼 208"]
    after = snapshot.current().directory.sections
    assert [part for part in after if after[part] is not before[part]] == [room.parent.parent_id]


def test_a_room_moved_to_another_building_is_in_that_one_only(example_campus, context):
    snapshot.current()
    change({"room_number": "208"}, parent=Space.objects.get(name="3F"))
    assert names(context(), "208") == ["A 楼 208"]


def test_a_deleted_building_is_gone(load_tables, context):
    load_tables(spaces="building,type\n旧仓,building\n体育馆,building")
    assert names(context(), "旧仓")
    Space.objects.get(name="旧仓").delete()
    assert not names(context(), "旧仓")


def test_a_write_that_is_rolled_back_is_forgotten(example_campus, context):
    with pytest.raises(RuntimeError), editing():
        change({"room_number": "208"}, aliases=["琴房"])
        raise RuntimeError
    assert not names(context(), "琴房")


def test_a_write_that_lands_during_a_reload_is_not_missed(example_campus, context, monkeypatch):
    load_roles = snapshot.load_roles

    def load_roles_while_someone_writes():
        monkeypatch.setattr(snapshot, "load_roles", load_roles)
        change({"room_number": "208"}, aliases=["琴房"])
        return load_roles()

    monkeypatch.setattr(snapshot, "load_roles", load_roles_while_someone_writes)

    assert names(context(), "琴房") == ["B 楼 208"]


@pytest.mark.parametrize("holder", [{"type": "campus"}, {"name": "A 楼"}, {"name": "3F"}])
def test_the_strictest_audience_on_the_way_up_wins(example_campus, context, holder):
    change({"room_number": "302"}, audience_id="public")
    assert names(context("student"), "302")

    change(holder, audience_id="teacher")

    assert resolve_space(context("student"), "302").out_of_scope
    assert names(context("teacher"), "302") == ["A 楼 302"]


def test_staff_can_add_audiences_and_roles_but_none_reaches_private(example_campus, context):
    Audience.objects.create(code="lab", name="实验人员")
    Role.objects.create(code="technician", name="实验员", audiences=["lab", "private"])
    change({"room_number": "208"}, audience_id="lab")

    assert names(context("technician"), "208")
    assert not names(context("teacher"), "208")
    assert not names(context("technician"), "配电间")


def test_an_edit_records_who_changed_what(example_campus):
    with editing(Actor("facilities")):
        change({"room_number": "208"}, name="琴房")
        change({"room_number": "302"})

    latest = ChangeSet.objects.latest("pk")
    [recorded] = latest.changes.all()
    assert (latest.author, recorded.before["name"], recorded.after["name"]) == ("facilities", "", "琴房")


def test_a_request_during_another_threads_reload_waits_and_honours_the_edit(example_campus, monkeypatch):
    """The other thread sees the new version through a stand-in, as the test's writes are not committed."""
    old = snapshot.current()
    change({"room_number": "208"}, aliases=["琴房"])
    version, load_roles, asked = snapshot._stored_version(), snapshot.load_roles, threading.Event()

    def stored_version():
        if threading.current_thread() is not threading.main_thread():
            asked.set()
        return version

    def load_roles_while_someone_asks():
        others.append(pool.submit(snapshot.current))
        assert asked.wait(30)
        return load_roles()

    monkeypatch.setattr(snapshot, "_stored_version", stored_version)
    monkeypatch.setattr(snapshot, "load_roles", load_roles_while_someone_asks)
    others = []
    with ThreadPoolExecutor(1) as pool:
        new = snapshot.current()

    [other] = others
    assert other.result() is new
    assert new.directory.names.match("琴房", None).places
    assert not old.directory.names.match("琴房", None).places


def test_the_places_of_a_poi_follow_edits_in_two_buildings(example_campus):
    def bound():
        return [place.name for place in snapshot.current().directory.by_poi.get("shared", ())]

    assert bound() == []
    change({"name": "A 楼"}, map_poi_id="shared")
    assert bound() == ["A 楼"]
    change({"room_number": "208"}, map_poi_id="shared")
    assert bound() == ["B 楼 208", "A 楼"]
    change({"name": "A 楼"}, map_poi_id="")
    assert bound() == ["B 楼 208"]
    change({"room_number": "208"}, map_poi_id="")
    assert "shared" not in snapshot.current().directory.by_poi


@pytest.fixture
def warmed(example_campus, monkeypatch):
    monkeypatch.setattr(garbage_collection, "_unfrozen", None)
    snapshot.warm()
    yield
    gc.unfreeze()


def is_collected(thing):
    return any(other is thing for other in gc.get_objects())


def test_the_collector_skips_a_warm_snapshot_and_a_large_reload(warmed, monkeypatch):
    assert not is_collected(snapshot.current().directory)

    change({"room_number": "208"}, aliases=["琴房"])
    assert is_collected(snapshot.current().directory)

    monkeypatch.setattr(garbage_collection, "MOST_UNFROZEN_OBJECTS", 0)
    change({"room_number": "208"}, aliases=["画室"])
    assert not is_collected(snapshot.current().directory)
    assert gc.isenabled()


def test_a_frozen_snapshot_is_freed_when_it_is_replaced(warmed):
    old = snapshot.current()
    held = [
        old,
        old.directory,
        old.map,
        *old.map.parts.values(),
        *old.directory.names._section_index.in_order,
    ]
    references = list(map(weakref.ref, held))
    del old, held

    change({"type": "campus"}, aliases=["本部"])
    snapshot.current()

    assert [reference() for reference in references if reference()] == []
