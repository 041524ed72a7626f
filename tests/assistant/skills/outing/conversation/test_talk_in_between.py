"""What people say in the middle of a plan, on the demo campus. The sentences are model-labelled."""

import pytest

from tests.assistant.skills.outing.conversation.test_conversation import held, names

WISH = "周六下午两点到八点，我们三个朋友出去玩，人均200，从东门出发"
FILL = "你看着安排"


def test_a_remark_keeps_the_card_and_gets_an_answer(talk):
    say = talk()
    before = say(WISH)["state"]
    for text, answer in {
        "哈哈哈": "接着看",
        "我明天问问他们": "不急",
        "下周再说吧": "不急",
        "我今天心情不好": "没听明白",
        "我老婆说可以": "没听明白",
        "没去过": "没听明白",
        "今天天气怎么样": "答不上来",
        "订了还能退吗": "取消预订",
    }.items():
        response = say(text)
        assert (text, response["state"]) == (text, before)
        assert answer in response["reply"].splitlines()[0]


def test_a_remark_is_off_topic_without_a_plan_or_after_another_skill(talk):
    assert talk()("哈哈哈")["outcome"] == "off_topic"
    assert talk(WISH, "从大堂到 302")("哈哈哈")["outcome"] == "off_topic"


@pytest.mark.parametrize(
    ("text", "skill"), [("图书馆", "navigation"), ("最近的厕所在哪", "navigation"), ("我的差旅单", "travel")]
)
def test_other_skills_keep_their_sentences(talk, text, skill):
    assert talk(WISH)(text)["skill"] == skill


def test_hesitation_books_nothing_nor_does_a_yes_to_its_answer(talk):
    say = talk(WISH, FILL)
    for text in ("我发群里让他们看看", "先别订", "他们都同意了再订", "他们都同意了 再订", "不错 但是先不订"):
        assert (text, say(text, "好的")["outcome"], held()) == (text, "plan_ready", 0)
    assert say("大家都同意了，没毛病，下单吧")["outcome"] == "booked"


@pytest.mark.parametrize(
    ("text", "party", "start", "end"),
    [
        ("我室友也来", 4, "08T14:00", "20:00"),
        ("室友她男朋友也要跟来", 4, "08T14:00", "20:00"),
        ("娃要午睡 三点再出门", 3, "08T15:00", "20:00"),
        ("再叫上两个同事", 5, "08T14:00", "20:00"),
        ("有个人放鸽子了", 2, "08T14:00", "20:00"),
        ("人数变成五个了", 5, "08T14:00", "20:00"),
        ("再加两个人，一共五个人", 5, "08T14:00", "20:00"),
        ("早点开始 一点吧", 3, "08T13:00", "20:00"),
        ("我们五个人，有个人来不了", 4, "08T14:00", "20:00"),
        ("那就礼拜天呗", 3, "09T14:00", "20:00"),
        ("早一点", 3, "08T13:30", "19:30"),
        ("周六不行了 挪到后一天", 3, "09T14:00", "20:00"),
        ("推迟一周", 3, "15T14:00", "20:00"),
        ("改成星期天下午吧", 3, "09T14:00", "20:00"),
        ("周日大家更方便", 3, "09T14:00", "20:00"),
        ("晚上七点还有课", 3, "08T14:00", "19:00"),
        ("五点要去接孩子", 3, "08T14:00", "17:00"),
        ("上午十点有课", 3, "08T14:00", "20:00"),
        ("月底了没钱 人均五十", 3, "08T14:00", "20:00"),
        ("我现在在图书馆", 3, "08T14:00", "20:00"),
    ],
)
def test_a_change_is_reckoned_from_the_plan(talk, text, party, start, end):
    now = talk(WISH)(text)["state"]["constraints"]
    assert (now["party_size"], now["start"][8:16], now["end"][11:16]) == (party, start, end)


@pytest.mark.parametrize("text", ["这个上周刚去过", "密室上周刚玩过", "不想玩这种烧脑的", "想出出汗"])
def test_a_verdict_brings_another_card_for_the_same_time(talk, text):
    say = talk()
    old, new = say(WISH)["state"]["card"], say(text)["state"]["card"]
    assert (old["name"], new["segment"], new["start"][:13]) == ("迷踪密室", "play", old["start"][:13])
    assert new["name"] != old["name"]


@pytest.mark.parametrize("text", ["这个可以 下一个", "朋友去过说不错 就它吧"])
def test_praise_takes_the_card(talk, text):
    assert names(talk(WISH)(text)) == ["迷踪密室"]


@pytest.mark.parametrize(
    ("texts", "space"),
    [
        (["周六下午和朋友玩", "从我们办公楼A楼走"], "a"),
        (["周六下午和两个同学 实验楼出发 随便玩玩"], "c"),
        ([WISH, "我们不在东门了 现在人在钟楼这儿"], "clock-tower"),
    ],
)
def test_a_start_is_found_among_other_words(talk, texts, space):
    assert talk()(*texts)["state"]["constraints"]["origin"]["space_id"] == space


@pytest.mark.parametrize("text", ["从我们小区东门走", "从枫叶东门出发", "在枫叶钟楼集合"])
def test_another_places_gate_is_asked_back(talk, text):
    assert talk("周六下午和朋友玩")(text)["outcome"] == "need_fields"


@pytest.mark.parametrize("trip", ["下周三去北京出差", "下周三从上海去北京出差三天，参加学术会议"])
@pytest.mark.parametrize("text", ["先不管出差了，继续安排周六的", "出差的事先放一放，改到周日"])
def test_a_trip_that_is_put_off_is_left_as_it_was(talk, trip, text):
    say = talk(WISH)
    draft = say(trip)["state"]["draft"]
    assert say(text)["outcome"] == "card"
    assert say("继续出差申请")["state"]["draft"] == draft


def test_the_total_and_giving_up(talk):
    say = talk(WISH, FILL)
    assert say("一共要花多少钱")["outcome"] == "plan_ready"
    assert say("不安排了，谢谢")["outcome"] == "cancelled"
