"""Makes one space of two, so that whatever led to either leads to the one that stays."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.core.exceptions import ValidationError
from django.dispatch import Signal

from spaces.edits import editing
from spaces.models import Desk, KeptBuilding, Recorded, Role, Space
from spaces.models.space import TYPE_NAMES
from spaces.places import DEFAULT_CAMPUS, PRIVATE, PUBLIC, SpaceType
from spaces.resolver.text import normalise
from spaces.restructuring.building_names import wing_of

_KEPT_IF_MISSING = (
    "category", "map_poi_id", "outline", "code", "name_en", "hours", "phone", "description", "department",
)  # fmt: skip

merged = Signal()
"""Sent inside the edit with `pairs`: each space that stayed, and the one that went."""


@dataclass
class Merge:
    """A merge worked out in memory. Nothing is stored until `merge_spaces`."""

    pairs: list[tuple[Space, Space]] = field(default_factory=list)
    """What stays and what goes: the two that were asked for, then the floors and rooms that both have."""
    moved: list[Space] = field(default_factory=list)
    followers: dict[type[Recorded], dict[Any, Recorded]] = field(default_factory=dict)
    wing: str = ""
    """The A of 教四楼A区, where the building that goes is one of several wings of the one that stays."""

    @property
    def result(self) -> Space:
        return self.pairs[0][0]


def restrictions(space: Space | None) -> dict[str, Space]:
    """Each audience that limits a space, and the nearest space up the tree that sets it."""
    if space is None:
        return {}
    own = {space.audience_id: space} if space.audience_id and space.audience_id != PUBLIC else {}
    return restrictions(space.parent) | own


def plan_merge(stays: Space, goes: Space, *, may_change_campus: bool = True) -> Merge:
    if stays == goes:
        raise ValidationError("请选择两个不同的空间。")
    if stays.type != goes.type and (stays.is_container or goes.is_container):
        raise ValidationError(f"{TYPE_NAMES[stays.type]}和{TYPE_NAMES[goes.type]}不能合并。")
    fresh = Space.stored([stays.pk, goes.pk])
    stays, goes = fresh[stays.pk], fresh[goes.pk]
    merge = Merge()
    if stays.type == SpaceType.BUILDING:
        merge.wing = _wing(stays, goes)
        if may_change_campus and _takes_the_campus(stays, goes):
            stays.parent = goes.parent
    _pair(merge, stays, goes, stays.above(SpaceType.BUILDING) == goes.above(SpaceType.BUILDING))
    _redirect_followers(merge)
    return merge


def merge_spaces(stays: Space, goes: Space) -> Merge:
    with editing() as edit:
        merge = plan_merge(stays, goes, may_change_campus=edit.actor.buildings is None)
        edit.update(merge.moved)
        for followers in merge.followers.values():
            edit.update(list(followers.values()))
        for kept, gone in merge.pairs:
            if gone.type == SpaceType.BUILDING:
                for user in KeptBuilding.objects.filter(building=gone).values_list("user", flat=True):
                    KeptBuilding.objects.get_or_create(user_id=user, building=kept)
        # Delete first, so that the kept space can take the deleted one's room number.
        edit.remove([gone for _, gone in merge.pairs])
        edit.update([kept for kept, _ in merge.pairs])
        merged.send(Space, pairs=merge.pairs)
    return merge


def join_grounds(building: Space, grounds: Space) -> None:
    """A list's 体育馆 takes the POI and the name of the map's 北邮体育馆, which stays the map's to update."""
    with editing() as edit:
        building = Space.stored([building.pk])[building.pk]
        building.map_poi_id = grounds.map_poi_id
        if grounds.name not in (building.name, *building.aliases):
            building.aliases = [*building.aliases, grounds.name]
        edit.update([building])


def _takes_the_campus(stays: Space, goes: Space) -> bool:
    """A map seldom names its campus, and a room list does."""
    if not (stays.source and goes.parent and str(stays.parent) == DEFAULT_CAMPUS):
        return False
    return not goes.parent.children.filter(name=stays.name).exclude(pk=goes.pk).exists()


def _wing(stays: Space, goes: Space) -> str:
    wing = wing_of(goes.name)
    if not (wing and goes.parent) or goes.source or wing_of(stays.name):
        return ""
    names = goes.parent.children.filter(type=SpaceType.BUILDING).values_list("name", flat=True)
    wings = filter(None, map(wing_of, (*names, *stays.aliases)))
    return wing.mark if any(one.building == wing.building and one != wing for one in wings) else ""


def _children(merge: Merge, container: Space) -> list[Space]:
    """A wing's 101 becomes A101, since the next wing has a 101 too."""
    children = list(container.children.all())
    for child in children:
        if merge.wing and child.room_number[:1].isdigit():
            child.aliases = [*child.aliases, f"{merge.pairs[0][1].name} {child.room_number}"]
            child.room_number = merge.wing + child.room_number
    return children


