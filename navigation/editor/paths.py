"""Joining POIs, and changing and deleting the paths between them."""

import math

from django.core.exceptions import ValidationError
from django.db.models import Q

from navigation.editor.outcome import ends_of, path_title
from navigation.models import PATH_KINDS, Closure, Path, Poi
from navigation.routing.graph import ELEVATOR, WALK
from spaces.edits import editing


def between_ends_of(path: Path) -> Q:
    one, other = path.from_poi_id, path.to_poi_id
    return Q(from_poi=one, to_poi=other) | Q(from_poi=other, to_poi=one)


def _check(path: Path) -> None:
    here, there = path.from_poi.location, path.to_poi.location
    if path.from_poi == path.to_poi:
        raise ValidationError("起点和终点不能是同一个点位。")
    if path.kind == ELEVATOR and here == there:
        raise ValidationError("电梯要连接不同的楼层。请选中点位，用“连到其他楼层”。")
    are_floors = here and there and here.level is not None and here.parent_id == there.parent_id
    if path.kind == WALK and are_floors and here and there and here.level != there.level:
        raise ValidationError("同一栋楼的两个楼层之间，请用电梯、楼梯、扶梯或坡道连接。")
    for twin in Path.objects.filter(between_ends_of(path), kind=path.kind).exclude(pk=path.pk):
        if twin.from_poi_id == path.from_poi_id or not (twin.one_way and path.one_way):
            raise ValidationError(f"这两个点位之间已经有{PATH_KINDS[path.kind]}了。")


def join(start: Poi, end: Poi, kind: str, name: str, one_way: bool) -> str:
    path = Path(from_poi=start, to_poi=end, kind=kind, name=name, one_way=one_way)
    _check(path)
    path.save()
    _open_door(start, end)
    _open_door(end, start)
    return f"在“{ends_of(path)}”添加{PATH_KINDS[kind]}{name and f'“{name}”'}"


def _open_door(door: Poi, inside: Poi) -> None:
    """A building imported without floors is a dead end at its door, until a floor is drawn behind it."""
    floor = inside.location
    if not floor or door.location_id != floor.parent_id:
        return
    outdoors = Q(from_poi=door, to_poi__location=None) | Q(to_poi=door, from_poi__location=None)
    if not door.passable or Path.objects.filter(outdoors).exists():
        door.passable = True
        if floor.level == 0:  # or a route would show the door on a plan of its own
            door.location = floor
        door.save()


def change_path(path: Path, kind: str, name: str, one_way: bool) -> str:
    path.kind, path.name, path.one_way = kind, name, one_way
    _check(path)
    path.save()
    return f"修改{path_title(path)}"


def reverse_path(path: Path) -> str:
    path.from_poi, path.to_poi = path.to_poi, path.from_poi
    _check(path)
    path.save()
    return f"调转{path_title(path)}的方向"


def confirm_path(path: Path) -> str:
    path.inferred = ""
    path.save()
    return f"确认{path_title(path)}属实"


def delete_path(path: Path) -> str:
    with editing() as edit:
        if Path.objects.filter(between_ends_of(path)).count() == 1:
            edit.remove(list(Closure.objects.filter(between_ends_of(path))))
        edit.remove([path])
    return f"删除{path_title(path)}"


def split_path(path: Path, middle: Poi) -> None:
    """Both halves keep the path's rules and closures."""
    if not path.from_poi.location_id == path.to_poi.location_id == middle.location_id:
        raise ValidationError("只能在同一层的通道中间添加点位。")
    halves = [(path.from_poi, middle), (middle, path.to_poi)]
    spans = [math.dist((one.x, one.y), (other.x, other.y)) for one, other in halves]
    closures = list(Closure.objects.filter(between_ends_of(path)))
    delete_path(path)
    for (one, other), span in zip(halves, spans, strict=True):
        ends = {"from_poi_id": one.pk, "to_poi_id": other.pk}
        length = path.length_m and round(path.length_m * span / (sum(spans) or 1), 2)
        Path(**path.recorded_values() | ends | {"length_m": length, "source": ""}).save()
        for closure in closures:
            Closure(**closure.recorded_values() | ends).save()
