"""A room list's buildings join the map's, by themselves or with one click."""

import pytest
from django.core.management import call_command
from django.urls import reverse

from spaces.access.staff import COMMAND_LINE, DESK_KEEPER, EDITOR, actor_for
from spaces.models import Space
from spaces.restructuring.building_pairs import likely_pairs
from spaces.tables.files.sources import ImportOptions, SourceFile
from spaces.tables.importing import import_files
from tests.conftest import imported

pytestmark = pytest.mark.django_db


def outdoor_map(name, alias="", kind='k="building" v="yes"'):
    """One building beside a footpath."""
    corners = [(0, 0), (0, 4), (4, 4), (4, 0), (-1, -4), (-1, 2), (-1, 8)]
    nodes = "".join(
        f'<node id="{n}" lat="{31 + y / 1e4}" lon="{121 + x / 1e4}"/>' for n, (y, x) in enumerate(corners, 1)
    )
    outline, path = ("".join(f'<nd ref="{n}"/>' for n in way) for way in ((1, 2, 3, 4, 1), (5, 6, 7)))
    names = f'<tag k="name" v="{name}"/>' + (f'<tag k="alt_name" v="{alias}"/>' if alias else "")
    ways = f'<way id="1">{outline}<tag {kind}/>{names}</way>'
    ways += f'<way id="2">{path}<tag k="highway" v="footway"/></way>'
    return SourceFile("campus.osm", f'<osm version="0.6">{nodes}{ways}</osm>'.encode())


def room_list(building, campus=""):
    return SourceFile("教室.csv", f"校区,教学楼,楼层,教室编号\n{campus},{building},2,4#201".encode())


def load(*files, campus=""):
    return [imported(import_files([file], ImportOptions(campus=campus))) for file in files][-1]


def buildings():
    return list(Space.objects.filter(type="building"))


@pytest.mark.parametrize("campus", ["", "东湖校区"])
@pytest.mark.parametrize("order", [1, -1], ids=["map first", "list first"])
@pytest.mark.parametrize("listed", ["第四教学楼", "求真楼"])
def test_a_building_joins_the_maps_by_name_or_alias(listed, order, campus):
    files = [outdoor_map("第四教学楼", "求真楼"), room_list(listed, campus)][::order]
    load(*files)
    [building] = buildings()
    assert building.outline and {"第四教学楼", "求真楼"} <= {building.name, *building.aliases}
    assert str(building.parent) == (campus or "校园")
    assert [load(file).changes for file in files] == [[], []]


def test_a_maps_building_goes_to_one_campus_only():
    load(outdoor_map("图书馆"), room_list("图书馆", "东湖校区"), room_list("图书馆", "南湖校区"))
    assert {(str(one.parent), bool(one.source)) for one in buildings()} == {
        ("东湖校区", True),
        ("南湖校区", False),
    }


@pytest.mark.parametrize(
    ("listed", "mapped", "is_likely"),
    [
        ("教四", "第四教学楼", True),
        ("四教", "教四楼", True),
        ("图书馆", "钱伟长图书馆", True),
        ("理教", "理科教学楼", True),
        ("A教学楼", "A楼", True),
        ("材料工程中心", "材料工程中心大楼", True),
        ("体育馆", "上海大学体育馆", True),
        ("体育馆", "北邮体育馆", True),
        ("美术学院", "上海美术学院", True),
        ("宝山校区计算机楼", "计算机楼", True),
        ("教四楼(东)", "教四楼", True),
        ("1号楼", "11号楼", False),
        ("1号楼", "丹枫1号楼", False),
        ("东教学楼", "西教学楼", False),
        ("图书馆", "东区图书馆", False),
        ("第四教学楼", "第四食堂", False),
        ("第四教学楼", "第十四教学楼", False),
        ("实验楼", "实验楼B", False),
        ("化学楼", "文学楼", False),
    ],
)
def test_likely_pairs(load_tables, listed, mapped, is_likely):
    load_tables(spaces=f"楼栋,类型,来源地图\n{listed},楼栋,\n{mapped},楼栋,map")
    assert [tuple(map(str, pair)) for pair in likely_pairs(COMMAND_LINE)] == [(listed, mapped)] * is_likely


@pytest.mark.parametrize(
    ("mapped_in", "listed_in"), [("", ""), ("", "东湖校区"), ("某大学东湖校区", "东湖校区")]
)
def test_one_click_merges_a_pair_and_both_files_import_again_without_twins(staff, mapped_in, listed_in):
    client, mapped, listed = staff(), outdoor_map("第四教学楼"), room_list("教四", listed_in)
    load(mapped, campus=mapped_in)
    load(listed)
    [pair] = client.get(reverse("admin:spaces_import")).context["pairs"]
    for said in ("已把“教四”合并到“第四教学楼”", "这次没有合并"):
        asked = {"listed": pair.listed.pk, "mapped": pair.mapped.pk}
        assert said in client.post(reverse("admin:spaces_merge_buildings"), asked, follow=True).text
    load(listed, mapped)
    assert [building.name for building in buildings()] == ["第四教学楼"]
    assert str(Space.objects.get(type="room")) == "第四教学楼 201"
    assert str(buildings()[0].parent) == (mapped_in or listed_in or "校园")


