import shutil
import sqlite3
from contextlib import closing

import pytest

from campus.serving.lifespan import checkpoint


@pytest.fixture
def file(tmp_path):
    """With a row that is in the log only."""
    with closing(sqlite3.connect(tmp_path / "live", isolation_level=None)) as database:
        database.executescript("PRAGMA journal_mode=WAL; CREATE TABLE t (n); INSERT INTO t VALUES (1)")
        yield tmp_path / "live"


def test_an_unfinished_import_does_not_keep_committed_rows_from_the_file(file):
    with closing(sqlite3.connect(file, isolation_level=None)) as importer:
        importer.executescript("BEGIN IMMEDIATE; INSERT INTO t VALUES (2)")
        assert checkpoint(file, 0)
        with closing(sqlite3.connect(shutil.copy(file, file.with_name("copy")))) as copy:
            assert copy.execute("SELECT n FROM t").fetchall() == [(1,)]


def test_it_says_so_when_a_reader_holds_rows_back(file):
    with closing(sqlite3.connect(file, isolation_level=None)) as reader:
        reader.executescript("BEGIN; SELECT * FROM t")
        with closing(sqlite3.connect(file, isolation_level=None)) as writer:
            writer.execute("INSERT INTO t VALUES (2)")
        assert not checkpoint(file, 0)
