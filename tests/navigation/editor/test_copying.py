import pytest

from navigation.importers.layout.renumbering import numbering_of, renamed, renumbered
from navigation.models import Path, Poi
from spaces.access.staff import COMMAND_LINE
from spaces.history.reverting import revert
from spaces.models import ChangeSet, Space
from tests.navigation.editor.conftest import floor


@pytest.mark.parametrize(
    ("number", "source", "target", "expected"),
    [
        ("301", 2, 3, "401"),
        ("A303b", 2, 3, "A403b"),
        ("3-301", 2, 3, "3-401"),
        ("3301", 2, 3, "3401"),
        ("3001", 2, 3, "4001"),
        ("0901", 8, 9, "1001"),
        ("1001", 9, 10, "1101"),
        ("3F-01", 2, 3, "4F-01"),
        ("B201", -2, -1, "B101"),
        ("17", 2, 3, None),
    ],
)
def test_a_number_follows_its_floor(number, source, target, expected):
    assert renumbered(number, source, target) == expected


def test_only_the_floor_in_a_name_changes():
    assert renamed("3 号楼三层洗手间", 2, 3) == "3 号楼四层洗手间"
    assert renamed("3F 通往十三楼", 2, 3) == "4F 通往十三楼"
    assert renamed("TR04 楼梯", 3, 4) == "TR04 楼梯"


@pytest.mark.parametrize(
    ("numbers", "level", "expected"),
    [
        ("3001 3002 3101 Balkon", 3, "4001 4002 4101 -"),
        ("1001 1002 1101", 1, "2001 2002 2101"),
        ("1001 1002 1101", 0, "2001 2002 2101"),
        ("001 002 A015", 0, "101 102 A115"),
        ("501 502 401", 3, "601 602 501"),
        ("3401 3402", 3, "3501 3502"),
        ("401 402 301", 3, "501 502 -"),
        ("17 18 301", 3, "- - -"),
    ],
)
def test_a_floors_rooms_show_how_it_is_numbered(numbers, level, expected):
    numbering = numbering_of(numbers.split(), level)
    assert [renumbered(it, level, level + 1, numbering) or "-" for it in numbers.split()] == expected.split()


def add_floors(clerk, *names):
    for name in names:
        clerk.does("add_floor", building=floor("1F").parent, name=name)
    return [floor(name).pk for name in names]


def test_copies_are_renumbered_bound_linked_and_can_be_undone(clerk):
    targets = add_floors(clerk, "6F", "7F")
    listed = Space.objects.create(parent=floor("6F"), room_number="602", name="语音室")
    before = Poi.objects.count(), Path.objects.count(), Space.objects.count()

    clerk.does("copy_floor", source=floor("3F"), targets=targets)
    copy = ChangeSet.objects.latest("pk")

    assert Space.objects.get(room_number="602").pk == listed.pk
    assert Space.objects.get(name="A 楼七层洗手间").category == "toilet"
    for number in ("602", "702"):
        goal = Space.objects.get(room_number=number).map_poi_id
        assert "走得通" in clerk.route("a-gate", goal, accessible="on")
    stairs = Path.objects.filter(kind="stairs", to_poi__location=floor("6F"))
    assert {it.from_poi.location.name for it in stairs} == {"5F"}
    assert "已经画过" in clerk.is_refused("copy_floor", source=floor("3F"), targets=targets)

    revert(copy, COMMAND_LINE)
    assert (Poi.objects.count(), Path.objects.count(), Space.objects.count()) == before


def test_a_hidden_room_is_copied_hidden_and_without_its_name(clerk):
    clerk.does("copy_floor", source=floor("5F"), targets=add_floors(clerk, "6F"))
    room = Space.objects.get(room_number="699")
    assert (room.audience_id, room.name) == ("private", "")


def test_a_room_that_has_no_counterpart_is_reported(clerk):
    answer = clerk.does("copy_floor", source=floor("2F"), targets=add_floors(clerk, "6F"))
    assert "没有复制：致远讲堂" in answer["message"]
    assert answer["is_warning"]


def test_rooms_numbered_off_their_floor_and_toilets_are_copied(clerk):
    sixth, seventh = add_floors(clerk, "6F", "7F")
    for x, room in enumerate([{"number": "5001"}, {"number": "5002"}, {"name": "女洗手间"}]):
        clerk.does("save_room", place=sixth, outline=f"POLYGON (({x} 0, {x + 1} 0, {x} 1, {x} 0))", **room)
    Space.objects.filter(parent=sixth).update(category="")  # as a table may leave it

    answer = clerk.does("copy_floor", source=sixth, targets=[seventh])

    copies = Space.objects.filter(parent=seventh).values_list("room_number", "name", "category")
    assert set(copies) == {("6001", "", ""), ("6002", "", ""), ("", "女洗手间", "toilet")}
    assert "5001 在 7F 是 6001" in answer["message"]
    assert not answer["is_warning"]


def test_a_lift_known_only_by_its_name_is_linked_as_inferred(clerk):
    sixth, seventh = add_floors(clerk, "6F", "7F")
    clerk.does("add_poi", place=sixth, x=0, y=0, name="东电梯")
    clerk.does("copy_floor", source=sixth, targets=[seventh])
    assert Path.objects.get(to_poi__location=seventh, kind="elevator").inferred


def test_a_front_door_is_neither_copied_nor_missed(clerk):
    door = clerk.does("add_poi", place=floor("1F"), x=200, y=0, name="西南门")["poi"]
    clerk.does("make_place", poi=door)
    copied = clerk.does("copy_floor", source=floor("1F"), targets=add_floors(clerk, "6F"))
    assert "西南门" not in copied["message"]
    assert not floor("6F").children.filter(type="entrance").exists()
