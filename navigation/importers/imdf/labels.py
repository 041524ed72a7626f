"""Names, aliases and room numbers from IMDF's labels, which give a text for each language."""

import re
from dataclasses import replace
from typing import Any

from navigation.importers.access.opening_times import own_hours
from navigation.importers.features import Label
from navigation.importers.geojson.file import Feature, mapping, text
from navigation.importers.imdf.categories import our_category, toilet_names
from spaces.places import NO_DETAILS, Details
from spaces.resolver.english.spelling import is_in_latin_letters

_CODE = r"(?:[A-Za-z]{1,3}[-.]?)?\d+(?:[-./]\d+)*(?:-?[A-Za-zА-я])?"
_NUMBER = re.compile(_CODE)
# `Classroom 126`, `教室302`, `302 Reading Room` and `302教室` have a number; `2024届作品展` has none.
_NUMBER_IN_NAME = re.compile(rf"(?:.*[\s\u4e00-\u9fff№#])({_CODE})|({_CODE})(?:\s.*|\D*[室厅房间])")
# `Lab 2` is the second lab, not room 2.
_FEWEST_DIGITS_IN_NAME = 3


def texts_of(labels: Any, language: str) -> list[str]:
    """Chinese first, then the archive's own language, then English."""

    def rank(tag: str) -> tuple[bool, ...]:
        tag = tag.lower().replace("_", "-")
        first = tag.partition("-")[0]
        is_simplified = first == "zh" and not {"hant", "tw", "hk", "mo"} & set(tag.split("-"))
        return is_simplified, first == "zh", first == language.lower().partition("-")[0], first == "en"

    given = labels if isinstance(labels, dict) else {"": labels}
    texts = (" ".join(text(given[tag]).split()) for tag in sorted(given, key=rank, reverse=True))
    # A dash or a question mark stands for no name.
    return [name for name in dict.fromkeys(texts) if any(map(str.isalnum, name))]


def named(feature: Feature, language: str) -> Label:
    names = [name for key in ("name", "alt_name") for name in texts_of(feature.properties.get(key), language)]
    name, *aliases = dict.fromkeys(names or [""])
    hours, phone = (text(feature.properties.get(key)).strip() for key in ("hours", "phone"))
    details = Details(own_hours(hours), phone) if hours or phone else NO_DETAILS
    return Label(name, aliases=tuple(aliases), name_en=_english(feature, name), details=details)


def _english(feature: Feature, name: str) -> str:
    labels = mapping(feature.properties.get("name"))
    given = texts_of({tag: labels[tag] for tag in labels if re.match("en(?![a-z])", tag, re.I)}, "en")
    return next(filter(is_in_latin_letters, (*given, name)), "")


def place_label(feature: Feature, language: str, *, numbered: bool = True) -> Label:
    label = named(feature, language)
    texts = [name for name in (label.name, *label.aliases) if name]
    number = _number(texts) if numbered else ""
    names = [name for name in texts if name != number]
    # An alt_name is a short form, and beside a bare number it is not what the room is called.
    name = "" if label.name == number else label.name
    aliases = (alias for alias in (*names, *toilet_names(feature)) if alias != name)
    kept, category = tuple(dict.fromkeys(aliases)), our_category(feature)
    return replace(label, name=name, number=number, aliases=kept, category=category)


def _number(names: list[str]) -> str:
    bare = [name for name in names if _NUMBER.fullmatch(name)]
    within = [match[1] or match[2] for match in map(_NUMBER_IN_NAME.fullmatch, names) if match]
    long_enough = [code for code in within if sum(map(str.isdigit, code)) >= _FEWEST_DIGITS_IN_NAME]
    return next(iter([*bare, *long_enough]), "")
