"""A plugin that picks the tests to repeat on PostgreSQL. docs/internals/testing.md gives the rule."""

_ABOUT_SOMETHING_ELSE = {"sample_data", "page", "phone"}
_ONLY_GEOMETRY_OR_SCORES = (
    "tests/navigation/importers/access/",
    "tests/navigation/importers/graph/",
    "tests/navigation/importers/roads/",
    "tests/assistant/evaluation/test_frozen_sets.py",
)
_CLIENTS = {"api", "client", "staff"}
_DIALOGUES = "tests/assistant/skills/"
LONGEST_PLAIN_CASE = 300


def pytest_addoption(parser):
    parser.addoption("--database-only", action="store_true", help="only the tests that use the test database")
    parser.addoption("--second-pass", action="store_true", help="of those, the ones that CI repeats")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--second-pass"):
        kept = list(repeated(filter(_uses_database, items)))
    elif config.getoption("--database-only"):
        kept = list(filter(_uses_database, items))
    else:
        return
    config.hook.pytest_deselected(items=list(set(items) - set(kept)))
    items[:] = kept


def repeated(items):
    begun = set()
    for item in items:
        is_left = (
            _ABOUT_SOMETHING_ELSE.intersection(item.fixturenames)
            or (item.nodeid.startswith(_ONLY_GEOMETRY_OR_SCORES) and _CLIENTS.isdisjoint(item.fixturenames))
            or (hasattr(item, "callspec") and item.function in begun and _is_plain_dialogue(item))
        )
        begun.add(item.function)
        if not is_left or item.get_closest_marker("on_postgresql"):
            yield item


def _uses_database(item):
    return {"db", "transactional_db"} & set(item.fixturenames) or item.get_closest_marker("django_db")


def _is_plain_dialogue(item):
    """PostgreSQL refuses a NUL, half a surrogate pair and a text that is too long, which SQLite may store."""
    if not item.nodeid.startswith(_DIALOGUES) or "chat" not in item.fixturenames:
        return False
    case = repr(item.callspec.params)
    return len(case) <= LONGEST_PLAIN_CASE and "\\x00" not in case and "\\ud" not in case
