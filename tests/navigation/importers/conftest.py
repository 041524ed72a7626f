from itertools import pairwise

import pytest
import shapely

from navigation.models import MapSource, Poi
from navigation.planning import plan_route
from spaces.models import Space
from spaces.tables.files.sources import ImportOptions, SourceFile
from spaces.tables.importing import import_files
from tests.conftest import imported
from tests.navigation.importers.real_maps.raw_ground import RawGround, outdoor_steps
from tests.navigation.importers.survey import Survey


@pytest.fixture
def try_map(db):
    def run(content, name="map.osm", **options):
        return import_files([SourceFile(name, content)], ImportOptions(**options))

    return run


@pytest.fixture
def load_map(try_map):
    return lambda plan, **options: imported(try_map(plan.xml(), **options))


@pytest.fixture
def route(context):
    """Between two spaces, each given by its number or name."""

    def poi(text):
        found = Space.objects.filter(room_number=text) or Space.objects.filter(name=text)
        return found.get().map_poi_id

    return lambda start, goal, **options: plan_route(context(), poi(start), poi(goal), **options)


@pytest.fixture
def ask_way(chat):
    return lambda start, goal: chat().say(f"从{start}到{goal}怎么走")


@pytest.fixture
def trace():
    """The steps of a route as lines, and a survey of the plan in the same coordinates."""

    def steps(route, plan):
        at = {poi.poi_id: (poi.x, poi.y) for poi in Poi.objects.all()}
        pairs = [pair for segment in route.segments for pair in pairwise(segment.poi_ids)]
        origin = MapSource.objects.get()
        lines = [shapely.LineString([at[start], at[end]]) for start, end in pairs]
        return lines, Survey(plan.xml(), origin.latitude, origin.longitude)

    return steps


@pytest.fixture
def walk(ask_way):
    """The metres from one end of `street` to the other, if there is a way."""
    return lambda: (ask_way("西楼", "东楼")["state"]["route"] or {}).get("distance_m")


@pytest.fixture
def crossings(tmp_path):
    def found(plan):
        (file := tmp_path / "plan.osm").write_bytes(plan.xml())
        ground, steps = RawGround(file), outdoor_steps()
        return ground.through_buildings(steps) + ground.through_fences(steps)

    return found
