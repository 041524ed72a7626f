"""What a write tells the member of staff who asked for it."""

from typing import NamedTuple

from navigation.editor.enclosure import places_at
from navigation.models import PATH_KINDS, Path, Poi
from navigation.models.landmarks import between, landmarks_of
from spaces.models import Space
from spaces.places import SpaceType


class Outcome(NamedTuple):
    """A write with nothing to add returns its summary alone."""

    summary: str
    """Also the edit's title in the history."""
    advice: str = ""
    is_warning: bool = False


def _name_of(poi: Poi) -> str:
    """Never that of another building's room, which may be bound to it by mistake."""
    places, here = places_at(poi), poi.location
    if here:
        building = here.parent_id if here.type == SpaceType.FLOOR else here.pk
        places = places.filter(Space.in_buildings([building or here.pk]))
    return poi.name or str(places.first() or "")


def poi_title(poi: Poi) -> str:
    """Staff know a POI by its name, its room or its floor, and never by its id."""
    name = _name_of(poi)
    return f"点位“{name}”" if name else f"“{poi.location or '室外'}”的一个点位"


def path_title(path: Path) -> str:
    kind = PATH_KINDS[path.kind]
    if path.name:
        return f"{kind}“{path.name}”"
    names = dict.fromkeys(f"“{name}”" for poi in (path.from_poi, path.to_poi) if (name := _name_of(poi)))
    return f"连着{'和'.join(names)}的{kind}" if names else f"“{ends_of(path)}”的{kind}"


def ends_of(path: Path) -> str:
    at = landmarks_of((path.from_poi, path.to_poi))
    return between(at[path.from_poi_id], at[path.to_poi_id])
