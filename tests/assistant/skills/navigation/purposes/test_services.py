"""Needs, and what a place is for, on the demo campus."""

import pytest

from spaces import missed_names
from spaces.models import MissedName


def goal(response):
    return response["outcome"], (response["state"].get("to") or {}).get("name")


@pytest.mark.parametrize(
    ("turns", "now", "name", "piece"),
    [
        ("图书馆几点关门", "10:00", "图书馆", "现在开放，今天 22:00 关门"),
        ("图书馆现在开着吗", "22:30", "图书馆", "现在不开放，明天 08:00 开门"),
        ("财务处周六开吗", "10:00", "财务处", "（周六）不开放"),
        ("财务处几点关门/周六呢", "10:00", "财务处", "（周六）不开放"),
        ("财务处几点关门/那图书馆呢", "10:00", "图书馆", "22:00 关门"),
        ("明天能取快递吗", "10:00", "快递服务站", "明天开放（09:00-20:00）"),
        ("存包处几点关门", "10:00", "存包处", "开放时间：暂无；图书馆的开放时间：08:00-22:00"),
        ("从大堂去财务处/那儿几点关门", "12:00", "财务处", "今天 13:30 开门"),
        ("食堂几点关门/第一食堂", "12:00", "第一食堂", "今天 13:30 关门"),
        ("我在钟楼 去食堂/哪个还开着/第一食堂", "12:00", "第一食堂", "今天 13:30 关门"),
        ("财务处中午开吗", "10:00", "财务处", "今天 12:00 不开放"),
        ("存包处现在开着吗", "23:00", "存包处", "现在不开放"),
        ("保卫处电话多少", "10:00", "保卫处", "021-5550-0142"),
        ("信息中心的电话是多少", "10:00", "校园卡服务中心", "021-5550-0153"),
        ("咖啡角电话多少", "10:00", "咖啡角", "电话：暂无"),
        ("财务处能办什么", "10:00", "财务处", "报销、缴学费"),
        ("学生中心能办什么", "10:00", "学生中心", "取快递"),
        ("A楼302是干什么的", "10:00", "A 楼 302", "以空间主数据为准"),
        ("健身房归哪个部门管", "10:00", "健身房", "体育部"),
    ],
)
def test_a_places_details(play, turns, now, name, piece):
    response = play(turns, now)
    assert goal(response) == ("info", name) and piece in response["reply"]


@pytest.mark.parametrize(
    ("turns", "expected", "piece"),
    [
        ("校园卡丢了去哪补办", ("need_origin", "校园卡服务中心"), "补办校园卡可以去校园卡服务中心"),
        ("校园卡丢了去哪补办/我在南门", ("route", "校园卡服务中心"), "步行约"),
        ("我在南门，去哪取快递", ("route", "快递服务站"), "021-5550-0154"),
        ("书快到期了去哪还", ("need_origin", "借还书处"), "还书"),
        ("哪里打印成绩单", ("need_origin", "教务办公室"), "打印成绩单"),
        ("能存包不", ("need_origin", "存包处"), "存包"),
        ("我在南门，图书馆哪里能打印", ("route", "图书馆文印点"), "从南门"),
        ("从南门到学生中心拿快递", ("route", "快递服务站"), "取快递"),
        ("我在南门，图书馆能存包不", ("route", "存包处"), "从南门"),
        ("耳机落教室了 有失物招领吗", ("need_origin", "保卫处"), "失物招领"),
        ("雨伞忘在食堂了 去哪找", ("need_origin", "保卫处"), "失物招领"),
        ("卡里没钱了", ("need_origin", "校园卡服务中心"), "校园卡充值"),
        ("续借", ("choose", None), "借还书处"),
        ("哪儿能看报纸", ("choose", None), "报刊阅览室"),
        ("从南门去饭卡中心", ("choose", None), "校园卡服务中心"),
        ("去图书馆，还书", ("need_origin", "借还书处"), "还书"),
        ("去图书馆，刚还完书", ("need_origin", "图书馆"), "从哪里出发"),
        ("从南门到A楼还书", ("route", "A 楼"), "步行约"),
        ("信息中心在哪", ("need_origin", "校园卡服务中心"), "021-5550-0153"),
        ("出差的费用怎么报销", ("need_origin", "财务处"), "报销"),
        ("图书馆几点关门/怎么去那儿", ("need_origin", "图书馆"), "从哪里出发"),
        ("图书馆几点关门/怎么走/南门", ("route", "图书馆"), "步行约"),
        ("教工之家几点关门", ("out_of_scope", None), "不在可导航范围"),
        ("教工之家电话多少", ("out_of_scope", None), "不在可导航范围"),
        ("自行车坏了去哪修", ("not_found", None), "“自行车坏了去哪修”"),
        ("我的快递到哪了", ("off_topic", None), "指路"),
    ],
)
def test_a_need_leads_to_its_place(play, turns, expected, piece):
    response = play(turns, "10:00")
    assert goal(response) == expected and piece in response["reply"]


