import pytest

from navigation.providers.pois import current_pois
from spaces import snapshot
from tests.map_service import map_service  # noqa: F401


@pytest.fixture
def campus(load_tables_once):
    """Spaces and a desk, with no POI or path of Zhilu's own."""
    load_tables_once(
        spaces="""
            building,floor,room_number,name,type,category,aliases,audience,map_poi_id
            A 楼,,,,building,,主楼,,
            A 楼,1F,,大堂,entrance,,,,lobby
            A 楼,3F,302,,,,,,a-302
            A 楼,3F,305,,,,,private,a-305
            A 楼,2F,201,,,,,,a-201
            A 楼,2F,,教工之家,,,教师休息室,teacher,lounge
            A 楼,2F,,货运专梯,facility,elevator,,private,goods-lift
            A 楼,6F,,,floor,,,private,
            B 楼,2F,201,,,,,,b-201
            B 楼,3F,305,,,,,,b-305
            档案馆,,,,building,,,teacher,
        """,
        desks="name,phone,location\n总服务台,021-5550-0110,A 楼正门内",
    )


@pytest.fixture
def sync(db):
    return lambda: current_pois(snapshot.current())


@pytest.fixture
def plan(api):
    def plan(start="lobby", goal="a-302", role="student", **options):
        return api(role).post("/api/v1/routes/plan", {"from_poi_id": start, "to_poi_id": goal, **options})

    return plan


@pytest.fixture
def logged(caplog):
    return lambda: "\n".join(r.getMessage() for r in caplog.records if r.name.startswith("navigation"))
