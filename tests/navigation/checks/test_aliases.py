import pytest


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