def test_a_need_that_nobody_meets_is_not_found_and_counted(play):
    response = play("去哪寄快递")
    assert goal(response) == ("not_found", None) and "021-5550-0110" in response["reply"]
    missed_names.flush()
    assert MissedName.objects.filter(text="寄快递", is_need=True).exists()


def test_a_campuss_own_services_count_as_far_as_the_role_sees(play, load_tables):
    load_tables(
        spaces="""space_id,building,floor,name,services,audience
            x-1,A 楼,1F,器材室,借望远镜,
            x-2,B 楼,1F,天文社,借望远镜,
            x-3,B 楼,1F,工会,领取月饼券,teacher"""
    )
    assert [it["name"] for it in play("去哪借望远镜")["state"]["options"]] == ["器材室", "天文社"]
    assert "借望远镜可以去天文社" in play("去哪借望远镜/第二个")["reply"]
    assert goal(play("B楼哪里能借望远镜"))[1] == "天文社"
    hidden = play("去哪领取月饼券")
    assert goal(hidden) == ("out_of_scope", None) and "工会" not in hidden["reply"]


def test_a_route_warns_of_a_place_that_will_be_shut_on_arrival(play):
    late = play("从南门去图书馆", "21:59")["reply"]
    assert "届时图书馆不开放" in late and "明天 08:00 开门" in late
    assert "（周六）不开放" in play("周六从南门去财务处", "10:00")["reply"]
    assert "不开放" not in play("明天上午从南门去图书馆", "23:00")["reply"]
    assert "现在不开放，今天 13:30 开门" in play("去哪报销", "12:00")["reply"]
    assert "不开放" not in play("从南门去图书馆", "21:00")["reply"]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("心理咨询室", "心理咨询室"),
        ("心理咨询室在哪", "心理咨询室"),
        ("档案查询室在哪里", "档案查询室"),
        ("阶梯教室在哪儿", "阶梯教室"),
        ("去就业指导中心", "就业指导中心"),
    ],
)
def test_a_name_that_the_campus_lacks_is_not_cut_into_a_deed(play, text, name):
    response = play(text)
    assert response["outcome"] == "not_found" and f"没有查到“{name}”" in response["reply"]


def test_a_service_is_found_by_its_whole_name_beside_other_talk(whole_demo, chat):
    response = chat().say("耳机丢了，想去失物招领看看，我在东门")
    assert (response["outcome"], response["state"]["to"]["map_poi_id"]) == ("route", "a-111")


@pytest.mark.parametrize(
    ("text", "shut"), [("发烧了去哪看", "现在不开放"), ("I need to see a doctor", "closed")]
)
def test_a_need_that_a_kind_of_place_meets_gets_its_hours_and_phone(play, text, shut):
    response = play(text, "20:00")
    assert response["outcome"] == "need_origin"
    for piece in ("08:00-17:00", response["state"]["to"]["phone"], shut):
        assert piece in response["reply"]


def test_a_diet_is_not_dropped(play):
    assert play("is there halal food on campus")["state"]["to"]["name_en"] == "Halal Restaurant"
    unmet = play("is there vegan food on campus")
    assert unmet["state"]["to"] is None and "vegan" in unmet["reply"]
