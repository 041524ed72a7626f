"""The floors that one sheet draws, or the reason why it has none."""

from collections.abc import Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from navigation.importers.basics import UnreadableMapError
from navigation.importers.cad.drawing import FloorDrawing, Sheet, View
from navigation.importers.cad.files import refusals
from navigation.importers.cad.recognition.layers import LayerRole, role_by_name
from navigation.importers.cad.sheet.cutting import Cutter, texts_in_metres
from navigation.importers.cad.sheet.figures import Figure, find_figures
from navigation.importers.cad.sheet.frames import find_frames
from navigation.importers.cad.sheet.grouping import Plan, find_plans
from navigation.importers.cad.sheet.linework import Linework, is_wall_layer
from navigation.importers.cad.sheet.titles import is_inset_title
from navigation.importers.cad.sheet.units import metres_per_unit

# Metres around a plan's walls that are kept with it, for steps, terraces and labels.
MARGIN = 4.0
# A few custom or hidden walls among this many times as many lines of wall are leftovers.
LINES_PER_LOST_WALL = 20
# A DWG does not always say what its custom objects are. So many, with no wall or door beside them, are walls.
MANY_CUSTOM_OBJECTS = 10


def floors_on(sheet: Sheet) -> list[FloorDrawing]:
    lines = Linework(sheet.drawing)
    # A scan may carry a frame, a stamp or remarks that are drawn in lines.
    if sheet.is_scan and not (len(lines.swings) or lines.is_wall.any()):
        raise UnreadableMapError(refusals.SCANNED)
    _refuse_custom_walls(sheet, lines)
    floors = list(_floors(sheet, lines)) if lines.is_solid.any() else []
    # Columns, furniture and axes may look like a plan, when the walls are in another file.
    if sheet.missing_references and not (floors and lines.shows_walls):
        raise UnreadableMapError(refusals.missing_references(sheet.missing_references))
    if (hidden := _hidden_walls(sheet, lines)) and not lines.shows_walls:
        raise UnreadableMapError(refusals.hidden_walls(hidden))
    if not floors:
        raise UnreadableMapError(refusals.CUSTOM_WALLS if sheet.custom_objects else refusals.NO_PLAN)
    floors[0].warnings += sheet.warnings
    if hidden:
        floors[0].warnings.append(refusals.walls_left_out(hidden))
    if sheet.missing_references:
        floors[0].warnings.append(refusals.references_left_out(sheet.missing_references))
    if sheet.custom_objects:
        floors[0].warnings.append(refusals.objects_left_out(len(sheet.custom_objects)))
    return floors


def _hidden_walls(sheet: Sheet, lines: Linework) -> list[str]:
    """The frozen or switched-off layers of walls, unless they hold only leftovers."""
    layers = sorted(layer for layer in sheet.hidden_strokes if role_by_name(layer) == LayerRole.WALL)
    hidden = sum(sheet.hidden_strokes[layer] for layer in layers)
    return layers if hidden * LINES_PER_LOST_WALL > lines.is_wall.sum() else []


def _refuse_custom_walls(sheet: Sheet, lines: Linework) -> None:
    kinds = [kind for kind, layer in sheet.custom_objects if "WALL" in kind.upper() or is_wall_layer(layer)]
    if len(sheet.custom_objects) >= MANY_CUSTOM_OBJECTS and not lines.shows_walls:
        kinds = [kind for kind, _ in sheet.custom_objects]
    if len(kinds) * LINES_PER_LOST_WALL > lines.is_wall.sum():
        is_tianzheng = any(kind.startswith("TCH") for kind in kinds)
        raise UnreadableMapError(refusals.TIANZHENG_WALLS if is_tianzheng else refusals.CUSTOM_WALLS)


def _floors(sheet: Sheet, lines: Linework) -> Iterator[FloorDrawing]:
    unit, warnings = metres_per_unit(sheet, lines)
    texts = texts_in_metres(sheet.drawing.texts, unit)
    views = [
        View([(x * unit, y * unit) for x, y in view.corners], texts_in_metres(view.captions, unit))
        for view in sheet.views
    ]
    frames, is_frame = find_frames(lines, unit, texts)
    plans, left_out = find_plans(find_figures(lines, unit, texts, is_frame), texts, views, frames)
    if titles := [title for title in dict.fromkeys(left_out.values()) if title and not is_inset_title(title)]:
        warnings.append(refusals.figures_left_out(titles))
    cutter = Cutter(lines, unit, texts)
    borders = shapely.union_all([frame.exterior.buffer(0.1) for frame in frames])
    for plan in sorted(plans, key=lambda plan: plan.levels or (float("inf"),)):
        others = [*left_out, *(figure for other in plans if other is not plan for figure in other.figures)]
        drawing = cutter.cut(_region(plan, others), borders)
        title = " ".join(plan.title.text.split()) if plan.title else ""
        if len(plan.levels) > 1:
            warnings.append(refusals.typical(title))
        for level in plan.levels or (None,):
            yield FloorDrawing(drawing, level, title, warnings)
            warnings = []


def _region(plan: Plan, others: list[Figure]) -> BaseGeometry:
    own = shapely.union_all([figure.hull.buffer(MARGIN / 4) for figure in plan.figures])
    foreign = shapely.union_all([figure.hull.buffer(MARGIN / 4) for figure in others])
    return plan.hull.buffer(MARGIN).difference(foreign).union(own)
