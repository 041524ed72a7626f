"""Aliases that also name another place."""

import re
from collections import defaultdict
from collections.abc import Iterator

from navigation.checks.kinds import Kind
from navigation.checks.problems import Problem, about, label, some
from navigation.checks.survey import Survey
from spaces.places import OUTSIDE, Place, SpaceType
from spaces.resolver import CATEGORY_WORDS, normalise
from spaces.tables.codes.addresses import without_note

# A room's code or number, other than a plain 101 or 1101: N101, 2-101, ZHL101-语音室, 0102101.
_CODE = re.compile(r"(?!\d{3,4}$).*\d{3}")


def collisions(survey: Survey) -> Iterator[Problem]:
    for part, section in survey.directory.sections.items():
        places = [place for place in section if survey.is_navigable(place)]
        if part != OUTSIDE and any(place.aliases for place in places if place.type != SpaceType.BUILDING):
            yield from _within_building(places)
    yield from _across_buildings(survey)


def _other_names(place: Place) -> list[str]:
    """Its aliases, without those that only shorten its own code or name.

    Imports add such ones on purpose: 101 offers N101 and S101, and 画室 offers 画室（一） and 画室（二）.
    """
    if not place.aliases:
        return []
    texts = (place.room_number, place.own_name, *filter(str.isascii, place.aliases))
    codes = list(filter(_CODE.match, texts))
    return [
        alias
        for alias in place.aliases
        if alias != without_note(place.own_name) and all(alias == code or alias not in code for code in codes)
    ]


def _within_building(places: list[Place]) -> Iterator[Problem]:
    called: dict[str, list[Place]] = defaultdict(list)
    aliases: dict[str, tuple[Place, str]] = {}
    for place in places:
        for key in set(map(normalise, {place.name, place.own_name, place.room_number, *place.aliases})):
            called[key].append(place)
        aliases.update((normalise(alias), (place, alias)) for alias in _other_names(place))
    for key, (place, alias) in aliases.items():
        rivals = called[key]
        # Every toilet may answer to 厕所, and a staircase has one name on every floor.
        is_facility = place.category in CATEGORY_WORDS.values()
        if (
            not key
            or len(rivals) < 2
            or (is_facility and all(it.category == place.category for it in rivals))
        ):
            continue
        message = (
            f"别名“{alias}”在“{place.building}”里同时指 {len(rivals)} 个空间：{some(map(label, rivals))}，"
            "助手只能反问是哪一个。请删去或改掉重复的别名。"
        )
        yield about(place, Kind.ALIAS_COLLISION, message, subject=(place.building_id, key), among=rivals)


def _across_buildings(survey: Survey) -> Iterator[Problem]:
    """Another building's name, or an address in it. Any building may have a 201 or a 大堂 of its own."""
    aliased = [(it, name) for it in survey.places for name in _other_names(it) if survey.is_navigable(it)]
    for place, alias in aliased:
        found = dict.fromkeys(_at_address(survey, place, alias))
        if rivals := [rival for rival in found if rival.campus_id == place.campus_id]:
            fault = f"{label(place)}的别名“{alias}”也是"
            advice = "的名称或地址，这样问不会直接找到它。请删去或改掉这个别名。"
            yield about(
                place,
                Kind.ALIAS_COLLISION,
                fault + some(map(label, rivals)) + advice,
                subject=(place.space_id, normalise(alias)),
                among=[place, *rivals],
                limited_message=f"{fault}本楼之外一个地点{advice}",
            )


def _at_address(survey: Survey, place: Place, alias: str) -> list[Place]:
    """What the alias names in, or as, another building."""
    directory, found = survey.directory, list[Place]()
    for building, rest in directory.buildings_named_in(alias):
        if building.part != place.part and survey.is_navigable(building):
            match = directory.names.match(alias, survey.audiences, building_id=building.space_id)
            found += [building] if not rest else [] if match.match_type == "fuzzy" else match.places
    return found
