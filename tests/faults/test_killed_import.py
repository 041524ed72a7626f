"""A real `import_campus` process is killed after it has written, on each kind of database."""

import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import psycopg
import pytest

from benchmarks.generated_campus import write_campus
from tests.installations import ROOT, commands, empty_postgres

TABLES = [
    *(f"spaces_{name}" for name in ("space", "desk", "changeset", "change", "dataversion")),
    *(f"navigation_{name}" for name in ("poi", "path", "closure")),
]
HALTS = {
    "between two tables": 'SELECT "spaces_desk"',
    "with only the commit left": 'INSERT INTO "spaces_dataversion"',
}


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path}/zhilu.sqlite3"
        return
    with empty_postgres() as url:
        yield url


@pytest.fixture
def zhilu(database_url, tmp_path):
    def start(*arguments, **settings):
        environment = os.environ | {
            "DJANGO_SETTINGS_MODULE": "campus.settings",
            "ZHILU_HOME": str(tmp_path),
            "DATABASE_URL": database_url,
            **settings,
        }
        command = [sys.executable, ROOT / "manage.py", *arguments]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        return subprocess.Popen(command, env=environment, cwd=tmp_path, text=True, **pipes)

    return start


def finish(process):
    process.communicate()
    assert process.returncode == 0


def stored(url):
    is_sqlite = url.startswith("sqlite")
    with closing(
        sqlite3.connect(url.removeprefix("sqlite:///")) if is_sqlite else psycopg.connect(url)
    ) as db:
        assert not is_sqlite or db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return {table: db.execute(f"SELECT * FROM {table} ORDER BY 1").fetchall() for table in TABLES}


def test_a_killed_import_leaves_the_old_data_whole(zhilu, database_url, tmp_path):
    commands(tmp_path, database_url, ["migrate"], ["import_campus", str(write_campus(tmp_path / "old", 1))])
    old = stored(database_url)
    # It renames rooms of the old building, and adds more than SQLite's cache holds.
    newer = write_campus(tmp_path / "new", 3)

    for moment, statement in HALTS.items():
        halting = {"DJANGO_SETTINGS_MODULE": "tests.faults.halting_settings", "HALT_AFTER": statement}
        with zhilu("import_campus", newer, **halting) as process:
            try:
                written = int(process.stdout.readline())
            finally:
                os.kill(process.pid, signal.SIGKILL)
        assert process.returncode == -signal.SIGKILL
        assert written > len(old["navigation_poi"]) > 0, moment
        if database_url.startswith("sqlite") and moment == "with only the commit left":
            assert (tmp_path / "zhilu.sqlite3-wal").stat().st_size > 2**20, "nothing had reached the disk"
        assert stored(database_url) == old, moment

    finish(zhilu("import_campus", newer))
    new = stored(database_url)
    assert len(new["navigation_poi"]) == written
    assert len(new["spaces_changeset"]) == len(old["spaces_changeset"]) + 1
