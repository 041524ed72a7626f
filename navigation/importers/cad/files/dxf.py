"""Reads a DXF, ASCII or binary, with ezdxf."""

import math
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ezdxf import path as paths
from ezdxf import xclip
from ezdxf.document import Drawing as Document
from ezdxf.entities import DXFTagStorage

from navigation.importers.basics import XY, UnreadableMapError
from navigation.importers.cad.drawing import Text
from navigation.importers.cad.files import curves, lettering, refusals
from navigation.importers.cad.files.blocks import Block, CadFile, Layout, Pen, Reference, Viewport, written
from navigation.importers.cad.files.curves import Curve
from navigation.importers.cad.files.dxf_loading import load

_IN_OWN_PLANE = {
    "ARC",
    "CIRCLE",
    "LWPOLYLINE",
    "POLYLINE",
    "SOLID",
    "TRACE",
    "TEXT",
    "ATTDEF",
    "ATTRIB",
    "INSERT",
}
_FILLED = {"HATCH", "MPOLYGON", "SOLID", "TRACE"}
_CUSTOM_CLASSES = ("TCH", "AEC")
_PROXY = "ACAD_PROXY_ENTITY"
_FIRST_CLASS_NUMBER = 500
_SPLINE_FRAME_VERTEX = 16
_SEGMENTS_PER_CURVE = 8


def read_dxf(path: Path) -> CadFile:
    document = load(path)
    if len(document.entitydb) > refusals.MAX_ENTITIES:
        raise UnreadableMapError(refusals.TOO_MANY_ENTITIES)
    return _Reader(document).file


class _Reader:
    def __init__(self, document: Document) -> None:
        self.file = file = CadFile(unit_code=document.header.get("$INSUNITS", 0))
        self.classes = [entry.dxf.name for entry in document.classes]
        self.layers: dict[str, str] = {}
        for layer in document.layers:
            name = self._layer(layer.dxf.name)
            file.layer_linetypes[name] = layer.dxf.linetype.upper()
            if layer.is_frozen() or layer.is_off():
                (file.frozen_layers if layer.is_frozen() else file.switched_off_layers).add(name)
        for linetype in document.linetypes:
            if any(tag.code == 49 and tag.value < 0 for tag in linetype.pattern_tags.tags):
                file.dashed_linetypes.add(linetype.dxf.name.upper())
        for definition in document.blocks:
            if definition.block is not None and not definition.is_any_layout:
                start = definition.block
                is_external = start.is_xref or start.is_xref_overlay
                block = Block(lettering.unescaped(definition.name), _xy(start.dxf.base_point), is_external)
                file.blocks[definition.name.upper()] = self._filled(block, definition)
        self._filled(file.model, document.modelspace())
        for paper in document.layouts:
            if not paper.is_modelspace:
                file.layouts.append(layout := Layout(self._filled(Block(), paper)))
                for port in (entity.dxf for entity in paper.query("VIEWPORT")):
                    view = (_xy(port.view_target_point), _xy(port.view_center_point), port.view_height)
                    layout.add(
                        Viewport(_xy(port.center), (port.width, port.height), *view, port.view_twist_angle)
                    )

    def _layer(self, name: str) -> str:
        """Layers are the same whatever their case, and go by the first spelling, which is the table's."""
        if name not in self.layers:
            plain = lettering.unescaped(name)
            self.layers[name] = self.layers.setdefault(plain.upper(), plain)
        return self.layers[name]

    def _pen(self, entity: Any) -> Pen:
        values = entity.dxf
        from_below = entity.dxftype() in _IN_OWN_PLANE and values.extrusion[2] < 0
        return Pen(self._layer(values.layer), values.linetype.upper(), from_below)

    def _filled(self, block: Block, entities: Iterable[Any]) -> Block:
        for entity in entities:
            kind = entity.dxftype()
            if isinstance(entity, DXFTagStorage):
                if kind.startswith(_CUSTOM_CLASSES):
                    block.custom_objects.append(
                        (kind, self._layer(entity.graphic_properties().get("layer", "0")))
                    )
            elif entity.dxf.is_supported("invisible") and not entity.dxf.invisible:
                self._add(block, kind, entity)
        return block

    def _add(self, block: Block, kind: str, entity: Any) -> None:
        pen = self._pen(entity)
        if kind == "INSERT":
            block.references.append(self._reference(pen, entity))
        elif kind == "MTEXT":
            block.write(pen, _paragraphs(entity))
        elif kind == "TEXT" or (kind == "ATTDEF" and entity.is_const and not entity.is_invisible):
            block.write(pen, _line(entity))
        elif kind == _PROXY:
            number = entity.acdb_proxy_entity.get_first_value(91, 0) - _FIRST_CLASS_NUMBER
            block.custom_objects.append(
                (self.classes[number] if 0 <= number < len(self.classes) else kind, pen.layer)
            )
        else:
            block.draw(pen, _curves(kind, entity), kind in _FILLED)

    def _reference(self, pen: Pen, insert: Any) -> Reference:
        values = insert.dxf
        shown = (each for each in insert.attribs if not (each.is_invisible or each.dxf.invisible))
        attributes = [written(self._pen(each), text) for each in shown if (text := _line(each)).text]
        grid = (max(values.column_count, 1), max(values.row_count, 1))
        placing = (_xy(values.insert), (values.xscale, values.yscale), values.rotation)
        spacing = (values.column_spacing, values.row_spacing)
        return Reference(
            values.get("name", "").upper(), pen, *placing, grid, spacing, attributes, _clip(insert)
        )


