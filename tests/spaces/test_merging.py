import pytest

from navigation.models import Poi
from spaces import snapshot
from spaces.access.staff import EDITOR, actor_for
from spaces.models import Audience, Desk, Role, Space
from spaces.models.tree import misplaced
from spaces.restructuring.merging import merge_spaces
from tests.spaces.admin.pages import space

pytestmark = pytest.mark.usefixtures("example_campus")


def found(text):
    return [place.name for place in snapshot.current().directory.names.match(text, None).places]


def test_both_ids_names_and_numbers_resolve_after_two_merges():
    ids = [space(name).space_id for name in ("配电间", "A 楼 501", "A 楼 302")]
    merge_spaces(space("A 楼 501"), space("配电间"))
    merge_spaces(space("A 楼 302"), space("A 楼 501"))
    assert {snapshot.current().directory.find(each).name for each in ids} == {"A 楼 302"}
    for text in ("配电间", "599", "A楼599", "主楼 501", "302"):
        assert found(text) == ["A 楼 302"]
    assert space("A 楼 302").audience_id == "private"
    assert Poi.objects.get(poi_id="a-599").inside == space("A 楼 302")


def test_a_number_from_another_building_resolves_only_with_that_building():
    merge_spaces(space("A 楼 302"), space("B 楼 208"))
    assert (found("B楼208"), found("A楼208")) == (["A 楼 302"], [])


def test_a_room_without_a_number_takes_the_others():
    merge_spaces(space("致远讲堂"), space("A 楼 201"))
    assert space("致远讲堂").room_number == "201"


def test_an_inherited_audience_holds_and_two_that_do_not_nest_close_the_room():
    Audience.objects.create(code="lab", name="实验")
    Role.objects.create(code="lab", name="实验员", audiences=["lab"])
    floor = space("A 楼 5F")
    floor.audience_id = "lab"
    floor.save()
    assert merge_spaces(space("A 楼 302"), space("A 楼 501")).result.audience_id == "lab"
    assert merge_spaces(space("A 楼 302"), space("教工之家")).result.audience_id == "private"


def test_floors_bring_their_rooms_and_pois():
    merge_spaces(space("A 楼 3F"), space("A 楼 4F"))
    assert space("A 楼 418").parent == Poi.objects.get(poi_id="a-4F-c0").location == space("A 楼 3F")
    assert found("A楼4F") == ["A 楼 3F"]


def test_a_floor_from_another_building_keeps_its_rooms_addresses():
    merge_spaces(space("A 楼 2F"), space("B 楼 2F"))
    assert (found("B楼208"), found("B楼201")) == (["A 楼 208"], ["A 楼 201"])


def test_buildings_merge_the_floors_and_rooms_that_both_have(staff):
    keeper, twin = staff(EDITOR, ["B 楼"]).user, space("B 楼 201")
    for name in ("A 楼", "B 楼"):
        Desk.objects.create(name="值班室", serves=space(name))
    merge_spaces(space("A 楼"), space("B 楼"))
    assert (found("B楼201"), found("三教208")) == (["A 楼 201"], ["A 楼 208"])
    assert snapshot.current().directory.find(twin.space_id).name == "A 楼 201"
    assert sorted(map(str, space("A 楼").desks.all())) == ["值班室", "值班室（原B 楼）"]
    assert Poi.objects.get(poi_id="b-gate").location == space("A 楼 1F")
    assert actor_for(keeper).buildings == {space("A 楼").pk}
    assert not misplaced(Space)
