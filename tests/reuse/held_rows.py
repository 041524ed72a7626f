"""A plugin that leaves a fixture's rows in the database while one test after another begins with them."""

import pytest

from tests.reuse import stored_rows

_FIRST_LOADER = pytest.StashKey[str]()
_BLOCKER = pytest.StashKey()


@pytest.fixture(scope="session", autouse=True)
def keep_the_blocker(pytestconfig, django_db_blocker):
    pytestconfig.stash[_BLOCKER] = django_db_blocker


@pytest.hookimpl(wrapper=True)
def pytest_fixture_setup(fixturedef, request):
    had_loaded = bool(stored_rows.loads)
    value = yield
    if stored_rows.loads and not had_loaded:
        request.node.stash.setdefault(_FIRST_LOADER, fixturedef.argname)
    return value


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item, nextitem):
    try:
        return (yield)
    finally:
        if nextitem and _BLOCKER in item.config.stash:  # after the last test the database is gone
            with item.config.stash[_BLOCKER].unblock():
                stored_rows.hold(stored_rows.loads[0] if _begin_alike(item, nextitem) else None)
        stored_rows.loads.clear()


def _begin_alike(item, other):
    """Whether both are rolled back, and set up the same fixtures until the first of them has loaded."""
    loader = item.stash.get(_FIRST_LOADER, None)
    if (
        loader not in item.fixturenames
        or item.parent is not other.parent
        or _commits(item)
        or _commits(other)
    ):
        return False
    count = item.fixturenames.index(loader) + 1
    return item.fixturenames[:count] == other.fixturenames[:count]


def _commits(item):
    return "transactional_db" in item.fixturenames or any(
        marker.args or marker.kwargs for marker in item.iter_markers("django_db")
    )
