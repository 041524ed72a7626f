"""Which door stands for a building, and what the page calls it."""

import pytest

SPACES = "building,floor,name,type,map_poi_id\n行政楼,1F,{},entrance,south\n"
POIS = """poi_id,building,floor,x,y,name
gate,,,0,100,校门
lane,,,0,-100,
north,行政楼,1F,0,40,
south,行政楼,1F,0,-40,
"""
PATHS = "from_poi,to_poi\ngate,north\nnorth,south\n"


@pytest.mark.parametrize(
    ("name", "more_paths", "title", "metres"),
    [
        ("南门", "", "行政楼 1F", 60),
        ("南门", "south,lane", "行政楼 南门", 140),
        ("正门", "", "行政楼 正门", 140),
        ("行政楼正门", "", "行政楼正门", 140),
    ],
)
def test_a_building_is_reached_at_its_main_door_or_one_that_leads_outdoors(
    load_tables, open_map, name, more_paths, title, metres
):
    load_tables(spaces=SPACES.format(name), pois=POIS, paths=PATHS + more_paths)
    page = open_map(start="gate").search("行政楼")
    assert page.heading == f"校门 → {title}"
    assert f"{metres} 米" in page.texts("summary")[0]
