import pytest
from django.core.exceptions import PermissionDenied

from spaces.access.staff import DESK_KEEPER, EDITOR, actor_for
from spaces.edits import editing
from spaces.models import Space


@pytest.mark.parametrize(
    ("group", "buildings", "floor", "refused"),
    [
        (EDITOR, ["B 楼"], "3F", "你负责的楼栋之外的空间"),
        (EDITOR, [], None, "你负责的楼栋之外的空间"),
        (DESK_KEEPER, [], None, "没有权限修改空间"),
    ],
)
def test_an_edit_beyond_the_actors_rights_is_rolled_back(
    example_campus, staff, group, buildings, floor, refused
):
    room = Space.objects.get(room_number="208")
    room.name, room.parent = "琴房", Space.objects.get(name=floor) if floor else room.parent

    with pytest.raises(PermissionDenied, match=refused), editing(actor_for(staff(group, buildings).user)):
        room.save()

    assert str(Space.objects.get(room_number="208")) == "B 楼 208"


def test_losing_the_last_building_does_not_lift_the_limit(load_tables, staff):
    load_tables(spaces="building,type\n旧楼,building")
    user = staff(DESK_KEEPER, ["旧楼"]).user
    Space.objects.get(name="旧楼").delete()
    assert actor_for(user).buildings == frozenset()
