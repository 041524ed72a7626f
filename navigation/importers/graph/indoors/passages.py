"""Finds the rooms that must be walked through, and between which of their doors."""

import math
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence

from navigation.importers.geometry.components import Groups
from navigation.importers.graph.cells import Cell
from navigation.importers.graph.network import Network

# A room that is the only way to this many others is a corridor, whatever the map calls it.
_CORRIDOR_SERVES = 5


class PassageSearch:
    """Spreads from the corridors, room by room. A zone is what can be walked without passing a room.

    Each zone is joined once, by one door, so no passage is ever a short cut.
    """

    def __init__(self, rooms: Sequence[Cell], network: Network, public: bool) -> None:
        self.network, self.public = network, public
        passable = {point.id: None for point in network.points.values() if point.passable}
        ways = (
            (edge.start, edge.end)
            for edge in network.edges.values()
            if edge.start in passable and edge.end in passable and not (public and edge.access.private)
        )
        self.zones = Groups(ways, passable).listed()
        self.zone_of = {point: zone for zone, points in enumerate(self.zones) for point in points}
        self.rooms_at: dict[int, list[Cell]] = defaultdict(list)
        for room in rooms:
            for zone in self._doors_by_zone(room):
                self.rooms_at[zone].append(room)
        self.joined: set[int] = set()
        self.reached: set[Cell] = set()
        self.queue: deque[tuple[Cell, int]] = deque()

    def passages(self) -> Iterator[tuple[Cell, list[str]]]:
        for start in sorted(
            self.rooms_at, key=lambda zone: (-len(self.rooms_at[zone]), -len(self.zones[zone]))
        ):
            if start not in self.joined and self._leads_on(start):
                self._join(start)
            while self.queue:
                room, zone = self.queue.popleft()
                if not (self.public and room.area.access.private) and (doors := self._pass(room, zone)):
                    yield room, doors

    def _pass(self, room: Cell, entered_from: int) -> list[str]:
        doors = self._doors_by_zone(room)
        onward = [zone for zone in doors if zone not in self.joined and self._leads_on(zone)]
        if not onward:
            return []

        def nearest(door: str, zone: int) -> tuple[float, str]:
            return min((math.dist(room.ports[door], room.ports[other]), other) for other in doors[zone])

        for zone in onward:
            self._join(zone)
        if len(onward) >= _CORRIDOR_SERVES:
            return [door for in_zone in doors.values() for door in in_zone]
        entry = min(doors[entered_from], key=lambda door: sum(nearest(door, zone)[0] for zone in onward))
        return [entry, *(nearest(entry, zone)[1] for zone in onward)]

    def _join(self, zone: int) -> None:
        self.joined.add(zone)
        self.queue.extend((room, zone) for room in self.rooms_at[zone] if room not in self.reached)
        self.reached.update(self.rooms_at[zone])

    def _leads_on(self, zone: int) -> bool:
        """A door between two rooms that are both reached already leads nowhere new."""
        doors, points = self.network.doors, self.zones[zone]
        is_place = len(points) > 1 or any(point in doors and doors[point].is_way_in for point in points)
        return is_place or any(room not in self.reached for room in self.rooms_at[zone])

    def _doors_by_zone(self, room: Cell) -> dict[int, list[str]]:
        doors = defaultdict(list)
        for port in room.ports:
            if not (self.public and self.network.is_locked(port)):
                doors[self.zone_of[port]].append(port)
        return doors