def merge_all(client):
    for pair in likely_pairs(COMMAND_LINE):
        asked = {"listed": pair.listed.pk, "mapped": pair.mapped.pk}
        client.post(reverse("admin:spaces_merge_buildings"), asked)


def test_one_click_gives_a_building_the_poi_of_the_maps_grounds(staff):
    files = [outdoor_map("北湖体育馆", kind='k="leisure" v="sports_centre"'), room_list("体育馆", "东湖校区")]
    assert [(pair.listed, pair.mapped) for pair in load(*files).likely_pairs] == [("体育馆", "北湖体育馆")]
    merge_all(staff())
    [building], grounds = buildings(), Space.objects.get(type="facility")
    assert grounds.map_poi_id and (building.map_poi_id, building.aliases) == (
        grounds.map_poi_id,
        [grounds.name],
    )
    assert [(load(file).changes, likely_pairs(COMMAND_LINE)) for file in files] == [([], [])] * 2


@pytest.mark.parametrize(("one", "other"), [("A区", "B区"), ("东", "西")])
def test_merged_wings_keep_their_rooms_apart(staff, api, one, other):
    rows = f"教学楼,楼层,房间号\n教四楼{one},1,101\n教四楼{one},2,202\n教四楼{other},1,101"
    listed = SourceFile("教室.csv", rows.encode())
    load(outdoor_map("教四楼"), listed)
    merge_all(staff())
    assert len(buildings()) == 1 and not load(listed).changes
    client = api("student")
    for asked, numbers in {
        f"教四楼{one}202": [f"{one[0]}202"],
        f"教四楼{other}101": [f"{other[0]}101"],
        f"教四楼{other}202": [],
        "教四楼101": [f"{one[0]}101", f"{other[0]}101"],
    }.items():
        found = client.get("/api/v1/spaces/resolve", {"query": asked}).json()["candidates"]
        assert [room["name"] for room in found] == [f"教四楼 {number}" for number in numbers]


def test_a_building_that_two_campuses_of_one_list_have_is_proposed_and_not_joined():
    listed = SourceFile("教室.csv", "校区,教学楼,房间号\n东湖,图书馆,101\n南湖,图书馆,101".encode())
    pairs = load(outdoor_map("图书馆"), listed).likely_pairs
    assert [pair.listed for pair in pairs] == ["图书馆（东湖）", "图书馆（南湖）"]
    assert not load(listed).changes


def test_a_name_that_the_map_has_twice_is_proposed_for_both_until_one_is_chosen(load_tables, staff):
    load_tables(spaces="楼栋,类型,别名,来源地图\nM楼（1）,楼栋,M楼,map\nM楼（2）,楼栋,M楼,map")
    assert [pair.mapped for pair in load(room_list("M楼")).likely_pairs] == ["M楼（1）", "M楼（2）"]
    merge_all(staff())
    assert not load(room_list("M楼")).changes
    assert str(Space.objects.get(type="room").above("building")) == "M楼（1）"


def test_the_report_names_a_building_that_the_map_lacks():
    notes = load(outdoor_map("图书馆"), room_list("外语楼")).notes
    assert any("地图上找不到 1 栋楼" in note and "外语楼" in note for note in notes)


def test_the_command_names_a_pair_and_how_to_merge_it(tmp_path, capsys):
    load(outdoor_map("钱伟长图书馆"))
    (tmp_path / "rooms.csv").write_bytes(room_list("图书馆").content)
    call_command("import_campus", tmp_path / "rooms.csv")
    printed = capsys.readouterr().out
    assert "表里的“图书馆”和地图上的“钱伟长图书馆”" in printed and "“导入与导出”页点“合并”" in printed


def test_a_limited_account_neither_sees_nor_merges_another_building(staff):
    load(outdoor_map("钱伟长图书馆"), room_list("图书馆"))
    [pair] = likely_pairs(COMMAND_LINE)
    for client in (staff(EDITOR, ["图书馆"]), staff(DESK_KEEPER)):
        assert likely_pairs(actor_for(client.user)) == []
        client.post(
            reverse("admin:spaces_merge_buildings"), {"listed": pair.listed.pk, "mapped": pair.mapped.pk}
        )
    assert len(buildings()) == 2
