"""Reads an import's drawings, and settles which floor each plan shows. Nothing is written."""

import hashlib
import secrets
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from shapely import LineString

from navigation.importers.cad.building.typical_floors import recognise_floor
from navigation.importers.cad.drawing import FloorDrawing
from navigation.importers.cad.floor_plan import FloorPlan
from navigation.importers.cad.reading import read_floors
from navigation.importers.cad.recognition.layers import LayerRole
from navigation.importers.cad.review.choices import ROLE_NAMES, Choices, choices_for
from navigation.importers.cad.sheet.titles import counted_together
from navigation.importers.cad.storage import dump_floors, load_floors
from navigation.importers.features import GROUND, UnreadableMapError, Use
from navigation.models import LayoutPart, Path, Poi
from spaces.floors import floor_label, parse_floor
from spaces.models import Space
from spaces.tables.files.floor_plans import PlanRequest
from spaces.tables.files.sources import SourceFile

_NO_FLOOR = "“{}”无法识别为楼层，请写成 B2、1F、3F 这样"
_SAY_FLOOR = "请在文件名里写上楼层（如“3F”），或单独导入它并填写楼层（命令行用 --floor 3F）"


@dataclass(frozen=True)
class DrawnFloor:
    file_name: str
    sheet: FloorDrawing
    plan: FloorPlan
    level: float | None
    key: str = ""
    """Tells the plans of one import apart."""

    @property
    def title(self) -> str:
        return self.file_name if self.level is None else f"{self.file_name}（{floor_label(self.level)}）"


@dataclass(frozen=True)
class Reading:
    found: list[DrawnFloor]
    """Every plan on the sheets."""
    taken: list[DrawnFloor]
    """One for each floor, and none if the report has got a fault."""
    skipped: set[str]
    """The keys of the plans that are left out on purpose."""
    choices: Choices


def read_building(files: Sequence[SourceFile], request: PlanRequest) -> Reading | None:
    """None if there is no plan to show."""
    report, faults = request.report, len(request.report.faults)
    if not (files := _without_stray_pdfs(files, request)):
        return None
    refusal, omission = _refusal(request), _omission(request)
    if refusal or omission:
        report.fault(files[0].name, refusal or omission)
        # What an upload omits can be filled in beside its drawings.
        if refusal or not request.workspace:
            return None
    found, choices = _recognised(files, request)
    levelled = list(map(_with_edges_closed, _with_levels(_as_corrected(found, request), request)))
    floors = _one_for_each_level(levelled, request)
    for floor in floors:
        for warning in (*floor.sheet.warnings, *floor.plan.warnings):
            report.warn(floor.title, warning)
    is_sound, corrected = len(report.faults) == faults, request.options.plan_floors
    kept = {floor.key: floor for floor in levelled}
    if is_sound:
        skipped = {floor.key for floor in found} - {floor.key for floor in floors}
    else:
        skipped = {key for key, floor in corrected.items() if floor is None}
    found = [kept.get(floor.key, floor) for floor in found]
    return Reading(found, floors if is_sound else [], skipped, choices) if found else None


def _recognised(files: Sequence[SourceFile], request: PlanRequest) -> tuple[list[DrawnFloor], Choices]:
    """Every plan on the sheets, with the level that its title or file name gives."""
    names, sheets, floors = [], [], []
    for done, file in enumerate(files):
        request.progress(f"读取图纸 {file.name}", done, len(files))
        try:
            sheets += (found := _sheets_of(file, request))
            names += [file.name] * len(found)
        except UnreadableMapError as error:
            request.report.fault(file.name, str(error))
    choices = choices_for(sheets, request)
    if recalled := [f"{layer}：{ROLE_NAMES[role]}" for layer, role in sorted(choices.recalled.items())]:
        request.report.note(f"沿用了以前为同一单位的图纸选定的图层用途：{'；'.join(recalled)}")
    for done, (name, sheet) in enumerate(zip(names, counted_together(sheets), strict=True)):
        request.progress(f"识别房间和门 {name}", done, len(sheets))
        key = f"{names[:done].count(name)} {name}"
        try:
            floors.append(DrawnFloor(name, sheet, recognise_floor(sheet, choices.roles), sheet.level, key))
        except UnreadableMapError as error:
            request.report.fault(name, str(error))
    return floors, choices


def _as_corrected(floors: list[DrawnFloor], request: PlanRequest) -> list[DrawnFloor]:
    """A plan for which the review's field was left empty keeps the level of its title."""
    corrected = []
    for floor in floors:
        if (written := request.options.plan_floors.get(floor.key, "")) is None:
            continue
        if (level := parse_floor(written)) is None and written:
            request.report.fault(floor.file_name, _NO_FLOOR.format(written))
        else:
            corrected.append(floor if level is None else replace(floor, level=level))
    if floors and all(request.options.plan_floors.get(floor.key, "") is None for floor in floors):
        request.report.fault(floors[0].file_name, "每张平面图都选了“不导入”，请至少保留一张")
    return corrected


