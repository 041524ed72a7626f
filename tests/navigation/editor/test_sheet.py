"""What a sheet shows besides its own POIs."""

import io

import pytest
from PIL import Image

from navigation.editor import sheet as sheets
from navigation.models import PlanImage, Poi
from spaces.models import Space
from tests.navigation.editor.conftest import Clerk, floor


@pytest.fixture
def clerk(load_tables_once, staff, settings, tmp_path):
    """行政楼 is as a map of roads brings it: an outline and a door. 东楼 is drawn, and has no outline."""
    settings.ZHILU_HOME = tmp_path
    load_tables_once(
        spaces="""building,floor,room_number,type,outline
            行政楼,,,building,"POLYGON ((0 10, 40 10, 40 30, 0 30, 0 10))"
            东楼,1F,101,room,"POLYGON ((2000 10, 2008 10, 2008 16, 2000 10))"
            """,
        pois="""poi_id,building,floor,x,y
            west,,,-900,0
            east,,,2000,0
            far,,,3000,0
            door,行政楼,,20,10
            hall,东楼,1F,2000,8
            corridor,东楼,1F,2010,8""",
        paths="from_poi,to_poi\nwest,east\neast,far\ndoor,west\neast,hall\nhall,corridor",
    )
    return Clerk(staff())


def new_floor(clerk, name):
    clerk.does("add_floor", building=Space.objects.get(name="行政楼"), name=name)
    return floor(name, "行政楼")


def ids(sheet, **having):
    return {it["poi_id"] for it in sheet["pois"] if having.items() <= it.items()}


def traces(sheet):
    names = {it["pk"]: it["poi_id"] for it in sheet["pois"]}
    return {(names[it["from_poi"]], names[it["to_poi"]]) for it in sheet["traces"]}


def test_a_new_floor_shows_its_buildings_outline_and_door_and_the_roads_that_pass(clerk):
    sheet = clerk.sheet(new_floor(clerk, "1F"))
    assert sheet["extent"] == [0, 10, 40, 30]
    assert [it["is_own"] for it in sheet["backdrop"]] == [True]
    assert ids(sheet, layer="across") == {"door", "west", "east"}
    assert ids(sheet, is_entrance=True) == {"door"}
    assert traces(sheet) == {("west", "east"), ("door", "west")}


def test_a_corridor_joined_to_an_imported_door_can_be_walked_to(clerk):
    door = Poi.objects.get(poi_id="door")
    door.passable = False
    door.save()
    inside = clerk.does("extend_path", place=new_floor(clerk, "1F"), x=20, y=20, start=door, kind="walk")[
        "poi"
    ]
    assert "走得通" in clerk.route("hall", Poi.objects.get(pk=inside).poi_id)
    assert "door" in ids(clerk.sheet(floor("1F", "行政楼")), layer="own", is_entrance=True)


def test_an_imported_door_moves_to_the_ground_floor_whichever_floor_was_joined_first(clerk):
    door = Poi.objects.get(poi_id="door")
    door.passable = False
    door.save()
    for name in ("B1", "1F", "2F"):
        clerk.does("extend_path", place=new_floor(clerk, name), x=20, y=20, start=door, kind="ramp")
    assert Poi.objects.get(poi_id="door").location == floor("1F", "行政楼")


def test_a_high_floor_shows_the_outline_and_door_but_no_roads(clerk):
    sheet = clerk.sheet(new_floor(clerk, "9F"))
    assert len(sheet["backdrop"]) == 1
    assert ids(sheet) == ids(sheet, layer="below") == {"door"}


def test_an_uploaded_plan_starts_over_the_buildings_outline(clerk):
    picture = io.BytesIO()
    Image.new("RGB", (200, 100)).save(picture, "png")
    picture.seek(0)
    picture.name = "plan.png"
    clerk.does("upload_image", place=new_floor(clerk, "1F"), picture=picture)
    image = PlanImage.objects.get()
    assert (image.x + 100 * image.scale, image.y - 50 * image.scale) == pytest.approx((20, 20))


def test_outdoors_a_drawn_building_has_a_shape_corridors_and_an_entrance(clerk):
    sheet = clerk.sheet(None)
    assert {it["short"] for it in sheet["backdrop"]} == {"行政楼", "东楼"}
    assert traces(sheet) == {("hall", "corridor")}
    assert ids(sheet, is_entrance=True) == {"door", "hall"}
    assert sheet["window"] is None


def test_a_large_outdoors_comes_a_window_at_a_time(clerk, monkeypatch):
    monkeypatch.setattr(sheets, "MOST_OUTDOOR_POIS", 2)
    Poi.objects.create(poi_id="lone", x=5000, y=0)
    sheet = clerk.sheet(None, x=0, y=0)
    assert ids(sheet) == {"west", "east", "door"}
    assert [it["short"] for it in sheet["backdrop"]] == ["行政楼"]
    assert ids(clerk.sheet(None, x=5100, y=0)) == {"lone"}
    assert "far" in ids(clerk.sheet(None))
