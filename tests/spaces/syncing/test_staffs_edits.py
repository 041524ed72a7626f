"""What staff, a map and other sources have given survives a nightly sync, and each conflict is reported."""

import csv

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from navigation.models import Closure, Path, Poi
from spaces.access.staff import COMMAND_LINE
from spaces.history.reverting import revert
from spaces.models import ChangeSet, DataVersion, Desk, Space
from spaces.restructuring.merging import merge_spaces
from spaces.tables.files.sources import ImportOptions
from spaces.tables.importing import import_paths
from tests.conftest import ROOT
from tests.spaces.syncing.rooms import ROOMS, conflicts, edit, numbers, room, stored

POIS = [
    {"poi_id": name, "building": "资产楼", "floor": 1, "x": 1.5 * x, "y": 0} for x, name in enumerate("abc")
]
EVERY_TABLE = {
    "spaces": [
        *ROOMS,
        room(111, name="报告厅", aliases=["大厅"]),
        {"building": "资产楼", "type": "building"},
    ],
    "pois": POIS,
    "paths": [{"from_poi": "a", "to_poi": "b"}, {"from_poi": "b", "to_poi": "c", "one_way": True}],
    "desks": [{"building": "资产楼", "name": "前台", "phone": "021-5550-0110"}],
    "closures": [{"from_poi": "c", "starts": "2026-09-01T08:00", "ends": "2026-09-02T08:00"}],
}


@pytest.mark.parametrize("has_conflicts", [False, True])
def test_a_sync_that_changes_nothing_writes_nothing(sync, has_conflicts):
    sync(**EVERY_TABLE)
    if has_conflicts:
        edit(stored(111), name="礼堂", aliases=[])
        edit(Closure.objects.get(), ends=None)
        sync(**EVERY_TABLE)
    before = ChangeSet.objects.count(), list(DataVersion.objects.values())

    with CaptureQueriesContext(connection) as queries:
        report = sync(prune=True, **EVERY_TABLE)

    assert [
        query["sql"] for query in queries if query["sql"].startswith(("INSERT", "UPDATE", "DELETE"))
    ] == []
    assert (ChangeSet.objects.count(), list(DataVersion.objects.values())) == before
    assert all(tally["unchanged"] == tally["rows"] for tally in report["tables"].values())
    assert (report["public_rooms"], len(report["conflicts"])) == (11, 3 * has_conflicts)


def test_staffs_value_stays_and_the_rows_other_values_go_in(sync):
    sync(spaces=[room(101, name="教室", audience="public")])
    edit(stored(101), name="自习室", audience_id="teacher")

    for _ in range(2):
        report = sync(spaces=[room(101, name="教室", audience="public", category="printer")])
        assert sorted(conflicts(report)) == [
            ("audience", "teacher", "public", "staff"),
            ("name", "自习室", "教室", "staff"),
        ]
    assert (report["conflicts"][0]["space_id"], report["conflicts"][0]["row"]) == (stored(101).space_id, 1)
    assert (stored(101).name, stored(101).category) == ("自习室", "printer")


def test_a_change_by_file_is_staffs_too(sync, load_tables):
    sync(spaces=[room(101, name="教室")])
    load_tables(spaces="building,room_number,name\n资产楼,101,自习室")
    assert conflicts(sync(spaces=[room(101, name="教室")])) == [("name", "自习室", "教室", "staff")]


def test_a_field_is_the_sources_again_once_both_agree_or_staff_undo_their_edit(sync):
    sync(spaces=[room(101, name="教室"), room(102, name="教室")])
    edit(stored(101), name="自习室")
    edit(stored(102), name="自习室")
    revert(ChangeSet.objects.latest("pk"), COMMAND_LINE)
    sync(spaces=[room(101, name="自习室")])

    assert sync(spaces=[room(101, name="甲"), room(102, name="乙")])["conflicts"] == []
    assert (stored(101).name, stored(102).name) == ("甲", "乙")


def test_what_staff_renamed_or_renumbered_is_not_added_again(sync):
    tables = EVERY_TABLE | {"spaces": [*ROOMS, {"building": "资产楼", "name": "大堂"}]}
    sync(**tables)
    edit(stored(101), room_number="199")
    edit(Space.objects.get(name="大堂"), name="前厅")
    edit(Desk.objects.get(), name="总台")
    edit(Path.objects.get(one_way=False), kind="ramp")

    report = sync(prune=True, **tables)

    assert not any(
        tally["added"] or tally["removed"] or tally["changed"] for tally in report["tables"].values()
    )
    assert {conflict[1:3] for conflict in conflicts(report)} == {
        ("199", "101"),
        ("前厅", "大堂"),
        ("总台", "前台"),
    }