def _pair(merge: Merge, stays: Space, goes: Space, same_building: bool) -> None:
    merge.pairs.append((stays, goes))
    _absorb(stays, goes, same_building)
    if not goes.is_container:
        return
    # A building lives on as an alias, so only a floor can take its rooms away from their address.
    keeps_building = same_building or goes.type != SpaceType.FLOOR
    ours, theirs = _by_key(stays.children.all()), _by_key(_children(merge, goes))
    for key, children in theirs.items():
        twins = ours.get(key, []) if key else []
        # A map may repeat a number on a floor. Then only two that no map made are surely one.
        if len(twins) > 1 or len(children) > 1:
            twins = [twin for twin in twins if not twin.source]
        for child in children:
            if twins and (len(children) == 1 or not child.source):
                _pair(merge, twins.pop(0), child, keeps_building)
            else:
                if child.room_number and not keeps_building:
                    child.aliases = [*child.aliases, f"{goes.parent} {child.room_number}"]
                child.parent = stays
                merge.moved.append(child)
                if merge.wing and child.is_container:
                    merge.moved += _children(merge, child)


def _by_key(spaces: Iterable[Space]) -> dict[tuple[str, str] | None, list[Space]]:
    """Two rooms with no number may share a name and still be two."""
    grouped: dict[tuple[str, str] | None, list[Space]] = defaultdict(list)
    for space in spaces:
        text = space.name if space.is_container else space.room_number
        grouped[(space.type if space.is_container else "", normalise(text) or text) if text else None].append(
            space
        )
    return grouped


def _absorb(stays: Space, goes: Space, same_building: bool) -> None:
    if stays.parent_id == goes.parent_id and not stays.room_number:
        stays.room_number = goes.room_number
    building = goes.above(SpaceType.BUILDING)
    local = goes.name if goes.type == SpaceType.FLOOR else goes.room_number
    if local and building and not same_building:
        # Without the old building's name, the alias would mean a room of the new building.
        local = f"{building.name} {local}"
    name = "" if goes.type == SpaceType.FLOOR else goes.name
    known = {normalise(text) for text in (stays.name, stays.room_number, *stays.aliases)}
    english = goes.name_en if stays.name_en not in ("", goes.name_en) else ""
    for text in (name, local, english, *goes.aliases, *_former_keys(stays, goes)):
        if text and normalise(text) not in known:
            known.add(normalise(text))
            stays.aliases = [*stays.aliases, text]
    stays.former_ids = [*stays.former_ids, goes.space_id, *goes.former_ids]
    stays.usual_start_for = list(dict.fromkeys([*stays.usual_start_for, *goes.usual_start_for]))
    stays.services = list(dict.fromkeys([*stays.services, *goes.services]))
    for column in _KEPT_IF_MISSING:
        setattr(stays, column, getattr(stays, column) or getattr(goes, column))
    stays.enabled = stays.enabled and goes.enabled
    if needed := (restrictions(stays) | restrictions(goes)).keys() - restrictions(stays.parent).keys():
        stays.audience_id = _strictest(sorted(needed))


def _former_keys(stays: Space, goes: Space) -> list[str]:
    """What else a room list knows the space that goes by, so that importing it again makes no twin."""
    if goes.type == SpaceType.BUILDING and stays.parent_id != goes.parent_id:
        return [f"{goes.parent} {goes.name}"]
    return [goes.code] if stays.code else []


def _strictest(audiences: Sequence[str]) -> str:
    """The one that lets in no role which another keeps out; `private` if there is none such."""
    if len(audiences) == 1:
        return audiences[0]
    if PRIVATE in audiences:
        return PRIVATE
    grants = [set(role.audiences) for role in Role.objects.all()]
    strict = (code for code in audiences if all(each >= set(audiences) for each in grants if code in each))
    return next(strict, PRIVATE)


def _redirect_followers(merge: Merge) -> None:
    heirs = {gone.pk: kept for kept, gone in merge.pairs}
    for relation in Space._meta.related_objects:
        model, column = relation.related_model, relation.field
        if isinstance(model, type) and issubclass(model, Recorded) and model is not Space:
            for record in model._base_manager.filter(**{f"{column.name}__in": heirs}):
                record = merge.followers.setdefault(model, {}).setdefault(record.pk, record)
                heir = heirs[getattr(record, column.attname)]
                if isinstance(record, Desk) and heir.desks.filter(name=record.name).exists():
                    # Each may hold a phone that people need, so both are kept.
                    suffix = f"（原{str(record.serves)[:40]}）"
                    record.name = record.name[: 100 - len(suffix)] + suffix
                setattr(record, column.name, heir)
