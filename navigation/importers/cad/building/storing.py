"""Stores the floors of one building, inside the import's edit."""

from collections.abc import Sequence

from navigation.importers.cad.building.binding import merge_listed_rooms
from navigation.importers.cad.building.floors import DrawnFloor
from navigation.importers.cad.building.leftovers import clear_leftovers
from navigation.importers.cad.building.placing.arranging import arrange
from navigation.importers.cad.building.placing.settling import settle
from navigation.importers.cad.building.rows import FloorRows
from navigation.importers.cad.building.summary import notes_on, warnings_on
from navigation.importers.layout.shafts import join_floors
from navigation.importers.listing import listed
from navigation.models import Path
from spaces.edits import Edit
from spaces.floors import floor_label
from spaces.models import Space
from spaces.models.space import TYPE_NAMES
from spaces.places import DRAWN
from spaces.tables.files.floor_plans import Load, PlanRequest
from spaces.tables.files.sources import Sheet
from spaces.tables.loaders.hidden_rooms import address_of
from spaces.tables.loaders.locations import Locations
from spaces.tables.loaders.lookalikes import doubt_about_building
from spaces.tables.sheets.rows import Row, RowFault
from spaces.tables.staff_edits import StaffEdits

# A map that comes later replaces this, and a room list may still give the building its campus.
_NEW_BUILDINGS_SOURCE = f"{DRAWN}building"


def store_building(drawn: Sequence[DrawnFloor], request: PlanRequest, edit: Edit, load: Load) -> None:
    report = request.report
    try:
        building, floors = _containers(drawn, request, edit)
    except RowFault as fault:
        report.fault(drawn[0].file_name, str(fault))
        return
    has_new_floor = not all(floor.layout_parts.exists() for floor in floors)
    request.progress("对齐楼层", 0, 0)
    poses = arrange(building, list(zip(drawn, floors, strict=True)), report)
    staff, made = StaffEdits(Space), []
    for done, (one, floor) in enumerate(zip(drawn, floors, strict=True)):
        request.progress(f"生成通道 {one.title}", done, len(drawn))
        made.append(rows := FloorRows(one, floor, poses[floor], staff))
        for note in notes_on(rows):
            report.note(f"{one.title}：{note}")
        for warning in warnings_on(rows):
            report.warn(one.title, warning)
    load([sheet for rows in made for sheet in rows.sheets()])
    if report.faults:
        return
    request.progress("连接楼层和室外道路", 0, 0)
    links = join_floors(building)
    for warning in _unjoined(building, floors):
        report.warn(str(building), warning)
    if doubted := sum(bool(link.inferred) for link in links):
        report.note(f"{building}：{doubted} 处楼梯或电梯上下层没有对正，或中间缺了楼层，已连上，请核对")
    settle(building, refit=has_new_floor).tell(report, building)
    for rows in made:
        if lost := clear_leftovers(rows, edit, staff):
            report.warn(
                rows.drawn.title,
                f"新图纸里没有这些房间了，它们仍能查到，但没有路线：{listed(list(map(address_of, lost)))}",
            )
        merge_listed_rooms(rows.floor, edit, report)


def _containers(drawn: Sequence[DrawnFloor], request: PlanRequest, edit: Edit) -> tuple[Space, list[Space]]:
    """Found or made as for the rows of a table."""
    locations = Locations(edit, request.report, request.options.campus)
    sheet = Sheet(drawn[0].file_name, [], map_source=DRAWN)
    rows = [
        Row(sheet, 0, {}, {"building": request.options.building, "floor": floor_label(it.level or 0)})
        for it in drawn
    ]
    building = locations.building(rows[0])
    floors = [locations.floor(building, row) for row in rows]
    if building.pk is None:
        building.source = _NEW_BUILDINGS_SOURCE
        others = [
            it for it in locations.by_pk.values() if it.type == building.type and it.parent is building.parent
        ]
        if doubt := doubt_about_building(building.name, others):
            request.report.warn(sheet.name, doubt)
    locations.write()
    for kind, name in TYPE_NAMES.items():
        if new := [str(space) for space in locations.created if space.type == kind]:
            request.report.note(f"新建{name} {len(new)} 个：{listed(new)}")
    return building, floors


def _unjoined(building: Space, floors: Sequence[Space]) -> list[str]:
    mapped = building.children.filter(pois__isnull=False).distinct()
    if mapped.count() < 2:
        return []
    climbs = Path.objects.filter(from_poi__location__parent=building).exclude(kind="walk")
    joined = {pk for ends in climbs.values_list("from_poi__location", "to_poi__location") for pk in ends}
    return [
        f"{floor.name} 没有与其他楼层对得上的楼梯或电梯，请在地图编辑里连接"
        for floor in floors
        if floor.pk not in joined
    ]
