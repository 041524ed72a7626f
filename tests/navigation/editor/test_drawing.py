import pytest
from django.test import Client
from django.urls import reverse

from navigation.editor.actions import WRITES
from navigation.models import Path, Poi
from navigation.origin import campus_origin
from spaces.access.staff import COMMAND_LINE, DESK_KEEPER, EDITOR
from spaces.history.reverting import revert
from spaces.models import ChangeSet, Space
from tests.navigation.editor.conftest import Clerk, floor, path, poi

SQUARE = "POLYGON ((0 1, 4 1, 4 5, 0 5, 0 1))"


def unreachable(clerk, place):
    return [it["pk"] for it in clerk.sheet(place)["pois"] if it["unreachable"] and it["layer"] == "own"]


def test_a_point_stands_out_until_it_is_joined(clerk):
    new = clerk.does("add_poi", place=floor("3F"), x=5, y=5)["poi"]
    assert unreachable(clerk, floor("3F")) == [new]
    clerk.does("join", start=new, end=poi("a-3F-c0"), kind="walk", one_way="on")
    assert unreachable(clerk, floor("3F")) == [new]
    clerk.does("reverse_path", path=Path.objects.latest("pk"))
    assert unreachable(clerk, floor("3F")) == []


def test_a_drag_over_a_newer_move_is_refused(clerk):
    clerk.does("move_poi", poi=poi("a-302"), x=11, y=4, was_x=10, was_y=3)
    assert "被别人移动" in clerk.is_refused("move_poi", poi=poi("a-302"), x=1, y=1, was_x=10, was_y=3)
    assert poi("a-302").x == 11


def test_messages_call_points_and_paths_by_name_and_never_by_id(clerk):
    new = Poi.objects.get(pk=clerk.does("add_poi", place=floor("3F"), x=5, y=5)["poi"])
    moved = clerk.does("move_poi", poi=new, x=8, y=9, was_x=5, was_y=5)
    assert moved["message"] == "已把“A 楼 3F”的一个点位移动了 5.0 米。"
    clerk.does("join", start=new, end=poi("a-302"), kind="walk")
    way = Path.objects.latest("pk")
    for action in ("reverse_path", "close_path", "reopen_path", "delete_path"):
        message = clerk.does(action, path=way)["message"]
        assert "302" in message
        assert new.poi_id not in message
    assert new.poi_id not in clerk.does("delete_poi", poi=new)["message"]


def test_a_deleted_point_comes_back_with_its_paths_and_room(clerk):
    clerk.does("delete_poi", poi=poi("a-302"))
    assert not Space.objects.filter(map_poi_id="a-302").exists()
    revert(ChangeSet.objects.latest("pk"), COMMAND_LINE)
    assert Space.objects.get(map_poi_id="a-302").room_number == "302"
    assert "走得通" in clerk.route("a-gate", "a-302")


def test_a_closed_path_stays_closed_when_split_and_can_be_reopened(clerk):
    clerk.does("close_path", path=path("a-302", "a-3F-c1"), reason="漏水")
    new = clerk.does("add_poi", place=floor("3F"), x=10, y=1, on_path=path("a-302", "a-3F-c1"))["poi"]
    middle = Poi.objects.get(pk=new).poi_id
    for end in ("a-302", "a-3F-c1"):
        assert "漏水" in clerk.route("a-gate", "a-302")
        clerk.does("reopen_path", path=path(middle, end))
    assert "走得通" in clerk.route("a-gate", "a-302")


def test_a_trial_route_is_the_roles_own(clerk):
    assert "走得通" in clerk.route("a-gate", "a-lounge", "teacher")
    assert "走不通" in clerk.route("a-gate", "a-lounge", "student")


def test_paths_that_make_no_sense_are_refused(clerk):
    assert "已经有" in clerk.is_refused("join", start=poi("a-302"), end=poi("a-3F-c1"), kind="walk")
    assert "电梯、楼梯" in clerk.is_refused("join", start=poi("a-302"), end=poi("a-201"), kind="walk")
    assert "不同的楼层" in clerk.is_refused("join", start=poi("a-302"), end=poi("a-wc3"), kind="elevator")


