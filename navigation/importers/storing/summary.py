"""What an import tells staff about the map that it read."""

from collections import Counter, defaultdict

import networkx as nx
import shapely

from navigation.importers.features import GROUND, SHAFTS, Area, MapFeatures, Use
from navigation.importers.graph.network import Network, on_level
from navigation.importers.graph.outdoors.joiner import NEAREST_PATH_M
from navigation.importers.listing import counts, listed
from navigation.importers.places.buildings import Buildings
from navigation.importers.roads.gates import GATE_OFF_FENCE_M

_ALONG_WALL_M = 0.5
_NO_ROAD = f"{NEAREST_PATH_M:g} 米内没有道路，或被围墙、水面、别的建筑隔开的楼栋"
_ROAD_CUT_OFF = "门前的道路与别处不相通的楼栋"


def summary(features: MapFeatures, buildings: Buildings, network: Network, stored: Network) -> list[str]:
    uses = Counter(area.use for area in features.areas)
    read = {
        "楼栋": len(buildings.listed),
        "房间": uses[Use.ROOM],
        "走廊和大厅": uses[Use.HALLWAY],
        "楼梯间": uses[Use.STAIRS],
        "电梯井": uses[Use.ELEVATOR],
        "设施和地点": len(features.spots),
        "门": len(features.doors),
        "道路和步道": len(features.lines),
    }
    placed = {point_id.rpartition("-L")[0] for point_id in network.points}
    fences = shapely.STRtree(features.fences)
    skipped = {
        "既无名称也无室内图的建筑": len(features.buildings) - len(buildings.listed),
        "不与任何房间或通道相连的门": sum(
            door.id not in placed
            and not len(fences.query(shapely.Point(door.at), "dwithin", GATE_OFF_FENCE_M))
            for door in features.doors
        ),
        "没有入口的楼梯间和电梯井": sum(a.use in SHAFTS and a.id not in placed for a in features.areas),
        "所在楼层没有室内图或无路可达的无名设施点": sum(
            not (s.id in placed or s.label.name) for s in features.spots
        ),
    }
    notes = [f"读到：{counts(read)}"]
    if any(skipped.values()):
        notes.append(f"已跳过：{counts(skipped)}")
    if inferred := Counter(edge.inferred for edge in network.edges.values() if edge.inferred):
        notes.append(f"地图上没有画出、请核对的通道：{counts(inferred)}")
    if passed := _passed_through(features, buildings, stored):
        notes.append(
            f"先前导入的地图有道路穿楼而过，把那张地图和这张地图依次再导入一遍即可绕开：{listed(passed)}"
        )
    return [*notes, *_reach(features, network), *_buildings_reach(buildings, network, stored)]


def _passed_through(features: MapFeatures, buildings: Buildings, stored: Network) -> list[str]:
    """Only its own map can lead a road round a building, or say that it is a passage."""
    steps = ((stored.points[start], stored.points[end]) for start, end, _ in stored.edges)
    roads = shapely.STRtree(
        [
            shapely.LineString([start.at, end.at])
            for start, end in steps
            if start.level == end.level == GROUND and not (start.building or end.building)
        ]
    )
    crossed = {
        area.building
        for area in features.areas
        if GROUND in area.levels
        and len(roads.query(area.shape, "crosses"))
        and len(roads.query(area.shape.buffer(-_ALONG_WALL_M), "crosses"))
    }
    return [building.label.name or building.id for building in buildings.listed if building.id in crossed]


def _reach(features: MapFeatures, network: Network) -> list[str]:
    rooms = {on_level(a.id, level): a for a in features.areas if a.use == Use.ROOM for level in a.levels}
    if not rooms:
        return ["文件里没有室内房间。"]
    public = {key: room for key, room in rooms.items() if not room.access.private}
    groups = _groups_that_reach_one_another(set(public), rooms.keys() - public.keys(), network)
    joined = max(groups, key=len, default=set())
    hidden = f"，{len(rooms) - len(public)} 个不公开" if len(public) < len(rooms) else ""
    notes = [f"{len(rooms)} 个房间中有 {len(joined)} 个可以互相到达{hidden}。"]
    by_building: dict[str, set[str]] = defaultdict(set)
    for key, room in public.items():
        by_building[room.building].add(key)
    within = [max((own & group for group in groups), key=len, default=set()) for own in by_building.values()]
    if sum(map(len, within)) > len(joined):
        joined = joined.union(*within)
        notes.append(f"按楼栋分别计算，共 {sum(map(len, within))} 个房间在本楼内相通。")
    apart = {
        "地图上没有门的房间": [room for key, room in public.items() if key not in network.points],
        "有门但与其余房间不相通的房间": [
            room for key, room in public.items() if key in network.points and key not in joined
        ],
    }
    return notes + [
        f"{why}（{len(which)} 个）：{listed(list(map(_name, which)))}"
        for why, which in apart.items()
        if which
    ]


def _buildings_reach(buildings: Buildings, network: Network, stored: Network) -> list[str]:
    if len(buildings.listed) < 2:
        return []
    points = {**stored.points, **network.points}
    ways = [edge for edge in (*stored.edges.values(), *network.edges.values()) if not edge.access.private]
    ids = {building.id for building in buildings.listed}
    parts = nx.connected_components(nx.Graph((edge.start, edge.end) for edge in ways))
    joined = max((ids & {points[point].building for point in part} for part in parts), key=len, default=set())
    notes = [f"{len(ids)} 栋楼中有 {len(joined)} 栋可以互相到达。"]
    sides = ({points[edge.start].building, points[edge.end].building} for edge in ways)
    on_a_road = {building for pair in sides if "" in pair for building in pair}
    apart: dict[str, list[str]] = defaultdict(list)
    for building in buildings.listed:
        if building.id not in joined:
            why = _ROAD_CUT_OFF if building.id in on_a_road else _NO_ROAD
            apart[why].append(building.label.name or building.id)
    return notes + [f"{why}（{len(names)} 栋）：{listed(names)}" for why, names in apart.items()]


def _name(room: Area) -> str:
    return room.label.number or room.label.name or room.id


def _groups_that_reach_one_another(rooms: set[str], hidden: set[str], network: Network) -> list[set[str]]:
    graph: nx.DiGraph = nx.DiGraph()
    for edge in network.edges.values():
        if not edge.access.private:
            graph.add_edge(edge.start, edge.end)
            if not edge.one_way:
                graph.add_edge(edge.end, edge.start)
    through = graph.subgraph(p.id for p in network.points.values() if p.passable and p.inside not in hidden)
    groups = (
        rooms & {*part, *(room for point in part for room in graph[point])}
        for part in nx.strongly_connected_components(through)
    )
    return [group for group in groups if len(group) > 1]