def _sheets_of(file: SourceFile, request: PlanRequest) -> list[FloorDrawing]:
    kept = None
    if request.workspace:
        digest = hashlib.sha256(file.name.encode(errors="replace") + file.content).hexdigest()
        kept = request.workspace / f"drawing-{digest}"
    if kept and kept.exists():
        return load_floors(kept.read_bytes())

    def progress(step: str, done: int, total: int) -> None:
        request.progress(f"{step} {file.name}", done, total)

    sheets = read_floors(file.content, file.name, progress)
    if kept and kept.parent.exists():
        draft = kept.with_name(f".{secrets.token_hex(8)}")
        draft.write_bytes(dump_floors(sheets))
        draft.replace(kept)
    return sheets


def _without_stray_pdfs(files: Sequence[SourceFile], request: PlanRequest) -> list[SourceFile]:
    """A folder of tables may hold a note as a PDF, and a folder of drawings their prints."""
    drawings = {PurePath(file.name).stem for file in files if not _is_pdf(file)}
    kept = []
    for file in files:
        if _is_pdf(file) and request.has_other_files and not request.options.building:
            request.report.note(f"已跳过 {file.name}：如果它是楼层平面图，请写明楼栋后再导入")
        elif _is_pdf(file) and PurePath(file.name).stem in drawings:
            request.report.note(f"已跳过 {file.name}：已有同名的 CAD 图纸")
        else:
            kept.append(file)
    return kept


def _is_pdf(file: SourceFile) -> bool:
    return b"%PDF-" in file.content[:1024]


def _refusal(request: PlanRequest) -> str:
    """What can be told before the slow part."""
    options, actor = request.options, request.actor
    if not all(map(actor.may_import, (Space, Poi, Path, LayoutPart))):
        return "你没有权限导入图纸，请交给管理员"
    if unknown := set(options.layer_roles.values()) - {"", *LayerRole}:
        return f"没有“{min(unknown)}”这种图层用途"
    return ""


def _omission(request: PlanRequest) -> str:
    options = request.options
    if not options.building:
        return "不知道这张图纸画的是哪栋楼。请填写“图纸画的是哪栋楼”（命令行用 --building 楼栋名称）"
    if options.floor and parse_floor(options.floor) is None:
        return _NO_FLOOR.format(options.floor)
    return ""


def _with_levels(floors: list[DrawnFloor], request: PlanRequest) -> list[DrawnFloor]:
    """The floor that staff give is that of the only plan, or of the only one without, or the one to take."""
    report, given = request.report, parse_floor(request.options.floor)
    unknown = [floor for floor in floors if floor.level is None]
    if given is not None and len(floors) == 1:
        if floors[0].level not in (None, given):
            report.warn(floors[0].title, f"图名或文件名与填写的楼层不同，已按 {floor_label(given)} 导入")
        return [replace(floors[0], level=given)]
    if given is not None and (chosen := [floor for floor in floors if floor.level == given]):
        others = "、".join(floor.title for floor in floors if floor.level != given)
        if others:
            report.note(f"只导入了 {floor_label(given)}，未导入：{others}")
        return chosen
    if given is not None and len(unknown) == 1:
        return [replace(floor, level=given) if floor.level is None else floor for floor in floors]
    if given is not None and floors and not unknown:
        found = "、".join(floor.title for floor in floors)
        report.fault(floors[0].file_name, f"图纸里没有 {floor_label(given)}，只有：{found}")
    for name in dict.fromkeys(floor.file_name for floor in unknown):
        count = sum(floor.file_name == name for floor in floors)
        advice = (
            _SAY_FLOOR if count == 1 else f"图上有 {count} 张平面图，请绘图人员给每张加上图名，或分开保存"
        )
        advice = "请在下面填写它的楼层" if request.workspace else advice
        report.fault(name, f"从图名和文件名都看不出这是第几层。{advice}")
    return [floor for floor in floors if floor.level is not None]


def _with_edges_closed(floor: DrawnFloor) -> DrawnFloor:
    """Off the ground floor, a gallery's open side or a gap in the outer wall is a drop, and no way out."""
    if floor.level == GROUND:
        return floor
    edges = [door for door in floor.plan.doors if door.leads_outside and door.inferred]
    doors = [door for door in floor.plan.doors if door not in edges]
    walls = [*floor.plan.walls, *(LineString(edge.ends) for edge in edges)]
    return replace(floor, plan=replace(floor.plan, doors=doors, walls=walls))


def _one_for_each_level(floors: list[DrawnFloor], request: PlanRequest) -> list[DrawnFloor]:
    by_level = defaultdict(list)
    for floor in floors:
        by_level[floor.level].append(floor)
    chosen = []
    for same in by_level.values():
        # A sheet of bare walls, or a ceiling plan, often lies beside the floor's plan.
        first, *twins = [it for it in same if any(room.label.number for room in it.plan.rooms)] or same
        if twins:
            request.report.fault(
                twins[0].title, f"与 {first.title} 是同一层。每层只能有一张平面图；分区的图请绘图人员合成一张"
            )
        elif all(room.use in (Use.STAIRS, Use.ELEVATOR) for room in first.plan.rooms) and (
            not first.plan.rooms or first.plan.lost_numbers
        ):
            request.report.fault(
                first.title, "没有识别出房间或走廊。请核对墙和门所在的图层，或向绘图人员索取建筑平面图"
            )
        for other in (floor for floor in same if floor is not first and not twins):
            request.report.warn(other.title, f"图上没有房间号，已跳过；这一层用的是 {first.file_name}")
        chosen.append(first)
    return chosen
