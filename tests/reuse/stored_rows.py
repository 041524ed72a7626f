"""Copies of the database's rows, since writing them back is far quicker than migrating or importing again."""

import secrets
from copy import deepcopy
from datetime import time
from functools import cache
from itertools import compress

from django.apps import apps
from django.db import connection, transaction
from django.dispatch import Signal
from django.utils.functional import SimpleLazyObject

from spaces.models import DataVersion

# No import reads or writes these, and tests often fill them first.
_ACCOUNT_TABLES = ("auth_", "axes_", "django_")
_VERSIONS = DataVersion._meta.db_table

_migrated = {}
_loaded = {}
_held = None
"""The key of the load whose rows are committed, so that each test's rollback returns to them."""

loaded = Signal()
loads = []
"""The keys of the running test's loads."""


def remember_migrated():
    _migrated.update(_read_rows(_columns()))


def back_to_migrated():
    _write_rows(_differing(_migrated, _read_rows(_columns())))


def load_once(name, load):
    """Has the effect and the result of `load()`, which runs once for each state of the database before it."""
    key = _held
    if key and not loads and key[0] != name:
        _undo(key)
    if not key or loads or key[0] != name:
        key = _load_or_copy(name, load)
    loads.append(key)
    loaded.send(None, key=key)
    # Few tests look at an import's report, and copying it takes longer than writing the rows.
    return SimpleLazyObject(lambda: deepcopy(_loaded[key][0]))


def hold(key):
    """Between tests: commits the rows of this load, or with None takes them out again.

    Only for a next test that makes a load before it does anything else with the database.
    """
    global _held
    if key and key[1] != _state(_migrated):
        key = None
    if key != _held:
        if _held:
            _undo(_held)
        if key:
            _write_rows(_loaded[key][1])
        _held = key


def _load_or_copy(name, load):
    tables = [table for table in _columns() if not table.startswith(_ACCOUNT_TABLES)]
    before = _read_rows(tables)
    key = name, _state(before)
    if key in _loaded:
        _write_rows(_loaded[key][1])
    else:
        _loaded[key] = load(), _differing(_read_rows(tables), before)
    return key


def _undo(key):
    _write_rows({table: _migrated[table] for table in _loaded[key][1]})


def _state(tables):
    return repr(
        {name: rows for name, rows in tables.items() if not name.startswith((*_ACCOUNT_TABLES, _VERSIONS))}
    )


@cache
def _columns():
    return {
        model._meta.db_table: [field.column for field in model._meta.local_concrete_fields]
        for model in apps.get_models(include_auto_created=True)
        if not model._meta.proxy
    }


def _names(*names):
    return ", ".join(map(connection.ops.quote_name, names))


def _differing(tables, others):
    return {table: rows for table, rows in tables.items() if rows != others[table]}


def _read_rows(tables):
    rows = {table: [] for table in tables}
    with connection.cursor() as cursor:
        cursor.execute("SELECT " + ", ".join(f"EXISTS (SELECT 1 FROM {_names(table)})" for table in rows))
        for table in compress(tables, cursor.fetchone()):
            cursor.execute(f"SELECT {_names(*_columns()[table])} FROM {_names(table)} ORDER BY 1")
            rows[table] = cursor.fetchall()
    return rows


def _write_rows(tables):
    """Foreign keys are checked only at the commit, so the order of the tables does not matter."""
    with transaction.atomic(), connection.cursor() as cursor:
        for table, rows in tables.items():
            cursor.execute(f"DELETE FROM {_names(table)}")
            _insert(cursor, table, rows)
        # So that no test is answered from a snapshot that was made under another's settings.
        DataVersion.objects.update(value=secrets.token_hex(16))


def _insert(cursor, table, rows):
    columns = _columns()[table]
    target = f"{_names(table)} ({_names(*columns)})"
    if connection.vendor == "postgresql":
        with cursor.copy(f"COPY {target} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)
    else:
        # SQLite gives a time of day back as an object, but takes only text.
        rows = [[str(value) if isinstance(value, time) else value for value in row] for row in rows]
        cursor.executemany(f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(columns))})", rows)
