"""Clears away what an older drawing left on a floor and a newer one lacks."""

from django.db.models import Q

from navigation.importers.cad.building.rows import FloorRows
from navigation.importers.layout.stored import GENERATED
from navigation.importers.places.naming import UNNAMED_ROOM
from navigation.models import Closure, Path, Poi
from spaces.edits import Edit
from spaces.models import Recorded, Space
from spaces.places import DRAWN, SpaceType
from spaces.tables.staff_edits import StaffEdits


def clear_leftovers(rows: FloorRows, edit: Edit, staff: StaffEdits) -> list[Space]:
    """Gives the rooms that the drawing no longer has. They stay, since lessons may be held there."""
    if rows.is_first:
        return []
    floor = rows.floor
    edit.remove(list(Path.objects.filter(from_poi__location=floor, to_poi__location=floor, source=GENERATED)))
    derived = floor.pois.filter(source__in=(rows.key, GENERATED)).exclude(paths_in__isnull=False)
    edit.remove(unused([poi for poi in derived if poi.poi_id not in rows.network.points]))
    listed = {row["space_id"]: row for row in rows.spaces}
    kept, gone, changed = [], [], []
    for space in floor.children.filter(source=rows.key).select_related(*Space.located_through):
        row, edited, before = listed.get(space.space_id), staff.fields_of(space), space.recorded_values()
        is_own = space.space_id.startswith(DRAWN)
        if row is None and is_own and not (edited or _is_sought(space) or _is_referred_to(space)):
            gone.append(space)
            continue
        if row is None and space.outline and "outline" not in edited:
            space.outline = ""
            kept.append(space)
        if (
            space.map_poi_id.startswith(DRAWN)
            and not (row and row["map_poi_id"])
            and space.map_poi_id not in rows.network.borrowed
            and "map_poi_id" not in edited
        ):
            space.map_poi_id = ""
        # A blank cell keeps what is stored, so 未命名房间 would outlast the room's getting a number.
        if row and is_own and row["room_number"] and not row["name"] and "name" not in edited:
            space.name = ""
        changed += [space] if space.recorded_values() != before else []
    edit.update(changed)
    edit.remove(gone)
    return kept


def unused(pois: list[Poi]) -> list[Poi]:
    """Those that no path or closure ends at."""
    return [
        poi
        for poi in pois
        if not any(
            model.objects.filter(Q(from_poi=poi) | Q(to_poi=poi)).exists() for model in (Path, Closure)
        )
    ]


def _is_sought(space: Space) -> bool:
    return bool(space.room_number) or (space.type == SpaceType.ROOM and space.name != UNNAMED_ROOM)


def _is_referred_to(space: Space) -> bool:
    return any(
        model._base_manager.filter(**{relation.field.name: space}).exists()
        for relation in Space._meta.related_objects
        if isinstance(model := relation.related_model, type) and issubclass(model, Recorded)
    )
