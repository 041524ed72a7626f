import pytest

from navigation.checks import runs
from navigation.checks.runs import run_check
from navigation.checks.status import open_findings
from navigation.models import CheckRun
from navigation.providers.pois import PoiList
from spaces.models import Space
from tests.navigation.checks.robots import serving


@pytest.fixture
def campus(example_campus, load_tables_once):
    """The example campus with its two gaps filled, so that it gives no finding."""
    load_tables_once(
        pois="poi_id,building,floor,x,y\na-418,A 楼,4F,10,4",
        paths="from_poi,to_poi,kind\na-418,a-4F-c1,walk\nb-1F-c0,b-2F-c0,elevator",
        spaces="building,floor,room_number,map_poi_id\nA 楼,4F,418,a-418",
    )


@pytest.fixture
def check(db):
    """Runs the check and gives the open findings."""

    def run():
        run_check(CheckRun.Trigger.COMMAND)
        return list(open_findings())

    return run


@pytest.fixture
def change(db):
    """Changes the space that is bound to a POI."""

    def apply(poi_id, **values):
        space = Space.objects.get(map_poi_id=poi_id)
        for name, value in values.items():
            setattr(space, name, value)
        space.save()
        return space

    return apply


@pytest.fixture
def outside_list(monkeypatch):
    def serve(*pois):
        listed = PoiList({poi.poi_id: poi for poi in pois}, is_builtin=False)
        monkeypatch.setattr(runs, "current_pois", lambda snapshot: listed)

    return serve


@pytest.fixture
def robot(settings):
    with serving() as server:
        settings.CHECK_WEBHOOK_URL = server.url
        yield server
