"""Loads shared data once in a process. Later tests get its rows copied back, within their own transaction."""

import secrets
from copy import deepcopy
from functools import cache

from django.apps import apps
from django.db import connection, transaction

from spaces.models import DataVersion

# No import reads or writes these, and tests often fill them first.
_UNRELATED_APPS = {"admin", "auth", "axes", "contenttypes", "sessions"}
_VERSIONS = DataVersion._meta.db_table

_loaded = {}


def load_once(name, load):
    """Has the effect and the result of `load()`, which runs once for each state of the database before it."""
    before = _read_rows()
    key = name, repr({table: rows for table, rows in before.items() if table != _VERSIONS})
    if key not in _loaded:
        result = load()
        changed = {table: rows for table, rows in _read_rows().items() if rows != before[table]}
        _loaded[key] = changed, result
    else:
        with transaction.atomic():
            _write_rows(_loaded[key][0])
            # So that no test is answered from a snapshot that was made under another's settings.
            DataVersion.objects.update(value=secrets.token_hex(16))
    return deepcopy(_loaded[key][1])


@cache
def _columns():
    models = apps.get_models(include_auto_created=True)
    return {
        model._meta.db_table: [field.column for field in model._meta.local_concrete_fields]
        for model in models
        if model._meta.app_label not in _UNRELATED_APPS and not model._meta.proxy
    }


def _names(*names):
    return ", ".join(map(connection.ops.quote_name, names))


def _read_rows():
    rows = {}
    with connection.cursor() as cursor:
        for table, columns in _columns().items():
            cursor.execute(f"SELECT {_names(*columns)} FROM {_names(table)} ORDER BY 1")
            rows[table] = cursor.fetchall()
    return rows


def _write_rows(tables):
    """Foreign keys are checked only at the commit, so the order of the tables does not matter."""
    with connection.cursor() as cursor:
        for table, rows in tables.items():
            columns = _columns()[table]
            blanks = ", ".join(["%s"] * len(columns))
            cursor.execute(f"DELETE FROM {_names(table)}")
            cursor.executemany(f"INSERT INTO {_names(table)} ({_names(*columns)}) VALUES ({blanks})", rows)
