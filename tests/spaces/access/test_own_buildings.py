"""Known ways past an editor's buildings, and the work that must stay possible."""

import csv
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from navigation import campus_map
from navigation.models import Finding, Poi
from navigation.providers.protocol import MapPoi
from navigation.providers.stored_list import StoredList
from spaces import snapshot
from spaces.access.staff import ADMINISTRATOR, DESK_KEEPER, EDITOR
from spaces.models import ChangeSet, Desk, Space
from tests.navigation.importers.plans import wing
from tests.spaces.access.neighbours import HIDDEN_NAMES, import_tables, leaked, state_outside, text_of
from tests.spaces.admin.pages import offered, send, space, url

ROOM = "building,floor,room_number"
REFUSED = [
    {"spaces": f"{ROOM}\n三教,2F,201"},
    {"spaces": f"{ROOM}\n第三教学楼,2F,201"},
    {"spaces": f"{ROOM}\nB栋,2F,B277"},
    {"spaces": "building,space_id,type\n,id-vault,building"},
    {"spaces": f"{ROOM},space_id\nA 楼,2F,277,id-vault"},
    {"spaces": "building,name,type\n,雕像,facility"},
    {"spaces": f"{ROOM},audience,map_poi_id\nA 楼,3F,399,private,b-1F-c0"},
    {"spaces": f"{ROOM},audience,map_poi_id\nA 楼,3F,399,private,road-2"},
    {"spaces": f"{ROOM},map_poi_id\nA 楼,3F,399,b-lost"},
    {"spaces": f"{ROOM},audience\nA 楼,2F,230,private"},
    {"spaces": "building,floor,type,audience\nA 楼,2F,floor,teacher"},
    {"spaces": f"{ROOM},name\nA 楼,3F,302,B栋208"},
    {"spaces": f"{ROOM},aliases\nA 楼,3F,302,B栋999"},
    {"spaces": "building,type,aliases\nA 楼,building,三教"},
    {"pois": "poi_id,x,y\nb-vault,140,3"},
    {"pois": "poi_id,building,floor,x,y\nb-lost,A 楼,3F,1,1"},
    {"pois": "poi_id,building,floor,x,y,inside\nnew,A 楼,3F,1,1,id-vault"},
    {"pois": "poi_id,x,y\nnew,1,1"},
    {"paths": "from_poi,to_poi\nb-2F-c2,b-vault"},
    {"paths": "from_poi,to_poi\na-gate,b-208"},
    {"closures": "from_poi\nb-1F-c0"},
    {"desks": "building,name\n第三教学楼,前台"},
    {"desks": "name,phone\n大堂服务台,021-5550-0110"},
    {"desks": "building,name,map_poi_id\nA 楼,主楼前台,b-208"},
    {"venues": "venue,space,segment,price\n新店,208,eat,30"},
    {"venues": "venue,venue_id\n逸兴茶室,other"},
]


@pytest.mark.parametrize("tables", REFUSED, ids=lambda tables: repr(tables).split("\\n")[-1])
def test_an_import_that_reaches_another_building_is_refused_and_tells_nothing(own, staff, tables):
    editor, before = staff(EDITOR, ["A 楼"]), state_outside(own)
    for prune in (False, True):
        [page] = import_tables(editor, prune, **tables)
        assert page.context["step"] == "refused"
        assert not leaked(text_of(page), repr(tables))
    assert state_outside(own) == before


def test_a_sync_that_reaches_another_building_is_refused_and_tells_nothing(own, staff, api):
    def send(client, tables):
        rows = {name: list(csv.DictReader(text.splitlines())) for name, text in tables.items()}
        return client.put("/api/v1/sync/assets", {"tables": rows, "prune": True})

    # The source has rows in the other building too, and staff have edited one.
    assert send(api(account=staff().user), {"spaces": f"{ROOM},name\nB栋,2F,B277,旧名"}).status_code == 200
    edited = Space.objects.get(name="旧名")
    edited.name = "B栋208"
    edited.save()
    editor, before = api(account=staff(EDITOR, ["A 楼"]).user), state_outside(own)
    for tables in REFUSED:
        response = send(editor, tables)
        assert response.status_code == 400, tables
        assert not leaked(text_of(response), repr(tables))
    assert state_outside(own) == before