def test_a_renamed_campus_building_and_floor_still_get_the_sources_rows(sync):
    sync(spaces=[room(101, campus="东区")])
    for kind, name in (("campus", "宝山"), ("building", "致远楼"), ("floor", "G")):
        edit(Space.objects.get(type=kind), name=name)

    report = sync(spaces=[room(101, campus="东区", name="教室"), room(102, campus="东区")])

    assert sorted(map(str, Space.objects.all())) == ["宝山", "教室", "致远楼", "致远楼 102", "致远楼 G"]
    assert ("building", "致远楼", "资产楼", "staff") in conflicts(report)


def test_what_staff_deleted_stays_deleted_until_the_source_has_dropped_it_once(sync):
    sync(spaces=ROOMS)
    stored(101).delete()
    [conflict] = sync(spaces=ROOMS, prune=True)["conflicts"]
    assert (conflict["record"], conflict["row"], "101" in numbers()) == ("资产楼 101", 1, False)

    sync(spaces=ROOMS[1:], prune=True)
    assert sync(spaces=ROOMS)["tables"]["spaces"]["added"] == 1


def test_merged_rooms_and_buildings_stay_merged(sync, load_tables):
    load_tables(spaces="building,floor,room_number\n主楼,1F,103")
    sync(spaces=ROOMS)
    merge_spaces(stored(101), stored(102))
    merge_spaces(Space.objects.get(name="主楼"), Space.objects.get(name="资产楼"))
    before = numbers()

    sync(spaces=[*ROOMS[:2], room(103, category="printer"), *ROOMS[3:]], prune=True)

    assert (numbers(), stored(103).category) == (before, "printer")


def test_only_the_sources_own_aliases_are_pruned_and_one_that_staff_removed_stays_out(sync):
    sync(spaces=[room(101, aliases=["甲", "乙", "丙"])])
    edit(stored(101), aliases=["甲", "乙", "小教室"])
    sent = [room(101, aliases=["甲", "丙", "丁"])]

    assert [conflict[0] for conflict in conflicts(sync(spaces=sent))] == ["aliases"]
    assert stored(101).aliases == ["甲", "乙", "小教室", "丁"]
    sync(spaces=sent, prune=True)
    assert stored(101).aliases == ["甲", "小教室", "丁"]


def test_two_sources_that_differ_do_not_take_turns(sync):
    sync(spaces=[room(101, name="教室")])
    theirs = [room(101, name="考场", category="printer")]
    assert conflicts(sync("exams", spaces=theirs)) == [("name", "教室", "考场", "assets")]
    edits = ChangeSet.objects.count()
    sync(spaces=[room(101, name="教室")])
    sync("exams", spaces=theirs)
    assert (ChangeSet.objects.count(), stored(101).name, stored(101).category) == (edits, "教室", "printer")


def test_a_sync_is_one_edit_of_its_account_and_can_be_undone(sync):
    sync(**EVERY_TABLE)
    changed = [room(101, name="教室"), *ROOMS[2:], *EVERY_TABLE["spaces"][10:]]
    sync(spaces=changed, prune=True)
    last = ChangeSet.objects.latest("pk")
    assert (last.user, last.summary, "102" in numbers()) == (sync.user, "导入 来源 assets 的 spaces", False)

    revert(last, COMMAND_LINE)
    assert (stored(101).name, "102" in numbers()) == ("", True)

    tally = sync(spaces=changed, prune=True)["tables"]["spaces"]
    assert (tally["changed"], tally["removed"]) == (1, 1)


def test_an_export_of_synced_data_changes_nothing_with_or_without_a_source(sync, tmp_path):
    sync(**EVERY_TABLE)
    call_command("export_campus", str(tmp_path / "out"), verbosity=0)
    for source in ("", "assets", "copy"):
        report = import_paths([tmp_path / "out"], ImportOptions(prune=True, source=source))
        assert (report.faults, report.warnings, report.conflicts, report.changes) == ([], [], [], [])
    assert Poi.objects.count() == 3


def test_a_registrars_codes_are_read_as_in_a_file_and_keep_their_rooms(sync):
    file = ROOT / "tests/cases/registrar-codes.csv"
    rows = list(csv.DictReader(file.read_text(encoding="utf-8-sig").splitlines()))
    assert sync(spaces=rows)["readings"]
    assert import_paths([file]).changes == []
    for space in Space.objects.filter(type="room"):
        edit(space, name=f"改过的 {space.pk}")
    edits = ChangeSet.objects.count()

    sync(spaces=rows[::-1], prune=True)

    assert ChangeSet.objects.count() == edits
