"""Programs written against a release keep working, and what it stored opens whole."""

import csv
import io
import json
import os
import re
import shutil
import sqlite3
from contextlib import closing
from importlib import import_module
from pathlib import Path

import pytest

from spaces.runtime.moved_modules import MOVED
from spaces.tables.exporting import export_csv_files
from spaces.tables.importing import import_paths
from tests.conftest import imported
from tests.installations import empty_postgres, shell
from tests.released import surface
from tests.released.record import public_names

HERE = Path(__file__).parent
UPGRADE_AND_USE = """
from django.core.management import call_command
from django.db import connection

call_command("migrate", verbosity=0)
if connection.vendor == "sqlite":
    connection.cursor().execute("VACUUM INTO 'migrated.sqlite3'")
""" + (HERE / "use.py").read_text()
# PostgreSQL with the release's tables, filled from the recorded SQLite file.
AS_RELEASED = """
import sqlite3
from pathlib import Path
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from campus.sqlite_copy import copy_from_sqlite

applied = sqlite3.connect("zhilu.sqlite3").execute("SELECT app, name FROM django_migrations ORDER BY id")
executor = MigrationExecutor(connection)
executor.migrate([], plan=[(executor.loader.graph.nodes[key], False) for key in applied])
copy_from_sqlite(Path("zhilu.sqlite3"))
"""


@pytest.fixture(params=sorted(file.parent.name for file in HERE.glob("*/names.txt")))
def release(request):
    return HERE / request.param


@pytest.fixture
def recorded(release):
    return json.loads((release / "surface.json").read_text())


@pytest.fixture
def home(release, tmp_path):
    shutil.unpack_archive(release / "installation.tar.xz", tmp_path)
    for file in tmp_path.rglob("*"):
        os.utime(file)  # uploads expire by the age of their files
    return tmp_path


def broken_calls(before, now):
    """How a call that fitted the parameters `before` could fail with those of `now`."""
    before, now = ([line.split() for line in parameters] for parameters in (before, now))
    by_name = {name: (kind, optional) for name, kind, *optional in now}
    for place, (name, kind, *optional) in enumerate(before):
        if name not in by_name:
            yield f"{name} is gone"
        elif optional and not by_name[name][1]:
            yield f"{name} is required"
        elif kind != "KEYWORD_ONLY" and kind != "VAR_KEYWORD" and now[place][:2] != [name, kind]:
            yield f"{name} has moved"
    known = {name for name, *_ in before}
    for name, (kind, optional) in by_name.items():
        if name not in known and not optional and not kind.startswith("VAR_"):
            yield f"{name} is new and required"


def reduced_to(expected, value):
    """`value` without the fields that were added since `expected` was recorded."""
    if isinstance(expected, dict) and isinstance(value, dict):
        return {key: reduced_to(expected[key], one) for key, one in value.items() if key in expected}
    if isinstance(expected, list) and isinstance(value, list) and len(expected) == len(value):
        return list(map(reduced_to, expected, value))
    return value


def stored_rows(file, columns=None):
    with closing(sqlite3.connect(file)) as database:
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        columns = columns or {
            table: ", ".join(f"[{row[1]}]" for row in database.execute(f"PRAGMA table_info({table})"))
            for (table,) in tables
            if not table.startswith("sqlite_") and table != "spaces_dataversion"
        }
        rows = {
            table: set(database.execute(f"SELECT {names} FROM {table}")) for table, names in columns.items()
        }
    return rows, columns


def test_every_public_python_name_takes_the_calls_that_it_took(release, recorded):
    today = surface.python_names(public_names(release))

    assert sorted(set(recorded["python"]) - set(today)) == []
    faults = {
        name: list(broken_calls(parameters, today[name] or []))
        for name, parameters in recorded["python"].items()
        if parameters
    }
    assert {name: found for name, found in faults.items() if found} == {}


@pytest.mark.parametrize(
    ("now", "fault"),
    [
        (["a POSITIONAL_OR_KEYWORD"], "b is gone"),
        (["a POSITIONAL_OR_KEYWORD", "b POSITIONAL_OR_KEYWORD"], "b is required"),
        (["a POSITIONAL_OR_KEYWORD", "b KEYWORD_ONLY optional"], "b has moved"),
        (
            ["a POSITIONAL_OR_KEYWORD", "b POSITIONAL_OR_KEYWORD optional", "c KEYWORD_ONLY"],
            "c is new and required",
        ),
    ],
)
def test_a_changed_signature_would_be_noticed(now, fault):
    assert list(broken_calls(["a POSITIONAL_OR_KEYWORD", "b POSITIONAL_OR_KEYWORD optional"], now)) == [fault]


def test_a_module_that_moved_is_the_same_module_at_its_old_path():
    assert [old for old, new in MOVED.items() if import_module(old) is not import_module(new)] == []


def one_by_one(lines):
    """The admin has one route for the index pages of all apps, which a new app lengthens."""
    apps = re.compile(r"(?<=<app_label>)[\w|]+")
    return {apps.sub(app, line) for line in lines for app in "".join(apps.findall(line)).split("|")}


def test_routes_fields_flags_settings_columns_and_migrations_are_all_still_there(recorded):
    today = surface.offered()

    lost = {
        kind: sorted(one_by_one(lines) - one_by_one(today[kind]))
        for kind, lines in recorded["offered"].items()
    }
    assert {kind: lines for kind, lines in lost.items() if lines} == {}


def test_no_released_endpoint_needs_more_than_it_did(recorded):
    added = set(surface.required_inputs()) - set(recorded["required"])

    released = {line.partition(" in.")[0] for kind in ("api", "mcp") for line in recorded["offered"][kind]}
    assert [line for line in added if line.partition(" in.")[0] in released] == []


def test_an_installation_keeps_every_row_and_goes_on_as_under_the_release(release, home):
    before, columns = stored_rows(home / "zhilu.sqlite3")
    expected = json.loads((release / "answers.json").read_text())

    answers = json.loads(shell(home, "", UPGRADE_AND_USE))

    after, _ = stored_rows(home / "migrated.sqlite3", columns)
    assert {table: rows - after[table] for table, rows in before.items() if rows - after[table]} == {}
    assert reduced_to(expected, answers) == expected


def test_an_installation_on_postgresql_goes_on_as_under_the_release(release, home):
    expected = json.loads((release / "answers.json").read_text())
    with empty_postgres() as database:
        shell(home, database, AS_RELEASED)

        answers = json.loads(shell(home, database, UPGRADE_AND_USE))

    assert reduced_to(expected, answers) == expected


@pytest.mark.parametrize("export", ["export", "export.xlsx"])
def test_an_export_opens_whole_in_a_new_installation(db, home, export):
    imported(import_paths([home / export]))

    exported = export_csv_files()
    for file in (home / "export").iterdir():
        before, after = (
            list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
            for content in (file.read_bytes(), exported[file.name])
        )
        assert sorted([row[name] for name in before[0]] for row in after) == sorted(
            [*row.values()] for row in before
        ), file.name
