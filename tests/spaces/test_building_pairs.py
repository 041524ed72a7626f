"""A room list's buildings join the map's, by themselves or with one click."""

import pytest
from django.core.management import call_command
from django.urls import reverse

from spaces.access.staff import COMMAND_LINE, DESK_KEEPER, EDITOR, actor_for
from spaces.building_pairs import likely_pairs
from spaces.models import Space
from spaces.tables.files.sources import ImportOptions, SourceFile
from spaces.tables.importing import import_files
from tests.conftest import imported

pytestmark = pytest.mark.django_db


def outdoor_map(name, alias=""):
    """One building beside a footpath."""
    corners = [(0, 0), (0, 4), (4, 4), (4, 0), (-1, -4), (-1, 2), (-1, 8)]
    nodes = "".join(
        f'<node id="{n}" lat="{31 + y / 1e4}" lon="{121 + x / 1e4}"/>' for n, (y, x) in enumerate(corners, 1)
    )
    outline, path = ("".join(f'<nd ref="{n}"/>' for n in way) for way in ((1, 2, 3, 4, 1), (5, 6, 7)))
    names = f'<tag k="name" v="{name}"/>' + (f'<tag k="alt_name" v="{alias}"/>' if alias else "")
    ways = f'<way id="1">{outline}<tag k="building" v="yes"/>{names}</way>'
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
