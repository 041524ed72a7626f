"""What an import tells staff about each floor that it drew."""

from collections import Counter
from collections.abc import Iterable, Iterator

from navigation.importers.cad.building.binding import bound_note
from navigation.importers.cad.building.rows import FloorRows
from navigation.importers.features import GROUND, Area, Use
from navigation.importers.layout.network import cut_off
from navigation.importers.listing import counts, listed
from spaces.models import Space
from spaces.places import CONTAINERS, DRAWN, PRIVATE


def notes_on(rows: FloorRows) -> Iterator[str]:
    plan = rows.drawn.plan
    uses = Counter(room.use for room in plan.rooms)
    read = {
        "房间": uses[Use.ROOM],
        "走廊和大厅": uses[Use.HALLWAY],
        "楼梯间": uses[Use.STAIRS],
        "电梯井": uses[Use.ELEVATOR],
        "门": len(plan.doors),
        "楼门": len(rows.entrances),
        "挑空和井道": len(plan.voids),
    }
    yield f"读到：{counts(read)}"
    if taken := [space for space in rows.bound.values() if not space.space_id.startswith(DRAWN)]:
        yield f"{len(taken)} 个房间对上了已有的房间，沿用它们的空间ID、名称和开放范围"
    if confirmed := [n for key, n in rows.expected.items() if rows.bound.get(key) in taken]:
        yield bound_note(confirmed)
    if hidden := sum(row["audience"] == PRIVATE for row in rows.spaces):
        yield f"{hidden} 间办公室、机房和库房先设为不公开；需要导航的，请在后台改它们的开放范围"
    rooms = [area for area in rows.areas if area.use == Use.ROOM]
    if unnamed := sum(
        not (area.label.name or area.label.number or area.id in rows.expected) for area in rooms
    ):
        yield f"{unnamed} 个房间在图上没有房间号或名称，可以在地图编辑里补上"
    if shared := [area for area in rooms if area.has_open_side]:
        yield f"没有被墙围合的房间（{len(shared)} 个）：{_names(shared)}"
    if inferred := Counter(door.inferred for door in plan.doors if door.inferred):
        yield f"图上没有画出、请核对的通道：{counts(inferred)}"


def warnings_on(rows: FloorRows) -> Iterator[str]:
    yield from rows.network.warnings
    floor, apart = rows.floor, cut_off(rows.features, rows.network)
    if apart := [area for area in apart if area in rows.areas and (area.label.name or area.label.number)]:
        yield f"走不到楼梯、电梯或楼门的房间（{len(apart)} 个），请在地图编辑里补上门：{_names(apart)}"
    if rows.drawn.level == GROUND and not rows.entrances:
        yield "没有找到通向室外的门，请在地图编辑里添加楼门"
    numbers = Counter(area.label.number for area in rows.areas if area.label.number)
    if repeated := [number for number, count in numbers.items() if count > 1]:
        yield f"图上重复的房间号：{listed(repeated)}"
    rooms = (
        Space.objects.filter(parent__parent=floor.parent).exclude(type__in=CONTAINERS).exclude(room_number="")
    )
    here = {space.pk for space in rows.bound.values()}
    stored = list(rooms.values_list("pk", "parent", "room_number", "outline"))
    unplaced = [n for pk, parent, n, outline in stored if parent == floor.pk and not (outline or pk in here)]
    waiting = {
        number
        for key, number in rows.expected.items()
        if not (key in rows.bound and rows.bound[key].room_number)
    }
    if unlisted := sorted(waiting.difference(unplaced)):
        yield (
            f"标准层上的房间号是别的楼层的，{len(unlisted)} 个房间还没有房间号。"
            f"如果它们是 {listed(unlisted)}，导入有这些房间号的房间表就会自动对上；"
            "否则请在地图编辑里点击房间，再点“修改名称、别名和开放范围”填写房间号"
        )
    if missing := [number for number in unplaced if number not in waiting]:
        yield f"这一层已有、图上没有找到的房间（{len(missing)} 个）：{listed(missing)}"
    new = {area.label.number for area in rows.areas if area.id not in rows.bound}
    if elsewhere := [number for _, parent, number, _ in stored if parent != floor.pk and number in new]:
        yield f"别的楼层也有这些房间号，请核对楼层是否填对：{listed(elsewhere)}"


def _names(areas: Iterable[Area]) -> str:
    return listed([area.label.number or area.label.name or "未命名" for area in areas])
