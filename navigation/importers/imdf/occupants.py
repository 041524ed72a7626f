"""Occupants and amenities: each names the room that it has to itself, or is a place of its own."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

import shapely
from django.utils import timezone

from navigation.importers.access.opening_times import is_read_in_full
from navigation.importers.features import SHAFTS, SOUGHT_UNNAMED, Area, Levels, Spot, Use
from navigation.importers.geojson.file import Feature, mapping, text
from navigation.importers.imdf import categories
from navigation.importers.imdf.labels import place_label
from navigation.importers.imdf.site import Site, references


def settle_occupants(site: Site, units: dict[str, Area]) -> list[Spot]:
    """Relabels `units`, and returns the places that are not a whole room."""
    located_all = list(_located(site))
    found = [entry for entry in located_all if entry[2] in units]
    housed = {id(feature) for _, feature, _, _ in found}
    for feature in (*(f for layer, f, _, _ in located_all if layer == "occupant"), *site.archive["amenity"]):
        if id(feature) not in housed and place_label(feature, site.language).name:
            site.warn(feature, "不在任何可以走到的 unit 里，已跳过。")
    sharing = Counter(unit for layer, _, unit, _ in found if layer == "occupant")
    spots: dict[tuple[str, Levels], Spot] = {}
    for layer, feature, unit, located in found:
        area, label = units[unit], place_label(feature, site.language)
        if area.use in SHAFTS or categories.family_of(feature) in categories.BETWEEN_FLOORS:
            continue
        if (hours := text(feature.properties.get("hours")).strip()) and not is_read_in_full(hours):
            site.warn(feature, f"的开放时间“{hours}”里，不是每周固定时段的部分没有导入。")
        is_whole_room = sharing[unit] == 1 if layer == "occupant" else label.category == area.label.category
        if area.use == Use.ROOM and is_whole_room:
            units[unit] = replace(area, label=area.label.merged_with(label))
        elif label.name or label.number or label.category in SOUGHT_UNNAMED:
            at = shapely.Point(site.course(located)[0]) if located.parts else shapely.Point()
            if not area.shape.contains(at):
                at = area.shape.representative_point()
            if label.number == area.label.number:
                label = replace(label, number="", name=label.name or label.number)
            spot_id = site.id_of(layer, feature)
            # An amenity that serves several floors is one spot on each.
            spots[spot_id, area.levels] = Spot(spot_id, (at.x, at.y), area.levels, label, area.access)
    return list(spots.values())


def _is_current(site: Site, occupant: Feature) -> bool:
    validity, today = mapping(occupant.properties.get("validity")), timezone.localdate()
    try:
        start, end = (
            datetime.fromisoformat(text(validity.get(key)) or today.isoformat()).date()
            for key in ("start", "end")
        )
    except ValueError:
        site.warn(occupant, "的有效期（validity）无法识别，按仍然有效处理。")
        return True
    return start <= today <= end


def _located(site: Site) -> Iterator[tuple[str, Feature, str, Feature]]:
    """Each with its layer, its unit's id and the feature that has its position."""
    anchors = {anchor.id: anchor for anchor in site.archive["anchor"]}
    for occupant in site.archive["occupant"]:
        if not _is_current(site, occupant):
            site.warn(occupant, "不在有效期（validity）内，已跳过；如果先前导入过，请手动改名或删除。")
        elif anchor := anchors.get(text(occupant.properties.get("anchor_id"))):
            yield "occupant", occupant, text(anchor.properties.get("unit_id")), anchor
        else:
            site.warn(occupant, "的位置（anchor）不在压缩包里，已跳过。")
    for amenity in site.archive["amenity"]:
        for unit in references(amenity.properties.get("unit_ids")):
            yield "amenity", amenity, unit, amenity
