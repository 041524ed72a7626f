"""What is read in a message, on the demo campus. The sentences are model-labelled."""

from datetime import date, time

import pytest

from assistant.language.consent import consent_in
from assistant.skill_protocol import Claim, Turn
from assistant.skills.outing.conversation.reader.repairs import repaired
from assistant.skills.outing.conversation.reader.wishes import read_wish
from assistant.skills.outing.conversation.state.exchange import Exchange
from assistant.skills.outing.records.catalogue import venues_for
from assistant.skills.outing.skill import SKILL
from assistant.turns.understanding import understand
from tests.assistant.skills.outing.conftest import caller

FRIDAY = date(2031, 3, 7)
CARD = {
    "venue_id": "demo-sprout",
    "name": "禾苗小厨",
    "segment": "eat",
    "starts_at": "2031-03-08T17:30:00+08:00",
    "ends_at": "2031-03-08T18:30:00+08:00",
    "cost": "52",
    "from_poi_id": "west-gate",
    "walk_minutes": 3,
    "queue_minutes": 0,
}
OPTIONS = [{"id": "demo-hotpot", "name": "红炉火锅"}, {"id": "demo-sushi", "name": "小浪寿司"}]


def wish_in(text):
    context = caller()
    venues = venues_for(context)
    return read_wish(repaired(understand(context, text, "outing_card"), venues), FRIDAY, venues)


def turn_after(text, **memory):
    return Turn(caller(), text, {"answered_at": 1, **memory}, {}, True, number=2, consent=consent_in(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("两大一小", {"adults": 2, "children": 1, "scene": "family"}),
        ("我们两口子带孩子", {"adults": 2, "has_children": True, "scene": "family"}),
        ("一家三口", {"people": 3, "scene": "family"}),
        ("和女朋友", {"adults": 2, "scene": "date"}),
        ("我们五个", {"people": 5}),
        ("我们仨", {"people": 3}),
        ("2男2女", {"people": 4, "scene": "friends"}),
        ("和三个室友", {"adults": 4, "scene": "friends"}),
        ("我自己", {"people": 1, "scene": "alone"}),
        ("我一个人带娃", {"adults": 1, "scene": "family"}),
        ("陪爸妈，我爸坐轮椅", {"adults": 3, "step_free": True}),
        ("推婴儿车", {"step_free": True}),
        ("孩子一个5岁一个八岁", {"ages": [5, 8]}),
        ("孩子不是5岁，是3岁", {"ages": [3]}),
        ("要清真的，不吃辣", {"diets": ["halal", "no_spice"], "avoided": []}),
        ("我在减肥，对海鲜过敏", {"diets": ["light", "no_seafood"], "start": "", "wanted": []}),
        ("不用清真了", {"diets": [], "dropped_diets": ["halal"]}),
        ("不想吃火锅，想吃日料", {"avoided": ["火锅"], "wanted": ["日料"]}),
        ("想撸串唱歌", {"wanted": ["烧烤", "唱歌"]}),
        ("别离家太远", {"avoided": [], "leaning": "nearer"}),
        ("人均一百五以内", {"budget_each": 150}),
        ("80块一个人", {"budget_each": 80, "people": None}),
        ("一共4个人，总共两三百", {"people": 4, "budget_total": 300}),
        ("預算５００", {"budget": 500}),
        ("周六两点到六点", {"day": date(2031, 3, 8), "first": time(14), "last": time(18)}),
        ("周六不行，改到周日", {"day": date(2031, 3, 9)}),
        ("不是周六，周日", {"day": date(2031, 3, 9)}),
        ("周五晚上", {"day": FRIDAY, "part": (time(18), time(22))}),
        ("现在去玩三个小时", {"is_now": True, "minutes": 180}),
        ("推迟一个小时", {"shift_minutes": 60, "minutes": None}),
        ("只想吃个饭", {"only": ["eat"]}),
        ("不吃饭了", {"skipped": ["eat"], "named_segments": []}),
        ("我在西门附近", {"start": "西门"}),
        ("从火车站出发", {"start": "火车站"}),
        ("不从西门走", {"start": ""}),
    ],
)
def test_a_wish_is_read(whole_demo, text, expected):
    wish = wish_in(text)
    assert {name: getattr(wish, name) for name in expected} == expected


@pytest.mark.parametrize(
    ("intent", "texts"),
    {
        "accept_stop": ["就这个", "好的", "行，就它了", "可以可以", "OK", "这家不错", "就这个，晚饭想吃火锅"],
        "swap_stop": ["换一个", "不喜欢", "有别的吗", "不要这个", "不去禾苗小厨", "不想吃这个"],
        "show_stop_details": ["看详情", "有什么套餐", "评价怎么样", "还有哪些选择", "这家人多吗"],
        "pick_outing_option": ["2", "第二个吧", "换成小浪寿司", "就去红炉那家"],
        "explain_stop": ["为什么选这家"],
        "plan_outing": ["太贵了", "近一点", "不想吃火锅", "孩子其实 3 岁", "改到周日", "不吃饭了"],
        "book_outing": ["一键执行", "帮我订了吧"],
        "cancel_outing": ["算了", "不去了"],
        "list_outings": ["我订了什么", "查一下我的预订"],
    }.items(),
)
def test_talk_at_a_card_is_understood(whole_demo, intent, texts):
    calls = {text: SKILL.read(turn_after(text, stage="card", card=CARD, options=OPTIONS)) for text in texts}
    understood = {text: each and (each.tool, each.claim > Claim.NONE) for text, each in calls.items()}
    assert understood == dict.fromkeys(texts, (intent, True))


@pytest.mark.parametrize(
    "text",
    [
        "先不要执行",
        "别订",
        "一键执行是什么",
        "可以一键执行吗",
        "执行？",
        "就这个",
        "好的，不过改到周日",
        "不确定",
    ],
)
def test_only_plain_words_agree_to_book(db, text):
    assert not Exchange(turn_after(text, stage="ready")).agrees_to_book
    assert Exchange(turn_after("好的", stage="ready")).agrees_to_book


@pytest.mark.parametrize("text", ["不要取消", "可以取消吗", "怎么取消", "如果下雨就帮我取消"])
def test_a_question_or_a_denial_cancels_nothing(text):
    assert "cancel" not in consent_in(text).agrees_to


@pytest.mark.parametrize("text", ["从大堂到 302", "下周去北京出差", "你好"])
def test_another_subject_is_passed_over_without_a_query(whole_demo, django_assert_num_queries, text):
    context = caller()
    turn = Turn(context, text, {}, {}, False, reading=understand(context, text, ""))
    with django_assert_num_queries(0):
        assert (SKILL.state(turn), SKILL.read(turn)) == ("", None)
