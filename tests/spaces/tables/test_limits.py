"""An import past a limit is refused before the work: a test here without `db` may not touch the database."""

import io
import tracemalloc
import zipfile

import pytest
from django.core.management import CommandError, call_command
from openpyxl import Workbook

from spaces.tables.files import sources, web_tables, workbooks

HEADER = b"building,room_number,name\n"
ONE_ROOM = HEADER + b"A,101,\n"
TOO_MANY_ROWS = HEADER + b"A,1,\n" * 1_000_001
MB = 2**20


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


@pytest.fixture
def refusal(tmp_path):
    def run(files):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content)
        errors = io.StringIO()
        with pytest.raises(CommandError, match="有 1 处错误"):
            call_command("import_campus", *(str(tmp_path / name) for name in files), stderr=errors)
        return errors.getvalue()

    return run


def test_too_many_rows_are_refused_without_being_kept(refusal):
    tracemalloc.start()
    try:
        assert "1,000,000 行" in refusal({"a.csv": ONE_ROOM, "b.csv": TOO_MANY_ROWS})
        assert tracemalloc.get_traced_memory()[1] < 8 * len(TOO_MANY_ROWS)
    finally:
        tracemalloc.stop()


def test_the_rows_of_all_files_count_together(refusal, monkeypatch):
    monkeypatch.setattr(sources, "MAX_ROWS", 2)
    assert "c.csv：超过了单次导入的上限：2 行" in refusal(
        dict.fromkeys(("a.csv", "b.csv", "c.csv"), ONE_ROOM)
    )


def test_line_breaks_in_cells_are_no_rows(load_tables, monkeypatch):
    for module in ("sources", "delimited"):
        monkeypatch.setattr(f"spaces.tables.files.{module}.MAX_ROWS", 2)
    report = load_tables(spaces='building,room_number,name\nA,101,"东\n报告厅"\nA,102,"西\n报告厅"')
    assert report.tables["spaces"].added == 2


def test_a_workbook_and_a_web_table_are_refused_before_their_cells_are_read(refusal, monkeypatch):
    monkeypatch.setattr(sources, "MAX_ROWS", 2)
    monkeypatch.delattr(workbooks, "_text")
    monkeypatch.delattr(web_tables, "_Rows")
    workbook, content = Workbook(), io.BytesIO()
    for row in (["building", "room_number"], ["A", 1], ["A", 2], ["A", 3]):
        workbook.active.append(row)
    workbook.save(content)
    assert "2 行" in refusal({"spaces.xlsx": content.getvalue()})
    assert "2 行" in refusal({"spaces.xls": b"<table>" + b"<TR><td>A</td></TR>" * 4})


def test_a_large_file_is_refused_by_its_size(tmp_path, capsys):
    with (tmp_path / "spaces.csv").open("wb") as file:
        file.truncate(200 * MB + 1)
    with pytest.raises(CommandError):
        call_command("import_campus", str(tmp_path))
    assert "200 MB" in capsys.readouterr().err


def test_a_zip_counts_as_unpacked_with_the_files_before_and_after_it(refusal):
    packed = zipped({"pois.csv": bytes(200 * MB)})
    assert "200 MB" in refusal({"spaces.csv": ONE_ROOM, "map.zip": packed})
    assert "200 MB" in refusal({"map.zip": packed, "spaces.csv": ONE_ROOM})


def test_a_workbook_in_a_zip_counts_as_unpacked(refusal):
    workbook = zipped({"[Content_Types].xml": "", "xl/worksheets/sheet1.xml": bytes(201 * MB)})
    assert "200 MB" in refusal({"campus.zip": zipped({"spaces.xlsx": workbook})})
