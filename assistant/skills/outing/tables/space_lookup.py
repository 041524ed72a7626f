"""Finds the space that a cell names. Nothing is guessed, since a wrong match would send people astray."""

from collections import defaultdict
from collections.abc import Collection

from spaces.directory import load_directory
from spaces.places import Place, SpaceType
from spaces.resolver import normalise
from spaces.tables.sheets.cells import fold
from spaces.tables.sheets.rows import RowFault

MOST_LISTED = 5


class SpaceLookup:
    """Reads the database and not the snapshot, so it sees the spaces of the import that is running."""

    def __init__(self, buildings: Collection[int] | None = None) -> None:
        """Only spaces in these buildings are found; None is no limit."""
        self._buildings = buildings
        self.directory = load_directory(None, ())
        self._by_name: dict[str, list[Place]] = defaultdict(list)
        for place in self.directory.by_id.values():
            if place.type != SpaceType.CAMPUS:
                own = [name for name in (place.own_name, place.room_number, *place.aliases) if name]
                building = self.directory.by_id.get(place.building_id)
                wheres = ["", *([building.name, *building.aliases] if building else [])]
                wheres += [f"{place.building} {place.floor}"] if place.floor else []
                for key in {_key(f"{where} {name}") for where in wheres for name in own}:
                    self._by_name[key].append(place)

    def find(self, text: str, stored: int | None) -> Place:
        """Of several with this name, the venue stays in the one that it is in."""
        found = self._matches(text)
        found = [place for place in found if place.pk == stored] or found
        if not found:
            raise RowFault("space", f"没有找到“{text}”这个空间，请填空间ID或完整的名称，如 A 楼 302")
        if len(found) > 1:
            which = "、".join(f"{place.name}（{place.space_id}）" for place in found[:MOST_LISTED])
            raise RowFault("space", f"有 {len(found)} 个空间叫“{text}”，如 {which}；请加上楼栋或改填空间ID")
        return found[0]

    def cell_for(self, pk: int) -> str:
        """The name where it leads back to this space alone, else the id."""
        place = self.directory.by_pk[pk]
        return place.name if self._matches(place.name) == [place] else place.space_id

    def _matches(self, text: str) -> list[Place]:
        place = self.directory.find(text)
        found = [place] if place else self._by_name.get(_key(text), [])
        return [place for place in found if self._buildings is None or place.part in self._buildings]


def _key(name: str) -> str:
    return normalise(name) or fold(name)