@pytest.mark.parametrize(
    "tables",
    [
        {"spaces": f"{ROOM},aliases\nA 楼,3F,302,B栋208|会议签到处"},
        {"spaces": f"{ROOM},name\nA 楼,B1,B208,B栋连廊\nA 楼,2F,208,"},
        {"spaces": f"{ROOM},map_poi_id,audience\nA 楼,2F,230,a-2F-c2,private"},
        {
            "spaces": f"{ROOM},map_poi_id\nA 楼,6F,601,a-601",
            "pois": "poi_id,building,floor,x,y\na-601,A 楼,6F,1,1",
        },
        {"spaces": f"{ROOM},map_poi_id\nA 楼,4F,418,not-yet-drawn"},
    ],
)
def test_an_import_within_the_building_is_applied(own, staff, tables):
    before = state_outside(own)
    pages = import_tables(staff(EDITOR, ["A 楼"]), **tables)
    assert pages[-1].context["step"] == "applied" and pages[-1].context["result"]["change_set"]
    assert not leaked("".join(map(text_of, pages)), repr(tables))
    assert state_outside(own) == before


def test_an_editors_export_comes_back_unchanged_even_with_pruning(own, staff):
    editor = staff(EDITOR, ["A 楼"])
    file = SimpleUploadedFile("导出.xlsx", editor.get(reverse("admin:spaces_export")).content)
    page = editor.post(reverse("admin:spaces_import"), {"sources": [file], "prune": "on"}, follow=True)
    assert "文件与现有数据一致" in page.text and not leaked(text_of(page))


def test_pruning_does_not_name_the_other_end_of_a_bridge(own, staff):
    pois = "poi_id,x,y\na-gate,0,-5"
    [page] = import_tables(staff(EDITOR, ["A 楼"]), True, pois=pois, paths="from_poi,to_poi")
    assert "你负责的楼栋之外的通道" in page.text and not leaked(text_of(page))


@pytest.mark.parametrize("buildings", [[], ["A 楼"]])
@pytest.mark.parametrize(
    "tables", [{"spaces": f"{ROOM}\nB 楼,2F,201\nA 楼,3F,302"}, {"pois": "poi_id,x,y\nb-201,130,3"}]
)
def test_a_desk_keeper_learns_no_room_from_a_preview(own, staff, buildings, tables):
    [page] = import_tables(staff(DESK_KEEPER, buildings), True, **tables)
    assert "你没有权限导入" in page.text
    assert not leaked(text_of(page), names=(*HIDDEN_NAMES, "B 楼 208", "会议签到处"))


def test_a_desk_keeper_is_offered_only_public_pois(own, staff):
    keeper = staff(DESK_KEEPER)
    assert offered(keeper, Desk, "map_poi_id", "b-208") == ["b-208 · B 楼 2F · 已绑定 B 楼 208"]
    for term in ("b-vault", "机要档案室", "a-599"):
        assert offered(keeper, Desk, "map_poi_id", term) == []


@pytest.mark.parametrize(("group", "buildings"), [(EDITOR, ["A 楼"]), (DESK_KEEPER, [])])
def test_a_map_is_refused_before_it_is_compared_with_the_campus(own, staff, group, buildings):
    file = SimpleUploadedFile("wing.osm", wing().xml())
    page = staff(group, buildings).post(reverse("admin:spaces_import"), {"sources": [file]}, follow=True)
    assert "你没有权限导入地图" in page.text and not leaked(text_of(page))


def test_a_form_says_why_a_name_is_refused_and_an_administrator_may_give_it(own, staff):
    room = space("A 楼 302")
    assert "会与其他楼栋的名称或地址混淆" in send(staff(EDITOR, ["A 楼"]), url(room), name="北院").text
    assert not Space.objects.get(pk=room.pk).name
    send(staff(ADMINISTRATOR), url(room), name="北院")
    assert Space.objects.get(pk=room.pk).name == "北院"


def test_with_a_map_service_its_labels_say_whose_a_poi_is(own, staff, settings, monkeypatch):
    pois = {"x": MapPoi("x", "B 楼", "2F", ""), "y": MapPoi("y", "A 楼", "3F", "")}
    settings.MAP_PROVIDER_URL = "http://127.0.0.1/never-asked"
    monkeypatch.setattr(campus_map, "read_list", lambda known: StoredList(pois=pois))
    editor, room = staff(EDITOR, ["A 楼"]), space("A 楼 302")

    assert "不在你负责的楼栋里，不能绑定" in send(editor, url(room), map_poi_id="x").text
    send(editor, url(room), map_poi_id="y")
    assert Space.objects.get(pk=room.pk).map_poi_id == "y"


