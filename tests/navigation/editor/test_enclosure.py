"""What is put within a hidden room's outline is hidden with it, and its doors and corridors are not."""

import pytest

from navigation.models import Path, Poi
from spaces.links import signature
from spaces.models import Space
from tests.navigation.editor.conftest import floor

ROOM = "POLYGON ((100 0, 110 0, 110 10, 100 10, 100 0))"


@pytest.fixture
def outline(clerk):
    room = Space.objects.create(parent=floor("4F"), name="茶室", audience_id="teacher")
    return lambda wkt=ROOM: clerk.does("save_room", place=floor("4F"), room=room, outline=wkt)


@pytest.fixture
def put(clerk):
    def put(x, y, name="", **more):
        return Poi.objects.get(
            pk=clerk.does("add_poi", place=floor("4F"), x=x, y=y, name=name, **more)["poi"]
        )

    return put


@pytest.fixture
def is_shown(client):
    def is_shown(poi, role="visitor"):
        return client.get("/map", {"to": poi.poi_id, "sig": signature(role)}).status_code == 200

    return is_shown


def drag(clerk, poi, x, y):
    poi.refresh_from_db()
    return clerk.does("move_poi", poi=poi, x=x, y=y, was_x=poi.x, was_y=poi.y)["message"]


def test_a_point_in_a_hidden_room_and_its_place_take_the_rooms_audience(clerk, outline, put, is_shown):
    outline()
    poi = put(103, 2, "咖啡机")
    assert (is_shown(poi), is_shown(poi, "teacher")) == (False, True)
    assert "茶室" in clerk.does("make_place", poi=poi)["message"]
    assert Space.objects.get(name="咖啡机").audience_id == "teacher"


@pytest.mark.parametrize(
    ("y", "name", "shown"),
    [(0, "", True), (0.5, "", True), (0.5, "茶室门口", True), (-1, "饮水机", True), (0.3, "保险柜", False)],
)
def test_a_door_may_stray_into_the_outline(outline, put, is_shown, y, name, shown):
    outline()
    assert is_shown(put(105, y, name)) == shown


def test_a_point_follows_the_room_that_it_is_dragged_into_and_out_of(clerk, outline, put, is_shown):
    outline()
    poi = put(90, 5)
    assert "茶室" in drag(clerk, poi, 103, 5)
    assert not is_shown(poi)
    drag(clerk, poi, 100.2, 5)
    assert is_shown(poi)


def test_a_place_dragged_in_is_hidden_too(clerk, outline, put):
    outline()
    poi = put(90, 5, "咖啡机")
    clerk.does("make_place", poi=poi)
    drag(clerk, poi, 103, 5)
    assert Space.objects.get(name="咖啡机").audience_id == "teacher"


def test_a_path_drawn_into_the_room_ends_at_a_hidden_point(clerk, outline, put, is_shown):
    outline()
    end = clerk.does("extend_path", place=floor("4F"), start=put(103, 0), x=103, y=3, kind="walk")["poi"]
    assert not is_shown(Poi.objects.get(pk=end))


def test_a_room_outlined_later_takes_in_its_points_but_not_a_corridor_along_its_wall(outline, put, is_shown):
    thing = put(103, 8, "保险柜")
    corridor = put(105, 1, on_path=Path.objects.create(from_poi=put(95, 1), to_poi=put(115, 1)))
    assert "1 个点位" in outline()["message"]
    assert (is_shown(thing), is_shown(corridor)) == (False, True)
    outline("POLYGON ((100 0, 110 0, 110 6, 100 6, 100 0))")
    assert is_shown(thing)


def test_a_room_drawn_within_a_hidden_one_is_hidden(clerk, outline):
    outline()
    clerk.does("save_room", place=floor("4F"), name="里间", outline="POLYGON ((100 0, 103 0, 103 3, 100 0))")
    assert Space.objects.get(name="里间").audience_id == "teacher"


def test_a_point_in_a_public_room_keeps_its_name_and_is_hidden_when_the_room_is(clerk, put, client, is_shown):
    clerk.does("save_room", place=floor("4F"), name="展厅", outline=ROOM)
    poi, door = put(103, 2, "沙盘"), put(103, 0)
    clerk.does("join", start=door, end=poi, kind="walk")
    page = client.get("/map", {"from": door.poi_id, "to": poi.poi_id, "sig": signature("visitor")})
    assert "2 米到沙盘" in page.content.decode()
    room = Space.objects.get(name="展厅")
    room.audience_id = "private"
    room.save()
    assert not is_shown(poi)
