"""Merges what a map draws twice: as a building and a point, or as grounds and their building.

A place that an earlier import stored by itself stays by itself, and so keeps its id.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from navigation.importers.features import GROUND, Area, Building, Door, Label, MapFeatures, Spot, Use
from navigation.importers.graph.network import on_level
from navigation.importers.places.naming import folded
from navigation.importers.places.toilets import TOILET

_FILL_A_BUILDING = frozenset({"canteen", "restaurant", "library", "theatre", "clinic", "hospital"})
_CAMPUSES = ("university", "college")
_STOPS = {"bus_stop": ("公交站", "站"), "station": ("站", "地铁站")}
_ONE_PLACE_M = 10.0
# The share of its grounds that a building covers if they are only its yard: of a clinic, and of a park.
_PREMISES_SHARE, _GROUND_SHARE = 0.1, 0.5


def without_twins(features: MapFeatures, stored: Mapping[str, str]) -> MapFeatures:
    """`stored` has the name of each space that maps have given, by id."""
    merger = _Merger(features, stored)
    merger.name_rooms()
    merger.name_buildings()
    merger.merge_grounds()
    merger.merge_namesakes()
    return replace(
        features,
        buildings=merger.buildings,
        areas=merger.areas,
        spots=merger.with_stops_told_apart(),
        left_out=merger.left_out,
    )


class _Merger:
    def __init__(self, features: MapFeatures, stored: Mapping[str, str]) -> None:
        self.buildings, self.areas = list(features.buildings), list(features.areas)
        self.left_out = list(features.left_out)
        self._doors, self._stored = features.doors, stored
        self._spots = dict(enumerate(features.spots))
        self._points = shapely.STRtree([shapely.Point(spot.at) for spot in features.spots])
        self._indoors = {area.building for area in features.areas}

    def name_rooms(self) -> None:
        """A shop or toilet is often a point inside a bare outline."""
        for index, area in enumerate(self.areas):
            if area.use != Use.ROOM or area.label != Label():
                continue
            within = [i for i in self._within(area.shape) if self._spots[i].levels == area.levels]
            if len(within) > 1:
                name = self._stored.get(on_level(area.id, area.levels[0]))
                within = [i for i in within if self._spots[i].label.name == name]
            if len(within) == 1:
                spot = self._spots.pop(within[0])
                self.areas[index] = replace(area, label=spot.label, access=area.access & spot.access)

    def name_buildings(self) -> None:
        """A canteen is often the one named point in a bare outline with nothing mapped indoors."""
        for index, building in enumerate(self.buildings):
            if building.label.name or building.id in self._indoors:
                continue
            named = {i: self._spots[i] for i in self._within(building.shape) if self._spots[i].label.name}
            fills = [i for i, s in named.items() if s.label.category in _FILL_A_BUILDING and self._is_new(s)]
            if len(fills) == 1 and (len(named) == 1 or building.id in self._stored):
                self._merge_into(index, fills[0])

    def merge_grounds(self) -> None:
        grounds = {
            i: s.extent for i, s in self._spots.items() if s.extent and self._is_new(s) and s.label.name
        }
        if not grounds:
            return
        middles = shapely.STRtree(shapely.point_on_surface([building.shape for building in self.buildings]))
        named = {index for index, building in enumerate(self.buildings) if building.label.name}
        campuses = set()
        for key, extent in grounds.items():
            spot, held = self._spots[key], middles.query(extent, "contains").tolist()
            share = _PREMISES_SHARE if spot.is_premises else _GROUND_SHARE
            if spot.levels != (GROUND,) or spot.label.category == TOILET:
                continue
            if (
                len(held) == 1
                and share <= self.buildings[held[0]].shape.area / extent.area <= 1 / _GROUND_SHARE
            ):
                self._merge_into(held[0], key)
            elif spot.label.category in _CAMPUSES and len(named.intersection(held)) * 2 > len(named):
                self.left_out.append((self._spots.pop(key), "校园本身"))
                campuses.add(spot.label.name)
        # Its boundary is often drawn once more, with nothing but the name.
        for key in grounds.keys() & self._spots.keys():
            if self._spots[key].label.name in campuses and not self._spots[key].label.category:
                del self._spots[key]

    def merge_namesakes(self) -> None:
        buildings = _by_name([building.label for building in self.buildings] if self._spots else [])
        areas = _by_name([area.label for area in self.areas])
        gates = _by_name([door.label for door in self._doors])
        kept: dict[str, list[int]] = defaultdict(list)
        # A point says better than an outline where to go.
        for key, spot in sorted(
            self._spots.items(), key=lambda it: (self._is_new(it[1]), bool(it[1].extent))
        ):
            name, shape = folded(spot.label.name), _shape_of(spot)
            if spot.label.category == "bus_stop":
                continue
            if not name or not self._is_new(spot) or spot.label.category == TOILET:
                kept[name].append(key)
            elif found := [i for i in buildings[name] if _adjoin(shape, self.buildings[i].shape)]:
                self._merge_into(found[0], key)
            elif found := [
                i
                for i in areas[name]
                if self.areas[i].levels == spot.levels and self.areas[i].shape.intersects(shape)
            ]:
                area = self.areas[found[0]]
                self.areas[found[0]] = replace(area, label=area.label.merged_with(self._spots.pop(key).label))
            elif found := [i for i in kept[name] if _are_one(spot, self._spots[i])]:
                other = self._spots[found[0]]
                self._spots[found[0]] = replace(
                    other, label=other.label.merged_with(self._spots.pop(key).label)
                )
            elif any(_adjoin(shape, shapely.Point(self._doors[i].at)) for i in gates[name]):
                del self._spots[key]
            else:
                kept[name].append(key)

    def with_stops_told_apart(self) -> list[Spot]:
        """The stop 图书馆 is not the library."""
        spots = list(self._spots.values())
        if all(spot.label.category not in _STOPS for spot in spots):
            return spots
        others: list[Building | Area | Door | Spot] = [
            *self.buildings,
            *self.areas,
            *self._doors,
            *spots,
            *(s for s, why in self.left_out if s.extent),
        ]
        taken = _by_name([other.label for other in others if other.label.category not in _STOPS])

        def told_apart(label: Label) -> Label:
            if label.category not in _STOPS or label.name.endswith("站"):
                return label
            names = [label.name, *(label.name + ending for ending in _STOPS[label.category]), *label.aliases]
            name, *aliases = [name for name in names if not taken.get(folded(name))] or names
            return replace(label, name=name, aliases=tuple(aliases))

        return [replace(spot, label=told_apart(spot.label)) for spot in spots]

    def _within(self, shape: BaseGeometry) -> list[int]:
        return [index for index in self._points.query(shape, "contains").tolist() if index in self._spots]

    def _is_new(self, spot: Spot) -> bool:
        return all(on_level(spot.id, level) not in self._stored for level in spot.levels)

    def _merge_into(self, index: int, key: int) -> None:
        building, spot = self.buildings[index], self._spots.pop(key)
        private = building.private or (spot.access.private and not building.label.name)
        self.buildings[index] = replace(
            building, label=building.label.merged_with(spot.label), private=private
        )


def _by_name(labels: list[Label]) -> dict[str, list[int]]:
    found = defaultdict(list)
    for index, label in enumerate(labels):
        for name in filter(None, (label.name, *label.aliases)):
            found[folded(name)].append(index)
    return found


def _shape_of(spot: Spot) -> BaseGeometry:
    return spot.extent or shapely.Point(spot.at)


def _adjoin(one: BaseGeometry, other: BaseGeometry) -> bool:
    return bool(one.dwithin(other, _ONE_PLACE_M))


def _are_one(spot: Spot, other: Spot) -> bool:
    return spot.levels == other.levels and _adjoin(_shape_of(spot), _shape_of(other))
