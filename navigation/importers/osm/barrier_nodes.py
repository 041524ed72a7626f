"""The nodes that restrict the ways through them, and are no doors: kerbs, chains, a step."""

from collections import defaultdict

from navigation.importers.features import Access
from navigation.importers.osm.access import PASSAGE_KEYS, AccessReader
from navigation.importers.osm.objects import OsmObjects, Tags
from navigation.importers.osm.tags import door_role, is_fence, is_footway, is_wall

# The tags of such a node are about the shop or the stop, not about the way past it.
_PLACE_KEYS = frozenset({"amenity", "shop", "office", "tourism", "leisure", "public_transport", "healthcare"})


class BarrierNodes:
    def __init__(self, objects: OsmObjects, access: AccessReader) -> None:
        self._objects, self._access = objects, access
        self._tags: dict[int, Tags] = defaultdict(dict)
        # A kerb or a row of turnstiles that is drawn as a line bars the ways with which it shares a node.
        for tags, nodes in objects.ways.values():
            if "barrier" in tags and not ("highway" in tags or is_fence(tags) or is_wall(tags)):
                lent = {key: value for key, value in tags.items() if key in PASSAGE_KEYS or "kerb" in key}
                for node in nodes if not _PLACE_KEYS & tags.keys() else ():
                    self._tags[node] = lent
        for node, tags in objects.node_tags.items():
            if door_role(tags) or is_fence(tags) or tags.get("highway") == "elevator":
                self._tags.pop(node, None)
            elif not PASSAGE_KEYS.isdisjoint(tags) and not _is_a_place(tags):
                self._tags[node] = tags if "barrier" in tags else {**self._tags[node], **tags}
        crossings = {node for node, tags in self._tags.items() if tags.get("highway") == "crossing"}
        footways = (nodes for tags, nodes in objects.ways.values() if crossings and is_footway(tags))
        self._drawn_crossings = {node for nodes in footways for node in nodes if node in crossings}

    def on(self, nodes: list[int], way: Tags, *, outdoors: bool) -> dict[str, Access]:
        """By vertex id. A crossing's kerbs are in the way of who crosses, not of who follows the street."""
        found = {}
        for node in nodes:
            if node in self._tags and (node not in self._drawn_crossings or is_footway(way)):
                osm_id = self._objects.id_of("n", node, node)
                access = self._access.of_passage(osm_id, self._tags[node], outdoors=outdoors)
                if access != Access():
                    found[osm_id] = access
        return found


def _is_a_place(tags: Tags) -> bool:
    return "barrier" not in tags and (tags.get("highway") == "bus_stop" or bool(_PLACE_KEYS & tags.keys()))
