"""What the skill makes of a message whose parts, taken one by one, would mislead."""

import pytest

from assistant.skills.outing.conversation.reader.heads import heads_in
from assistant.skills.outing.models import Booking
from tests.assistant.skills.outing.conversation.test_conversation import FROM_THE_GATE, held

PLANNED = (FROM_THE_GATE, "你看着安排")
BOOKED = (*PLANNED, "一键执行")
MEAL = "周六晚上六点四个人只吃饭 南门出发"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("除了我还有三个人周日下午出去玩西门集合", {"party_size": 4}),
        ("孩子六岁，周六下午我们两口子带他玩，南门出发", {"party_size": 3}),
        ("丈母娘过生日周六晚上六点全家五个大人吃饭西门出发", {"party_size": 5}),
        ("我公婆来了周日中午我和老公请二老吃个饭从南门过去", {"party_size": 4, "scene": "family"}),
        ("宝宝三岁出门离不开婴儿车周六下午带她玩会儿东门走", {"accessible": True}),
        ("课题组十个人周六下午两点出去活动活动能报销的就一千五西门出发", {"budget_total": 1500}),
        ("周六中午十二点招待三位客人吃饭，西门出发", {"party_size": 4}),
        ("周六中午十二点父母过来，带他俩吃饭，西门出发", {"party_size": 3}),
        ("我和三个舍友周六下午两点从东门出发去哪儿玩", {"party_size": 4}),
        ("周六两人吃饭花生过敏东门集合", {"party_size": 2}),
        ("周六两点带娃出去 五岁 就我俩 东门", {"child_ages": [5]}),
        ("周六中午十二点陪夫人出去吃饭，西门出发", {"party_size": 2}),
        ("半个小时后出发 我们俩 东门 出去玩", {"start": "2031-03-07T10:30:00+08:00"}),
    ],
)
def test_a_first_wish(talk, text, expected):
    constraints = talk()(text)["state"]["constraints"]
    assert {name: constraints[name] for name in expected} == expected


@pytest.mark.parametrize(
    ("text", "name", "value"),
    [
        ("改成八点", "start", "2031-03-08T20:00:00+08:00"),
        ("改成上午十点", "start", "2031-03-08T10:00:00+08:00"),
        ("有俩一点辣都沾不得", "party_size", 4),
        ("不是四个是六个，隔壁又来俩", "party_size", 6),
        ("导师也要来 还带俩师妹", "party_size", 7),
        ("不用给我省钱人均两百也没问题", "budget_per_person", 200),
        ("那就按四百来", "budget_total", 400),
    ],
)
def test_a_change(talk, text, name, value):
    assert talk(MEAL)(text)["state"]["constraints"][name] == value


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("我加两个同事", {"others": 2, "total": 0}),
        ("三个同学陪我", {"others": 3, "total": 0}),
        ("连我四个同学", {"others": 0, "total": 4}),
        ("我们四位评委", {"others": 0, "total": 4}),
        ("四个人请专家", {"others": 0, "total": 4}),
        ("另一个值班老师", {"others": 1, "total": 0}),
        ("我陪一位退休的老太太", {"others": 1, "scene": "friends"}),
        ("三对夫妻", {"adults": 6, "scene": "friends"}),
        ("闺女女婿,我们老两口", {"adults": 2, "others": 2, "has_children": False}),
        ("儿子一家,三个大人一个五岁的小孩", {"adults": 3, "ages": [5]}),
        ("带三位老人", {"others": 3, "total": 0}),
        ("和舅舅舅妈", {"others": 2, "scene": "family"}),
        ("请学生,他们五个人", {"others": 5, "total": 0}),
        ("孩子姑姑", {"others": 1, "has_children": False}),
        ("带老二,三岁", {"ages": [3]}),
        ("带二十个学生,大学生", {"others": 20}),
        ("十来个人", {"total": 10}),
        ("孩子上二年级八岁", {"ages": [8]}),
        ("宝宝一岁零三个月", {"ages": [1]}),
        ("带女儿,初一", {"ages": [12]}),
        ("他堂哥,十岁", {"others": 0, "ages": [10]}),
    ],
)
def test_everybody_is_counted_once(words, expected):
    assert {name: getattr(heads_in(words), name) for name in expected} == expected


def test_a_wanted_pastime_is_not_crowded_out_by_a_meal(talk):
    assert "### 游玩：迷踪密室" in talk()("周日 下午一点 四人 密室 东门")["reply"]


def test_an_allergy_that_was_a_mistake_is_dropped(talk):
    say = talk(MEAL, "有人对海鲜过敏")
    assert say("我不过敏")["state"]["constraints"]["diets"] == ["no_seafood"]
    assert say("搞错了 他不过敏")["state"]["constraints"]["diets"] == []


@pytest.mark.parametrize("before", [PLANNED, BOOKED, (*BOOKED, "从大堂到 302")])
def test_the_way_to_a_stop_starts_where_the_user_says(talk, before):
    say = talk(*before)
    response = say("从东门去第一站")
    assert (response["skill"], response["outcome"]) == ("outing", "details")
    assert response["reply"].startswith(f"从东门到**{response['state']['stops'][0]['name']}")
    assert "from=east-gate" in response["reply"]
    assert response["state"]["constraints"]["origin"]["space_id"] != "east-gate"


