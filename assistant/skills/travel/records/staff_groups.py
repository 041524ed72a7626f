"""The ready-made groups for travel."""

from spaces.access.staff import MAINTAIN, StaffGroup

APPROVER = StaffGroup("差旅审批人", "审批交给自己的差旅单", {"travel.approval": ("view", "decide")})
TRAVEL_CLERK = StaffGroup(
    "差旅管理员",
    "维护差旅档案和标准、登记预订",
    {
        **dict.fromkeys(("travel.profile", "travel.policy", "travel.citytime", "travel.citytier"), MAINTAIN),
        "travel.order": ("view",),
        "travel.approval": ("view", "reassign"),
        "travel.booking": ("view", "add", "change"),
    },
)
