import pytest

from spaces.models import Space


@pytest.mark.parametrize(
    ("alias", "rival"),
    [
        ("B 楼 208", "B 楼 208"),
        ("B栋208", "B 楼 208"),
        ("B208", "B 楼 208"),
        ("三教 208", "B 楼 208"),
        ("B 楼会议签到处", "会议签到处"),
        ("北院", "北院"),
        ("第三教学楼", "B 楼"),
    ],
)
def test_an_alias_that_is_a_place_in_another_building_is_reported(campus, check, change, alias, rival):
    room = change("a-302", aliases=[alias])
    [finding] = check()
    assert (finding.kind, finding.space_id) == ("alias_collision", room.space_id)
    assert f"“{alias}”也是“{rival}”" in finding.message


@pytest.mark.parametrize("alias", ["208", "B 楼连廊", "B 楼 999", "A 楼报告厅", "洗手间"])
def test_an_alias_that_any_building_may_have_is_not(campus, check, change, alias):
    change("a-302", aliases=[alias])
    assert check() == []


def collisions(check):
    return [finding.message for finding in check() if finding.kind == "alias_collision"]


@pytest.mark.parametrize(
    ("rows", "shared"),
    [
        ("十二教,1,X12N101,\n十二教,1,X12S101,\n十二教,2,X12S203,", "101"),
        ("综合楼,1,ZHL1#101,\n综合楼,1,ZHL2#101,", "101"),
        ("综合楼,1,ZHL101,ZHL101-材料分析室（一）\n综合楼,1,ZHL102,ZHL102-材料分析室（二）", "材料分析室"),
    ],
)
def test_an_alias_that_an_import_gave_to_several_rooms_is_not(check, load_tables, rows, shared):
    load_tables(spaces=f"楼栋,楼层,教室编号,教室名称\n{rows}")
    assert sum(shared in space.aliases for space in Space.objects.all()) == 2
    assert collisions(check) == []


def test_nor_is_the_name_that_numbered_namesakes_share(check, load_tables):
    load_tables(spaces="楼栋,类型,别名\n实验楼（1）,楼栋,实验楼\n实验楼（2）,楼栋,实验楼")
    assert collisions(check) == []


@pytest.mark.parametrize("number", ["203", "1101"])
def test_the_same_alias_on_a_room_with_another_number_is_reported(check, load_tables, number):
    load_tables(spaces=f"楼栋,房间号,别名\n十二教,N101,101\n十二教,S101,101\n十二教,{number},101")
    [message] = collisions(check)
    assert "同时指 3 个空间" in message
