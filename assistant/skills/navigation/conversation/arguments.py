"""The fixed values that the tools' arguments take."""

from typing import Literal

End = Literal["from", "to"]

Topic = Literal[
    "parking", "booking", "access", "reminder", "guidance", "positioning", "occupancy", "people", "devices",
    "private", "transport", "stairs", "stops",
]  # fmt: skip
"""Something that was asked for and that the skill does not do."""

Remark = Literal["arrived", "lost", "ask_lift", "thanks", "wait", "no", "drop"]

Detail = Literal["hours", "phone", "purpose", "department"]
"""What can be asked about a place."""

HERE = "这里"
THERE = "那里"
