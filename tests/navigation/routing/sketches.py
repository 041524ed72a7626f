"""Small campuses drawn in a few lines."""

from datetime import datetime
from itertools import pairwise

import shapely

from navigation.routing.graph import OUTDOORS, Node, Pace, Storey, Way
from navigation.routing.instructions.landmarks import Outline
from navigation.routing.part import Part
from navigation.routing.router import Router, Traveller
from navigation.routing.rules import Closure, closed_key
from spaces.floors import floor_label
from spaces.places import Place, SpaceType

NOON = datetime(2026, 3, 2, 12)
NIGHT = datetime(2026, 3, 2, 23)
TEACHER = frozenset({"teacher"})


class Sketch:
    def __init__(self):
        self.nodes, self.ways, self.closures = {}, [], []
        self.outlines, self._storeys, self._parts = {}, {}, {}

    def poi(
        self, poi_id, x=0, y=0, level=0, building="A 楼", *, name="", room="", audience="", passable=True
    ):
        storey = OUTDOORS
        if building:
            part = self._parts.setdefault(building, len(self._parts) + 1)
            storey = Storey(part, building, floor_label(level), level, f"{part}/{level}")
            storey = self._storeys.setdefault(storey, storey)
        place = Place(0, room, SpaceType.ROOM, f"{building} {room}", room_number=room) if room else None
        audiences = frozenset({audience} - {""})
        node = Node(len(self.nodes), poi_id, complex(x, y), storey, name, audiences, passable, place)
        self.nodes[poi_id] = node
        return poi_id

    def path(self, *poi_ids, **columns):
        for a, b in pairwise(poi_ids):
            self.ways.append(Way(len(self.ways), self.nodes[a].pk, self.nodes[b].pk, **columns))

    def line(self, prefix, points, level=0, building="A 楼", **columns):
        """A walk through the points, whose POIs are numbered from `prefix`0."""
        ids = [self.poi(f"{prefix}{n}", x, y, level, building) for n, (x, y) in enumerate(points)]
        self.path(*ids, **columns)
        return ids

    def shaft(self, prefix, levels, x=0, y=0, building="A 楼", **columns):
        """A lift or staircase, whose POIs are `prefix` and the level."""
        self.path(*[self.poi(f"{prefix}{level}", x, y, level, building) for level in levels], **columns)

    def outline(self, name, west, south, east, north, *, audience="", hall_of=""):
        """A building, or a hall on the ground floor of one."""
        part = self._parts.setdefault(hall_of or name, len(self._parts) + 1)
        kind, audiences = SpaceType.FACILITY if hall_of else SpaceType.BUILDING, frozenset({audience} - {""})
        place = Place(0, name, kind, name, name, audiences=audiences, floor_id=f"{part}/0", part=part)
        self.outlines.setdefault(part, []).append(Outline(place, shapely.box(west, south, east, north).wkt))

    def close(self, *poi_ids, starts=None, ends=None, reason=""):
        self.closures.append(Closure(closed_key(*poi_ids), starts, ends, reason))

    def router(self):
        parts = []
        for key in {node.storey.part for node in self.nodes.values()}:
            nodes = {node.pk: node for node in self.nodes.values() if node.storey.part == key}
            ways = [way for way in self.ways if way.start in nodes or way.end in nodes]
            parts.append(Part(key, nodes.values(), ways))
        return Router(parts, self.closures, self.outlines)

    def route(self, start, goal, audiences=frozenset(), now=NOON, accessible=False):
        return self.router().route(start, goal, Traveller(audiences, now, Pace(), accessible))
