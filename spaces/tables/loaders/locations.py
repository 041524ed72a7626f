"""Finds the campus, building and floor that a row names, and creates those that are missing."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from spaces.edits import Edit
from spaces.floors import floor_label, parse_floor
from spaces.models import Space
from spaces.places import CONTAINERS, DEFAULT_CAMPUS, OUTSIDE, SpaceType
from spaces.resolver import normalise
from spaces.restructuring.building_names import without_code
from spaces.restructuring.building_pairs import map_grounds
from spaces.tables.loaders.lookalikes import doubt_about_building
from spaces.tables.report import Report
from spaces.tables.sheets.cells import fold
from spaces.tables.sheets.rows import Row, RowFault

MAX_NAME_LENGTH = 200
_NO_BUILDING = ("全校", "室外", "户外")
_NO_FLOOR = re.compile(r"0+[f层楼]?|无楼层")


class Locations:
    def __init__(self, edit: Edit, report: Report, campus: str = "") -> None:
        """`campus` is for the new buildings of rows that name none."""
        self._chosen_campus = campus
        self._moved: list[Space] = []
        self._told_of_no_floor: set[str] = set()
        self._contested: set[int] = set()
        self._edit = edit
        self._report = report
        self._buildings_of: dict[int, list[Space]] = defaultdict(list)
        self.by_pk: dict[int, Space] = Space.objects.filter(type__in=CONTAINERS).order_by("pk").in_bulk()
        self.created: list[Space] = []
        self._campuses: list[Space] = []
        self._buildings: dict[tuple[str, str], list[Space]] = defaultdict(list)
        self._floors: dict[int, list[Space]] = defaultdict(list)
        self._indexed: set[tuple[int, int]] = set()
        self._found: dict[tuple[str, str, str], Space] = {}
        for space in self.by_pk.values():
            space.parent = self.by_pk.get(space.parent_id or 0)
            if space.type == SpaceType.CAMPUS or edit.actor.buildings is None or self._is_kept(space):
                self.index(space)

    def _is_kept(self, space: Space) -> bool:
        return not {space.pk, space.parent_id}.isdisjoint(self._edit.actor.buildings or ())

    def keeps(self, space: Space | None) -> bool:
        """Whether the one who imports may change what lies there. None is outdoors."""
        if self._edit.actor.buildings is None:
            return True
        building = space.above(SpaceType.BUILDING) if space else None
        return bool(building and self._is_kept(building))

    def need_kept(self, space: Space | None, column: str = "building") -> None:
        if not self.keeps(space):
            raise RowFault(column, "这一行不在你负责的楼栋里；室外和全校的数据请交给管理员")

    def index(self, space: Space) -> None:
        """Makes a container findable by the names it has now, as well as by those it had."""
        if space.type == SpaceType.BUILDING:
            keys = [key for alias in space.aliases for key in _keys("alias", alias)]
            buckets = [self._buildings[key] for key in (*_keys("name", space.name), *keys)]
            buckets.append(self._buildings_of[id(space.parent)])
        else:
            buckets = [self._campuses if space.type == SpaceType.CAMPUS else self._floors[id(space.parent)]]
        for bucket in buckets:
            if (id(bucket), id(space)) not in self._indexed:
                self._indexed.add((id(bucket), id(space)))
                bucket.append(space)

    def prepare(self, rows: Iterable[Row]) -> None:
        """Looks over a room list's campuses and buildings before any row is placed."""
        claims: dict[tuple[str, str], Row] = {}
        for row in rows:
            if row.sheet.map_source or row.get("space_id"):
                continue
            campus, name = row.get("campus"), row.get("building")
            # What an earlier import stored with its code keeps it.
            if without_code(campus) != campus and not campus_called(campus, self._campuses):
                row.values["campus"] = without_code(campus)
            if without_code(name) != name and not self.buildings_called(name, row):
                row.values["building"] = without_code(name)
            if campus and name:
                claims.setdefault((fold(row.get("campus")).removesuffix("校区"), row.get("building")), row)
        claimants = defaultdict(set)
        for (campus, name), row in claims.items():
            for building in self.buildings_called(name, row):
                if building.source and str(building.parent) == DEFAULT_CAMPUS:
                    claimants[building.pk].add(campus)
        # Two campuses have a 图书馆, and the map does not say whose it shows.
        self._contested = {pk for pk, campuses in claimants.items() if len(campuses) > 1}
        takers = {campus for campuses in claimants.values() if len(campuses) == 1 for campus in campuses}
        if len(takers) > 1:
            self._report.warn(
                next(iter(claims.values())).sheet.name,
                f"地图没有分校区，表里 {'、'.join(sorted(takers))} 的楼都按名称对到了地图上。"
                "如果地图只画了其中一个校区，请不要保留这次导入，"
                f"先在后台把校区“{DEFAULT_CAMPUS}”改成那个校区的名称",
            )

    def locate(self, row: Row) -> Space | None:
        """The row's floor, else its building; None if it names neither."""
        name = row.get("building")
        if not name or (name in _NO_BUILDING and not self._buildings.get(_keys("name", name)[0])):
            if self.names_a_floor(row, None):
                raise RowFault("building", "填了楼层，楼栋就不能为空")
            return None
        key = (row.get("campus"), row.get("building"), row.get("floor"))
        if key not in self._found:
            building = self.building(row)
            self._found[key] = self.floor(building, row) if self.names_a_floor(row, building) else building
        return self._found[key]

    def names_a_floor(self, row: Row, building: Space | None) -> bool:
        """Registrars write 0 for a sports ground's floor. A map may really have a floor called 0."""
        label = fold(row.get("floor"))
        if not _NO_FLOOR.fullmatch(label) or "level" in row.values:
            return bool(label)
        if any(fold(floor.name) == label for floor in self._floors[id(building)]):
            return True
        if row.sheet.name not in self._told_of_no_floor:
            self._told_of_no_floor.add(row.sheet.name)
            message = f"楼层为“{row.get('floor')}”的行都按没有楼层导入；如果指的是地面层，请改成 1F"
            self._report.warn(row.sheet.name, message, *row.where("floor"))
        return False

    def campus(self, row: Row) -> Space:
        """A row that names no campus means the chosen one, the only one there is, or the default."""
        self.need_kept(None)
        name = row.get("campus") or self._chosen_campus
        if not name and len(self._campuses) == 1:
            return self._campuses[0]
        name = name or DEFAULT_CAMPUS
        return campus_called(name, self._campuses) or self._create(
            Space(type=SpaceType.CAMPUS, name=name), "campus"
        )

    def campus_for(self, building: Space, row: Row) -> Space:
        """The campus that a stored building's row puts it in."""
        if building.parent and campus_called(row.get("campus"), self._campuses) is building.parent:
            return building.parent
        if self._edit.actor.buildings is not None:
            raise RowFault("campus", "你没有权限把楼栋移到别的校区")
        return self.campus(row)

    def buildings_called(self, name: str, row: Row, *, by_name_alone: bool = False) -> list[Space]:
        """Those that the name may mean, in the row's campus."""
        keys = _keys("name", name)[:1] if by_name_alone else (*_keys("name", name), *_keys("alias", name))
        wanted = row.get("campus") or self._chosen_campus
        if not wanted:
            return next(filter(None, map(self._buildings.get, keys)), [])
        campus = campus_called(wanted, self._campuses)
        anywhere = [self._buildings.get(key, []) for key in keys]
        choices = [[one for one in found if one.parent is campus] for found in anywhere]
        # A merge across campuses leaves this alias.
        choices.append(self._buildings.get(_keys("alias", f"{wanted} {name}")[0], []))
        # A map seldom names its campus, so its buildings are there for whichever campus first asks for them.
        choices += [
            [
                one
                for one in found
                if str(one.parent) == DEFAULT_CAMPUS and (one.source or not row.get("campus"))
                if one.pk not in self._contested
            ]
            for found in anywhere
        ]
        if row.sheet.map_source and row.get("type") != SpaceType.BUILDING and not row.get("campus"):
            choices += anywhere  # the map found this building by its outline
        return next(filter(None, choices), [])

    def building(self, row: Row, *, by_name_alone: bool = False) -> Space:
        name = row.need("building")
        found = self.buildings_called(name, row, by_name_alone=by_name_alone)
        if len(found) > 1 and self._are_a_maps_namesakes(found, row):
            # The one that staff merged the list's building into. Until they do, it is proposed for each.
            found = [building for building in found if building.former_ids]
        if found:
            if len(found) > 1:
                which = "、".join(f"{building.parent} {building.name}" for building in found)
                raise RowFault("building", f"“{name}”可能是 {which}，请写全名或填写校区")
            self._give_a_campus(found[0], row)
            return found[0]
        if self._edit.actor.buildings is not None:
            # The same words whether or not there is such a building.
            raise RowFault("building", f"你没有权限导入“{name}”的数据：它不是你负责的楼栋")
        self._check_is_another(row, name)
        campus = self.campus(row)
        is_declared = row.get("type") == SpaceType.BUILDING or row.sheet.map_source
        if not is_declared and (doubt := doubt_about_building(name, self._buildings_of[id(campus)])):
            self._report.warn(row.sheet.name, doubt, *row.where("building"))
        poi_id = "" if row.sheet.map_source or row.get("space_id") else self._poi_of_grounds(name, campus)
        building = Space(type=SpaceType.BUILDING, name=name, parent=campus, map_poi_id=poi_id)
        return self._create(building, "building")

    def _are_a_maps_namesakes(self, buildings: list[Space], row: Row) -> bool:
        """M楼（1） and M楼（2）, which no cell of a list could tell apart."""
        if row.sheet.map_source or self._edit.actor.buildings is not None:
            return False
        campuses = {str(one.parent) for one in buildings} - {DEFAULT_CAMPUS}
        return len(campuses) < 2 and all(one.source for one in buildings)

    @cached_property
    def _grounds(self) -> list[Space]:
        return list(map_grounds())

    def _poi_of_grounds(self, name: str, campus: Space) -> str:
        """So that a list's rooms in 游泳馆 get the walk to it."""
        found = [
            place.map_poi_id
            for place in self._grounds
            if fold(name) in map(fold, (place.name, *place.aliases))
            and (place.parent_id == campus.pk or str(self.by_pk[place.parent_id or 0]) == DEFAULT_CAMPUS)
        ]
        return found[0] if len(found) == 1 else ""

    def _give_a_campus(self, building: Space, row: Row) -> None:
        """Once a map's 图书馆 is one campus's, another campus's list makes a building of its own."""
        if row.get("campus") and str(building.parent) == DEFAULT_CAMPUS and building.source:
            if self._edit.actor.buildings is not None:
                return
            campus = self.campus(row)
            is_taken = any(other.name == building.name for other in self._buildings_of[id(campus)])
            if not is_taken:
                building.parent = campus
                self.index(building)
                if building.pk:
                    self._moved.append(building)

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
        if self._moved:
            self._edit.update(self._moved)
            self._moved = []

    def _check_is_another(self, row: Row, name: str) -> None:
        """A building of this name that was imported without a campus may or may not be the same one."""
        stored = [found for key in _keys("name", name) for found in self._buildings.get(key, ()) if found.pk]
        if row.get("type") != SpaceType.BUILDING and any(
            str(found.parent) == DEFAULT_CAMPUS and not found.source for found in stored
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


def campus_called(name: str, campuses: Sequence[Space]) -> Space | None:
    """宝山 is 宝山校区, unless both are stored."""
    for spelling in (fold, lambda text: fold(text).removesuffix("校区")):
        for campus in campuses:
            if spelling(name) in map(spelling, (campus.name, *campus.aliases)):
                return campus
    return None


def place_cells(space: Space | None) -> dict[str, str]:
    """The `campus`, `building` and `floor` cells by which `locate` finds a space's place again."""
    kinds = (SpaceType.CAMPUS, SpaceType.BUILDING, SpaceType.FLOOR)
    return {kind.value: above.name for kind in kinds if space and (above := space.above(kind))}


def _keys(kind: str, name: str) -> tuple[tuple[str, str], ...]:
    """The same spelling first, then what the resolver takes for the same name (3号樓 for 三号楼)."""
    return (kind, fold(name)), (f"{kind} as read", normalise(name) or name)
