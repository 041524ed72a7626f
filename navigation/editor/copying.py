"""Copying a floor to floors above it."""

from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.db.models import Q

from navigation.editor.enclosure import is_hidden
from navigation.editor.kinds import WITH_A_USE, category_in
from navigation.editor.layout.copies import copied_parts, derive_copies, drawn_by_hand
from navigation.editor.outcome import Outcome
from navigation.editor.points import new_poi
from navigation.editor.rooms import rooms_for
from navigation.editor.shafts import Shafts, blank_floors, links, shafts_on, standing_landings
from navigation.importers.layout.renumbering import Numbering, numbering_of, renamed, renumbered
from navigation.importers.layout.stored import Layout
from navigation.models import Path, Poi
from spaces.edits import editing
from spaces.floors import parse_floor
from spaces.models import Space
from spaces.places import SpaceType
from spaces.resolver import normalise

MOST_NAMED = 8


def copy_floor(source: Space, targets: Iterable[Space]) -> Outcome:
    floors = sorted(targets, key=lambda floor: floor.level or 0)
    _check(source, floors)
    layout = Layout(source)
    originals = drawn_by_hand(source, layout)
    shafts = {poi: like for poi, like in shafts_on(source).items() if poi in originals}
    numbers = list(source.children.exclude(room_number="").values_list("room_number", flat=True))
    numbering = numbering_of(numbers, _signposted(source))
    copies = [_Copy(source, floor, shafts, numbering, layout, originals) for floor in floors]
    with editing() as edit:
        for copy in copies:
            copy.write()
        edit.add(made := links(source, shafts, {copy.floor: copy.pois for copy in copies}))
    if layout.is_derived:
        made += derive_copies(source, floors)
    summary = f"把“{source}”复制到 {'、'.join(floor.name for floor in floors)}"
    summary += f"，连接了 {len(made)} 段电梯和楼梯" if made else ""
    advice = _rooms_note(copies)
    advice += _example(numbers, source, floors[0], numbering) if numbering.offset else ""
    warnings = _warnings(copies, made)
    if cut_off := "、".join(copy.floor.name for copy in copies if not copy.is_linked()):
        advice += f"{cut_off} 还没有连到其他楼层，现在走不到。请选中那里的电梯或楼梯点位，用“连到其他楼层”。"
    # An unconnected copy is no warning if the original floor has no lift or stairs either.
    return Outcome(summary, advice + warnings, is_warning=bool(warnings or (cut_off and shafts)))


def _rooms_note(copies: list["_Copy"]) -> str:
    new = [room for copy in copies for room in copy.new_rooms]
    hidden, listed = sum(map(is_hidden, new)), sum(len(copy.listed_rooms) for copy in copies)
    told = []
    if new:
        limits = f"（{hidden} 个沿用本层的限制，不对所有人开放）" if hidden else ""
        told.append(f"新建了 {len(new)} 个房间{limits}")
    if listed:
        told.append(f"绑定了 {listed} 个已有的房间")
    return f"{'，'.join(told)}。" if told else ""


def _warnings(copies: list["_Copy"], made: list[Path]) -> str:
    told = ""
    if left_out := list(dict.fromkeys(name for copy in copies for name in copy.left_out)):
        more = f"等 {len(left_out)} 个" if len(left_out) > MOST_NAMED else ""
        names = "、".join(left_out[:MOST_NAMED])
        told += f"这些房间无法对应到楼上，没有复制：{names}{more}。请到楼上用“画房间”补画。"
    if inferred := sum(bool(path.inferred) for path in made):
        told += f"有 {inferred} 段电梯和楼梯是推断的，请核对后“确认属实”。"
    if astray := "、".join(copy.floor.name for copy in copies if copy.has_stray_landing()):
        told += f"{astray} 原有的点位与本层的对不上，请用“画通道”把它连到走廊。"
    return told


def _example(numbers: list[str], source: Space, floor: Space, numbering: Numbering) -> str:
    """An offset is a guess, so staff are shown what it did."""
    news = {it: renumbered(it, _signposted(source), _signposted(floor), numbering) for it in numbers}
    old = min(number for number, new in news.items() if new)
    return f"房间号按本层的编法顺延，如 {old} 在 {floor.name} 是 {news[old]}。"


def _check(source: Space, floors: list[Space]) -> None:
    if not source.pois.exists():
        raise ValidationError(f"“{source}”还没有点位，没有可复制的内容。")
    blank = blank_floors(source.parent_id or 0)
    for floor in floors:
        if floor.parent_id != source.parent_id or (floor.level or 0) <= (source.level or 0):
            raise ValidationError(f"“{floor}”不在“{source}”的楼上。")
        if floor.pk not in blank:
            raise ValidationError(f"“{floor}”已经画过了，再复制会重叠。请取消勾选这一层。")


def _signposted(floor: Space) -> float:
    """Rooms are numbered by the floor's sign, which a map file's level need not match."""
    level = parse_floor(floor.name)
    return (floor.level or 0) if level is None else level


