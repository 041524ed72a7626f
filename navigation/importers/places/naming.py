"""Names for what a map leaves unnamed, and for its floors."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count

from navigation.importers.features import Building, Door, Label
from navigation.importers.places.buildings import KnownBuilding
from navigation.importers.places.toilets import TOILET, toilet_label
from spaces.floors import floor_label, parse_floor

UNNAMED_ROOM = "未命名房间"
_UNNAMED = "未命名建筑"
_NAMESAKE = re.compile(r"（\d+）$")
_ASKED_FOR_AS_BUILDINGS = ("canteen", "cafe", "shop", "clinic", "printer", "shower")
_CATEGORY_NAMES = {
    "stairs": "楼梯",
    "elevator": "电梯",
    "toilet": "卫生间",
    "nursing_room": "母婴室",
    "printer": "打印点",
    "drinking_water": "饮水处",
    "atm": "取款机",
    "vending_machine": "售货机",
    "cafe": "咖啡厅",
    "canteen": "餐厅",
    "shower": "淋浴间",
    "shop": "商店",
    "classroom": "教室",
}


def place_label(label: Label) -> Label:
    """A numbered room gets no name, since it goes by its building and number."""
    label = toilet_label(label) if label.category == TOILET else label
    if label.name or label.number:
        return label
    return replace(label, name=_CATEGORY_NAMES.get(label.category, UNNAMED_ROOM))


def shaft_name(label: Label, kind: str) -> str:
    """Empty where the map gives neither name nor number."""
    return label.name or (label.number and _numbered(label.number, _CATEGORY_NAMES[kind]))


def entrance_label(door: Door, building: str) -> Label:
    plain = "正门" if door.role == "main" else "入口"
    numbered = [_numbered(door.label.number, "入口")] if door.label.number else []
    names = [door.label.name, f"{building} {(numbered or [plain])[0]}", *numbered, *door.label.aliases]
    if door.role == "main":
        names += ["正门", "主入口"]
    name, *aliases = filter(None, names)
    return Label(name, aliases=tuple(aliases), name_en=door.label.name_en)


def _numbered(number: str, noun: str) -> str:
    """Some mappers write a whole name as the `ref`: 东门, 2号电梯."""
    if noun in number or number.endswith(("门", "口", "梯")):
        return number
    return f"{number} 号{noun}" if number.isdigit() else f"{number} {noun}"


def building_labels(
    buildings: Sequence[Building], same: Mapping[str, KnownBuilding], stored: Iterable[KnownBuilding]
) -> dict[str, Label]:
    """By id. Namesakes, in this map or another, get a number and keep their name as an alias."""
    given = {b.id: b.label.name or b.label.number or _unnamed(b) for b in buildings}
    kept = {key: known.name for key, known in same.items() if _keeps_name(known, given[key])}
    renamed = {known.space_id for key, known in same.items() if key not in kept}
    taken = {folded(known.name) for known in stored if known.space_id not in renamed}
    totals = Counter(folded(name) for key, name in given.items() if key not in kept)
    totals.update(folded(plain_name(name)) for name in taken)
    numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(1))
    labels = {}
    for building in buildings:
        plain = given[building.id]
        name = kept.get(building.id, plain)
        if building.id not in kept and totals[folded(plain)] > 1:
            numbered = (f"{plain}（{number}）" for number in numbers[folded(plain)])
            name = next(name for name in numbered if folded(name) not in taken)
        aliases = [plain * (not is_unnamed(plain)), building.label.number, *building.label.aliases]
        labels[building.id] = Label(
            name,
            aliases=tuple(a for a in dict.fromkeys(aliases) if a not in ("", name)),
            category=building.label.category if building.label.category in _ASKED_FOR_AS_BUILDINGS else "",
            name_en=building.label.name_en,
            details=building.label.details,
        )
    return labels


def _keeps_name(known: KnownBuilding, given: str) -> bool:
    """Only the map that named a building renames it."""
    if is_unnamed(given) or plain_name(known.name) == given:
        return True
    return not is_unnamed(known.name) and not known.is_own


def plain_name(name: str) -> str:
    return _NAMESAKE.sub("", name)


def is_unnamed(name: str) -> bool:
    return name.startswith(_UNNAMED)


def _unnamed(building: Building) -> str:
    """The number keeps it apart from the unnamed buildings of other maps."""
    return f"{_UNNAMED} {''.join(filter(str.isdigit, building.id))}"


def folded(name: str) -> str:
    return "".join(name.casefold().split())


def floor_labels(levels: Iterable[float], given: Mapping[float, str]) -> dict[float, str]:
    """The map's own labels, unless they would give two floors one name."""
    standard = {level: floor_label(level) for level in levels}
    labels = {level: _spelt(given[level]) if level in given else label for level, label in standard.items()}
    return labels if len({folded(label) for label in labels.values()}) == len(labels) else standard


def _spelt(label: str) -> str:
    level = parse_floor(label)
    if level is not None:
        return floor_label(level)
    return "0F" if label == "0" else label
