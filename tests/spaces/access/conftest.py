import pytest

from spaces.models import Space
from spaces.uploads import running, starting
from tests.reuse.stored_rows import load_once
from tests.spaces.access import neighbours


@pytest.fixture
def own(example_campus, load_tables, monkeypatch, settings, tmp_path):
    """The key of A 楼, among its neighbours. Imports run at once."""
    settings.ZHILU_HOME = tmp_path
    monkeypatch.setattr(starting, "run_in_thread", running.run_job)
    load_once("neighbours", lambda: neighbours.build(load_tables))
    return Space.objects.get(name="A 楼").pk