class _Copy:
    def __init__(
        self,
        source: Space,
        floor: Space,
        shafts: Shafts,
        numbering: Numbering,
        layout: Layout,
        originals: list[Poi],
    ) -> None:
        self.source, self.floor, self.shafts, self.numbering = source, floor, shafts, numbering
        self.levels = _signposted(source), _signposted(floor)
        self.layout, self.originals = layout, originals
        self.pois = {poi.pk: new_poi(floor, poi.x, poi.y, self._name(poi)) for poi in self.originals}
        self.landings = standing_landings(self.originals, shafts, floor)
        for key, landing in self.landings.items():
            landing.name = landing.name or self.pois[key].name
        self.pois |= self.landings
        self.left_out: list[str] = []
        self.listed_rooms: list[Space] = []
        self.new_rooms: list[Space] = []

    def is_linked(self) -> bool:
        """Whether any path leads from the copy to another floor."""
        pois = self.floor.pois.exclude(pk__in=self._strays())
        touching = Path.objects.filter(Q(from_poi__in=pois) | Q(to_poi__in=pois))
        return touching.exclude(from_poi__location=self.floor, to_poi__location=self.floor).exists()

    def has_stray_landing(self) -> bool:
        return bool(self._strays())

    def _strays(self) -> set[int]:
        if self.layout.is_derived:  # the derived paths reach them
            return set()
        return set(self.floor.pois.values_list("pk", flat=True)) - {poi.pk for poi in self.pois.values()}

    def _name(self, poi: Poi) -> str:
        """A name such as 正门 belongs to one floor alone."""
        name = renamed(renumbered(poi.name, *self.levels, self.numbering) or poi.name, *self.levels)
        return name[:200] if name != poi.name or poi in self.shafts else ""

    def write(self) -> None:
        rooms = self._rooms()
        with editing() as edit:
            old, new = ([room for room in rooms.values() if bool(room.pk) == had] for had in (True, False))
            self.listed_rooms, self.new_rooms = old, new
            edit.update(old)
            edit.add(new)
            for poi in self.originals:
                self.pois[poi.pk].passable = poi.passable
                self.pois[poi.pk].inside = rooms.get(poi.inside_id or 0)
            edit.update(list(self.landings.values()))
            edit.add([poi for poi in self.pois.values() if not poi.pk])
            paths = Path.objects.filter(from_poi__location=self.source, to_poi__location=self.source)
            paths = paths.exclude(source__in=self.layout.sources if self.layout.is_derived else [])
            edit.add([self._path(path) for path in paths.order_by("pk")])
            edit.add(list(copied_parts(self.layout, self.floor, rooms.keys())))
        if self.source.outline and not self.floor.outline:
            self.floor.outline = self.source.outline
            self.floor.save()

    def _path(self, path: Path) -> Path:
        copy = Path(**path.recorded_values() | {"source": "", "name": renamed(path.name, *self.levels)[:200]})
        copy.from_poi, copy.to_poi = self.pois[path.from_poi_id], self.pois[path.to_poi_id]
        return copy

    def _rooms(self) -> dict[int, Space]:
        """The room upstairs for each drawn room's key."""
        ids = {poi.poi_id: self.pois[poi.pk].poi_id for poi in self.originals}
        standing = list(rooms_for(self.floor))
        rooms: dict[int, Space] = {}
        for room in self.source.children.order_by("pk"):
            if not room.outline and room.map_poi_id not in ids:
                continue
            twin = self._twin(room, standing)
            if not twin and room.type == SpaceType.ENTRANCE:
                continue  # nobody expects a front door upstairs
            is_taken = twin and any(twin is other for other in rooms.values())
            others = Poi.objects.exclude(poi_id=ids.get(room.map_poi_id, ""))
            if not twin or is_taken or others.filter(poi_id=twin.map_poi_id).exists():
                self.left_out.append((room.room_number or room.name) + ("（重号的那间）" if is_taken else ""))
                continue
            twin.parent, twin.outline = self.floor, room.outline
            twin.map_poi_id = ids.get(room.map_poi_id, twin.map_poi_id)
            rooms[room.pk] = twin
        return rooms

    def _twin(self, room: Space, standing: list[Space]) -> Space | None:
        """Facilities repeat on every floor. A room's own name does not."""
        has_use = room.type in WITH_A_USE
        category = room.category or (category_in(room.name) if has_use else "")
        is_facility = room.type == SpaceType.FACILITY or (has_use and bool(category))
        number = (renumbered(room.room_number, *self.levels, self.numbering) or "")[:50]
        name = renamed(room.name, *self.levels)[:200] if is_facility else ""
        if number:
            same = [it for it in standing if normalise(it.room_number) == normalise(number)]
            name = name if room.type == SpaceType.FACILITY else ""
        elif name:
            same = [it for it in standing if it.pk and not it.outline and it.parent_id == self.floor.pk]
            same = [it for it in same if normalise(it.name) == normalise(name)][:1]
        else:
            return None
        if not same:
            likeness = {"type": room.type, "category": category, "audience_id": room.audience_id}
            same = [Space(parent=self.floor, room_number=number, name=name, **likeness)]
            standing += same
        return same[0] if len(same) == 1 else None
