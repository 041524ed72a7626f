"""Tells staff, by name, what a map has that people will not find: what was left out, and what is hidden."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set

from navigation.importers.features import SHAFTS, Area, Door, MapFeatures, Spot, Use
from navigation.importers.storing.rows import Row
from navigation.importers.storing.stored import Stored
from spaces.places import SpaceType

# Enough for every one on a campus. A city's would bury the rest of the report.
_MOST_NAMED = 200
_SHUT = "地图标为上锁、停用或禁止进入，因此不公开、路线也不经过的"
_NO_WAY = "附近没有道路、被围墙或水面隔开，或所在楼层没有室内图的"


def omissions(
    features: MapFeatures, spaces: Sequence[Row], stored: Stored, typed_in: Set[str]
) -> Iterator[str]:
    listed = {row["space_id"].rpartition("-L")[0] for row in spaces}.union(typed_in)
    left_out: dict[str, list[str]] = defaultdict(list)
    buildings = {building.label.name for building in features.buildings}
    lost = {s.id: s.label.name for s in features.spots if s.id not in listed and not stored.is_others(s)}
    gates = (d for d in features.doors if d.id not in listed and (d.is_way_in or not d.levels))
    lost |= {gate.id: gate.label.name for gate in gates if gate.label.name not in buildings}
    if names := list(filter(None, lost.values())):
        left_out[_NO_WAY] = names
    for spot, why in features.left_out:
        left_out[why].append(spot.label.name)
    if left_out:
        reasons = (f"{why}（{len(names)} 处）：{_named(names)}" for why, names in left_out.items())
        yield f"有名称但没有导入的共 {sum(map(len, left_out.values()))} 处。{'；'.join(reasons)}"
    unmapped = [row for row in spaces if row["type"] == SpaceType.FACILITY and not row["map_poi_id"]]
    if names := [row["name"] for row in unmapped if row.get("building") and row["category"] not in SHAFTS]:
        yield f"楼内没有通道可到、只能导航到所在楼栋的地点（{len(names)} 处）：{_named(names)}"
    if names := [row["name"] for row in unmapped if not row.get("building")]:
        yield f"没有道路可到的室外地点（{len(names)} 处）：{_named(names)}"
    yield from _hidden(features)


def _hidden(features: MapFeatures) -> Iterator[str]:
    """The import's own summary names the rooms."""
    places: list[Area | Spot] = [
        *(a for a in features.areas if a.use != Use.ROOM),
        *features.spots,
        *features.lifts,
    ]
    doors: dict[str, Door] = {door.id: door for door in features.doors if door.access.private}
    hidden = {
        "楼栋": [b.label.name for b in features.buildings if b.private and b.label.name],
        "门": [door.label.name or door.id for door in doors.values()],
        "地点和区域": [p.label.name or p.id for p in places if p.access.private and p.id not in doors],
        "道路": list(
            {line.id: line.name or line.id for line in features.lines if line.access.private}.values()
        ),
    }
    for what, names in hidden.items():
        if names:
            names.sort(key=lambda name: name.startswith(("osm-", "imdf-")))
            yield f"{_SHUT}{what}（{len(names)} 处）：{_named(names)}"


def _named(names: Iterable[str]) -> str:
    counted = [name if count == 1 else f"{name} ×{count}" for name, count in Counter(names).items()]
    return "、".join(counted[:_MOST_NAMED]) + (" 等" if len(counted) > _MOST_NAMED else "")
