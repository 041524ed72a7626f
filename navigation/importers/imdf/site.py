"""An archive's features on the campus plan: their ids, shapes and floors."""

import hashlib
import re
from collections import defaultdict
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from navigation.importers.features import XY, Label
from navigation.importers.geojson.file import Feature, mapping, text
from navigation.importers.geometry.projection import Projection
from navigation.importers.imdf.archive import Archive
from navigation.importers.imdf.labels import named, texts_of
from spaces.floors import parse_floor

_SMALLEST_AREA_M2 = 0.01
_HIGHEST_ORDINAL = 200
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.I)


def references(value: Any) -> list[str]:
    """The ids in a property, which holds one or a list, each bare or as a feature reference."""
    items = value if isinstance(value, list) else [value]
    return [found for item in items if (found := text(mapping(item).get("id", item)))]


class Site:
    def __init__(self, archive: Archive, project: Projection) -> None:
        self.archive, self.project, self.language = archive, project, archive.language
        self.warnings = list(archive.warnings)
        self.venue = next((named(venue, self.language) for venue in archive["venue"]), Label())
        self._venue_key = [(venue.id, self.venue.name) for venue in archive["venue"][:1]]
        self.levels = {level.id: level for level in archive["level"]}
        self.heights = self._heights()
        """Our level, by the id of the archive's."""

    def id_of(self, layer: str, feature: Feature) -> str:
        """Shorter than a UUID. Ids that are no UUIDs may repeat in other layers and venues."""
        own = feature.id or (feature.parts, feature.properties.get("level_id"))
        key = own if _UUID.fullmatch(feature.id) else (self._venue_key, layer, own)
        return f"imdf-{hashlib.blake2s(repr(key).encode(), digest_size=6).hexdigest()}"

    def warn(self, feature: Feature, message: str) -> None:
        name = named(feature, self.language).name
        self.warnings.append(f"{feature.id}（{name}）{message}" if name else f"{feature.id} {message}")

    def level_of(self, feature: Feature) -> Feature | None:
        level = self.levels.get(text(feature.properties.get("level_id")))
        if level is None or level.id not in self.heights:
            self.warn(feature, "所在的楼层不在 level.geojson 里或无法识别，已跳过。")
            return None
        return level

    def short_name(self, level: Feature) -> str:
        return next(iter(texts_of(level.properties.get("short_name"), self.language)), "")

    def course(self, feature: Feature) -> list[XY]:
        return [self.project(*position) for part in feature.parts[:1] for position in part]

    def polygon(self, feature: Feature) -> BaseGeometry | None:
        rings = [[self.project(*at) for at in ring] for ring in feature.parts if feature.kind == "area"]
        loops = [shapely.Polygon(ring) for ring in rings if len(set(ring)) > 2]
        shape: BaseGeometry = shapely.Polygon()
        for loop in loops:
            shape = shape.symmetric_difference(
                shapely.make_valid(loop, method="structure", keep_collapsed=False)
            )
        if shape.area < _SMALLEST_AREA_M2:
            self.warn(feature, "没有轮廓，或轮廓围不成一个面，已跳过。")
            return None
        if not all(shapely.is_valid(loops)) or any(ring[0] != ring[-1] for ring in rings):
            self.warn(feature, "的轮廓没有闭合或自相交叉，已修复，请核对。")
        return shape

    def _heights(self) -> dict[str, float]:
        ordinals: dict[tuple[str, ...], dict[str, float]] = defaultdict(dict)
        for level in self.levels.values():
            try:
                ordinal = float(text(level.properties.get("ordinal")))
            except ValueError:
                continue
            if abs(ordinal) <= _HIGHEST_ORDINAL:
                ordinals[tuple(references(level.properties.get("building_ids")))][level.id] = ordinal
        heights = {}
        for floors in ordinals.values():
            # The ground floor should have ordinal 0, but some count from 1, as their floors' names show.
            counts_from_one = min(floors.values()) == 1 and all(
                parse_floor(self.short_name(self.levels[level])) == ordinal - 1
                for level, ordinal in floors.items()
            )
            heights.update({level: ordinal - counts_from_one for level, ordinal in floors.items()})
        return heights