def _xy(point: Any) -> XY:
    return (0.0, 0.0) if point is None else (float(point[0]), float(point[1]))


def _clip(insert: Any) -> list[XY]:
    if not insert.has_extension_dict:
        return []
    clip = xclip.XClip(insert)
    if not (clip.has_clipping_path and clip.is_clipping_enabled) or clip.is_inverted_clip:
        return []
    return [_xy(corner) for corner in clip.get_block_clipping_path().vertices]


def _line(entity: Any) -> Text:
    values, is_attribute = entity.dxf, entity.dxftype() != "TEXT"
    tag = values.get("tag", "") if is_attribute else ""
    words = values.text
    if is_attribute and entity.has_embedded_mtext_entity:
        words = entity.virtual_mtext_entity().text + "\\P"
    align_point = _xy(values.align_point) if values.hasattr("align_point") else None
    place = (_xy(values.insert), align_point, (values.halign, values.valign))
    return lettering.single_line(words, *place, values.height, values.rotation, values.width, tag)


def _paragraphs(entity: Any) -> Text:
    values = entity.dxf
    size = (values.char_height, entity.get_rotation(), values.get("width", 0))
    return lettering.paragraphs(entity.text, _xy(values.insert), values.attachment_point, *size)


def _curves(kind: str, entity: Any) -> Iterator[Curve]:
    values = entity.dxf
    match kind:
        case "LINE":
            yield Curve([_xy(values.start), _xy(values.end)])
        case "ARC":
            angles = (math.radians(values.start_angle), math.radians(values.end_angle))
            yield curves.arc(_xy(values.center), values.radius, *angles)
        case "CIRCLE":
            yield curves.arc(_xy(values.center), values.radius, 0, 0)
        case "ELLIPSE":
            ratio = math.copysign(values.ratio, values.extrusion[2])
            angles = (values.start_param, values.end_param)
            yield curves.ellipse(_xy(values.center), _xy(values.major_axis), ratio, *angles)
        case "SOLID" | "TRACE":
            yield curves.solid([_xy(values.get(f"vtx{i}", values.vtx2)) for i in range(4)])
        case _:
            yield from _chains(kind, entity)


def _chains(kind: str, entity: Any) -> Iterator[Curve]:
    match kind:
        case "LWPOLYLINE":
            rows = [(float(x), float(y), float(bulge)) for x, y, bulge in entity.get_points("xyb")]
            yield from curves.polyline(rows, [row[2] for row in rows], entity.closed)
        case "POLYLINE" if entity.is_2d_polyline or entity.is_3d_polyline:
            vertices = [each.dxf for each in entity.vertices if not each.dxf.flags & _SPLINE_FRAME_VERTEX]
            points = [_xy(vertex.location) for vertex in vertices]
            yield from curves.polyline(points, [vertex.bulge for vertex in vertices], entity.is_closed)
        case "SPLINE":
            given = (
                [_xy(point) for point in points] for points in (entity.control_points, entity.fit_points)
            )
            yield curves.spline(next(given), next(given), entity.dxf.degree, entity.knots, entity.weights)
        case "MLINE":
            for part in entity.virtual_entities():
                if part.dxftype() != "HATCH":
                    yield from _curves(part.dxftype(), part)
        case "HATCH" | "MPOLYGON":
            for boundary in paths.from_hatch(entity):
                points = [_xy(point) for point in boundary.flattening(math.inf, _SEGMENTS_PER_CURVE)]
                yield from curves.polyline(points, (), closed=True)