def test_missed_names_are_shown_to_the_building_that_they_may_be_in(own, staff):
    def shown(building):
        return {form.name.text for form in staff(EDITOR, [building]).get("/admin/").context["alias_forms"]}

    assert shown("A 楼") == {"A 楼 999", "游泳馆"}
    assert shown("B 楼") == {"B 楼 999", "第三教学楼东厅", "机要档案室隔壁", "游泳馆"}


def test_a_search_does_not_find_what_a_page_would_not_show(own, staff):
    for client, is_found in ((staff(EDITOR, ["A 楼"]), False), (staff(), True)):
        for model, term in ((ChangeSet, "机要档案室"), (Finding, '"B 楼"')):
            found = client.get(url(model, "changelist"), {"q": term}).context["cl"].result_count
            assert bool(found) == is_found
    editor = staff(EDITOR, ["A 楼"])
    assert editor.get(url(ChangeSet, "changelist"), {"summary__contains": "机要"}).status_code == 400
    assert editor.get(url(Finding, "changelist"), {"message__contains": "B"}).status_code == 400


@pytest.mark.parametrize("group", [EDITOR, DESK_KEEPER])
def test_no_page_that_can_be_reached_names_another_building(own, staff, group):
    client = staff(group, ["A 楼"])
    floors = Space.objects.filter(type="floor").values_list("pk", flat=True)
    ends = dict(Poi.objects.values_list("poi_id", "pk"))
    waiting = [
        "/admin/",
        *(f"{reverse('admin:navigation_editor_sheet')}?place={pk}" for pk in floors),
        f"{reverse('admin:navigation_editor_route')}?start={ends['a-gate']}&end={ends['a-302']}&role=teacher",
        reverse("admin:navigation_editor_buildings"),
        *(url(Poi.objects.get(poi_id="a-annex"), page) for page in ("change", "delete")),
        *(url(space("A 楼 230"), page) for page in ("change", "delete")),
        url(Space, "changelist") + "?deep=1",
    ]
    seen, kinds = set(waiting), {}
    while waiting:
        address = waiting.pop()
        response = client.get(address, follow=True)
        assert not leaked(text_of(response)), address
        for link in re.findall(r'(?:href|data-ajax--url)="(/admin/[^"?]*)', text_of(response)):
            # Every edit and finding, but only a few of the many rooms, POIs and paths.
            kind = re.sub(r"(?<!changeset/)(?<!finding/)\b\d+", "", link)
            if link not in seen and kinds.setdefault(kind, 0) < 2:
                seen.add(link)
                kinds[kind] += 1
                waiting.append(link)
    assert len(seen) > (60 if group == EDITOR else 20)


@pytest.mark.parametrize(("word", "anothers"), [("食堂", "第一食堂"), ("超市", "校园超市")])
def test_a_general_word_as_an_alias_joins_the_places_of_its_kind(demo_campus, staff, word, anothers):
    send(staff(EDITOR, ["A 楼"]), url(space("A 楼 304")), aliases=word)
    found = snapshot.current().directory.names.match(word, None).places
    assert {"A 楼 304", anothers} <= {place.name for place in found}


@pytest.mark.parametrize(
    ("field", "text", "reason"),
    [
        ("name", "一食堂", "会让师生问不到它们"),
        ("aliases", "一食堂", "会让师生问不到它们"),
        ("aliases", "取快递", "是别处可办的事"),
        ("name_en", "Building B 303", "会与其他楼栋的名称或地址混淆"),
        ("name_en", "Student Centre 999", "会与其他楼栋的名称或地址混淆"),
        ("name_en", "Room 303 in Building B", "会让师生问不到它们"),
    ],
)
def test_words_that_lead_to_another_building_are_not_taken(demo_campus, staff, field, text, reason):
    room, editor = space("A 楼 304"), staff(EDITOR, ["A 楼"])
    assert reason in send(editor, url(room), **{field: text}).text
    assert not getattr(Space.objects.get(pk=room.pk), field)
    send(editor, url(room), **{field: "Seminar Room" if field == "name_en" else f"A 楼{text}"})
    assert getattr(Space.objects.get(pk=room.pk), field)
