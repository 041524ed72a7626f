"""Expands the blocks of a CAD file into one drawing, leaving out what is hidden."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from navigation.importers.basics import XY, UnreadableMapError
from navigation.importers.cad.drawing import Arc, Drawing, Sheet, Stroke, Text, View
from navigation.importers.cad.files import refusals
from navigation.importers.cad.files.blocks import (
    INHERITED_LAYER,
    Block,
    CadFile,
    Layout,
    Matrix,
    Pen,
    Reference,
    Viewport,
)

METRES_BY_UNIT_CODE = {1: 0.0254, 2: 0.3048, 4: 0.001, 5: 0.01, 6: 1.0}
# A door's block is often stretched a little to fit its opening, and its swing still counts as an arc.
ROUNDNESS = 0.12
FARTHEST = 1e13


class _Size(NamedTuple):
    entities: int
    points: int
    depth: int


def expand(file: CadFile) -> Sheet:
    sizes: dict[int, _Size] = {}
    total = [
        _measure(file, block, sizes, []) for block in (file.model, *(layout.paper for layout in file.layouts))
    ]
    _check(sum(size.entities for size in total), sum(size.points for size in total))
    sheet = _Expansion(file, file.model).sheet
    sheet.stated_unit = METRES_BY_UNIT_CODE.get(file.unit_code)
    sheet.warnings = file.warnings
    sheet.views = [view for layout in file.layouts for view in _views(file, layout)]
    return sheet


def _placed(file: CadFile, block: Block) -> Iterator[tuple[Reference, Block]]:
    for reference in block.references:
        if reference.block in file.blocks and reference.pen.layer not in file.frozen_layers:
            yield reference, file.blocks[reference.block]


def _measure(file: CadFile, block: Block, sizes: dict[int, _Size], within: list[int]) -> _Size:
    """Counts without expanding, so that a few blocks which multiply one another are refused at once."""
    if id(block) in within:
        raise UnreadableMapError(refusals.circular_block(block.name))
    known = sizes.get(id(block))
    if len(within) + (known.depth if known else 0) > refusals.MAX_BLOCK_DEPTH:
        raise UnreadableMapError(refusals.TOO_DEEP)
    if known:
        return known
    entities = len(block.shapes) + len(block.texts) + len(block.custom_objects)
    points, depth = sum(len(shape.curve.points) for shape in block.shapes), 0
    for reference, inner in _placed(file, block):
        size = _measure(file, inner, sizes, [*within, id(block)])
        copies = reference.grid[0] * reference.grid[1]
        entities += copies * (1 + size.entities + len(reference.attributes))
        points += copies * size.points
        depth = max(depth, size.depth + 1)
    _check(entities, points)
    sizes[id(block)] = _Size(entities, points, depth)
    return sizes[id(block)]


def _check(entities: int, points: int) -> None:
    if entities > refusals.MAX_ENTITIES or points > refusals.MAX_POINTS:
        raise UnreadableMapError(refusals.TOO_MANY_ENTITIES)


class _Expansion:
    def __init__(self, file: CadFile, root: Block) -> None:
        self.file = file
        self.hidden = file.frozen_layers | file.switched_off_layers
        self.sheet = Sheet(Drawing())
        self.numbers = count()
        self._place(root, np.identity(3), Pen(INHERITED_LAYER, "CONTINUOUS"))

    def _place(self, block: Block, matrix: Matrix, outer: Pen) -> None:
        if block.is_external and not (block.shapes or block.references):
            if block.name not in self.sheet.missing_references:
                self.sheet.missing_references.append(block.name)
            return
        self._draw(block, matrix, outer, next(self.numbers))
        self._write(block.texts, matrix, outer)
        for kind, own_layer in block.custom_objects:
            if (layer := _layer(own_layer, outer)) not in self.hidden:
                self.sheet.custom_objects.append((kind, layer))
        drawing = self.sheet.drawing
        # Switching a reference's layer off hides only what inherits that layer. Freezing it hides everything.
        for reference, inner in _placed(self.file, block):
            pen = self._resolved(reference.pen, outer)
            self._write(reference.attributes, matrix, pen)
            for placing in reference.matrices(inner.base):
                strokes, texts = len(drawing.strokes), len(drawing.texts)
                self._place(inner, matrix @ placing, pen)
                if len(reference.clip) > 2:
                    corners = _applied(matrix @ placing, list(reference.clip))
                    window = shapely.make_valid(shapely.Polygon(corners))
                    drawing.strokes[strokes:] = _clipped(drawing.strokes[strokes:], window)
                    drawing.texts[texts:] = [
                        t for t in drawing.texts[texts:] if shapely.intersects_xy(window, *t.at)
                    ]

    def _resolved(self, pen: Pen, outer: Pen) -> Pen:
        layer = _layer(pen.layer, outer)
        if pen.linetype == "BYLAYER":
            return Pen(layer, self.file.layer_linetypes.get(layer, ""))
        return Pen(layer, outer.linetype if pen.linetype == "BYBLOCK" else pen.linetype)

    def _draw(self, block: Block, matrix: Matrix, outer: Pen, number: int) -> None:
        pens = {pen: self._resolved(pen, outer) for pen in {shape.pen for shape in block.shapes}}
        for own_pen, curve, filled in block.shapes:
            layer, linetype, _ = pens[own_pen]
            if layer in self.hidden:
                self.sheet.hidden_strokes[layer] += 1
                continue
            points = _applied(matrix, curve.points)
            if all(abs(x) < FARTHEST > abs(y) for x, y in points):
                arc = _circular(*_applied(matrix, list(curve.axes))) if curve.axes else None
                dashed = linetype in self.file.dashed_linetypes
                self.sheet.drawing.strokes.append(
                    Stroke(layer, points, arc, block.name, number, filled, dashed)
                )

    def _write(self, texts: list[Text], matrix: Matrix, outer: Pen) -> None:
        for text in texts:
            layer = _layer(text.layer, outer)
            at = _applied(matrix, [text.at])[0]
            height = abs(text.height) * math.hypot(matrix[0, 1], matrix[1, 1])
            if layer not in self.hidden and abs(at[0]) + abs(at[1]) + height < FARTHEST:
                self.sheet.drawing.texts.append(replace(text, layer=layer, at=at, height=height))


def _layer(own: str, outer: Pen) -> str:
    return outer.layer if own == INHERITED_LAYER else own


def _applied(matrix: Matrix, points: list[XY]) -> tuple[XY, ...]:
    (a, b, c), (d, e, f), _ = matrix.tolist()
    return tuple([(a * x + b * y + c, d * x + e * y + f) for x, y in points])


def _circular(centre: XY, major: XY, minor: XY) -> Arc | None:
    first, second = math.dist(centre, major), math.dist(centre, minor)
    radius = (first + second) / 2
    skew = abs(math.dist(major, minor) - math.hypot(first, second))
    return Arc(centre, radius) if max(abs(first - second), skew) < ROUNDNESS * radius else None


def _clipped(strokes: list[Stroke], window: BaseGeometry) -> Iterator[Stroke]:
    shapely.prepare(window)
    for stroke in strokes:
        line = shapely.LineString(stroke.points)
        if window.covers(line):
            yield stroke
        elif window.intersects(line):
            for part in shapely.get_parts(shapely.line_merge(line.intersection(window))):
                yield replace(stroke, points=tuple(part.coords), filled=False)


def _views(file: CadFile, layout: Layout) -> list[View]:
    viewports = layout.viewports
    views = [View(_corners(port), []) for port in viewports]
    texts = _Expansion(file, layout.paper).sheet.drawing.texts
    if not views:
        return [View([], texts)]
    for text in texts:
        nearest = min(range(len(views)), key=lambda i: _distance(viewports[i], text.at))
        port = viewports[nearest]
        height = text.height * port.view_height / port.size[1]
        views[nearest].captions.append(replace(text, at=_in_model(port, text.at), height=height))
    return views


def _distance(port: Viewport, point: XY) -> tuple[float, float]:
    """Where viewports overlap, a text belongs to the smaller."""
    gaps = (max(abs(point[i] - port.centre[i]) - port.size[i] / 2, 0) for i in (0, 1))
    return math.hypot(*gaps), port.size[0] * port.size[1]


def _corners(port: Viewport) -> list[XY]:
    (x, y), (width, height) = port.centre, port.size
    return [
        _in_model(port, (x + right * width / 2, y + up * height / 2)) for right in (-1, 1) for up in (-1, 1)
    ]


def _in_model(port: Viewport, on_paper: XY) -> XY:
    offset = (complex(*on_paper) - complex(*port.centre)) * port.view_height / port.size[1]
    back = cmath.rect(1, -math.radians(port.twist_degrees))
    place = complex(*port.target) + (complex(*port.view_centre) + offset) * back
    return place.real, place.imag
