"""What counts as a yes, on chosen sentences and on the whole model-labelled corpus."""

from importlib.resources import files

import pytest

from assistant.language import corpus
from assistant.language.cities import find_cities
from assistant.language.consent import consent_in

# What a yes would agree to in each state that asks for one.
DEEDS = {
    "nav_options": ("accept",),
    "outing_card": ("accept",),
    "outing_plan": ("book",),
    "outing_confirm_cancel": ("cancel",),
    "trip_summary": ("submit", "modify"),
    "trip_confirm_cancel": ("cancel", "refund"),
}


def answers(*intents):
    """Each line with such an intent, and whether it is taken for a yes in a state that it is written for."""
    found = []
    for example in (each for file in corpus.files() for each in corpus.examples_in(file)):
        deeds = {deed for state in example.states for deed in DEEDS.get(state, ())}
        if deeds and example.intent in intents:
            text = "".join(
                corpus.LABELS["blanks"][piece.text][0] if piece.is_blank else piece.text
                for piece in example.pieces
            )
            found.append((text, bool(deeds & consent_in(text).agrees_to)))
    return found


def test_nine_in_ten_yeses_of_the_corpus_count():
    verdicts = [is_yes for _, is_yes in answers("yes")]
    assert sum(verdicts) / len(verdicts) >= 0.9


def test_no_other_answer_of_the_corpus_is_a_yes():
    others = answers("wait", "no", "drop", "off_topic")
    assert others
    assert [text for text, is_yes in others if is_yes] == []


def test_no_city_is_a_yes():
    listed = files("assistant.language").joinpath("cities.txt").read_text("utf-8")
    names = {city.name for city in find_cities(listed)}
    assert "成都" in names
    assert [name for name in names if consent_in(name).agrees_to] == []


@pytest.mark.parametrize(
    "text", ["你好", "老师好", "大家好", "我确认一下", "我的出游预订", "对了，那个", "要是没问题就取消"]
)
def test_words_that_only_hold_a_yes(text):
    assert not consent_in(text).agrees_to


@pytest.mark.parametrize(
    ("text", "is_yes"),
    {
        "都退了": True,
        "机票酒店也退了": True,
        "好 票和酒店一起退": True,
        "好的，酒店退了": False,
        "退票": False,
        "机票要，酒店退": False,
        "酒店可以，机票退了": False,
        "机票酒店都要": False,
    }.items(),
)
def test_a_yes_to_a_refund_names_every_booking_or_none(text, is_yes):
    assert consent_in(text).allows("refund", ["FLIGHT", "HOTEL"]) == is_yes


@pytest.mark.parametrize("text", ["取消酒店", "对，退票", "是的，第三站取消", "好，晚饭取消"])
def test_a_yes_that_names_a_part_does_not_cancel_the_whole(text):
    assert not consent_in(text).allows("cancel")


@pytest.mark.parametrize(
    ("deed", "yes", "near_misses"),
    [
        ("submit", "系啊系啊", ["系咪啊", "系啊？", "系"]),
        ("cancel", "系，取消啦", ["系，唔好取消", "系，那个"]),
        ("accept", "昂，对", ["昂？", "昂，不对", "昂，那个"]),
        ("book", "得嘅", ["唔得嘅", "得嘅话就订"]),
        ("submit", "冇错，交啦", ["有冇错", "冇错就交啦", "冇错，交啦？"]),
        ("accept", "没得错", ["没得错吧？", "应该没得错"]),
        ("submit", "对着呢，交", ["我对着呢", "好，我核对着呢"]),
        ("submit", "蛮好，提交好了", ["蛮好，就是日期不对", "蛮好的话就提交"]),
        ("submit", "要得，就恁个", ["就恁个嗦？", "不是恁个"]),
        ("accept", "嗯，是这意思", ["不是这意思", "你是这意思", "是这意思吧"]),
        ("submit", "对，就是这么个情况", ["是这么个情况", "就是这么个情况，日期得改"]),
        ("accept", "对的，你没听错", ["你没听错吧", "你听错了"]),
        ("accept", "对，一点儿不差", ["对，差一点儿", "一点儿不差才行"]),
        ("accept", "正是这一处", ["不是这一处", "这一处"]),
        ("submit", "好的就这样办吧", ["就这样办吗", "别就这样办"]),
        ("submit", "麻烦送审批", ["先别送审批", "送审批了没"]),
        ("submit", "交上切嘛", ["莫交上切", "交上切了没得"]),
        ("submit", "交得啦", ["交不得啦", "交得啦？"]),
        ("submit", "没错，交了吧", ["交了吧", "那个，交了吧", "不对，交了吧"]),
        ("submit", "就它了，报", ["就它了，报销", "就它了，不报"]),
        ("submit", "可以送出了喔", ["可以送出了吗", "不可以送出", "送出了"]),
        ("submit", "核过了，提", ["核过了", "核过了再提", "没核过，提"]),
        ("cancel", "嗯，销了", ["销了", "嗯，报销了", "嗯，别销了"]),
        ("cancel", "撤吧，反正去不了", ["反正去不了", "去不了就取消", "反正去不了，改期吧"]),
        ("cancel", "确定，真去不了", ["真去不了就撤", "真去不了，就取消"]),
        ("cancel", "留着也没用，取消", ["好，留着", "留着也没用吧"]),
        ("cancel", "退吧，没辙", ["没辙", "没辙再退"]),
        ("cancel", "撤，下回再约", ["下回再撤", "好，下次再说"]),
        ("cancel", "是，不要了", ["不要了", "好，不要了", "是，不要取消了", "不是，不要了"]),
        ("book", "都ok帮我约上", ["帮我约上他们", "帮我约上了吗", "先别帮我约上"]),
        ("submit", "日期地点都对，同意报送", ["日期对", "日期地点都对吗", "日期地点都不对", "已阅", "请报"]),
        ("cancel", "是的，她也说退", ["她也说退", "是的，她也说退不了", "是的，她也说"]),
        ("book", "好的帮我定了吧", ["帮我定了吗", "先别定吧", "不一定吧", "待定吧", "定了", "那就定明天"]),
        ("book", "冲冲冲下单", ["冲", "冲突了，下单"]),
    ],
)
def test_a_yes_counts_and_what_only_resembles_it_does_not(deed, yes, near_misses):
    assert consent_in(yes).allows(deed)
    assert [text for text in near_misses if consent_in(text).allows(deed)] == []


@pytest.mark.parametrize("text", ["确定不要了", "好，反正去不了", "好，下回再约", "行，下次再报"])
def test_a_reason_to_cancel_agrees_to_nothing_else(text):
    assert consent_in(text).agrees_to == {"cancel"}


@pytest.mark.parametrize("text", ["好的，换吧", "行 帮我换了", "可以，改吧", "好，就按这个换吧"])
def test_a_yes_may_name_the_exchange(text):
    assert consent_in(text).says_to_exchange


@pytest.mark.parametrize(
    "text",
    [
        "换吧",
        "好的再换",
        "好的，再给我换",
        "行，重新帮我换吧",
        "对，计划改了",
        "好，不换",
        "好的，这个换了",
        "行，把它换了",
    ],
)
def test_asking_for_yet_another_stop_agrees_to_no_exchange(text):
    assert not consent_in(text).says_to_exchange