def test_a_number_binds_the_room_that_has_it(clerk):
    clerk.does("save_room", place=floor("4F"), number="418", outline=SQUARE)
    assert poi(Space.objects.get(room_number="418").map_poi_id).location == floor("4F")
    assert "已经画过" in clerk.is_refused("save_room", place=floor("4F"), number="418", outline=SQUARE)
    assert "已经绑定" in clerk.is_refused("save_room", place=floor("4F"), number="419", poi=poi("a-lounge"))
    bow = "POLYGON ((0 0, 4 4, 4 0, 0 4, 0 0))"
    assert "交叉" in clerk.is_refused("save_room", place=floor("4F"), number="419", outline=bow)


def test_a_new_office_starts_private(clerk):
    assert (
        "不开放" in clerk.does("save_room", place=floor("4F"), name="院长办公室", outline=SQUARE)["message"]
    )
    assert Space.objects.get(name="院长办公室").audience_id == "private"


def test_a_limited_editor_stays_in_their_building(clerk, staff):
    editor = Clerk(staff(EDITOR, buildings=["A 楼"]))
    editor.does("add_poi", place=floor("3F"), x=1, y=1)
    edits = ChangeSet.objects.count()
    editor.is_refused("add_poi", x=1, y=1)
    editor.is_refused("delete_poi", poi=poi("b-gate"))
    editor.is_refused("delete_poi", poi=poi("a-gate"))
    editor.is_refused("join", start=poi("a-302"), end=poi("b-gate"), kind="walk")
    editor.is_refused("set_origin", latitude=31, longitude=121)
    assert ChangeSet.objects.count() == edits
    assert "error" in editor.sheet(poi("b-gate").location)
    assert {it["where"][:3] for it in editor.sheet(floor("1F"))["pois"]} == {"A 楼"}
    assert "校区原点</button>" not in editor.client.get(reverse("admin:navigation_editor")).text


def test_others_and_forged_requests_are_kept_out(clerk, staff):
    keeper = staff(DESK_KEEPER)
    assert keeper.get(reverse("admin:navigation_editor")).status_code == 403
    assert "权限" in Clerk(keeper).is_refused("add_poi", x=1, y=1)
    strict = Client(enforce_csrf_checks=True)
    strict.force_login(clerk.client.user)
    assert Clerk(strict).post("add_poi", x=1, y=1).status_code == 403


def test_the_origin_is_set_within_the_globe(clerk):
    assert "纬度" in clerk.is_refused("set_origin", latitude=121.4, longitude=31.3)
    clerk.does("set_origin", latitude=31.3, longitude=121.4)
    assert campus_origin().latitude == 31.3


@pytest.mark.parametrize("junk", ["", "nan", "9" * 300, "a\0b"])
def test_bad_input_gets_a_chinese_message(clerk, junk):
    for action, (_, fields) in WRITES.items():
        message = clerk.is_refused(action, **dict.fromkeys(fields, junk))
        assert not message.isascii(), action


def test_a_door_between_two_rooms_stands_out_only_if_something_lies_behind_it(load_tables, staff):
    load_tables(
        spaces="building,floor,room_number,type,map_poi_id\n东楼,1F,100,entrance,hall\n",
        pois="""poi_id,building,floor,x,y,passable
            hall,东楼,1F,0,0,
            left,东楼,1F,-3,3,no
            right,东楼,1F,3,3,no
            between,东楼,1F,0,3,
            inner-door,东楼,1F,3,6,
            inner,东楼,1F,3,9,no""",
        paths="""from_poi,to_poi
            hall,left
            hall,right
            left,between
            between,right
            right,inner-door
            inner-door,inner""",
    )
    assert set(unreachable(Clerk(staff()), floor("1F", "东楼"))) == {poi("inner-door").pk, poi("inner").pk}
