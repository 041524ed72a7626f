"""The map in memory, as the snapshot holds it: the walking graph, and an outside service's POIs."""

from collections.abc import Collection, Mapping, Sequence
from typing import cast

from django.conf import settings
from django.utils import timezone

from navigation.geometry.layout import Layout
from navigation.map_rows import read_closures, read_outlines, read_parts
from navigation.pace import configured_pace
from navigation.providers.service_map import ServiceMap
from navigation.providers.stored_list import StoredList, read_list
from navigation.routing.anchors import Anchor, anchors_of, ends_of, nodes_in
from navigation.routing.entrances import Entrances, WholeBuilding, stands_for_building
from navigation.routing.graph import ELEVATOR, Node
from navigation.routing.instructions.landmarks import Outline
from navigation.routing.part import Part
from navigation.routing.router import End, Router, Traveller
from navigation.routing.spots.spot import Spot, find_spot
from spaces.context import Context
from spaces.directory import Directory
from spaces.geometry.coordinates import Coordinates, Crs
from spaces.places import Place, SpaceType

_ANCHORED = frozenset({SpaceType.BUILDING, SpaceType.FLOOR})


class CampusMap:
    """Never changed once built. A part that no write touched is the same object as in the last map."""

    def __init__(
        self, directory: Directory, router: Router, lenders: Mapping[int, set[int]], listed: StoredList
    ) -> None:
        self.router = router
        self.service = ServiceMap(directory, listed, router.overlay)
        """Answers in the graph's place while a map service is configured."""
        self.parts = router.overlay.parts
        self.lenders = lenders
        """For a part, the others whose rooms decide who sees some of its POIs."""
        self._directory = directory
        self._layout = Layout(self.parts)
        self._anchors: dict[str, list[Anchor]] = {}
        self._entrances: dict[int, Entrances] = {}

    def warm(self, audiences: frozenset[str]) -> None:
        if not settings.MAP_PROVIDER_URL:
            for accessible in (True, False):
                self.router.warm(Traveller(audiences, timezone.localtime(), configured_pace(), accessible))

    def node(self, poi_id: str) -> Node | None:
        """Not filtered by role: check `shows` before revealing anything about it."""
        return self.router.overlay.node(poi_id)

    def spot(self, end_id: str, audiences: frozenset[str]) -> Spot | None:
        """The spot on a path that the id stands for, if these audiences may see it. A service has none."""
        return None if settings.MAP_PROVIDER_URL else find_spot(self.router.overlay, end_id, audiences)

    def end_node(self, end_id: str, audiences: frozenset[str]) -> Node | None:
        """Of a POI or a spot that these audiences may see."""
        if node := self.node(end_id):
            return node if node.audiences <= audiences else None
        spot = self.spot(end_id, audiences)
        return spot.node if spot else None

    def place_at(self, poi_id: str) -> Place | None:
        """The space of a POI, else its floor or building. Not filtered by role."""
        if settings.MAP_PROVIDER_URL:
            return self.service.place_at(poi_id)
        node = self.node(poi_id)
        return self.place_of(node) if node else None

    def place_at_end(self, end_id: str, audiences: frozenset[str]) -> Place | None:
        """As `place_at`, for a POI or a spot that these audiences may see."""
        if settings.MAP_PROVIDER_URL:
            return self.service.place_at(end_id) if self.service.shows(end_id, audiences) else None
        node = self.end_node(end_id, audiences)
        return self.place_of(node) if node else None

    def place_of(self, node: Node) -> Place | None:
        storey, directory = node.storey, self._directory
        return node.place or directory.by_id.get(storey.floor_id) or directory.by_pk.get(storey.part)

    def shows(self, poi_id: str, audiences: frozenset[str]) -> bool:
        if settings.MAP_PROVIDER_URL:
            return self.service.shows(poi_id, audiences)
        node = self.node(poi_id)
        return node is not None and node.audiences <= audiences

    def shows_end(self, end_id: str, audiences: frozenset[str]) -> bool:
        return self.shows(end_id, audiences) or self.spot(end_id, audiences) is not None

    def point_of(self, poi_id: str, audiences: frozenset[str]) -> complex | None:
        node = self.node(poi_id)
        return node.point if node and node.audiences <= audiences else None

    def position_of(
        self, place: Place, audiences: frozenset[str], unplaced: Collection[str]
    ) -> complex | None:
        node = self.end_node(self.poi_of(place, audiences) or "", audiences)
        if node and node.storey.floor_id not in unplaced:
            return node.point
        return None if place.floor_id in unplaced else self._layout.middle_of(place)

    def coordinates(self, crs: Crs) -> Coordinates:
        return self._layout.coordinates(crs)

    def poi_of(self, place: Place, audiences: frozenset[str]) -> str | None:
        on_graph = self._poi_on_graph(place, audiences)
        if settings.MAP_PROVIDER_URL:
            return self.service.poi_of(place, audiences) or self._if_served(on_graph, audiences)
        if on_graph and place.type == SpaceType.BUILDING and on_graph != place.map_poi_id:
            # The building's own POI, so that a client that routes by POI ids is not tied to its main door.
            return next((wall.poi_id for wall in self._entrances_of(place).walls), on_graph)
        return on_graph

    def end_for(self, given: Place | str, audiences: frozenset[str]) -> End:
        """What the router takes for a place or a POI id. An empty id for a place that is off the map."""
        if isinstance(given, Place):
            place = given
        elif (node := self.node(given)) and stands_for_building(node) and node.audiences <= audiences:
            place = self._directory.by_pk[node.storey.part]
        else:
            return given or ""
        main = self._poi_on_graph(place, audiences)
        if main and place.type == SpaceType.BUILDING and place.visible_to(audiences):
            return WholeBuilding(place.part, self._entrances_of(place), main)
        return main or (given if isinstance(given, str) else "")

    def _entrances_of(self, building: Place) -> Entrances:
        if building.part not in self._entrances:
            places = self._directory.sections.get(building.part, ())
            self._entrances[building.part] = Entrances(building, places, self.router.overlay)
        return self._entrances[building.part]

    def lift_hall_near(self, place: Place, audiences: frozenset[str]) -> str | None:
        """The lift hall on the place's floor that is nearest to it on the plan."""
        on_graph = self._lift_hall_on_graph(place, audiences)
        if not settings.MAP_PROVIDER_URL:
            return on_graph
        return self.service.lift_hall_near(place, audiences) or self._if_served(on_graph, audiences)

    def _if_served(self, poi_id: str | None, audiences: frozenset[str]) -> str | None:
        """A graph that shares its ids with the service knows doors and lift halls that have no name."""
        return poi_id if poi_id and self.service.shows(poi_id, audiences) else None

    def _poi_on_graph(self, place: Place, audiences: frozenset[str]) -> str | None:
        own = self.node(place.map_poi_id)
        if place.type not in _ANCHORED:
            return own.poi_id if own else None
        if place.map_poi_id and (own is None or own.audiences <= audiences):
            return own.poi_id if own else None
        anchors = self._anchors.get(place.space_id)
        if anchors is None:
            anchors = anchors_of(place, self._directory.sections.get(place.part, ()), self.router.overlay)
            self._anchors[place.space_id] = anchors
        return next((anchor.node.poi_id for anchor in anchors if anchor.audiences <= audiences), None)

    def _lift_hall_on_graph(self, place: Place, audiences: frozenset[str]) -> str | None:
        here = self.node(place.map_poi_id)
        part = self.parts.get(place.part)
        if not part or not place.building_id:
            return None
        nodes = nodes_in(place, part)
        if here and not place.floor_id:
            nodes = [node for node in nodes if node.storey == here.storey]
        halls = [hall.node for hall in ends_of(ELEVATOR, nodes, part) if hall.audiences <= audiences]
        if not halls:
            return None
        return min(halls, key=lambda hall: abs(hall.point - here.point) if here else 0).poi_id


