"""Settles a drawn building when a map, a table or a merge brings its surroundings or its room list."""

from typing import Any

from navigation.models import LayoutPart, Placement, Poi
from spaces.edits import Edit
from spaces.models import Space
from spaces.places import DRAWN, SpaceType
from spaces.tables.report import Report


def after_import(sender: object, edit: Edit, report: Report, **signal: Any) -> None:
    _bind_new_rooms(edit, report)
    outlined, has_new_roads = set(), False
    for change in edit.changes:
        before, after = change.before or {}, change.after or {}
        if change.model == Space._meta.label_lower and after.get("type") == SpaceType.BUILDING:
            if after["outline"] != before.get("outline", ""):
                outlined.add(int(change.record))
        elif change.model == Poi._meta.label_lower:
            values = after or before
            has_new_roads |= values["location_id"] is None and not values["source"].startswith(DRAWN)
    placements = Placement.kept_by(edit.actor.buildings).select_related("building").order_by("pk")
    for placement in placements if outlined or has_new_roads else ():
        building = placement.building
        if building.pk in outlined or (has_new_roads and placement.state != Placement.State.UNPLACED):
            # SciPy would slow the start of every command.
            from navigation.importers.cad.building.placing.settling import settle

            settle(building, outline_is_new=building.pk in outlined).tell(report, building)


def _bind_new_rooms(edit: Edit, report: Report) -> None:
    spaces = (change.after for change in edit.changes if change.model == Space._meta.label_lower)
    parents = {it["parent_id"] for it in spaces if it and it["room_number"] and not it["outline"]}
    drawn = LayoutPart.objects.filter(source__startswith=DRAWN).values("location")
    for floor in Space.objects.filter(pk__in=drawn).order_by("pk") if parents else ():
        if parents & {floor.pk, floor.parent_id}:
            # Its modules would slow the start of every command.
            from navigation.importers.cad.building.binding import merge_listed_rooms

            merge_listed_rooms(floor, edit, report)


def after_merge(sender: object, pairs: list[tuple[Space, Space]], **signal: Any) -> None:
    building = pairs[0][0]
    if building.type == SpaceType.BUILDING and building.placements.exists():
        from navigation.importers.cad.building.placing.settling import settle

        settle(building, refit=True)
