"""Adding floors, and outlining buildings and floors."""

import shapely
from django.core.exceptions import ValidationError
from django.db.models import Q

from spaces.geometry.outlines import parse_outline
from spaces.models import Space
from spaces.models.space import only_campus
from spaces.places import SpaceType
from spaces.resolver import normalise


def add_floor(building: Space, name: str) -> str:
    floor = Space(parent=building, type=SpaceType.FLOOR, name=name)
    try:
        floor.clean()
    except ValidationError:
        raise ValidationError(f"无法从“{name}”看出是第几层，请写成 6F、B1 或六楼。") from None
    if twin := building.children.filter(Q(level=floor.level) | Q(name=floor.name)).first():
        raise ValidationError(f"已经有“{twin}”了。")
    floor.save()
    return f"新增楼层“{floor}”"


def outline_space(space: Space, outline: str) -> str:
    verb = "重画" if space.outline else "画出"
    space.outline = valid_outline(outline)
    space.save()
    if space.placements.exists():
        # SciPy would slow the start of every worker.
        from navigation.importers.cad.building.placing.settling import settle

        settle(space, outline_is_new=True)
    return f"{verb}“{space}”的轮廓"


def outline_building(name: str, outline: str) -> str:
    """A name that no building has makes a new one."""
    same = buildings_called(name)
    if len(same) > 1:
        raise ValidationError(f"有不止一栋楼叫“{name}”。请先在上方选择那栋楼，再画它的轮廓。")
    if same:
        return outline_space(same[0], outline)
    outdoors = Space.objects.filter(parent__type=SpaceType.CAMPUS).exclude(type=SpaceType.BUILDING)
    if normalise(name) in map(normalise, outdoors.values_list("name", flat=True)):
        raise ValidationError(f"室外已经有叫“{name}”的地点了，它不是楼栋。请换个名称，或用“画房间”来画它。")
    Space(parent=only_campus(), type=SpaceType.BUILDING, name=name, outline=valid_outline(outline)).save()
    return f"新增楼栋“{name}”并画出轮廓"


def buildings_called(name: str) -> list[Space]:
    """By their names, or else by their aliases."""
    key = normalise(name)
    rows = list(Space.objects.filter(type=SpaceType.BUILDING).values_list("pk", "name", "aliases"))
    named = [pk for pk, own, _ in rows if normalise(own) == key]
    found = named or [pk for pk, _, aliases in rows if key in map(normalise, aliases)]
    return list(Space.objects.filter(pk__in=found))


def valid_outline(outline: str) -> str:
    try:
        standard = parse_outline(outline)
    except ValueError:
        raise ValidationError("轮廓至少要有三个角，请重画。") from None
    if not shapely.from_wkt(standard).is_valid:
        raise ValidationError("轮廓的边不能交叉或重叠，请沿着墙依次点击各个角。")
    return standard
