"""Stands a building on the campus, by its outline or by two points, and joins it to the paths outside."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import shapely
from django.core.exceptions import PermissionDenied, ValidationError
from shapely.geometry.base import BaseGeometry

from navigation.importers.cad.building.placing.approaches import approaches_of, join_doors, outer_doors
from navigation.importers.cad.building.placing.fitting import GOOD_OVERLAP, LEAST_OVERLAP, fit
from navigation.importers.cad.building.placing.moving import move_floors, pose_of, save_placement
from navigation.importers.cad.building.placing.pose import Pose
from navigation.importers.features import GROUND, XY
from navigation.importers.layout.parts import rounded
from navigation.importers.layout.stored import shape_of
from navigation.models import Placement, Poi
from spaces.edits import editing
from spaces.models import Space
from spaces.places import DRAWN, SpaceType
from spaces.tables.report import Report

State = Placement.State
# A fit that moves the building less than this is the same fit.
_SAME_FIT_M = 0.5
_NEAREST_POINTS_M = 3.0
_MOST_STRETCH = 0.2
_CORRECT = "请管理员在后台“图纸位置”里核对，用两个点即可校正"


@dataclass
class Remarks:
    """Worded for staff."""

    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def tell(self, report: Report, building: Space) -> None:
        for note in self.notes:
            if f"{building}：{note}" not in report.notes:
                report.note(f"{building}：{note}")
        for warning in self.warnings:
            if all((told.file, told.message) != (str(building), warning) for told in report.warnings):
                report.warn(str(building), warning)


def settle(building: Space, *, refit: bool = False, outline_is_new: bool = False) -> Remarks:
    """Fits the building if that is due, and joins its doors. Nothing for one that has no drawings.

    `refit` tries a doubtful fit again, as when another floor has come. Staff's placing is never overruled.
    """
    with editing() as edit:
        placement = building.placements.order_by("pk").first()
        if not placement:
            return Remarks()
        building, has_moved = Space.stored([building.pk])[building.pk], False
        is_untried = placement.state == State.UNPLACED and not placement.doubt
        is_due = is_untried or outline_is_new or (refit and placement.doubt)
        may_move = edit.actor.buildings is None or not approaches_of(building).exists()
        if is_due and may_move and building.outline and placement.state != State.FIXED:
            has_moved = _fit_again(building, placement)
        return _joined(building, placement, has_moved)


def fit_to_outline(building: Space) -> Remarks:
    """At staff's wish, so it overrules their earlier placing."""
    with editing():
        building, placement = _movable(building)
        if not building.outline or _has_plans_outline(building):
            raise ValidationError("校园地图上没有这栋楼的轮廓，请用两个点来放置。")
        return _joined(building, placement, _fit_again(building, placement))


def confirm_placement(building: Space) -> Remarks:
    with editing():
        building, placement = _movable(building)
        if placement.state == State.UNPLACED and not building.outline:
            raise ValidationError("这栋楼还没有放到校园地图上，请先用两个点来放置。")
        save_placement(placement, pose_of(placement), State.FIXED, "")
        return _joined(building, placement, has_moved=False)


def place_by_two_points(
    building: Space, points: Sequence[XY], targets: Sequence[XY], *, drawn_only: bool = False
) -> Remarks:
    """Turns and shifts the building so that two points of its plan come to their targets on the campus."""
    apart, wanted = math.dist(*points), math.dist(*targets)
    if min(apart, wanted) < _NEAREST_POINTS_M:
        raise ValidationError(f"两个点至少要相距 {_NEAREST_POINTS_M:g} 米，最好选楼的两个对角。")
    if abs(wanted / apart - 1) > _MOST_STRETCH:
        raise ValidationError(
            f"两个点在图纸上相距 {apart:.1f} 米，在校园地图上却相距 {wanted:.1f} 米，可能没有点在同一处。"
        )
    move = Pose.taking(np.array(points) @ np.array([1, 1j]), np.array(targets) @ np.array([1, 1j]))
    with editing():
        building, placement = _movable(building)
        takes_outline = not building.outline or _has_plans_outline(building)
        move_floors(building, move, drawn_only=drawn_only)
        save_placement(placement, pose_of(placement).then(move), State.FIXED, "")
        if takes_outline:
            building.outline = shapely.to_wkt(rounded(stored_footprint(building)), rounding_precision=3)
            building.save()
        return _joined(building, placement, has_moved=True)