def campus_map(context: Context) -> CampusMap:
    return cast(CampusMap, context.snapshot.map)


def load_map(directory: Directory, previous: CampusMap | None, stale: Collection[int]) -> CampusMap:
    """Reads the stale parts again, or everything when there is no previous map."""
    parts: dict[int, Part] = {}
    lenders: dict[int, set[int]] = {}
    outlines: dict[int, Sequence[Outline]] = {}
    wanted = None
    if previous:
        wanted = {*stale, *_borrowers(directory, previous, stale)}
        parts = {key: part for key, part in previous.parts.items() if key not in wanted}
        lenders = {key: others for key, others in previous.lenders.items() if key not in wanted}
        outlines = {key: drawn for key, drawn in previous.router.outlines.items() if key not in wanted}
    if wanted is None or wanted:
        for key, rows in read_parts(directory, wanted).items():
            parts[key] = Part(key, rows.nodes, rows.ways)
            if rows.lenders:
                lenders[key] = rows.lenders
        outlines.update(read_outlines(directory, parts, wanted))
    listed = previous.service.listed if previous else StoredList()
    if settings.MAP_PROVIDER_URL:
        listed = read_list(listed)
    # In a fixed order, so that every worker breaks ties between equally fast routes alike.
    router = Router([parts[key] for key in sorted(parts)], read_closures(), dict(sorted(outlines.items())))
    return CampusMap(directory, router, lenders, listed)


def _borrowers(directory: Directory, previous: CampusMap, stale: Collection[int]) -> set[int]:
    """The parts with a POI that a room of a stale part is, or was, bound to."""
    were = {key for key, others in previous.lenders.items() if not others.isdisjoint(stale)}
    places = (place for key in stale for place in directory.sections.get(key, ()))
    return were | {node.storey.part for place in places if (node := previous.node(place.map_poi_id))}
