"""Leaves with an upload's job all that its page shows of the drawings."""

from collections import Counter, defaultdict
from typing import Any

from navigation.importers.cad.building.floors import Reading
from navigation.importers.cad.recognition.layers import LayerRole, role_by_name
from navigation.importers.cad.review.choices import ROLE_NAMES
from navigation.importers.cad.review.marks import marks_on
from navigation.importers.cad.review.picture import picture_of
from navigation.importers.features import GROUND, Use
from navigation.models import LayoutPart
from spaces.floors import floor_label
from spaces.tables.files.floor_plans import PlanRequest
from spaces.tables.report import KeepPicture


def record_review(reading: Reading, request: PlanRequest, keep_picture: KeepPicture) -> dict[str, Any]:
    if request.report.applied:
        parts = (it.after for it in request.report.changes if it.model == LayoutPart._meta.label_lower)
        return {"floors": sorted({part["location_id"] for part in parts if part})}
    plans = []
    for number, floor in enumerate(reading.found):
        request.progress(f"绘制核对图 {floor.title}", number, len(reading.found))
        marks = marks_on(floor.plan, floor.level or GROUND)
        keep_picture(number, picture_of(floor, marks))
        plans.append(
            {
                "key": floor.key,
                "file": floor.file_name,
                "title": floor.sheet.title,
                "floor": "" if floor.level is None else floor_label(floor.level),
                "is_skipped": floor.key in reading.skipped,
                "rooms": sum(room.use == Use.ROOM for room in floor.plan.rooms),
                "marked": len({*marks.cut_off, *marks.open, *marks.unnamed}),
            }
        )
    # A colleague's import may change what is remembered, but not what this preview's import uses.
    roles = {**reading.choices.roles, **request.options.layer_roles}
    return {
        "plans": plans,
        "layers": _layers(reading),
        "fixed_options": {"layer_roles": roles, "recalls_roles": False},
    }


def _layers(reading: Reading) -> list[dict[str, Any]]:
    """Those in use by role. Then those whose names say nothing, among which a missed wall would be."""
    sizes: Counter[str] = Counter()
    found = defaultdict(set)
    for floor in reading.found:
        sizes.update(floor.sheet.drawing.layer_sizes())
        for layer, role in floor.plan.layer_roles.items():
            found[layer].add(role)
    order, chosen = list(ROLE_NAMES), reading.choices.roles
    roles = {layer: min(found[layer], key=order.index, default=LayerRole.IGNORED) for layer in sizes}

    def rank(layer: str) -> tuple[Any, ...]:
        is_known_clutter = roles[layer] == role_by_name(layer) == LayerRole.IGNORED
        return layer not in chosen, order.index(roles[layer]), is_known_clutter, -sizes[layer], layer

    return [
        {
            "name": layer,
            "role": roles[layer],
            "chosen": chosen.get(layer, ""),
            "is_recalled": layer in reading.choices.recalled,
        }
        for layer in sorted(sizes, key=rank)
    ]
