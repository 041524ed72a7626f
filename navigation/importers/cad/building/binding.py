"""Finds the stored space that each room of a drawing is."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence

from django.db.models import Q

from navigation.importers.cad.building.expected_numbers import expected_in
from navigation.importers.cad.building.parts import number_of
from navigation.importers.layout.parts import Part
from navigation.importers.layout.stored import Layout
from navigation.importers.listing import listed
from navigation.models.layout import AREAS
from spaces.edits import Edit
from spaces.models import Space
from spaces.places import CONTAINERS, DRAWN, SpaceType
from spaces.restructuring.merging import merge_spaces, plan_merge
from spaces.tables.report import Report
from spaces.tables.sheets.cells import fold


def bound_spaces(floor: Space, drawn: Sequence[Part], layout: Layout) -> dict[str, Space]:
    """By the part's id. What an older drawing was bound to stays so, whatever staff have renamed it to."""
    areas = [part for part in drawn if part.kind in AREAS]
    bound = {part.id: layout.rooms[part.id] for part in areas if part.id in layout.rooms}
    # A list's room keeps its number, so where the drawing renumbers one, it is another room.
    for part in areas:
        was, room = layout.records.get(part.id), bound.get(part.id)
        number = (was.number or expected_in(was.inferred)) if was else ""
        if room and room.space_id != part.point_id and number not in ("", number_of(part)):
            del bound[part.id]
    near = Space.objects.filter(Q(parent=floor) | Q(parent=floor.parent)).exclude(type__in=CONTAINERS)
    # Those that are known to be on this floor come first.
    spaces = list(near.exclude(type=SpaceType.ENTRANCE).order_by("-depth", "pk"))
    areas.sort(key=lambda part: -part.shape.area)

    def bind(
        parts: Iterable[tuple[str, Part]], names: Callable[[Space], Iterable[str]], *, only: bool
    ) -> None:
        taken, free = set(bound.values()), defaultdict(list)
        for space in (space for space in spaces if space not in taken):
            for name in set(map(fold, names(space))) - {""}:
                free[name].append(space)
        wanted = [(fold(name), part) for name, part in parts if part.id not in bound]
        uses = Counter(name for name, _ in wanted)
        for name, part in wanted:
            found = [space for space in free.get(name, ()) if space not in taken]
            if found and not (only and (len(found) > 1 or uses[name] > 1)):
                bound[part.id] = found[0]
                taken.add(found[0])

    numbers = [(part.label.number, part) for part in areas]
    bind(numbers, lambda space: [space.room_number], only=False)
    bind(numbers, lambda space: [space.code, space.name, *space.aliases], only=True)
    expected = [(expected_in(part.inferred), part) for part in areas]
    # Staff may have given the number to another of the drawing's rooms.
    bind(expected, lambda space: [] if space.space_id.startswith(DRAWN) else [space.room_number], only=False)
    names = [(part.label.name, part) for part in areas]
    bind(names, lambda space: [] if space.room_number else [space.name, *space.aliases], only=True)
    # A list's 报告厅 may have a number that the drawing lacks, but a 会议室 of no known floor could be any.
    unnumbered = [(name, part) for name, part in names if not number_of(part)]
    bind(unnumbered, lambda space: [space.name] if space.parent_id == floor.pk else [], only=True)
    return bound


def merge_listed_rooms(floor: Space, edit: Edit, report: Report) -> None:
    """For a list that came after the drawing, and had ids of its own or a typical floor's numbers."""
    spaces = Space.objects.filter(
        Q(parent=floor) | Q(parent=floor.parent), outline="", map_poi_id="", source=""
    )
    spaces = spaces.exclude(type__in=CONTAINERS).exclude(room_number="")
    # One that is known to be on this floor comes last, and so counts.
    if not (free := {fold(space.room_number): space for space in spaces.order_by("depth", "-pk")}):
        return
    layout, expected, written = Layout(floor), list[str](), list[str]()
    for key, record in layout.records.items():
        if not ((drawn := layout.rooms.get(key)) and drawn.outline and drawn.space_id.startswith(DRAWN)):
            continue
        if room := free.pop(fold(drawn.room_number or expected_in(record.inferred)), None):
            _take_over(room, drawn, edit)
            (written if drawn.room_number else expected).append(room.room_number)
    if written:
        report.note(f"{floor}：{len(written)} 个房间对上了图纸里的房间")
    if expected:
        report.note(f"{floor}：{bound_note(expected)}")


def _take_over(room: Space, drawn: Space, edit: Edit) -> None:
    """The list's id and words stay. The record is a new one, or its outline would count as staff's work."""
    words = plan_merge(room, drawn).result.recorded_values()
    heir = Space(**words)
    heir.parent_id, heir.source, heir.former_ids = drawn.parent_id, drawn.source, []
    both = merge_spaces(drawn, room).result
    both.former_ids = [key for key in both.former_ids if key != room.space_id]
    edit.update([both])
    edit.add([heir])
    heir = merge_spaces(heir, both).result
    heir.audience_id = room.audience_id or drawn.audience_id
    edit.update([heir])


def bound_note(numbers: Iterable[str]) -> str:
    return f"按标准层上的位置对上了房间表里的房间，请核对：{listed(sorted(numbers))}"
