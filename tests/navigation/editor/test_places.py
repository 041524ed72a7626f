"""Rooms, buildings and named points become the spaces that their names say."""

import pytest

from spaces.access.staff import EDITOR
from spaces.models import Space
from tests.navigation.editor.conftest import Clerk, floor

SQUARE = "POLYGON ((0 1, 4 1, 4 5, 0 5, 0 1))"
OTHER = "POLYGON ((10 1, 14 1, 14 5, 10 5, 10 1))"


@pytest.mark.parametrize(
    ("name", "chosen", "expected"),
    [
        ("洗手间", "", "toilet"),
        ("男厕所", "", "toilet"),
        ("女洗手间", "", "toilet"),
        ("女洗手间 2", "", "toilet"),
        ("洗手间B", "", "toilet"),
        ("男厕所（东）", "", "toilet"),
        ("Toilet 2", "", "toilet"),
        ("开水间二", "", "drinking_water"),
        ("研讨室 2", "", ""),
        ("东侧开水间", "", "drinking_water"),
        ("Uplift", "", ""),
        ("电梯实验室", "", ""),
        ("妈咪小屋", "nursing_room", "nursing_room"),
        ("样板卫生间", "none", ""),
    ],
)
def test_a_room_has_the_category_chosen_or_else_that_of_its_name(clerk, name, chosen, expected):
    clerk.does("save_room", place=floor("4F"), name=name, space_type="room", category=chosen, outline=SQUARE)
    assert floor("4F").children.get(name=name).category == expected


def test_a_floor_may_have_two_toilets_of_one_name(clerk):
    for outline in (SQUARE, OTHER):
        clerk.does("save_room", place=floor("4F"), name="洗手间", outline=outline)
    assert floor("4F").children.filter(name="洗手间").count() == 2


def test_a_buildings_name_outlines_the_building_and_makes_no_room(clerk):
    before = Space.objects.count()
    clerk.does("save_room", name="A楼", outline=SQUARE)
    assert floor("1F").parent.outline == SQUARE
    assert "画楼的轮廓" in clerk.is_refused("save_room", name="A 楼", outline=OTHER)
    assert "已有的楼栋" in clerk.is_refused("save_room", place=floor("1F"), name="A 楼", outline=OTHER)
    assert "已有的楼层" in clerk.is_refused("save_room", place=floor("1F"), name="1F", outline=OTHER)
    assert "重画" in clerk.does("outline_building", name="a楼", outline=OTHER)["message"]
    assert (floor("1F").parent.outline, Space.objects.count()) == (OTHER, before)


def test_a_new_name_makes_a_building_unless_an_outdoor_place_has_it(clerk):
    clerk.does("outline_building", name="文科楼", outline=SQUARE)
    assert Space.objects.get(name="文科楼").type == "building"
    clerk.does("save_room", name="小花园", outline=OTHER)
    assert "不是楼栋" in clerk.is_refused("outline_building", name="小花园", outline=OTHER)


def test_a_floor_is_outlined_and_erased_only_by_who_keeps_it(clerk, staff):
    stranger = Clerk(staff(EDITOR, buildings=["B 楼"]))
    stranger.is_refused("outline_space", space=floor("2F"), outline=SQUARE)
    stranger.is_refused("outline_building", name="A 楼", outline=SQUARE)
    stranger.is_refused("outline_building", name="文科楼", outline=SQUARE)
    clerk.does("outline_space", space=floor("2F"), outline=SQUARE)
    assert floor("2F").outline == SQUARE
    clerk.does("erase_outline", room=floor("2F"))
    assert floor("2F").outline == ""


@pytest.mark.parametrize(
    ("where", "name", "expected"),
    [
        ("", "西南门", "entrance"),
        ("", "北区停车场", "parking"),
        ("", "校训石", "facility"),
        ("1F", "西侧门", "entrance"),
        ("1F", "自助打印机", "facility"),
        ("1F", "校史展厅", "room"),
    ],
)
def test_a_named_point_becomes_a_place_in_one_step(clerk, where, name, expected):
    placed = clerk.does("add_poi", place=floor(where) if where else "", x=1, y=1, name=name)
    assert "还不是地点" in placed["message"]
    clerk.does("make_place", poi=placed["poi"])
    space = Space.objects.get(name=name)
    assert (space.type, bool(space.map_poi_id)) == (expected, True)


def test_a_named_point_binds_a_listed_room_and_takes_no_other_points_place(clerk):
    listed = Space.objects.create(parent=floor("4F"), room_number="455")
    first, second = (clerk.does("add_poi", place=floor("4F"), x=x, y=1, name="455")["poi"] for x in (1, 2))
    clerk.does("make_place", poi=first)
    assert Space.objects.get(pk=listed.pk).map_poi_id
    assert "已经画过" in clerk.is_refused("make_place", poi=second)
    assert "已有的楼栋" in clerk.is_refused(
        "make_place", poi=clerk.does("add_poi", x=1, y=1, name="A 楼")["poi"]
    )
