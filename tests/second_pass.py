"""A plugin that picks the tests to repeat on PostgreSQL. docs/internals/testing.md gives the rule."""

_ABOUT_SOMETHING_ELSE = {"sample_data", "page", "phone"}
_DIALOGUES = {"chat", "model"}
LONGEST_PLAIN_CASE = 200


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
        is_another_dialogue = item.function in begun and _DIALOGUES.intersection(item.fixturenames)
        begun.add(item.function)
        is_left = _ABOUT_SOMETHING_ELSE.intersection(item.fixturenames) or (
            is_another_dialogue and _is_plain(item.name)
        )
        if not is_left or item.get_closest_marker("on_postgresql"):
            yield item


def _uses_database(item):
    return {"db", "transactional_db"} & set(item.fixturenames) or item.get_closest_marker("django_db")


def _is_plain(case):
    """PostgreSQL refuses a NUL, half a surrogate pair and a text that is too long, which SQLite may store."""
    return len(case) <= LONGEST_PLAIN_CASE and "\\x00" not in case and "\\ud" not in case
