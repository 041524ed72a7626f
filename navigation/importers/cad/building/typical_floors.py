"""A typical floor's plan shows the room numbers of one of its floors, and they are not the others'."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import chain

from navigation.importers.cad.drawing import Drawing, FloorDrawing
from navigation.importers.cad.floor_plan import FloorPlan, Room
from navigation.importers.cad.recognition.layers import LayerRole
from navigation.importers.cad.recognition.recognise import recognise
from navigation.importers.cad.recognition.text.wording import folded, is_number, split_line
from navigation.importers.cad.sheet.titles import levels_in
from navigation.importers.features import Levels, Use


def recognise_floor(sheet: FloorDrawing, roles: Mapping[str, LayerRole]) -> FloorPlan:
    """Numbers help to tell rooms apart, so those of another floor are taken off only afterwards."""
    levels = levels_in(sheet.title)
    if len(levels) < 2 or sheet.level is None:
        return recognise(sheet.drawing, roles)
    texts = sheet.drawing.texts
    parts = {folded(part) for text in texts for line in text.text.split("\n") for part in split_line(line)}
    here = {part: _on_level(part, levels, sheet.level) for part in sorted(parts) if is_number(part)}
    # Some plans write several floors' numbers in each room. One is enough: this floor's, if it is there.
    chosen = {new: new if new in here else old for old, new in here.items()}
    spare = here.keys() - chosen.values()

    def kept(line: str) -> list[str]:
        own = [part for part in split_line(line) if folded(part) not in spare]
        return [line] if own == split_line(line) else own

    texts = [replace(it, text="\n".join(chain.from_iterable(map(kept, it.text.split("\n"))))) for it in texts]
    plan = recognise(Drawing(sheet.drawing.strokes, [text for text in texts if text.text]), roles)
    others = {old: new for old, new in here.items() if old != new}
    return replace(plan, rooms=[_without(others, room) for room in plan.rooms])


def _on_level(number: str, levels: Levels, level: float) -> str:
    """One that shows no floor is the same on all. The floor of 2-3-01 is the later of the two that fit."""
    # Slow to load, and few drawings need it.
    from navigation.importers.cad.sheet.grouping import level_of_number
    from navigation.importers.layout.renumbering import renumbered

    own = level_of_number(number)
    readings = {
        source: [old == new for old, new in zip(number, moved, strict=False)]
        for source in (levels if own is None else (*levels, own))
        if (moved := renumbered(number, source, source + 1))
    }
    return (readings and renumbered(number, max(readings, key=readings.__getitem__), level)) or number


def _without(numbers: Mapping[str, str], room: Room) -> Room:
    label = replace(room.label, aliases=tuple(it for it in room.label.aliases if it not in numbers))
    if label.number not in numbers:
        return replace(room, label=label)
    expected = numbers[label.number] if room.use == Use.ROOM else ""
    return replace(room, label=replace(label, number=""), expected_number=expected)
