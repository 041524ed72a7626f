"""A place's details as staff, registrars and maps give them."""

import pytest

from navigation.models import Path
from spaces import missed_names
from spaces.models import Desk, MissedName, Space
from spaces.restructuring.merging import merge_spaces
from spaces.tables.exporting import export_workbook
from spaces.tables.files.sources import ImportOptions, SourceFile
from spaces.tables.importing import import_files
from tests.conftest import imported
from tests.navigation.importers.archives import Venue, point
from tests.navigation.importers.plans import box, wing
from tests.spaces.admin.pages import act, send, url
from tests.spaces.syncing.conftest import syncing  # noqa: F401

pytestmark = pytest.mark.django_db


def load(name, content):
    return imported(import_files([SourceFile(name, content)], ImportOptions()))


def kept(**which):
    return Space.objects.values_list("name_en", "hours", "phone", "department").get(**which)


@pytest.mark.parametrize("header", ["管理部门", "管理单位", "所属单位", "使用部门", "托管部门", "所属院系"])
def test_a_registrars_columns(header):
    load(
        "教室.csv",
        f"教学楼,教室号,{header},联系电话,办公时间\n一教,101,教务处,5550-0101,工作日 8点-17点".encode(),
    )
    assert kept(room_number="101") == ("", "周一至周五 08:00-17:00", "5550-0101", "教务处")


def test_a_sheet_of_names_and_phones_is_still_the_desks():
    load("名单.csv", "楼栋,名称,电话,开放时间\nA 楼,值班室,5550-0101,08:00-17:00".encode())
    assert Desk.objects.get().name == "值班室"


def test_hours_that_cannot_be_read_change_nothing(try_tables):
    (fault,) = try_tables(spaces="楼栋,房间号,开放时间\nA 楼,101,08:00-17:00\nA 楼,102,看情况").faults
    assert (fault.row, fault.column) == (3, "开放时间")
    assert not Space.objects.exists()


def test_an_export_brings_them_back(load_tables):
    load_tables(
        spaces="building,name,name_en,hours,phone,services\nA 楼,卡务,Cards,9:00-17:00,+86 21 5550,补卡、充值"
    )
    workbook = export_workbook()
    Space.objects.filter(name="卡务").delete()
    load("校园.xlsx", workbook)
    assert kept(name="卡务") == ("Cards", "09:00-17:00", "+86 21 5550", "")
    assert Space.objects.get(name="卡务").services == ["补卡", "充值"]


def test_a_sync_takes_a_list_of_services(syncing):  # noqa: F811
    syncing()(spaces=[{"building": "A 楼", "room_number": "101", "services": ["报销", "缴费"]}])
    assert Space.objects.get(room_number="101").services == ["报销", "缴费"]


def test_the_form_the_bulk_edit_and_the_history(staff, load_tables):
    load_tables(spaces="building,room_number\nA 楼,101\nA 楼,102")
    clerk, rooms = staff(), list(Space.objects.filter(type="room").order_by("room_number"))
    assert "无法识别时间" in send(clerk, url(rooms[0]), hours="看情况").text
    send(clerk, url(rooms[0]), hours="8点-17点", services="报销\n缴费", name_en="Finance")
    send(clerk, act(clerk, "bulk_edit", rooms), department="财务处", new_services="开发票")
    assert kept(room_number="101") == ("Finance", "08:00-17:00", "", "财务处")
    assert [Space.objects.get(pk=it.pk).services for it in rooms] == [["报销", "缴费", "开发票"], ["开发票"]]
    assert "报销、缴费" in clerk.get(url(rooms[0], "history"), follow=True).text


def test_a_merge_keeps_what_either_had(load_tables):
    load_tables(
        spaces="building,name,hours,phone,services\nA 楼,甲室,8:00-9:00,,报销\nA 楼,乙室,9:00-10:00,110,缴费"
    )
    stays = merge_spaces(Space.objects.get(name="甲室"), Space.objects.get(name="乙室")).result
    assert (stays.hours, stays.phone, stays.services) == ("08:00-09:00", "110", ["报销", "缴费"])


def test_a_missed_need_is_given_a_place_from_the_dashboard(example_campus, api, staff):
    client, clerk = api(), staff()
    for query in ("寄快递", "游泳馆"):
        client.get("/api/v1/spaces/resolve", {"query": query})
    missed_names.note_need("户口的事")
    page = clerk.get("/admin/").context
    assert [form.name.text for form in page["alias_forms"]] == ["游泳馆"]
    assert {form.name.text for form in page["need_forms"]} == {"寄快递", "户口的事"}

    room, need = Space.objects.get(room_number="302"), MissedName.objects.get(text="寄快递")
    clerk.post(url(need, "settle"), {"space": room.pk, "service": "快递收发"})
    assert client.get("/api/v1/spaces/resolve", {"query": "寄个包裹"}).json()["space_id"] == room.space_id
    assert [form.name.text for form in clerk.get("/admin/").context["need_forms"]] == ["户口的事"]


def test_osm_gives_details_and_a_rooms_hours_are_no_paths():
    plan = wing()
    tags = {"name:en": "Bookshop", "contact:phone": "+86 21 5550 0101;110", "operator": "出版社"}
    hours = "Mo-Fr 09:00-17:00; PH off"
    plan.way(
        box(30, 0, 36, 3),
        indoor="room",
        level=0,
        name="书店",
        opening_hours=hours,
        description="教材",
        **tags,
    )
    plan.door(30, 1.5)
    plan.node(5, 1.5, amenity="cafe", level=0, name="Blue Café", opening_hours="sunrise-sunset")
    notes = load("map.osm", plan.xml()).notes
    assert kept(name="书店", description="教材") == (
        "Bookshop",
        "周一至周五 09:00-17:00",
        "+86 21 5550 0101",
        "出版社",
    )
    assert kept(name="Blue Café") == ("Blue Café", "", "", "")
    assert any("节假日" in note and "书店" in note and "Blue Café" in note for note in notes)
    assert not Path.objects.exclude(hours="").exists()

    shop = Space.objects.get(name="书店")
    shop.hours = "10:00-16:00"
    shop.save()
    load("map.osm", plan.xml())
    assert kept(name="书店")[1] == "10:00-16:00"


def test_imdf_gives_details_and_english_names():
    venue = Venue()
    anchor = venue.add("anchor", point(5, 6), unit_id=venue.rooms["101"])
    name = {"en": "Copy Center"}
    venue.add("occupant", None, anchor_id=anchor, name=name, hours="Mo-Su 08:00-20:00", phone="+862155500101")
    load("venue.zip", venue.zipped())
    assert kept(room_number="101") == ("Copy Center", "08:00-20:00", "+862155500101", "")
    assert (kept(name="理科楼")[0], kept(room_number="102")[0]) == ("Science", "")
