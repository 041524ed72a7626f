"""The ways across one floor, derived by the step that maps share."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

import shapely

from navigation.importers.features import SHAFTS, Area, MapFeatures
from navigation.importers.geometry.components import Groups
from navigation.importers.graph.build import build_network
from navigation.importers.graph.network import Network, on_level
from navigation.importers.graph.outdoors.outdoor_paths import Surroundings
from navigation.importers.places.buildings import Buildings
from navigation.models import Poi

SAME_PLACE_M = 0.05


def floor_network(features: MapFeatures) -> Network:
    return build_network(replace(features, is_indoors_only=True), Buildings(features), Surroundings())


def keep_waypoints(network: Network, features: MapFeatures, stored: Iterable[Poi]) -> None:
    """A waypoint's id comes from its position, so a building that was moved would get all of them anew.

    `stored` are the floor's derived POIs. A point that lies on one of them becomes that one.
    """
    if not (pois := {poi.poi_id: poi for poi in stored}):
        return
    kinds = (features.areas, features.doors, features.spots)
    named = {on_level(it.id, level) for kind in kinds for it in kind for level in it.levels}
    free = [poi for key, poi in pois.items() if key not in network.points and key not in named]
    tree = shapely.STRtree([shapely.Point(poi.x, poi.y) for poi in free])
    ids: dict[str, str] = {}
    taken: set[int] = set()
    for point in network.points.values() if free else ():
        if not (point.id in pois or point.id in named or point.id in network.borrowed):
            near = set(tree.query(shapely.Point(point.at), "dwithin", SAME_PLACE_M).tolist()) - taken
            if alike := [index for index in near if bool(free[index].inside_id) == bool(point.inside)]:
                taken.add(min(alike))
                ids[point.id] = free[min(alike)].poi_id
    points, edges = list(network.points.values()), list(network.edges.values())
    network.points, network.edges = {}, {}
    for point in points:
        poi = pois.get(key := ids.get(point.id, point.id))
        is_unmoved = poi and abs(complex(*point.at) - complex(poi.x, poi.y)) <= SAME_PLACE_M
        network.add(replace(point, id=key, at=(poi.x, poi.y) if poi and is_unmoved else point.at))
    for edge in edges:
        start, end = ids.get(edge.start, edge.start), ids.get(edge.end, edge.end)
        network.edges[start, end, edge.kind] = replace(edge, start=start, end=end)


def cut_off(features: MapFeatures, network: Network) -> list[Area]:
    """The places that reach no stair, lift or entrance. On a floor with none, those apart from most."""
    # A point that is not passable belongs to each part that leads to it, and joins none of them.
    steps = [ends for e in network.edges.values() for ends in ((e.start, e.end), (e.end, e.start))]
    steps = [(start, end) for start, end in steps if network.points[start].passable]
    groups = Groups(ends for ends in steps if network.points[ends[1]].passable)
    around: dict[str, set[str]] = defaultdict(set)
    for start, end in steps:
        around[groups[start]].update((start, end))
    parts = list(around.values())
    points = [(area, on_level(area.id, area.levels[0])) for area in features.areas if area.is_space]
    exits = {point for area, point in points if area.use in SHAFTS}
    exits.update(key for key, door in network.doors.items() if door.is_way_in)
    reached = set().union(*([part for part in parts if part & exits] or sorted(parts, key=len)[-1:]))
    return [area for area, point in points if point not in reached]
