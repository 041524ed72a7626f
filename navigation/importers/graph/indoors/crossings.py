"""Adds the walks across a cell to the network."""

from collections.abc import Iterable, Mapping

from navigation.importers.features import XY, Access, Use
from navigation.importers.graph.cells import Cell
from navigation.importers.graph.indoors.sightlines import MOST_WAYPOINTS, walks_between
from navigation.importers.graph.indoors.walks import Node, Walks
from navigation.importers.graph.network import INFERRED_DOOR, Edge, Network, Point, waypoint_id


def cross(cell: Cell, ports: Mapping[str, XY], network: Network, access: Access) -> None:
    if len(ports) > 1:
        lay(walks_in(cell, ports, network).edges, cell, cell.id, network, access)


def walks_in(cell: Cell, ports: Mapping[str, XY], network: Network) -> Walks:
    walks = walks_between(ports, cell.shape)
    if walks.is_rough:
        name = cell.area.label.name or cell.area.label.number
        warning = (
            f"{cell.area.id}{f'（{name}）' if name else ' '}里的门和拐角过于密集，"
            f"一处超过了 {MOST_WAYPOINTS} 个，穿过它的路线可能绕远。请核对路线，或在地图里把它分成几块。"
        )
        if warning not in network.warnings:
            network.warnings.append(warning)
    return walks


def lay(steps: Iterable[tuple[Node, Node]], cell: Cell, owner: str, network: Network, access: Access) -> None:
    """Walks with different owners share no waypoints."""
    inside = cell.id if cell.area.use == Use.ROOM else ""

    def point(node: Node) -> str:
        if isinstance(node, str):
            return node
        return network.add(
            Point(waypoint_id(owner, node), node, cell.level, cell.area.building, inside=inside)
        )

    for start, end in steps:
        inferred = INFERRED_DOOR if cell.inferred & {start, end} else ""
        network.join(Edge(point(start), point(end), access=access, inferred=inferred))
