"""Whether each space has a POI, and the right one. These hold for any map provider."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

import shapely

from navigation.checks.grouping import fold
from navigation.checks.kinds import Kind
from navigation.checks.problems import Problem, Proposal, about, label, some
from navigation.checks.survey import Survey
from navigation.providers.protocol import MapPoi
from spaces.places import CONTAINERS, OUTSIDE, Place, SpaceType

# A room's POI is often at its door, or across the corridor from it.
FAR_FROM_OUTLINE_M = 8
# Ids are opaque unless at least this share of a building's rooms have their number in their POI's id.
NUMBERED_IDS_SHARE = 0.5


def gone(survey: Survey, proposals: Mapping[str, Proposal]) -> Iterator[Problem]:
    return fold(
        survey,
        Kind.POI_GONE,
        [place for place in survey.places if place.map_poi_id and place.map_poi_id not in survey.pois],
        (place for place, _ in survey.bound),
        lambda place: (
            f"{label(place)}绑定的点位“{place.map_poi_id}”在地图上已不存在，暂时无法导航。请重新绑定。"
        ),
        "绑定的点位在地图上都已不存在，暂时无法导航。请重新导入地图，或重新绑定。",
        proposals,
    )


def unmapped(survey: Survey, proposals: Mapping[str, Proposal]) -> Iterator[Problem]:
    parents = {place.parent_id for place in survey.places}

    def lacks_poi(place: Place) -> bool:
        """A space with children is checked through them. An empty floor may use its lift hall's POI."""
        if place.map_poi_id or place.space_id in parents or not survey.is_navigable(place):
            return False
        return place.type not in CONTAINERS or not survey.snapshot.map.poi_of(place, survey.audiences)

    return fold(
        survey,
        Kind.UNMAPPED,
        list(filter(lacks_poi, survey.places)),
        (place for place, _ in survey.bound),
        lambda place: f"{label(place)}还没有绑定点位，无法导航。请为它选择“地图点位”。",
        "都还没有绑定点位，无法导航。请绑定点位；如果这里还没有地图，请先导入。",
        proposals,
    )


def wrong(survey: Survey) -> list[Problem]:
    """Every sign that a space is bound to a POI which is not its own."""
    return [*elsewhere(survey), *shared(survey), *outside_outline(survey), *drifted(survey)]


def elsewhere(survey: Survey) -> Iterator[Problem]:
    def wording(place: Place) -> str:
        poi = survey.pois[place.map_poi_id]
        ours = f"{place.building} {place.floor}".strip() or "室外"
        theirs = f"{poi.building} {poi.floor or ''}".strip() if poi.building else "室外"
        unknown = survey.whereabouts(poi).parts == frozenset()
        advice = "如果只是楼名叫法不同，请把它加为楼栋的别名；否则请" if unknown else "请"
        return (
            f"“{place.name}”登记在“{ours}”，它绑定的点位“{poi.poi_id}”却在“{theirs}”，会把人带错地方。"
            f"{advice}改绑点位，或更正所在位置。"
        )

    faulty, sound = list[Place](), list[Place]()
    for place, poi in survey.bound:
        (faulty if is_elsewhere(survey, place, poi) else sound).append(place)
    whole = "绑定的点位都在别的楼栋或楼层。请核对地图上的楼名和楼层；如果只是叫法不同，请把它加为别名。"
    for problem in fold(survey, Kind.POI_ELSEWHERE, faulty, sound, wording, whole):
        place = survey.directory.by_id[problem.space_id]
        parts = () if problem.space_ids else survey.whereabouts(survey.pois[place.map_poi_id]).parts
        if set(parts or ()) - {place.part, OUTSIDE}:
            limited = f"{label(place)}绑定的点位“{place.map_poi_id}”在别的楼栋，会把人带错地方。请改绑点位。"
            problem = replace(problem, limited_message=limited)
        yield problem


def is_elsewhere(survey: Survey, place: Place, poi: MapPoi) -> bool:
    parts, floor_ids = survey.whereabouts(poi)
    if parts is None:
        return False
    if place.part not in parts:  # a door may be mapped from the outside
        return not (OUTSIDE in parts and place.type in (SpaceType.BUILDING, SpaceType.ENTRANCE))
    return bool(place.floor_id) and floor_ids is not None and place.floor_id not in floor_ids


