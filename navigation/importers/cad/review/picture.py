"""A floor's drawing and what was found in it, for the page to draw.

Lengths are whole centimetres from a point of the drawing, and a line is a flat list: x, y, x, y.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import shapely
from shapely import Polygon

from navigation.importers.cad.building.floors import DrawnFloor
from navigation.importers.cad.floor_plan import Doorway, Room
from navigation.importers.cad.review.marks import Marks
from navigation.importers.features import XY

_BY_DOOR_M = 0.3


def picture_of(floor: DrawnFloor, marks: Marks) -> dict[str, Any]:
    drawing, plan, points = floor.sheet.drawing, floor.plan, marks.network.points
    tree = shapely.STRtree([found.shape for found in plan.rooms])
    west, south = next((stroke.points[0] for stroke in drawing.strokes if stroke.points), (0, 0))

    def flat(line: Iterable[Sequence[float] | XY]) -> list[int]:
        return [cm for x, y in line for cm in (round((x - west) * 100), round((y - south) * 100))]

    def rings(shape: Polygon) -> list[list[int]]:
        return [flat(ring.coords) for ring in shapely.get_rings(shapely.get_parts(shape))]

    def room(found: Room) -> dict[str, Any]:
        return {
            "rings": rings(found.shape),
            "at": flat(found.shape.representative_point().coords),
            "use": found.use.name.lower(),
            "number": found.label.number or (found.expected_number and f"{found.expected_number}？"),
            "name": found.label.name,
            "area": round(found.shape.area),
        }

    def beside(door: Doorway) -> list[int]:
        return sorted(tree.query(shapely.LineString(door.ends).centroid, "dwithin", _BY_DOOR_M).tolist())

    layers: dict[str, dict[str, list[Any]]] = defaultdict(lambda: {"lines": [], "texts": []})
    for stroke in drawing.strokes:
        layers[stroke.layer]["lines"].append(flat(stroke.points))
    for text in drawing.texts:
        layers[text.layer]["texts"].append([*flat([text.at]), round(text.height * 100), text.text])
    return {
        "layers": [{"name": name, **drawn} for name, drawn in layers.items()],
        "rooms": list(map(room, plan.rooms)),
        "voids": list(map(rings, plan.voids)),
        "doors": [
            {
                "line": flat(door.ends),
                "outside": door.leads_outside,
                "inferred": door.inferred,
                "rooms": beside(door),
            }
            for door in plan.doors
        ],
        "paths": [flat([points[it.start].at, points[it.end].at]) for it in marks.network.edges.values()],
        "marks": {"cut_off": marks.cut_off, "open": marks.open, "unnamed": marks.unnamed},
    }