def test_an_unclear_start_for_the_way_to_a_stop_is_asked_back(talk):
    say = talk(*BOOKED)
    for text, told in (("从201到第二站怎么走", "是指"), ("从火星到第二站怎么走", "没有找到“火星”")):
        response = say(text)
        assert (response["outcome"], told in response["reply"]) == ("need_fields", True)
    assert (say("从第一站去第二站")["outcome"], held()) == ("details", 3)


def test_a_change_that_is_given_up_cancels_nothing(talk):
    assert talk(*PLANNED, "好的就照这个给我们订上吧", "我妈也去")("那就算了不改了")["outcome"] == "booked"
    assert held() == 3


def test_a_venue_just_before_the_start_is_wanted(talk):
    assert "### 吃饭：望月楼" in talk()("周六晚上六点四个人只吃饭 订望月楼 南门出发")["reply"]


def test_a_correction_at_a_card_moves_the_start(talk):
    assert talk(MEAL)("哦记错了是东门")["state"]["constraints"]["origin"]["space_id"] == "east-gate"


def test_a_venue_that_was_turned_down_returns_only_when_asked_for(talk):
    say = talk()
    first, second, third = (say(text)["state"]["card"] for text in (FROM_THE_GATE, "换一个", "换一个"))
    assert say("还是原来那个")["state"]["card"] == second
    assert say("换一个")["state"]["card"] == third != first


def test_the_way_to_a_booked_stop_follows_an_exchange(talk):
    say = talk(*BOOKED)
    new = say("晚饭换一家")["state"]["card"]["name"]
    assert say("好的换吧")["outcome"] == "booked"
    heading = say("第二站怎么走")["reply"].splitlines()[0]
    assert new in heading
    assert "在地图中打开" in heading
    for text in ("到时候怎么过去", "怎么过去", "怎么去？", "那咱们咋过去啊"):
        assert say(text)["reply"].count("在地图中打开") == 3, text


def test_the_old_stop_stands_when_it_is_preferred(talk):
    say = talk(*PLANNED)
    booked = say("一键执行")["state"]["stops"]
    response = say("晚饭换一家", "还是原来那个")
    assert (response["outcome"], response["state"]["stops"]) == ("booked", booked)


def test_a_yes_to_exchanging_books_no_plan(talk):
    talk(*PLANNED, "好的换吧")
    assert held() == 0


def test_a_meal_alone_is_moved_and_not_cancelled(talk):
    response = talk(MEAL, "就这个", "一键执行")("改成八点", "可以")
    assert (response["outcome"], held()) == ("booked", 1)
    assert "20:05–21:05" in response["reply"]


@pytest.mark.parametrize(("people", "is_told"), [(80, True), (8, False)])
def test_a_large_party_is_told_to_check(talk, people, is_told):
    say = talk()
    for text in (f"周六下午{people}个人出去玩 南门出发", "你看着安排"):
        assert ("没有登记一次最多接待几人" in say(text)["reply"]) == is_told


def test_a_teacher_is_not_addressed_as_a_student(talk):
    say = talk()
    for text in ("我订了什么", f"{FROM_THE_GATE}，想看电影", "你看着安排", "一键执行", "取消周三的出游"):
        assert "你" not in say(text)["reply"]


@pytest.mark.parametrize("text", ["集合点改东门", "我们从东边那个东门走"])
def test_the_start_is_moved(talk, text):
    assert talk(MEAL)(text)["state"]["constraints"]["origin"]["space_id"] == "east-gate"


def test_a_part_of_a_name_is_offered_as_the_start(talk):
    say = talk()
    assert "是从中心草坪出发吗" in say("周六晚上六点四个人只吃饭 草坪出发")["reply"]
    assert say("对")["state"]["constraints"]["origin"]["space_id"] == "lawn"


def test_a_diet_that_is_asked_for_does_not_pass_in_silence(talk):
    response = talk(MEAL)("可以 不过得是不辣的")
    assert response["state"]["constraints"]["diets"] == ["no_spice"] or response["outcome"] == "need_fields"


@pytest.mark.parametrize("text", ["不换了", "行，不用改了"])
def test_a_booked_stop_stands_when_the_exchange_is_called_off(talk, text):
    say = talk(*PLANNED)
    booked = say("一键执行")["state"]["stops"]
    response = say("晚饭换一家", text)
    assert (response["outcome"], response["state"]["stops"]) == ("booked", booked)


def test_a_booked_stop_stands_when_yet_another_is_asked_for(talk):
    say = talk(*BOOKED, "晚饭换一家")
    say("好的，再给我换")
    assert (held(), Booking.objects.exclude(cancelled_at=None).count()) == (3, 0)


def test_a_stop_that_is_spared_in_other_words_stands(talk):
    talk(*BOOKED, "晚饭照常，其他的取消", "确认取消")
    assert [each.venue.segment for each in Booking.objects.filter(cancelled_at=None)] == ["eat"]


def test_an_allergy_is_repeated_with_its_whole_food(talk):
    assert "猕猴桃过敏" in talk(MEAL)("有一位猕猴桃过敏你留意一下")["reply"]
