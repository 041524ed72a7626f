"""Finds the campus, building and floor that a row names, and creates those that are missing."""

from collections import defaultdict

from spaces.edits import Edit
from spaces.floors import floor_label, parse_floor
from spaces.models import Space
from spaces.places import CONTAINERS, OUTSIDE, SpaceType
from spaces.resolver import normalise
from spaces.tables.loaders.lookalikes import doubt_about_building
from spaces.tables.report import Report
from spaces.tables.sheets.cells import fold
from spaces.tables.sheets.rows import Row, RowFault

DEFAULT_CAMPUS = "校园"
MAX_NAME_LENGTH = 200
_NO_BUILDING = ("全校", "室外", "户外")


class Locations:
    def __init__(self, edit: Edit, report: Report) -> None:
        self._edit = edit
        self._report = report
        self._buildings_of: dict[int, list[Space]] = defaultdict(list)
        self.by_pk: dict[int, Space] = Space.objects.filter(type__in=CONTAINERS).order_by("pk").in_bulk()
        self.created: list[Space] = []
        self._campuses: list[Space] = []
        self._buildings: dict[tuple[str, str], list[Space]] = defaultdict(list)
        self._floors: dict[int, list[Space]] = defaultdict(list)
        self._shelved: set[tuple[int, int]] = set()
        self._found: dict[tuple[str, str, str], Space] = {}
        for space in self.by_pk.values():
            space.parent = self.by_pk.get(space.parent_id or 0)
            self.index(space)

    def index(self, space: Space) -> None:
        """Makes a container findable by the names it has now, as well as by those it had."""
        if space.type == SpaceType.BUILDING:
            keys = [key for alias in space.aliases for key in _keys("alias", alias)]
            shelves = [self._buildings[key] for key in (*_keys("name", space.name), *keys)]
            shelves.append(self._buildings_of[id(space.parent)])
        else:
            shelves = [self._campuses if space.type == SpaceType.CAMPUS else self._floors[id(space.parent)]]
        for shelf in shelves:
            if (id(shelf), id(space)) not in self._shelved:
                self._shelved.add((id(shelf), id(space)))
                shelf.append(space)

    def locate(self, row: Row) -> Space | None:
        """The row's floor, else its building; None if it names neither."""
        name = row.get("building")
        if not name or (name in _NO_BUILDING and not self._named(_keys("name", name)[0], None)):
            if row.get("floor"):
                raise RowFault("building", "填了楼层，楼栋就不能为空")
            return None
        key = (row.get("campus"), row.get("building"), row.get("floor"))
        if key not in self._found:
            building = self.building(row)
            self._found[key] = self.floor(building, row) if row.get("floor") else building
        return self._found[key]

    def campus(self, row: Row) -> Space:
        """A row that names no campus means the only one there is, or the default."""
        name = row.get("campus")
        if not name and len(self._campuses) == 1:
            return self._campuses[0]
        name = name or DEFAULT_CAMPUS
        for campus in self._campuses:
            if fold(name) in map(fold, (campus.name, *campus.aliases)):
                return campus
        return self._create(Space(type=SpaceType.CAMPUS, name=name), "campus")

    def building(self, row: Row, *, by_name_alone: bool = False) -> Space:
        name = row.need("building")
        campus = self.campus(row) if row.get("campus") else None
        keys = _keys("name", name)[:1] if by_name_alone else (*_keys("name", name), *_keys("alias", name))
        for key in keys:
            if found := self._named(key, campus):
                if len(found) > 1:
                    which = "、".join(f"{building.parent} {building.name}" for building in found)
                    raise RowFault("building", f"“{name}”可能是 {which}，请写全名或填写校区")
                return found[0]
        self._check_is_another(row, name)
        campus = campus or self.campus(row)
        is_declared = row.get("type") == SpaceType.BUILDING or row.sheet.map_source
        if not is_declared and (doubt := doubt_about_building(name, self._buildings_of[id(campus)])):
            self._report.warn(row.sheet.name, doubt, *row.where("building"))
        return self._create(Space(type=SpaceType.BUILDING, name=name, parent=campus), "building")

    def floor(self, building: Space, row: Row) -> Space:
        label, said = row.need("floor"), parse_floor(row.get("floor"))
        floors = self._floors[id(building)]
        same = [floor for floor in floors if fold(floor.name) == fold(label)]
        same = same or [floor for floor in floors if said is not None and parse_floor(floor.name) == said]
        if same:
            return same[0]
        level = row.get("level", said)
        if level is None:
            raise RowFault("floor", f"“{label}”无法识别为楼层，请写成 B2、1F、3F 这样")
        name = floor_label(level) if level == said else label
        return self._create(Space(type=SpaceType.FLOOR, name=name, level=level, parent=building), "floor")

    def part_of(self, container: int | None) -> int:
        building = self.by_pk[container].above(SpaceType.BUILDING) if container else None
        return building.pk if building else OUTSIDE

    def write(self) -> None:
        new = [space for space in self.created if space.pk is None]
        self._edit.add(new)
        self.by_pk.update((space.pk, space) for space in new)

    def _named(self, key: tuple[str, str], campus: Space | None) -> list[Space]:
        return [found for found in self._buildings.get(key, ()) if campus is None or found.parent is campus]

    def _check_is_another(self, row: Row, name: str) -> None:
        """A building of this name that was imported without a campus may or may not be the same one."""
        stored = [found for key in _keys("name", name) for found in self._named(key, None) if found.pk]
        if row.get("type") != SpaceType.BUILDING and any(
            str(found.parent) == DEFAULT_CAMPUS for found in stored
        ):
            raise RowFault(
                "campus",
                f"已有一栋没分校区的“{name}”。如果就是它，请把校区“{DEFAULT_CAMPUS}”改名为“{row.get('campus')}”"
                "或把这一列留空；如果是另一栋，请为它加一行，类型填“楼栋”",
            )

    def _create(self, space: Space, column: str) -> Space:
        if len(space.name) > MAX_NAME_LENGTH:
            raise RowFault(column, f"最多 {MAX_NAME_LENGTH} 个字符")
        self.created.append(space)
        self.index(space)
        return space


def place_cells(space: Space | None) -> dict[str, str]:
    """The `campus`, `building` and `floor` cells by which `locate` finds a space's place again."""
    kinds = (SpaceType.CAMPUS, SpaceType.BUILDING, SpaceType.FLOOR)
    return {kind.value: above.name for kind in kinds if space and (above := space.above(kind))}


def _keys(kind: str, name: str) -> tuple[tuple[str, str], ...]:
    """The same spelling first, then what the resolver takes for the same name (3号樓 for 三号楼)."""
    return (kind, fold(name)), (f"{kind} as read", normalise(name) or name)
