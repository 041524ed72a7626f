"""Door numbers and names are found in a registrar's codes, and true door numbers are left alone."""

import pytest

from spaces.tables.codes.reading import Listed, read_rooms


def read(building, rows, *, is_code):
    """Rows are `floor|number|name`; the result is `number|name` for each."""
    cells = [(row + "|").split("|") for row in rows.split()]
    rooms = [
        Listed(number, name, int(floor) if floor else None, is_code) for floor, number, name, *_ in cells
    ]
    found = [reading or room for room, reading in zip(rooms, read_rooms([building], rooms), strict=True)]
    return " ".join(f"{one.number}|{one.name}".rstrip("|") for one in found)


@pytest.mark.parametrize("is_code", [True, False], ids=["教室编号", "房间号"])
@pytest.mark.parametrize(
    ("building", "rows", "expected"),
    [
        ("材料工程中心", "2|CLGCZX201 |CLGCZX305A", "201 305A"),
        ("材料工程中心", "2|CLGC2#201-材料分析实验室（一）", "201|材料分析实验室（一）"),
        ("材料工程中心", "2||CLGC2#201-材料分析实验室（一） 2||CLGC2#202", "201|材料分析实验室（一） 202"),
        ("材料工程中心", "2|201|CLGC2#201-金相室", "201|金相室"),
        ("综合楼", "3|ZHL3-312 2|ZHL3-201", "312 201"),
        ("综合楼", "3|ZHL3-312 2|ZHL2-201 12|zhl12_1203", "312 201 1203"),
        ("综合楼", "3|ZHL3312 12|ZHL1203 3|ZHL0305", "312 1203 305"),
        ("综合楼", "1|ZHLA101 1|ZHL-B-101 1|ZHL东101", "A101 B101 东101"),
        ("综合楼", "3|ZHL-3F-301 3|ZHL301-1 3|ZHL301-2", "301 301-1 301-2"),
        ("综合楼", "3|综合楼312 3|综合楼-313（120座） 3|3层314", "312 313 314"),
        ("综合楼", "3|ZHL312|ＺＨＬ３＃３１２（多媒体教室）", "312"),
        ("综合楼", "3|ZHL312|综合楼312-语音室 3|ZHL313|书法教室", "312|语音室 313|书法教室"),
        ("综合楼", "2|201(多媒体) 2|202-语音室 2|A203（智慧教室）", "201 202|语音室 A203"),
        ("第三教学楼", "2|三教201 2|教三-202 2|JXL3-203 2|DSJXL204", "201 202 203 204"),
        ("教学楼B座", "2|JXLB201", "201"),
        ("实训楼", "4|SXL4#405|4#405 4|SXL4-录播厅|4#录播厅", "405 |录播厅"),
        ("实训楼", "1|1#101 1|2#101 2|2#205", "1-101 2-101 2-205"),
        ("实训楼", "1|SXL101 1|SXL101-虚拟 1|SXL102", "SXL101 SXL101-虚拟 102"),
        ("中院", "1|ZY106|中院106", "106|中院106"),
        ("7号楼", "|202407305|K7-305室", "305|K7-305室"),
        ("文科楼", "1|0102101 2|0102201 11|01021105", "101 201 1105"),
        ("文科楼", "|0102101 |0102102 |0102201", "101 102 201"),
        ("文科楼", "1|01-02-101 3|01-02-305", "101 305"),
        ("新综合楼", "3|ZHL3-312|3#312", "312"),
        ("逸夫教学楼", "2|YF201|书法教室 2|YF202|逸夫202", "201|书法教室 202|逸夫202"),
        ("黄河楼", "1|HHL12 2|HHL-2-03", "12 2-03"),
        ("体育馆", "2|TYG003|健身房 1|TYG01|羽毛球场", "|健身房 |羽毛球场"),
        ("文科楼", "1|XQJXL101 2|XQJXL201", "101 201"),
    ],
)
def test_codes_under_either_header(building, rows, expected, is_code):
    assert read(building, rows, is_code=is_code) == expected


@pytest.mark.parametrize(
    ("building", "rows", "expected"),
    [
        ("仁者楼", "4|00015|仁者楼402 |00016|多功能厅", "402|仁者楼402 |多功能厅"),
        ("仁者楼", "4|1|仁者楼402 4|2|A403", "402|仁者楼402 A403|A403"),
        ("23教学楼", "1|23102 2|23204", "102 204"),
        ("仙I区", "|11001|仙Ⅰ-501 |11002|仙Ⅰ-502", "501|仙Ⅰ-501 502|仙Ⅰ-502"),
        ("第一教学楼", "1|J1-101 2|J1-203", "101 203"),
        ("逸夫教学楼", "2|YF201", "201"),
        ("图书馆", "2|LIB201", "201"),
        ("外语楼", "1|DH-WY-101 2|DH-WY-201", "101 201"),
        ("北教学楼", "|南湖北教101 |南湖北教201", "101 201"),
    ],
)
def test_weaker_signs_count_only_in_a_column_of_codes(building, rows, expected):
    assert read(building, rows, is_code=True) == expected
    assert read(building, rows, is_code=False) == " ".join(row.split("|", 1)[1] for row in rows.split())


@pytest.mark.parametrize("is_code", [True, False], ids=["教室编号", "房间号"])
@pytest.mark.parametrize("building", ["综合楼", "A 楼", "3号楼", "第四教学楼", "E1", "实验楼B"])
@pytest.mark.parametrize(
    "rows",
    [
        "1|A101 1|A102 2|A201",
        "1|A101|101会议室 2|B203|报告厅 |B102",
        "2|3-201 2|3-202|3-202 3|3-301",
        "2|4201 2|4202|教四4202 3|4301",
        "3|0302 3|0303 12|1203",
        "3|E1c-F3-10 3|E1c-F3-11|研讨室",
        "1|Z101 1|N104 2|东201 2|201A 2|201-2 2|6A-205",
        "2|201(东) 2|201(西) 3|302室 3|301-302",
        "1||2#报告厅 1||1机房 1||综合楼101 1||3D打印室 1||1921纪念馆 0||篮球场001",
        "1|101|ATM机 1|102|985工程办公室 1|103|ZH实验室",
        "3|000101 1|000102 2|000103",
    ],
)
def test_what_may_be_on_the_door_stays(building, rows, is_code):
    assert read(building, rows, is_code=is_code) == " ".join(row.split("|", 1)[1] for row in rows.split())


@pytest.mark.parametrize(
    ("numbers", "aliases"),
    [
        ("J08-101 J08-305", "101 305"),
        ("07-101 07-305", "101 305"),
        ("B12F01R101 B12F02R201", "R101 101 R201 201"),
        ("X12N101 X12N201", "N101 101 N201 201"),
        ("AJ101 AJ201 A101", ""),
        ("A101 A201", ""),
        ("E1-101 E2-201", ""),
        ("KT098 KT099 KT100", ""),
    ],
)
def test_a_prefix_that_all_the_buildings_numbers_share_may_be_left_out(numbers, aliases):
    rooms = [Listed(number, "", None, is_code=False) for number in numbers.split()]
    readings = list(filter(None, read_rooms(["主楼"], rooms)))
    assert [alias for reading in readings for alias in reading.aliases] == aliases.split()
    assert [reading.number for reading in readings] in ([], numbers.split())
