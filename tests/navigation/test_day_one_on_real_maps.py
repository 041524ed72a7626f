"""An OpenStreetMap extract and a room list get everyone to the right building."""

from urllib.parse import parse_qs, urlsplit

import pytest
import shapely
from django.db.models import Q

from navigation.models import Poi
from navigation.roadside import ROADSIDE_M
from spaces.models import Space
from spaces.places import SpaceType
from tests.conftest import load_files
from tests.navigation.map_page.page import Page

# Drawing is the slow part, so the other links are only checked to hold the same doors.
DRAWN_EVERY = 10
AT_THE_WALL_M = 3
NO_PATH_UP_TO = ("吾馨楼", "环化楼")


def walls_of(building):
    """A floor may reach beyond the building's own outline."""
    spaces = Space.objects.filter(Q(pk=building.pk) | Q(parent=building.pk)).exclude(outline="")
    return shapely.union_all([shapely.from_wkt(space.outline).boundary for space in spaces])


@pytest.mark.parametrize(
    ("file", "start"), [("bupt.osm", "科学会堂"), ("shanghai-university.osm", "钱伟长图书馆")]
)
def test_every_listed_room_gets_the_walk_to_its_building(
    db, sample_data, load_tables, context, chat, client, file, start
):
    load_files(sample_data / "maps" / file)
    student = context("student")
    places = student.snapshot.directory.by_id.values()
    buildings = [it for it in places if it.type == SpaceType.BUILDING and student.sees(it)]
    outlines = {it.name: walls_of(it) for it in buildings}
    names = [it.name for it in buildings if it.name != start]
    assert len(names) > 60
    # As on a real campus, the same number is in every building.
    load_tables(spaces="楼栋,楼层,房间号\n" + "\n".join(f'"{name}",3,305' for name in names))

    for index, name in enumerate(names):
        answer = chat(role="student", user=f"s{index}").say(f"从{start}到{name}305")
        state, reply = answer["state"], answer["reply"]
        assert (answer["outcome"], state["to"] and state["to"]["building"]) == ("not_mapped", name), reply
        metres = state["approach"]["distance_m"]
        end, reach = ("附近的路上", ROADSIDE_M) if name in NO_PATH_UP_TO else ("门口", AT_THE_WALL_M)
        assert f"{end}约 {metres} 米" in reply and "305 在 3F" in reply, reply
        link = parse_qs(urlsplit(state["map_url"]).query)
        doors = [
            shapely.Point(Poi.objects.values_list("x", "y").get(poi_id=link[end][0]))
            for end in ("from", "to")
        ]
        assert doors[0].dwithin(outlines[start], AT_THE_WALL_M), name
        assert doors[1].dwithin(outlines[name], reach), name
        assert metres >= int(doors[0].distance(doors[1])), name
        if index % DRAWN_EVERY == 0 or name in NO_PATH_UP_TO:
            page = Page.at(client, state["map_url"])
            assert f"{end}步行约 {metres} 米" in page.texts("length")[0] and page.all("route"), name