def shared(survey: Survey) -> Iterator[Problem]:
    for poi_id, bound in survey.directory.by_poi.items():
        if len(bound) < 2 or poi_id not in survey.pois or len(holders := survey.holders(poi_id)) < 2:
            continue
        poi = survey.pois[poi_id]
        suspect = min(holders, key=lambda place: (_likeness(survey, place, poi), -place.pk))
        message = (
            f"点位“{poi_id}”同时绑定了 {len(holders)} 个空间：{some(map(label, holders))}。"
            "请改绑不对的那个；如果它们本是同一处，请合并。"
        )
        limited = f"{label(suspect)}绑定的点位“{poi_id}”也被别的楼栋的空间绑定了。请核对，绑错了就改绑。"
        if all(place.part == suspect.part for place in holders):
            limited = ""
        yield about(
            suspect, Kind.POI_SHARED, message, subject=(poi_id,), among=holders, limited_message=limited
        )


def _likeness(survey: Survey, place: Place, poi: MapPoi) -> tuple[bool, ...]:
    """Sorts the likeliest owner last. A number that the POI does not bear counts against a room."""
    words = survey.words(place)
    return (
        not is_elsewhere(survey, place, poi),
        not words.has_drifted(place, poi.name),
        words.number_of(place) in words.numbers_in_id(poi.poi_id) | words.read(poi.name).numbers,
        not place.room_number,
    )


def outside_outline(survey: Survey) -> Iterator[Problem]:
    outlines = survey.outlines
    for place, poi in survey.bound:
        if place.pk not in outlines or poi.x is None or poi.y is None or is_elsewhere(survey, place, poi):
            continue
        outline = shapely.from_wkt(outlines[place.pk], on_invalid="ignore")
        if outline and (metres := outline.distance(shapely.Point(poi.x, poi.y))) > FAR_FROM_OUTLINE_M:
            message = (
                f"{label(place)}绑定的点位“{poi.poi_id}”在它的轮廓之外 {metres:.0f} 米。"
                "请核对点位的坐标和空间的轮廓，或改绑点位。"
            )
            yield about(place, Kind.OUTSIDE_OUTLINE, message)


def drifted(survey: Survey) -> Iterator[Problem]:
    """A POI that is elsewhere or bound twice has an error already, which explains its name."""
    rooms = [
        (place, poi)
        for place, poi in survey.bound
        if place.type not in CONTAINERS and len(survey.holders(poi.poi_id)) == 1
        if not is_elsewhere(survey, place, poi)
    ]
    swapped = _with_another_rooms_id(survey, rooms)
    faulty, sound = list[Place](), list[Place]()
    for place, poi in rooms:
        is_faulty = place.pk in swapped or (poi.name and survey.words(place).has_drifted(place, poi.name))
        (faulty if is_faulty else sound).append(place)

    def wording(place: Place) -> str:
        poi = survey.pois[place.map_poi_id]
        says = "的编号像是另一个房间的" if place.pk in swapped else f"在地图上叫“{poi.name}”"
        return (
            f"{label(place)}绑定的点位“{poi.poi_id}”{says}，两边对不上。"
            "如果绑错了，请改绑；如果是改了名或换了号，请把空间和点位的名称改成一致。"
        )

    whole = "与所绑定点位的名称或房间号都对不上。请核对是否整体换过号，再改绑或改名。"
    return fold(survey, Kind.NAME_DRIFT, faulty, sound, wording, whole)


def _with_another_rooms_id(survey: Survey, rooms: list[tuple[Place, MapPoi]]) -> set[int]:
    """Where POIs have no names but ids like `a-302`, the rooms whose POI's id has another number."""
    agreeing: dict[int, int] = defaultdict(int)
    differing: dict[int, list[int]] = defaultdict(list)
    for place, poi in rooms:
        words = survey.words(place)
        if place.room_number and (numbers := words.numbers_in_id(poi.poi_id)):
            if place.room_number in numbers or words.number_of(place) in numbers:
                agreeing[place.part] += 1
            elif not words.read(poi.name).numbers and poi.name != place.name:
                differing[place.part].append(place.pk)
    return {
        pk
        for part, pks in differing.items()
        if agreeing[part] >= NUMBERED_IDS_SHARE * (agreeing[part] + len(pks))
        for pk in pks
    }
