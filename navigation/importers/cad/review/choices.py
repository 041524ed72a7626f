"""Remembers the roles that staff give to layers, for the next drawing from the same office."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from django.db.models import Q

from navigation.importers.cad.drawing import FloorDrawing
from navigation.importers.cad.recognition.layers import LayerRole, own_name
from navigation.models import LayerChoices
from spaces.access.staff import Actor
from spaces.tables.files.floor_plans import PlanRequest

# The share of their layers' names that two sets of drawings have in common. Offices that follow the same
# standard share about a third, and the floors of one project three quarters.
SAME_OFFICE_SHARE = 0.6
ROLE_NAMES = {
    LayerRole.WALL: "墙",
    LayerRole.DOOR: "门（或门窗）",
    LayerRole.LABEL: "房间号和名称",
    LayerRole.OUTLINE: "房间轮廓",
    LayerRole.STAIRS: "楼梯",
    LayerRole.LIFT: "电梯",
    LayerRole.GLAZING: "窗、幕墙、栏杆",
    LayerRole.COLUMN: "柱",
    LayerRole.VOID: "挑空、井道",
    LayerRole.IGNORED: "不使用",
}
"""Those that decide most come first."""


@dataclass(frozen=True)
class Choices:
    layers: set[str]
    roles: dict[str, LayerRole]
    """Those that overrule the guesses."""
    recalled: dict[str, LayerRole]
    """Those of them that an earlier import has left."""


def choices_for(sheets: Iterable[FloorDrawing], request: PlanRequest) -> Choices:
    layers = {layer for sheet in sheets for layer in sheet.drawing.layer_sizes()}
    earlier = _recall(layers, request.actor)
    given = (earlier if request.options.recalls_roles else {}) | dict(request.options.layer_roles)
    roles = {layer: LayerRole(role) for layer, role in given.items() if role and layer in layers}
    return Choices(layers, roles, {name: role for name, role in roles.items() if earlier.get(name) == role})


def remember(layers: Collection[str], given: Mapping[str, str], actor: Actor) -> None:
    """An empty role forgets the one that the layer had."""
    earlier = _recall(layers, actor) if given else {}
    if all(earlier.get(layer, "") == role for layer, role in given.items()):
        return
    office, owner = _office(layers, actor), _owner(actor)
    known = {**office.roles, **given} if office else given
    record = office if office and office.owner_id == owner else LayerChoices(owner_id=owner)
    record.roles = {layer: role for layer, role in known.items() if role}
    record.layers = sorted(layers)
    record.save()


def _owner(actor: Actor) -> int | None:
    return None if actor.buildings is None else actor.user_id


def _office(layers: Collection[str], actor: Actor) -> LayerChoices | None:
    names = set(map(own_name, layers))

    def likeness(office: LayerChoices) -> float:
        theirs = set(map(own_name, office.layers))
        return len(names & theirs) / math.sqrt(len(names) * len(theirs) or 1)

    known = LayerChoices.objects.filter(Q(owner=None) | Q(owner=_owner(actor)))
    alike = [office for office in known if likeness(office) >= SAME_OFFICE_SHARE]
    return max(alike, key=lambda it: (it.owner_id is not None, likeness(it), it.pk), default=None)


def _recall(layers: Collection[str], actor: Actor) -> dict[str, str]:
    """`3F$0$墙` takes the role that `2F$0$墙` was given, since each floor has its own references."""
    if not (office := _office(layers, actor)):
        return {}
    seen = {layer: office.roles.get(layer, "") for layer in (*office.layers, *office.roles)}
    namesakes = defaultdict(set)
    for layer, role in seen.items():
        namesakes[own_name(layer)].add(role)
    agreed = {name: min(roles) for name, roles in namesakes.items() if len(roles) == 1}
    return {layer: role for layer in layers if (role := seen.get(layer, agreed.get(own_name(layer))))}
