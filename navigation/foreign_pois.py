"""Stops a limited editor from using other buildings' POIs: a POI takes the audience of its bound room."""

from collections.abc import Collection, Iterator
from typing import cast

from django.conf import settings

from navigation.campus_map import CampusMap
from navigation.models import Poi
from spaces.access.side_effects import SPACE, LimitedEdit
from spaces.history.journal import batches
from spaces.models import Change, Desk
from spaces.places import CONTAINERS, OUTSIDE

_POI, _DESK = Poi._meta.label_lower, Desk._meta.label_lower


def foreign_bindings(edit: LimitedEdit) -> Iterator[tuple[Change, str]]:
    yield from _new_bindings(edit)
    yield from _hidden_by_old_bindings(edit)
    for change, poi_id in edit.giving(_POI, "poi_id"):
        # An editor may restore a deleted POI that was their own.
        if _awaited_elsewhere(edit, poi_id) and not _was_theirs(edit, change):
            yield change, f"点位ID“{poi_id}”已被其他楼栋使用，请换一个。"
    for change, room in edit.giving(_POI, "inside_id"):
        if (place := edit.before.directory.by_pk.get(int(room))) and edit.is_anothers(place):
            yield change, "点位所在的房间不在你负责的楼栋里。"


def _new_bindings(edit: LimitedEdit) -> Iterator[tuple[Change, str]]:
    bindings = [*edit.giving(SPACE, "map_poi_id"), *edit.giving(_DESK, "map_poi_id")]
    parts = _parts_of(edit, {poi_id for _, poi_id in bindings})
    for change, poi_id in bindings:
        part = parts.get(poi_id)
        # A building, a floor or a desk hides nothing, and its door may be mapped from the outside.
        hides = change.model == SPACE and (change.after or {})["type"] not in CONTAINERS
        if part is None:
            is_foreign = _awaited_elsewhere(edit, poi_id)
        else:
            is_foreign = part not in edit.buildings and (hides or part != OUTSIDE)
        if is_foreign:
            yield change, f"点位“{poi_id}”不在你负责的楼栋里，不能绑定。"


def _hidden_by_old_bindings(edit: LimitedEdit) -> Iterator[tuple[Change, str]]:
    """A room that someone else bound to another building's POI cannot be made less public."""
    moves = [
        change
        for change in edit.changes
        if change.model == SPACE and change.before and change.after
        if any(
            change.before[field] != change.after[field] for field in ("audience_id", "enabled", "parent_id")
        )
    ]
    if not moves:
        return
    stricter = [
        place
        for part in edit.buildings
        for place in edit.after.sections.get(part, ())
        if place.map_poi_id and place.type not in CONTAINERS
        if (old := edit.before.directory.by_pk.get(place.pk)) and not place.audiences <= old.audiences
    ]
    parts = _parts_of(edit, {place.map_poi_id for place in stricter})
    for place in stricter:
        if parts.get(place.map_poi_id, OUTSIDE) not in (OUTSIDE, *edit.buildings):
            cause = next((change for change in moves if change.record == str(place.pk)), moves[0])
            yield cause, f"“{place.name}”绑定着其他楼栋的点位，收紧它的开放范围会影响那里，请先改绑。"


def _parts_of(edit: LimitedEdit, poi_ids: Collection[str]) -> dict[str, int]:
    """The building of each POI that the map has."""
    parts = {}
    for batch in batches(poi_ids):
        for poi_id, location in Poi.objects.filter(poi_id__in=batch).values_list("poi_id", "location"):
            holder = location and (
                edit.before.directory.by_pk.get(location) or edit.after.by_pk.get(location)
            )
            parts[poi_id] = holder.part if holder else OUTSIDE
    if settings.MAP_PROVIDER_URL:
        service = cast(CampusMap, edit.before.map).service
        parts |= {poi_id: part for poi_id in poi_ids if (part := service.part_of(poi_id)) is not None}
    return parts


def _awaited_elsewhere(edit: LimitedEdit, poi_id: str) -> bool:
    """Whether a space or desk that is not the editor's is bound to this id."""
    directory = edit.before.directory
    served = (directory.by_pk.get(d.serves_id or 0) for d in edit.before.desks if d.map_poi_id == poi_id)
    return any(not place or edit.is_anothers(place) for place in (*directory.by_poi.get(poi_id, ()), *served))


def _was_theirs(edit: LimitedEdit, change: Change) -> bool:
    return Change.objects.filter(model=_POI, record=change.record, part__in=edit.buildings).exists()