def fitted(
    building: Space, footprint: BaseGeometry, doors: Sequence[XY], upright: float = 0.0
) -> tuple[Pose, str, str]:
    """The move that fits a plan to the building's outline, the state that it gives, and any doubt."""
    mapped = building.children.filter(type=SpaceType.ENTRANCE).exclude(source__startswith=DRAWN)
    entrances = Poi.objects.filter(poi_id__in=mapped.values("map_poi_id")).values_list("x", "y")
    found = fit(footprint, shape_of(building), upright, doors, list(entrances))
    overlap = f"图纸与楼栋轮廓只有 {found.overlap:.0%} 重合"
    if found.overlap < LEAST_OVERLAP:
        return found.pose, State.UNPLACED, f"{overlap}，没有放到校园地图上"
    doubts = [overlap] * (found.overlap < GOOD_OVERLAP)
    doubts += ["图纸换个朝向也一样吻合，朝向可能不对"] * found.is_ambiguous
    return found.pose, State.FITTED, "；".join(doubts)


def footprint_of(outlines: Mapping[float, BaseGeometry]) -> BaseGeometry:
    """By level. A basement often reaches far beyond the building."""
    above = [shape for level, shape in outlines.items() if level >= GROUND]
    return shapely.union_all(above or list(outlines.values()))


def stored_footprint(building: Space) -> BaseGeometry:
    floors = building.children.filter(type=SpaceType.FLOOR, source__startswith=DRAWN).exclude(outline="")
    return footprint_of({floor.level or GROUND: shape_of(floor) for floor in floors})


def _movable(building: Space) -> tuple[Space, Placement]:
    with editing() as edit:
        if edit.actor.buildings is not None:
            raise PermissionDenied("放置楼栋涉及室外的道路，请交给管理员。")
    placement = building.placements.order_by("pk").first()
    if not placement or stored_footprint(building).is_empty:
        raise ValidationError("这栋楼没有导入过图纸。")
    return Space.stored([building.pk])[building.pk], placement


def _has_plans_outline(building: Space) -> bool:
    """As it has if staff placed it where the campus had none. Floors that came since may have added to it."""
    return building.source in ("", f"{DRAWN}building") and any(
        shapely.hausdorff_distance(shape_of(building), shape) < _SAME_FIT_M / 5
        for shape in (stored_footprint(building), *map(shape_of, building.children.exclude(outline="")))
    )


def _fit_again(building: Space, placement: Placement) -> bool:
    """Whether the building moved."""
    footprint = stored_footprint(building)
    if footprint.is_empty:
        return False
    doors = [(poi.x, poi.y) for poi in outer_doors(building)]
    move, state, doubt = fitted(building, footprint, doors, upright=-placement.rotation)
    has_moved = move.furthest_move(footprint) > _SAME_FIT_M
    if has_moved:
        move_floors(building, move)
    save_placement(placement, pose_of(placement).then(move if has_moved else Pose()), state, doubt)
    return has_moved


def _joined(building: Space, placement: Placement, has_moved: bool) -> Remarks:
    remarks = Remarks(warnings=[f"{placement.doubt}。{_CORRECT}"] if placement.doubt else [])
    is_placed = placement.state == State.FITTED or (placement.state == State.FIXED and not placement.doubt)
    if placement.state == State.FITTED:
        remarks.notes.append("图纸已按校园地图上的楼栋轮廓对齐")
    elif placement.state == State.UNPLACED and not placement.doubt:
        remarks.notes.append("校园地图上还没有这栋楼，暂时只有楼内的路线；导入室外地图后会自动对齐并接上道路")
    with editing() as edit:
        if edit.actor.buildings is not None:
            if is_placed and not approaches_of(building).exists():
                remarks.notes.append("楼门还没有接到室外道路，请管理员在后台“图纸位置”里确认")
            return remarks
    doors = outer_doors(building) if is_placed else []
    joined = join_doors(building, doors, has_moved=has_moved)
    if joined:
        remarks.notes.append(f"{len(doors)} 处通向室外的门中有 {joined} 处接到了道路，请核对推断的连接")
    elif doors:
        remarks.warnings.append("楼门附近没有走得到的道路，暂时只有楼内的路线")
    elif is_placed:
        remarks.warnings.append("还没有楼门，从楼外只能导航到楼下。请导入一层的图纸，或在地图编辑里添加楼门")
    return remarks
