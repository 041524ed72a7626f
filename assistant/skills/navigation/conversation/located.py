"""Where the user's phone put them, as a place that a trip can start at, or go back to.

Only the POI or spot at which their walk joins the map is remembered, never the position.
"""

from navigation.campus_map import campus_map
from spaces.context import Context
from spaces.places import Place, SpaceType
from spaces.translation import gettext_noop

PREFIX = "located:"
NOW, EARLIER = gettext_noop("当前位置"), gettext_noop("刚才的位置")


def find(context: Context, space_id: str, name: str) -> Place | None:
    """Such a place is no space. Its `map_poi_id` is the POI or the spot."""
    end_id = space_id.removeprefix(PREFIX)
    if not campus_map(context).shows_end(end_id, context.role.audiences):
        return None
    return Place(0, space_id, SpaceType.MEETING_POINT, name, own_name=name, map_poi_id=end_id)
