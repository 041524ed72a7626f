import csv
import errno
import io
import itertools
import os

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from lxml.etree import SerialisationError
from openpyxl import load_workbook

from spaces.access.staff import DESK_KEEPER, EDITOR, actor_for
from spaces.edits import editing
from spaces.models import Desk, Space
from spaces.tables.exporting import export_csv_files, export_workbook
from spaces.tables.files.sources import ImportOptions, SourceFile
from spaces.tables.importing import import_files, import_paths
from spaces.tables.template import template_workbook

AWKWARD = ["=1+1", "+86 21", "-2+3", "@home", "'=x", 'say "hi", twice']


@pytest.fixture
def awkward_campus(example_campus, load_tables):
    ring = ", ".join(f"{n} {n % 2}" for n in range(6000))
    load_tables(
        spaces=f"""
        campus,building,floor,room_number,name,type,level,audience,outline,usual_start_for
        东校区,A 楼,,,,building,,teacher,,
        东校区,A 楼,M,,,floor,0.5,,"POLYGON (({ring}, 0 9, 0 0))",
        东校区,A 楼,M,0302,,,,,,student
        东校区,A 楼,,3-201,院办公室,,,inherit,,
        东校区,,,,东门,entrance,,,,
        """,
        pois="poi_id,x,y,passable\n007,0.30000000000000004,-1.5,no",
        paths="from_poi,to_poi,kind,one_way,hours,wheelchair,length_m\n007,road-0,ramp,是,工作日 8-17,否,0",
        closures="from_poi,starts\n007,2026-09-01 08:00:30",
    )
    room = Space.objects.get(room_number="208")
    room.aliases, room.former_ids = ["琴房、排练室", "a|b"], ["old"]
    room.save()
    for name in AWKWARD:
        Space.objects.create(parent=room.parent, name=name)
        Desk.objects.create(name=name, phone=name)


def erase_campus():
    with editing() as edit:
        for model in (
            "navigation.Closure",
            "navigation.Path",
            "navigation.Poi",
            "spaces.Desk",
            "spaces.Space",
        ):
            edit.remove(list(apps.get_model(model).objects.all()))


def stored():
    """Every recorded value, with relations by what they are called."""
    records = [
        record
        for model in (
            "spaces.Space",
            "spaces.Desk",
            "navigation.Poi",
            "navigation.Path",
            "navigation.Closure",
        )
        for record in apps.get_model(model).objects.all()
    ]
    return sorted(
        [str(getattr(record, field.name)) for field in record.recorded_fields()] for record in records
    )


@pytest.mark.parametrize(
    "arguments", [["out"], ["out.xlsx"], ["out", "--chinese"], ["out.xlsx", "--chinese"]]
)
def test_an_export_changes_nothing_where_it_came_from_and_rebuilds_an_empty_database(
    awkward_campus, tmp_path, arguments
):
    path, before = tmp_path / arguments[0], stored()
    call_command("export_campus", str(path), *arguments[1:], stdout=io.StringIO())

    again = import_paths([path], ImportOptions(prune=True))
    assert (again.faults, again.warnings, again.changes) == ([], [], [])

    erase_campus()
    assert import_paths([path]).faults == []
    assert stored() == before


def test_text_that_starts_like_a_formula_stays_text(awkward_campus):
    desks = list(csv.DictReader(io.StringIO(export_csv_files()["desks.csv"].decode("utf-8-sig"))))
    assert [desk["phone"] for desk in desks[1:5]] == ["'=1+1", "'+86 21", "'-2+3", "'@home"]

    sheet = load_workbook(io.BytesIO(export_workbook()))["服务台"]
    assert {cell.data_type for row in sheet for cell in row if cell.value in AWKWARD} == {"s"}


def test_staff_export_only_what_they_keep(example_campus, staff):
    files = export_csv_files(actor_for(staff(EDITOR, ["B 楼"]).user))
    assert "b-208" in files["spaces.csv"].decode()
    assert not any("A 楼" in content.decode() or b"a-1F" in content for content in files.values())
    assert list(export_csv_files(actor_for(staff(DESK_KEEPER).user))) == ["desks.csv"]


def test_an_editors_import_outside_their_buildings_names_the_rows(example_campus, staff):
    file = SourceFile("spaces.csv", "building,floor,room_number\nB 楼,2F,209\nA 楼,3F,303".encode())
    report = import_files([file], actor=actor_for(staff(EDITOR, ["B 楼"]).user))
    assert [(fault.row, fault.column) for fault in report.faults] == [(3, "building")]
    assert not Space.objects.filter(room_number="209").exists()


def test_an_import_is_applied_only_if_it_still_does_what_its_preview_showed(example_campus, load_tables):
    files = [SourceFile("spaces.csv", "building,room_number,name\nB 楼,208,琴房\nC 楼,101,".encode())]
    outdated = import_files(files, ImportOptions(dry_run=True)).digest
    load_tables(spaces="building,room_number,name\nB 楼,208,画室")
    assert not import_files(files, expected_changes=outdated).applied

    preview = import_files(files, ImportOptions(dry_run=True)).digest
    assert import_files(files, expected_changes=preview).applied


def test_the_template_imports_once_it_is_filled_in(db):
    workbook, content = load_workbook(io.BytesIO(template_workbook())), io.BytesIO()
    assert workbook["空间"].column_dimensions["D"].number_format == "@"
    workbook["空间"].append(["", "A 楼", "3F", "0302"])
    workbook.save(content)

    report = import_files([SourceFile("模板.xlsx", content.getvalue())])

    assert (report.faults, report.warnings) == ([], [])
    assert str(Space.objects.get(type="room")) == "A 楼 0302"


@pytest.mark.parametrize(("name", "written"), [("tables", 2), ("campus.xlsx", 0)])
def test_a_failed_export_leaves_the_earlier_one_whole(load_tables, tmp_path, monkeypatch, name, written):
    def on_disk():
        return {file: file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()}

    def fill_up(descriptor):
        if next(files) == written:
            raise OSError(errno.ENOSPC, "No space left on device")

    load_tables(spaces="楼栋,房间号\nA 楼,101")
    call_command("export_campus", tmp_path / name)
    earlier, files = on_disk(), itertools.count()
    load_tables(spaces="楼栋,房间号\nA 楼,102")
    monkeypatch.setattr(os, "fsync", fill_up)
    with pytest.raises(CommandError, match="No space left"):
        call_command("export_campus", tmp_path / name)
    assert on_disk() == earlier


def test_a_full_temporary_folder_is_named_as_the_cause(load_tables, tmp_path, monkeypatch):
    def fill_up(*arguments):
        raise SerialisationError("IO_ENOSPC")

    load_tables(spaces="楼栋,房间号\nA 楼,101")
    monkeypatch.setattr("openpyxl.Workbook.create_sheet", fill_up)
    with pytest.raises(CommandError, match=r"temporary file.*ENOSPC"):
        call_command("export_campus", tmp_path / "campus.xlsx")
