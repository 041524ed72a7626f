"""A plugin that gives tests which read the same loaded rows one snapshot, with the indexes that it has built.

A test builds its own if it has written since the load, if it could patch or count what a snapshot is built
from, or if it is marked `own_snapshot`.
"""

import re
from dataclasses import replace
from inspect import signature

import pytest
from django.db import connection
from django.dispatch import receiver

from spaces import snapshot
from spaces.models import DataVersion
from tests.reuse import stored_rows

MOST_KEPT = 8
_MEDDLING = {
    "settings",
    "monkeypatch",
    "django_assert_num_queries",
    "django_assert_max_num_queries",
}
# A new token is in no snapshot.
_CAMPUS_WRITE = re.compile(
    r'(?!INSERT INTO "spaces_token")(INSERT|UPDATE|DELETE)[A-Z ]*"?(spaces|navigation|timetable)_'
)

_HAS_MEDDLED = pytest.StashKey[bool]()

_kept = {}


class _Watch:
    """Knows the load whose rows the database holds, until anything else is written."""

    key = version = None

    def note_load(self, key, **signal):
        self.key, self.version = key, snapshot._stored_version()

    def __call__(self, execute, sql, *arguments):
        if self.key and _CAMPUS_WRITE.match(sql):
            self.key = None
        return execute(sql, *arguments)


@pytest.hookimpl(tryfirst=True)
def pytest_fixture_setup(fixturedef, request):
    # pytest-django takes `monkeypatch` in every test, and `model` changes no setting that a snapshot reads.
    is_harmless = fixturedef.func.__module__.startswith("pytest_django") or fixturedef.argname == "model"
    if not is_harmless and _MEDDLING.intersection(fixturedef.argnames):
        request.node.stash[_HAS_MEDDLED] = True


@receiver(stored_rows.loaded)
def _forget_the_last_tests(**signal):
    snapshot._latest = None


@pytest.fixture(autouse=True)
def kept_snapshots(request, isolation):
    test = request.node
    needs_own = test.get_closest_marker("own_snapshot") or "transactional_db" in test.fixturenames
    if needs_own or _MEDDLING.intersection(signature(test.function).parameters):
        yield
        return
    watch, load = _Watch(), snapshot._load

    def load_or_reuse(versions, previous, stale, written_at):
        key = watch.key
        if not key or _HAS_MEDDLED in test.stash or versions.get(DataVersion.LATEST) != watch.version:
            return load(versions, previous, stale, written_at)
        _kept[key] = _kept.pop(key, None) or load(versions, None, stale, written_at)
        if len(_kept) > MOST_KEPT:
            del _kept[next(iter(_kept))]
        return replace(_kept[key], versions=versions, written_at=written_at)

    isolation.setattr(snapshot, "_load", load_or_reuse)
    stored_rows.loaded.connect(watch.note_load)
    with connection.execute_wrapper(watch):
        yield
    stored_rows.loaded.disconnect(watch.note_load)
