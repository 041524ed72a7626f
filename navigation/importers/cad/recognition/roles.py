"""Gives each layer its role: staff's choice, else by its name, else by what is drawn on it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely
from shapely import Polygon

from navigation.importers.cad.drawing import Drawing, Stroke, Text
from navigation.importers.cad.recognition.layers import LayerRole, role_by_name
from navigation.importers.cad.recognition.symbols.doors import swing_of
from navigation.importers.cad.recognition.symbols.segments import Segments
from navigation.importers.cad.recognition.symbols.stairs import find_flights
from navigation.importers.cad.recognition.text import wording

WALL_THICKNESS_M = (0.04, 0.5)
_SMALLEST_ROOM_M2 = 1.0
_SHORTEST_WALL_M = 1.5
_MOST_LABELS = 4
_WALLED_SHARE = 0.4
# No layer of a file can have this name.
_OUTLINES = "<outlines>"


@dataclass(frozen=True)
class Roles:
    known: dict[str, LayerRole]
    """Layers that are missing here hold anything, and their strokes are judged one by one."""
    mixed_walls: frozenset[str] = frozenset()
    """Those of the unknown layers whose double lines are the walls."""


def assign_roles(drawing: Drawing, chosen: Mapping[str, LayerRole]) -> Roles:
    strokes: dict[str, list[Stroke]] = defaultdict(list)
    for stroke in drawing.strokes:
        strokes[stroke.layer].append(stroke)
    layers = {*strokes, *(text.layer for text in drawing.texts)}
    known = {layer: role for layer in layers if (role := chosen.get(layer) or role_by_name(layer))}
    labels = shapely.STRtree([shapely.Point(text.at) for text in drawing.texts if _is_label(text.text)])
    for layer in sorted(layers - chosen.keys()):
        if known.get(layer) in (None, LayerRole.OUTLINE):
            if _outlines_rooms(strokes[layer], labels, is_named=layer in known):
                known[layer] = LayerRole.OUTLINE
            elif layer in known:
                known[layer] = LayerRole.LABEL
    unknown = {layer: strokes[layer] for layer in sorted(layers - known.keys()) if strokes[layer]}
    named = [stroke for layer, role in known.items() if role == LayerRole.WALL for stroke in strokes[layer]]
    walls = _wall_layers(unknown, Segments.of(named).length.sum(), LayerRole.OUTLINE in known.values())
    known |= {layer: LayerRole.WALL for layer, is_mixed in walls.items() if not is_mixed}
    known |= {layer: role for layer in unknown.keys() - walls.keys() if (role := _by_symbols(unknown[layer]))}
    # A guess that staff have confirmed is read as it was guessed.
    mixed = {layer for layer, is_mixed in walls.items() if is_mixed}
    for layer, role in chosen.items():
        if (
            role == LayerRole.WALL
            and not role_by_name(layer)
            and _wall_layers({layer: strokes[layer]}).get(layer)
        ):
            mixed.add(layer)
            known.pop(layer, None)
    return Roles(known, frozenset(mixed))


def _by_symbols(strokes: Sequence[Stroke]) -> LayerRole | None:
    if sum(bool(swing_of(stroke)) for stroke in strokes) * 8 > len(strokes) > 3:
        return LayerRole.DOOR
    lines = Segments.of(strokes)
    flights = find_flights(lines, np.zeros(len(lines), dtype=bool))
    treads = lines.touching([flight.shape.buffer(0.03, 1) for flight in flights], "covers")
    return LayerRole.STAIRS if lines.length[treads].sum() > lines.length.sum() * 0.6 else None


def _is_label(text: str) -> bool:
    parts = [part for line in text.splitlines() for part in wording.split_line(line)]
    return any(wording.is_number(part) or wording.kind_of(part) for part in parts)


def closed_outlines(strokes: Sequence[Stroke]) -> list[Polygon]:
    distinct = {stroke.points: stroke for stroke in strokes if not stroke.arc}
    return [shape for _, shape in _enclosed(distinct.values())]


def _enclosed(strokes: Iterable[Stroke]) -> list[tuple[Stroke, Polygon]]:
    """Each area as large as a room that a closed stroke bounds."""
    rings = [s for s in strokes if len(s.points) > 3 and s.points[0] == s.points[-1] and not s.arc]
    if not rings:
        return []
    ring_of_point = np.repeat(np.arange(len(rings)), [len(ring.points) for ring in rings])
    drawn = shapely.linearrings([point for ring in rings for point in ring.points], indices=ring_of_point)
    shapes, ring = shapely.get_parts(shapely.buffer(shapely.polygons(drawn), 0), return_index=True)
    return [(rings[ring[i]], shapes[i]) for i in np.flatnonzero(shapely.area(shapes) >= _SMALLEST_ROOM_M2)]


def _outlines_rooms(strokes: Sequence[Stroke], labels: shapely.STRtree, *, is_named: bool) -> bool:
    """Most of the labels lie a few to an outline, and most of what is drawn is such outlines."""
    outlines = closed_outlines(strokes)
    if len(outlines) < (1 if is_named else max(3, len(strokes) / 2)):
        return False
    if not len(labels):
        return is_named
    around, _ = labels.query(outlines, "contains")
    counts = np.bincount(around, minlength=len(outlines))
    return bool(
        counts[counts <= _MOST_LABELS].sum() >= len(labels) / 2
        and (counts > 0).mean() >= (0.5 if is_named else 0.75)
    )


def with_outlines_apart(
    strokes: list[Stroke], texts: Sequence[Text], roles: Roles
) -> tuple[list[Stroke], Roles]:
    """Moves the rooms' outlines off the layers of walls, where they would shut every bare opening.

    A ring is a wall itself unless other walls run on it or just inside it. Drawn doors open it anyway.
    """
    layers = {layer for layer, role in roles.known.items() if role == LayerRole.WALL} | roles.mixed_walls
    walls = [stroke for stroke in strokes if stroke.layer in layers]
    spots = shapely.STRtree([shapely.Point(text.at) for text in texts if _is_label(text.text)])
    numbers = shapely.STRtree([shapely.Point(text.at) for text in texts if wording.is_number(text.text)])
    rings = {
        stroke: shape
        for stroke, shape in dict(reversed(_enclosed(walls) if len(spots) else [])).items()
        if 0 < len(spots.query(shape, "contains")) <= _MOST_LABELS
        and len(numbers.query(shape, "contains")) < 2
    }
    if len(rings) < 3 or sum(bool(swing_of(stroke)) for stroke in strokes) > len(rings) / 2:
        return strokes, roles
    others = Segments.of([stroke for stroke in walls if stroke not in rings])
    shares = {stroke: _walled_share(shape, others) for stroke, shape in rings.items()}
    if np.median(list(shares.values())) < _WALLED_SHARE:
        return strokes, roles
    moved = [replace(s, layer=_OUTLINES) if shares.get(s, 0) > _WALLED_SHARE / 2 else s for s in strokes]
    return moved, replace(roles, known=roles.known | {_OUTLINES: LayerRole.OUTLINE})


def _walled_share(room: Polygon, walls: Segments) -> float:
    inside = room.buffer(0.02, join_style="mitre")
    lines = shapely.intersection(walls.lines[walls.tree.query(inside, "intersects")], inside)
    beside = shapely.union_all(shapely.buffer(lines, WALL_THICKNESS_M[1] / 2, cap_style="flat"))
    return (room.exterior & beside).length / room.exterior.length


def _wall_layers(
    layers: Mapping[str, Sequence[Stroke]], named_metres: float = 0, has_outlines: bool = False
) -> dict[str, bool]:
    """The layers that hold the walls, if the named ones do not, each with whether it holds other things."""
    drawn = {layer: Segments.of([s for s in strokes if not s.dashed]) for layer, strokes in layers.items()}
    long = {layer: lines[lines.length >= _SHORTEST_WALL_M] for layer, lines in drawn.items()}
    total = {layer: lines.length.sum() for layer, lines in long.items()}
    if not total or max(total.values()) <= named_metres * 2:
        return {}
    double = {layer: lines.length[lines.doubled(*WALL_THICKNESS_M)].sum() for layer, lines in long.items()}
    most = max(double.values())
    if most > max(named_metres * 2, max(total.values()) / 10):
        return {
            layer: True
            for layer, metres in double.items()
            if metres >= most / 2 or metres > max(total[layer] * 0.7, most / 50)
        }
    # Walls drawn as single lines.
    return {} if named_metres or has_outlines else {max(total, key=lambda layer: total[layer]): False}
