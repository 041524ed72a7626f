"""Reads a DWG with ezdwg."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import ezdwg
from ezdwg import raw

from navigation.importers.basics import UnreadableMapError
from navigation.importers.cad.drawing import Text
from navigation.importers.cad.files import curves, lettering, refusals
from navigation.importers.cad.files.blocks import Block, CadFile, Layout, Pen, Reference, Viewport, written
from navigation.importers.cad.files.curves import Curve
from navigation.importers.cad.files.dwg_hatches import mended_boundary

Values = dict[str, Any]
VERSIONS = (b"AC1012", b"AC1014", b"AC1015", b"AC1018", b"AC1021", b"AC1024", b"AC1027", b"AC1032")
# From AutoCAD 2004 on, the lowest two bits of this byte say that the data or the properties are encrypted.
SECURITY_FLAGS_AT = 0x18
TYPES = (
    "LINE ARC CIRCLE ELLIPSE SPLINE LWPOLYLINE POLYLINE_2D POLYLINE_3D MLINE HATCH SOLID TRACE "
    "TEXT MTEXT ATTDEF INSERT MINSERT VIEWPORT"
)
_IN_OWN_PLANE = {"ARC", "CIRCLE", "LWPOLYLINE", "POLYLINE_2D", "HATCH", "SOLID", "TRACE"}
_IN_OWN_PLANE |= {"TEXT", "ATTDEF", "ATTRIB", "INSERT", "MINSERT"}
_ESSENTIAL = ("LINE", "ARC", "LWPOLYLINE", "INSERT", "TEXT", "MTEXT")
# Seeking a kind takes a pass over the file. Only these may be there without being listed by their name.
_ALWAYS_SOUGHT = (*_ESSENTIAL, "HATCH")
MOST_LOST_SHARE = 0.02
_FILLED = {"HATCH", "SOLID", "TRACE"}
_ON_ACTIVE_PAPER, _IN_MODEL = 1, 2
_INVISIBLE, _CONSTANT = 1, 2
_PROXY_TYPE, _FIRST_CUSTOM_TYPE = 0x1F2, 500
_CUSTOM_CLASSES = ("TCH", "AEC", "ACAD_PROXY")


def read_dwg(path: Path) -> CadFile:
    with path.open("rb") as stream:
        header = stream.read(SECURITY_FLAGS_AT + 1)
    if header[:6] not in VERSIONS:
        raise UnreadableMapError(refusals.OLD_VERSION)
    if header[:6] >= b"AC1018" and header[SECURITY_FLAGS_AT] in (1, 2, 3):
        raise UnreadableMapError(refusals.PROTECTED)
    objects = raw.list_object_headers_with_type(str(path))
    if len(objects) > refusals.MAX_ENTITIES:
        raise UnreadableMapError(refusals.TOO_MANY_ENTITIES)
    if not objects:
        raise UnreadableMapError(refusals.DAMAGED)
    listed = Counter(name for *_, name, _ in objects)
    reader = _Reader(str(path))
    reader.read_entities([kind for kind in TYPES.split() if listed[kind] or kind in _ALWAYS_SOUGHT])
    reader.note_custom_objects(objects)
    # ezdwg passes over an entity that it cannot decode.
    lost = sum(max(listed[kind] - reader.decoded[kind], 0) for kind in _ESSENTIAL)
    if lost > MOST_LOST_SHARE * reader.decoded.total():
        raise UnreadableMapError(refusals.DAMAGED)
    if lost:
        reader.file.warnings.append(refusals.entities_lost(lost))
    if listed["SPATIAL_FILTER"]:
        reader.file.warnings.append(refusals.CLIPS_IGNORED)
    return reader.file


class _Reader:
    def __init__(self, path: str) -> None:
        self.path = path
        self.document = ezdwg.read(path)
        self.file = CadFile(unit_code=self.document.insunits or 0)
        self.layers = {handle: lettering.unescaped(name) for handle, name in raw.decode_layer_names(path)}
        self.layouts: dict[int | None, Layout] = {}
        self.decoded = Counter[str]()
        self._read_layers()
        self._read_blocks()

    def _read_layers(self) -> None:
        file = self.file
        for handle, frozen, off, *_ in raw.decode_layer_states(self.path):
            if frozen or off:
                (file.frozen_layers if frozen else file.switched_off_layers).add(self.layers.get(handle, ""))
        linetypes = {}
        for handle, name, _, _, dashes in raw.decode_linetypes(self.path):
            linetypes[handle] = name.upper()
            if any(dash < 0 for dash in dashes):
                file.dashed_linetypes.add(name.upper())
        for layer, linetype in raw.decode_layer_linetypes(self.path):
            file.layer_linetypes[self.layers.get(layer, "")] = linetypes.get(linetype, "")

    def _read_blocks(self) -> None:
        for record in raw.decode_write_blocks(self.path):
            name = lettering.unescaped(record["name"])
            is_external = "xref" in record["losses"]
            block = Block(name, record["base_point"][:2], is_external)
            self.file.blocks[str(record["handle"])] = (
                self.file.model if name.upper() == "*MODEL_SPACE" else block
            )
        for entry in self.document.layouts().values():
            if not entry["model"]:
                layout = self.layouts[None if entry["active"] else entry["block_record_handle"]] = Layout()
                self.file.blocks[str(entry["block_record_handle"])] = layout.paper
                self.file.layouts.append(layout)

    def read_entities(self, kinds: list[str]) -> None:
        everything = self.document.entities()
        attributes = defaultdict(list)
        for entity in everything.query("ATTRIB"):
            values = entity.dxf
            if values["text"] and not (values.get("invisible") or values["attribute_flags"] & _INVISIBLE):
                attributes[values["owner_handle"]].append(written(self._pen("ATTRIB", values), _line(values)))
        targets = {handle: block for handle, _, block, _ in raw.decode_insert_write_properties(self.path)}
        by_name = {name: handle for handle, name in raw.decode_block_header_names(self.path)}
        for entity in everything.query(" ".join(kinds)):
            kind, values = entity.dxftype, entity.dxf
            self.decoded[kind] += 1
            block = self._owner(entity.handle)
            if kind == "VIEWPORT":
                self._add_viewport(block, values)
            if block is None or values.get("invisible"):
                continue
            pen = self._pen(kind, values)
            if kind in ("INSERT", "MINSERT"):
                target = targets.get(entity.handle) or by_name.get(values.get("name", ""))
                block.references.append(_reference(str(target), pen, values, attributes[entity.handle]))
            elif kind == "MTEXT":
                block.write(pen, _paragraphs(values))
            elif kind == "TEXT" or (kind == "ATTDEF" and values["attribute_flags"] & 3 == _CONSTANT):
                block.write(pen, _line(values))
            else:
                block.draw(pen, _curves(kind, values), kind in _FILLED)

    def note_custom_objects(self, objects: list[tuple[int, int, int, int, str, str]]) -> None:
        kinds = {
            handle: name
            for handle, _, _, code, name, category in objects
            if code == _PROXY_TYPE
            or (code >= _FIRST_CUSTOM_TYPE and category == "E" and name.startswith(_CUSTOM_CLASSES))
        }
        layers = dict(raw.decode_object_entity_layer_handles(self.path, list(kinds))) if kinds else {}
        for handle, kind in kinds.items():
            # Settings are stored in classes of the same families, but are on no layer.
            layer = self.layers.get(layers.get(handle, 0), "")
            is_drawn = layer or (kind.startswith("TCH") and not kind.endswith("CONFIG"))
            if is_drawn and (block := self._owner(handle)):
                block.custom_objects.append((kind, layer))

    def _owner(self, handle: int) -> Block | None:
        mode, owner = self.document.entity_placement(handle) or (_IN_MODEL, None)
        if mode == _IN_MODEL:
            return self.file.model
        if mode == _ON_ACTIVE_PAPER:
            return self.layouts[None].paper if None in self.layouts else None
        return self.file.blocks.get(str(owner))

    def _pen(self, kind: str, values: Values) -> Pen:
        from_below = kind in _IN_OWN_PLANE and _faces_down(values)
        layer = self.layers.get(values.get("layer_handle", 0), "0")
        return Pen(layer, (values.get("linetype") or "BYLAYER").upper(), from_below)

    def _add_viewport(self, paper: Block | None, values: Values) -> None:
        if not values.get("view_height") or any(values["view_direction"][:2]):
            return
        size = (values["width"], values["height"])
        view = (
            values["view_target"][:2],
            values["view_center"],
            values["view_height"],
            values["view_twist_angle"],
        )
        for layout in self.file.layouts:
            if layout.paper is paper:
                layout.add(Viewport(values["center"][:2], size, *view))


def _faces_down(values: Values) -> bool:
    return bool((values.get("extrusion") or (0, 0, 1))[2] < 0)


def _reference(block: str, pen: Pen, values: Values, attributes: list[Text]) -> Reference:
    grid = (max(values.get("column_count", 1), 1), max(values.get("row_count", 1), 1))
    spacing = (values.get("column_spacing", 0), values.get("row_spacing", 0))
    scale = (values["xscale"], values["yscale"])
    return Reference(block, pen, values["insert"], scale, values["rotation"], grid, spacing, attributes)


def _line(values: Values) -> Text:
    place = (values["insert"], values["align_point"], (values["halign"], values["valign"]))
    size = (values["height"], values["rotation"], values["width"])
    return lettering.single_line(values["text"], *place, *size, values.get("tag") or "")


def _paragraphs(values: Values) -> Text:
    size = (values["char_height"], values["rotation"], values["rect_width"])
    return lettering.paragraphs(values["raw_text"], values["insert"], values["attachment_point"], *size)


def _curves(kind: str, values: Values) -> Iterator[Curve]:
    match kind:
        case "LINE":
            yield Curve([values["start"][:2], values["end"][:2]])
        case "ARC" | "CIRCLE":
            start, end = (math.radians(values.get(name, 0)) for name in ("start_angle", "end_angle"))
            yield curves.arc(values["center"], values["radius"], start, end)
        case "ELLIPSE":
            ratio = -values["axis_ratio"] if _faces_down(values) else values["axis_ratio"]
            angles = (values["start_angle"], values["end_angle"])
            yield curves.ellipse(values["center"], values["major_axis"], ratio, *angles)
        case "LWPOLYLINE" | "POLYLINE_2D" | "POLYLINE_3D":
            yield from curves.polyline(values["points"], values.get("bulges") or (), values["closed"])
        case "SPLINE":
            names = ("control_points", "fit_points", "degree", "knots", "weights")
            yield curves.spline(*(values[name] for name in names))
        case "SOLID" | "TRACE":
            yield curves.solid(values["points"])
        case "MLINE":
            points = values["points"] + values["points"][: values["closed"]]
            yield from curves.double_line(points, values["scale"], values["justification"])
        case "HATCH":
            for path in values["paths"]:
                yield from curves.polyline(mended_boundary(path["points"]), (), closed=True)
