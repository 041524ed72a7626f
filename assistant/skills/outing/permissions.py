"""The ready-made groups for outings."""

from dataclasses import replace

from spaces.access.staff import EDITOR, MAINTAIN, STAFF_GROUPS, StaffGroup

_VENUES = dict.fromkeys(("outing.venue", "outing.package", "outing.review", "outing.capacityrule"), MAINTAIN)

VENUE_KEEPER = StaffGroup(
    "场所管理员", "维护场所、容量和排队，查看和取消预订", {**_VENUES, "outing.booking": ("view", "cancel")}
)
# Merging two rooms moves their venues, which an editor could not do otherwise.
BUILDING_EDITOR = replace(STAFF_GROUPS[EDITOR], grants={**STAFF_GROUPS[EDITOR].grants, **_VENUES})
