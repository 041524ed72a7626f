"""Whether people can walk to each space and away again. Only the built-in graph can tell."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from navigation.campus_map import CampusMap
from navigation.checks.entrances import doors_of, largest_islands, starting_points
from navigation.checks.grouping import fold
from navigation.checks.kinds import Kind
from navigation.checks.problems import Problem, label, some
from navigation.checks.reach import Walks
from navigation.checks.survey import Survey
from navigation.routing.graph import STEPPED, Node
from spaces.places import OUTSIDE, Place, SpaceType

# What is wrong, and what to do about it.
_WORDING = {
    Kind.UNREACHABLE: ("从任何出入口都走不到", "请补上缺少的通道，或检查单向通道的方向。"),
    Kind.NO_WAY_OUT: ("进得去却出不来", "请检查单向通道的方向，或补一条出去的通道。"),
    Kind.PRIVATE_WAY_ONLY: ("要穿过不开放的区域才能进出", "请补一条通道，或调整沿途的开放范围。"),
    Kind.NO_STEP_FREE_WAY: (
        "要走楼梯、扶梯或轮椅过不去的通道才能进出",
        "如果实际有电梯或坡道，请补录；如果确实没有，可以忽略此问题。",
    ),
}


def walkability(survey: Survey, graph: CampusMap) -> Iterator[Problem]:
    nodes = {node.pk: node for part in graph.parts.values() for node in part.vertices[: len(part.index)]}
    ways = {way.pk: way for part in graph.parts.values() for way in part.ways}.values()
    usable = [way for way in ways if way.start in nodes and way.end in nodes]
    linked = {pk for way in usable for pk in (way.start, way.end)}
    walks = Walks(nodes.values(), usable)
    doors = [door for door in doors_of(survey, graph) if door.pk in linked]
    entrances = starting_points(doors, list(nodes.values()), walks)
    if not entrances and linked:
        # Indoor routes still work, so the check goes on from each building's largest connected component.
        yield Problem(Kind.NO_ENTRANCE, (), "地图上还没有出入口。请添加类型为“出入口”的空间，并绑定点位。")
        entrances = largest_islands([nodes[pk] for pk in sorted(linked)], walks.islands("strong"))

    permitted = [way for way in usable if not way.audience or way.audience in survey.audiences]
    barred = {pk for pk, node in nodes.items() if not node.audiences <= survey.audiences}
    step_free = [way for way in permitted if way.step_free]
    reached = walks.reached_from(entrances)
    tests = {
        Kind.UNREACHABLE: reached,
        Kind.NO_WAY_OUT: walks.leading_to(entrances),
        Kind.PRIVATE_WAY_ONLY: _both_ways(Walks(nodes.values(), permitted, barred), entrances - barred),
        Kind.NO_STEP_FREE_WAY: _both_ways(Walks(nodes.values(), step_free, barred), entrances - barred),
    }
    # Each space is reported for the first test that it fails, which explains the later ones.
    left = [
        (place, node.pk)
        for place, poi in survey.bound
        if survey.is_navigable(place) and (node := graph.node(poi.poi_id))
    ]
    explained = {place.part for place, pk in left if pk not in reached}
    for kind, passing in tests.items():
        if kind == Kind.NO_STEP_FREE_WAY:  # nobody looks for one to a staircase
            left = [(place, pk) for place, pk in left if place.category not in STEPPED]
        faulty = [place for place, pk in left if pk not in passing]
        left = [(place, pk) for place, pk in left if pk in passing]
        # Entrances always pass the test, so they are not counted as passing spaces of their building.
        yield from _report(
            survey, kind, faulty, (place for place, _ in left if place.type != SpaceType.ENTRANCE)
        )
    islands = walks.islands("weak")
    entered = {islands[pk] for pk in entrances}
    strays = (node for pk, node in nodes.items() if islands[pk] not in entered and pk not in barred)
    yield from _stray(survey, (node for node in strays if node.storey.part not in explained))


def _report(survey: Survey, kind: Kind, faulty: list[Place], sound: Iterable[Place]) -> Iterator[Problem]:
    fault, advice = _WORDING[kind]
    return fold(
        survey,
        kind,
        faulty,
        sound,
        lambda place: f"{label(place)}的点位“{place.map_poi_id}”{fault}。{advice}",
        f"{fault}。{advice}",
    )


def _both_ways(walks: Walks, entrances: set[int]) -> set[int]:
    return walks.reached_from(entrances) & walks.leading_to(entrances)


def _stray(survey: Survey, nodes: Iterable[Node]) -> Iterator[Problem]:
    """POIs that no space depends on yet: one warning for each building."""
    by_part: dict[int, list[Node]] = defaultdict(list)
    for node in nodes:
        by_part[node.storey.part].append(node)
    for part, strays in by_part.items():
        first = strays[0]
        where = "室外" if part == OUTSIDE else f"“{first.storey.building}”"
        yield Problem(
            Kind.STRAY_POIS,
            (survey.buildings[part].space_id if part != OUTSIDE else "",),
            f"{where}有 {len(strays)} 个点位与出入口不连通：{some(node.poi_id for node in strays)}。"
            "请补上通道，或删除不用的点位。",
            map_poi_id=first.poi_id,
            part=part,
            building=first.storey.building,
            fix_model="navigation_poi",
            fix_pk=first.pk,
        )
