"""Joining POIs, and changing, closing and deleting the paths between them."""

import math
from datetime import datetime

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.utils import timezone

from navigation.editor.outcome import path_title, places_of
from navigation.models import PATH_KINDS, Closure, Path, Poi
from navigation.routing.graph import ELEVATOR, WALK
from spaces.edits import editing


def _between(path: Path) -> Q:
    one, other = path.from_poi_id, path.to_poi_id
    return Q(from_poi=one, to_poi=other) | Q(from_poi=other, to_poi=one)


def in_force() -> QuerySet[Closure]:
    now = timezone.now()
    return Closure.objects.exclude(starts__gt=now).exclude(ends__lte=now)


def _check(path: Path) -> None:
    here, there = path.from_poi.location, path.to_poi.location
    if path.from_poi == path.to_poi:
        raise ValidationError("起点和终点不能是同一个点位。")
    if path.kind == ELEVATOR and here == there:
        raise ValidationError("电梯要连接不同的楼层。请选中点位，用“连到其他楼层”。")
    are_floors = here and there and here.level is not None and here.parent_id == there.parent_id
    if path.kind == WALK and are_floors and here and there and here.level != there.level:
        raise ValidationError("同一栋楼的两个楼层之间，请用电梯、楼梯、扶梯或坡道连接。")
    for twin in Path.objects.filter(_between(path), kind=path.kind).exclude(pk=path.pk):
        if twin.from_poi_id == path.from_poi_id or not (twin.one_way and path.one_way):
            raise ValidationError(f"这两个点位之间已经有{PATH_KINDS[path.kind]}了。")


def join(start: Poi, end: Poi, kind: str, name: str, one_way: bool) -> str:
    path = Path(from_poi=start, to_poi=end, kind=kind, name=name, one_way=one_way)
    _check(path)
    path.save()
    _open_door(start, end)
    _open_door(end, start)
    return f"在{places_of(path)}添加{PATH_KINDS[kind]}{name and f'“{name}”'}"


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
        if Path.objects.filter(_between(path)).count() == 1:
            edit.remove(list(Closure.objects.filter(_between(path))))
        edit.remove([path])
    return f"删除{path_title(path)}"


def split_path(path: Path, middle: Poi) -> None:
    """Both halves keep the path's rules and closures."""
    if not path.from_poi.location_id == path.to_poi.location_id == middle.location_id:
        raise ValidationError("只能在同一层的通道中间添加点位。")
    halves = [(path.from_poi, middle), (middle, path.to_poi)]
    spans = [math.dist((one.x, one.y), (other.x, other.y)) for one, other in halves]
    closures = list(Closure.objects.filter(_between(path)))
    delete_path(path)
    for (one, other), span in zip(halves, spans, strict=True):
        ends = {"from_poi_id": one.pk, "to_poi_id": other.pk}
        length = path.length_m and round(path.length_m * span / (sum(spans) or 1), 2)
        Path(**path.recorded_values() | ends | {"length_m": length, "source": ""}).save()
        for closure in closures:
            Closure(**closure.recorded_values() | ends).save()


def close_path(path: Path, reason: str, ends: datetime | None) -> str:
    now = timezone.now().replace(microsecond=0)
    if in_force().filter(_between(path)).exists():
        raise ValidationError("这条通道已经封闭了。")
    if ends and ends <= now:
        raise ValidationError("恢复通行的时间须晚于现在。")
    closure = Closure(from_poi=path.from_poi, to_poi=path.to_poi, starts=now, ends=ends, reason=reason)
    closure.clean()
    closure.save()
    return f"封闭{path_title(path)}"


def reopen_path(path: Path) -> str:
    closures = list(in_force().filter(_between(path)))
    if not closures:
        raise ValidationError("这条通道现在没有封闭。")
    now = timezone.now()
    whole = now.replace(microsecond=0)  # as forms and tables write it
    for closure in closures:
        closure.ends = now if closure.starts and closure.starts >= whole else whole
        closure.save()
    return f"解除{path_title(path)}的封闭"
