from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.utils import timezone

from spaces import snapshot
from spaces.access.roles import Caller, RoleRules
from spaces.places import Place
from spaces.snapshot import Snapshot
from spaces.translation import Language, spoken
from spaces.translation.labels import capitalised
from spaces.translation.names import english_label, english_name


@dataclass(frozen=True)
class Context:
    """Who asks, when, and of which state of the campus. Every read takes one and is scoped by it."""

    snapshot: Snapshot
    caller: Caller
    now: datetime
    """In the campus's time zone."""

    @classmethod
    def of(cls, caller: Caller, now: datetime | None = None) -> "Context":
        return cls(snapshot.current(), caller, timezone.localtime(now))

    @cached_property
    def role(self) -> RoleRules:
        return self.snapshot.roles.get(self.caller.role) or RoleRules(self.caller.role)

    @property
    def language(self) -> Language:
        """That of the request, or of the chat turn: see `spaces.translation.activation.speaking`."""
        return spoken.get()

    def name_of(self, place: Place) -> str:
        """The name to show."""
        return place.name if spoken.get() == "zh" else english_name(self.snapshot.directory, place)

    def spoken_name_of(self, place: Place) -> str:
        """The name to say in a sentence, where 教室 alone would not tell which."""
        name = self.name_of(place)
        if name != place.name:
            return name
        return place.name_with_address if self._has_namesake(place) else place.spoken_name

    def _has_namesake(self, place: Place) -> bool:
        """A numbered room that shares its name with another in its building, as every 四人间 does."""
        if not (place.room_number and place.own_name) or place.room_number in place.own_name:
            return False
        alike = self.snapshot.directory.with_own_name(place.part, place.own_name)
        return any(it.pk != place.pk and self.sees(it) for it in alike)

    def building_of(self, place: Place) -> str:
        """The name to show for its building. Empty outdoors."""
        if spoken.get() == "zh" or not place.building_id:
            return place.building
        building = self.snapshot.directory.find(place.building_id)
        return (building and building.name_en) or place.building

    def label_of(self, label: str, *, in_building: bool = False) -> str:
        """What to show for the stored name of a POI, a path or a desk."""
        if spoken.get() == "zh":
            return label
        return capitalised(english_label(self.snapshot.directory, label, in_building=in_building))

    def sees(self, place: Place) -> bool:
        return place.visible_to(self.role.audiences)

    def place(self, space_id: str) -> Place | None:
        """None for a space that is hidden from the role, as for one that does not exist."""
        place = self.snapshot.directory.find(space_id)
        return place if place and self.sees(place) else None

    def poi_of(self, place: Place) -> str | None:
        return self.snapshot.map.poi_of(place, self.role.audiences)

    def building_poi(self, place: Place) -> str | None:
        """As far as a walk can go when the place itself is not on the map."""
        building = self.place(place.building_id)
        return self.poi_of(building) if building else None
