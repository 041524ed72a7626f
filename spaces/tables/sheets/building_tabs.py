"""A workbook with one sheet a building says the building only in each sheet's name."""

import re

from spaces.floors import parse_floor
from spaces.tables.files.sources import Sheet
from spaces.tables.sheets.cells import tidy

# Captures the 松涛楼 of 1.松涛楼教室清单.
_NAME_AND_FILLER = re.compile(
    r"(?:\d+[.、] ?|\d+[-_ ](?=[^\x00-\x7f号楼栋教]|教[^学]))?(.*?)[-_ ]*"
    r"(?:(?:多媒体|普通|智慧|公共)?教室|房间|场地)?(?:信息|使用)?(?:一览|清单|列表|名单|明细)?表?"
    r"(?: ?[(（]共?\d+ ?[间个][)）])?"
)
# Sheet names that are no building's: Sheet1, 全校, 教室汇总, 2026秋.
_NO_BUILDING = re.compile(
    r"(?:sheet|工作表?|table|page|第?)[ \d()]*页?|rooms?|spaces?|空间|全[部校]|所有|其[他它]|总"
    r"|.*(?:汇总|统计|数据|导出|模板|说明|校区|学期)"
    r"|多媒体|普通|智慧|公共|实验室|机房|20\d\d.*",
    re.IGNORECASE,
)
_BUILDING = re.compile(r".*(?:[楼馆院教栋幢座厦堂舍寓苑斋]|中心).{0,3}")


def building_of(sheet: Sheet) -> str:
    """松涛楼 for a sheet called 松涛楼 or 松涛楼教室清单. Empty for Sheet1, 汇总 or 三楼."""
    found = _NAME_AND_FILLER.fullmatch(tidy(sheet.tab))
    name = found[1] if found else ""
    if _NO_BUILDING.fullmatch(name) or parse_floor(name) is not None:
        return ""
    # A lone sheet may be called anything, so its name has to sound like a building's.
    return name if sheet.has_siblings or _BUILDING.fullmatch(name) else ""
