"""Rooms are where walks end. One is walked through only to reach what has no other way in."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations, pairwise

from navigation.importers.features import XY, Access
from navigation.importers.graph.cells import Cell
from navigation.importers.graph.indoors.crossings import cross, lay, walks_in
from navigation.importers.graph.indoors.free_floor import in_sight
from navigation.importers.graph.indoors.passages import PassageSearch
from navigation.importers.graph.network import Edge, Network, Point, marked


def join_rooms(rooms: Sequence[Cell], destinations: Sequence[tuple[Point, Cell]], network: Network) -> None:
    passages: dict[Cell, set[str]] = defaultdict(set)
    # What everyone may use comes first. The rest follows, so that a locked way is told from no way.
    for public in (True, False):
        for room, doors in list(PassageSearch(rooms, network, public).passages()):
            cross(room, {door: room.ports[door] for door in doors}, network, _access(room))
            passages[room].update(doors)
    on_corridors = {
        end for edge in network.edges.values() for end in (edge.start, edge.end) if _is_open(edge, network)
    }
    for point, room in destinations:
        network.add(point)
        for door, at in room.ports.items():
            _walk((door, at), (point.id, point.at), room, network)
    own = {room: point for point, room in destinations if point.id == room.id}
    _join_next_but_one(own, passages, on_corridors, network)


def _access(room: Cell) -> Access:
    """Who may enter is up to the room's audience, which staff can change."""
    return Access(wheelchair=room.area.access.wheelchair)


def _is_open(edge: Edge, network: Network) -> bool:
    return not (edge.access.private or network.points[edge.start].inside or network.points[edge.end].inside)


def _walk(start: tuple[str, XY], end: tuple[str, XY], room: Cell, network: Network) -> None:
    """It shares no waypoint with any other walk, so two of them never add up to a way through the room."""
    if not network.points[end[0]].passable and in_sight(start[1], end[1], room.shape):
        network.join(Edge(start[0], end[0], access=_access(room)))
        return
    course = walks_in(room, dict((start, end)), network).shortest(start[0], end[0])
    lay(pairwise(course), room, marked(room.id, start[0], end[0]), network, _access(room))


def _join_next_but_one(
    own: Mapping[Cell, Point], passages: Mapping[Cell, set[str]], on_corridors: set[str], network: Network
) -> None:
    """From a back room, the room beyond its neighbour is reached through that neighbour alone.

    The walk has its own copies of the two doors, so it serves these two rooms and no other route.
    """
    rooms_at = defaultdict(list)
    for room in own:
        for door in room.ports:
            if door in network.doors and not network.is_locked(door):
                rooms_at[door].append(room)
    for middle in own:
        neighbours = {room: door for door in middle.ports for room in rooms_at[door] if room is not middle}
        for ends in combinations(neighbours, 2):
            doors = [neighbours[room] for room in ends]
            if (
                passages.get(middle, set()).issuperset(doors)
                or ends[0].ports.keys() & ends[1].ports.keys()
                or all(on_corridors.intersection(room.ports) for room in ends)
                or middle.area.access.private
            ):
                continue
            copies = []
            for room, door in zip(ends, doors, strict=True):
                point = replace(network.points[door], id=marked(door, *doors))
                network.doors[network.add(point)] = replace(network.doors[door], role="inner")
                copies.append((point.id, point.at))
                _walk(copies[-1], (own[room].id, own[room].at), room, network)
            _walk(copies[0], copies[1], middle, network)
