"""What a registrar writes around a building's name: its code, its campus and its wing."""

import re
from typing import NamedTuple

_CODE = re.compile(r"[\[【][A-Za-z\d-]+[\]】] ?(?=\S)")
# The 东区 of 东区主楼, the (宝山校区) of 主楼(宝山校区).
_CAMPUS = re.compile(r"^(?:.+?校区|本部|[东西南北]区)[-_ )）]*(?=..)|[(（][^(（]*(?:区|本部)[)）]$")
# 教四楼A区, 教四-B, 主楼(东).
_WING = re.compile(
    r"(?P<building>.+?[^-(（ A-Za-z])[-(（ ]*"
    r"(?:(?P<letter>[A-Za-z])[区座栋段楼]?|(?<!校区)(?P<side>[东西南北中])[区座栋段楼侧翼]?)[)）]?"
)


class Wing(NamedTuple):
    building: str
    mark: str


def without_code(name: str) -> str:
    """教一楼 for [01]教一楼."""
    found = _CODE.match(name)
    return name[found.end() :] if found else name


def without_campus(name: str, campus: str) -> str:
    """主楼 for 宝山校区主楼, 东区主楼 and 主楼(东区); in the campus 宝山, for 宝山主楼 too."""
    own = re.escape(campus.removesuffix("校区"))
    return re.sub(rf"^{own}[-_ ]*(?=..)|[(（]{own}[)）]$", "", _CAMPUS.sub("", name))


def wing_of(name: str) -> Wing | None:
    """教四楼 and A for 教四楼A区; 主楼 and 东 for 主楼(东)."""
    found = _WING.fullmatch(without_code(name))
    return Wing(found["building"], (found["letter"] or found["side"]).upper()) if found else None
