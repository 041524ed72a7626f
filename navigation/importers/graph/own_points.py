"""Gives a building, a lift or a facility a point that is its alone, apart from the ways that pass it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from navigation.importers.features import GROUND, Building, MapFeatures
from navigation.importers.graph.network import Edge, Network, Point, marked, on_level
from navigation.importers.graph.outdoors.outdoor_paths import Surroundings


def set_places_aside(features: MapFeatures, network: Network) -> None:
    """The walks that led through a lift's or a facility's point go through a copy of that point.

    Hiding or closing the place then leaves its corridor open. A door or gate does bar the way.
    """
    lifts = {lift.id for lift in features.lifts}
    spots = {spot.id for spot in features.spots} - {door.id for door in features.doors}
    walks = defaultdict(list)
    for key, edge in network.edges.items():
        for end in key[:2] if edge.kind != "elevator" else ():
            owner = end.rpartition("-L")[0]
            if owner in lifts or owner in spots:
                walks[end].append(key)
    twins = {
        end: marked(end, "passed")
        for end, keys in walks.items()
        if len(keys) > 1
        and (point := network.points[end]).passable
        and end == on_level(end.rpartition("-L")[0], point.level)
        and end not in network.borrowed
    }
    for end, twin in twins.items():
        network.add(replace(network.points[end], id=twin))
    for key in dict.fromkeys(key for end in twins for key in walks[end]):
        edge = network.edges.pop(key)
        network.join(
            replace(edge, start=twins.get(edge.start, edge.start), end=twins.get(edge.end, edge.end))
        )
    for end, twin in twins.items():
        network.join(Edge(end, twin))


def add_building_points(buildings: Sequence[Building], around: Surroundings, network: Network) -> None:
    """Beside the main door of a building with several: a walk to this point ends at whichever is nearest."""
    doors: dict[str, dict[str, Point]] = defaultdict(dict)
    for edge in network.edges.values():
        for end, other in ((edge.start, edge.end), (edge.end, edge.start)):
            point, beyond = network.points[end], network.points[other]
            if point.building and point.passable and not beyond.building and not edge.access.private:
                door = network.doors.get(end)
                if not door or door.role not in ("emergency", "exit_only"):
                    doors[point.building][end] = point

    def rank(point: Point) -> tuple[bool, bool, float, str]:
        door = network.doors.get(point.id)
        return not (door and door.role == "main"), not (door and door.is_way_in), abs(point.level), point.id

    for building in buildings:
        own = on_level(building.id, GROUND)
        if len(doors[building.id]) > 1 and own not in network.points and own not in around.placed:
            main = min(doors[building.id].values(), key=rank)
            network.add(Point(own, main.at, GROUND, building.id, passable=False))
            network.join(Edge(own, main.id))


def leave_fire_exits_outside(features: MapFeatures, network: Network) -> None:
    """With nothing mapped behind it, a fire exit is only a point of the path that passes it."""
    indoors = {area.building for area in features.areas}
    for point_id, door in network.doors.items():
        point = network.points.get(point_id)
        if point and door.role == "emergency" and point.building not in indoors and point.level == GROUND:
            network.points[point_id] = replace(point, building="")
