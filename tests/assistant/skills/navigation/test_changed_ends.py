"""A place that the user gives up is no end of the walk, and one that was replaced can be had back."""

import re
from dataclasses import replace

import pytest

from assistant.language import reader
from assistant.language.reading import Part

# Turns are separated by a slash; then the last outcome and its ends.
CHANGES = [
    ("我在图书馆自习室，怎么出去", "route", "lib-306", "lib-gate"),
    ("南门到A楼后门/还是走正门吧", "route", "south-gate", "a-gate"),
    ("从大堂去财务处/不是财务处 教务处", "route", "a-lobby", "a-105"),
    ("东门到财务处/不从东门了，已经开到南门了", "route", "south-gate", "a-113"),
    ("东门到财务处/不从东门走了，去保卫处", "need_origin", None, "a-111"),
    ("东门到财务处/东门不让进 改从南门", "route", "south-gate", "a-113"),
    ("从南门，说反了，从西门去保卫处", "route", "west-gate", "a-111"),
    ("东门到三教三零五不对三零六", "route", "east-gate", "b-306"),
    ("东门去201/三教的/说错了是202", "route", "east-gate", "b-202"),
    ("东门到财务处/先不去那儿 先去保卫处", "route", "east-gate", "a-111"),
    ("去财务处/我在南门岗亭", "choose", None, "a-113"),
    ("去财务处/我在南门岗亭/对", "route", "south-gate", "a-113"),
    ("去财务处/我在图书馆新馆", "not_found", None, "a-113"),
    ("东门到财务处/东门封了改从南门", "route", "south-gate", "a-113"),
    ("客人在东门 告诉他到财务处的路", "route", "east-gate", "a-113"),
    ("东门去201/估计在三教", "route", "east-gate", "b-201"),
    ("从东门去参观保卫处", "route", "east-gate", "a-111"),
    ("去财务处/我在有钟的那个钟楼", "route", "clock-tower", "a-113"),
    ("东门到财务处/西门呢", "route", "west-gate", "a-113"),
    ("大堂到财务处/西门呢", "route", "a-lobby", "west-gate"),
    ("东门到三教999/记错了 305", "route", "east-gate", "b-305"),
    ("东门到三教205/这层的洗手间在哪", "route", "east-gate", "b-2f-toilet"),
    ("我在三教301 这层的315怎么走", "route", "b-301", "b-315"),
    ("从南门到财务处/说错了是西门", "route", "west-gate", "a-113"),
    ("从南门到东门/说错了是西门", "route", "south-gate", "west-gate"),
    ("从南门到财务处/说错了是保卫处", "route", "south-gate", "a-111"),
    ("去201/南门/三教的", "route", "south-gate", "b-201"),
    ("去201/去南门", "need_origin", None, "south-gate"),
    ("一餐到琴房/自习室过去要多久", "route", "lib-306", "a-music"),
    ("西门到多功能厅/东门过去要多久", "route", "east-gate", "hub-205"),
    ("西门到钟楼/他又说改在图书馆门口了", "route", "west-gate", "lib-gate"),
    ("我在自习室 我妈在西门 她怎么过来", "route", "west-gate", "lib-306"),
    ("医务室离这儿三教201远吗", "route", "b-201", "hub-clinic"),
    ("从南门去203/不是南门是西门 主楼那个", "route", "west-gate", "a-203"),
    ("南门到自习室/是三楼吗", "route", "south-gate", "lib-306"),
    ("南门到医务室/现在有医生在吗", "info", "south-gate", "hub-clinic"),
    ("帮我订一下第一会议室下午三点", "declined", None, None),
    ("保卫处位于何处", "need_origin", None, "a-111"),
    ("东门到财务处/还没到/那保卫处呢", "route", "east-gate", "a-111"),
    ("东门到财务处/快到了/那保卫处呢", "route", "east-gate", "a-111"),
    ("从大堂到主楼五零八十分钟够不够", "route", "a-lobby", "a-508"),
    ("南门到二零三/实验楼那个实验楼的", "route", "south-gate", "c-203"),
    ("东门到财务处/西门呢 会不会近点", "route", "west-gate", "a-113"),
    ("东门到财务处/西门近还是东门近", "route", "west-gate", "a-113"),
    ("东门到财务处/西门离东门多远", "route", "east-gate", "west-gate"),
    ("东门到财务处/朋友在西门等我", "route", "east-gate", "west-gate"),
    ("东门到财务处/从西门出去呢", "route", "a-113", "west-gate"),
    ("东门到财务处/去西门呢", "route", "east-gate", "west-gate"),
    ("财务处到东门/从西门出去呢", "route", "a-113", "west-gate"),
    ("财务处到东门/从西门出发呢", "route", "west-gate", "east-gate"),
    ("财务处距离医务室远吗", "route", "a-113", "hub-clinic"),
    ("财务处距离南门远吗", "route", "south-gate", "a-113"),
    ("南门距离财务处远吗", "route", "south-gate", "a-113"),
    ("大堂到财务处/医务室离大堂远吗", "route", "a-lobby", "hub-clinic"),
    ("去财务处/离西门远吗", "route", "west-gate", "a-113"),
    ("去财务处/好的 谢谢", "info", None, "a-113"),
    ("去财务处/是东门", "route", "east-gate", "a-113"),
    ("去财务处/那儿附近有厕所吗", "route", "a-113", "a-1f-toilet"),
    ("A楼有母婴室吗", "need_origin", None, "a-nursing"),
    ("图书馆有健身房吗", "route", "lib-gate", "a-gym"),
    ("我在西门 名德报告厅", "choose", "west-gate", None),
    ("大堂到A楼512/电梯在哪", "details", "a-lobby", "a-512"),
    ("大堂到A楼512/在几楼", "route", "a-lobby", "a-512"),
    ("重南门道财务处怎么走", "route", "south-gate", "a-113"),
    ("有个件送财务处，我在南门", "route", "south-gate", "a-113"),
    ("我在C楼207，最近的厕所/这间在维修，换一个/1", "route", "c-207", "c-1f-toilet"),
    ("从大堂到报告厅/不是明德/对", "route", "a-lobby", "a-310"),
    ("我在三教117，出口在哪", "route", "b-117", "b-side-gate"),
    ("我在三教117，大门在哪", "route", "b-117", "b-gate"),
    ("我在三教203，侧门在哪", "route", "b-203", "b-side-gate"),
    ("出口在哪/图书馆201", "route", "lib-201", "lib-gate"),
    ("南门到三教117/出口在哪", "route", "b-117", "b-side-gate"),
    ("我在钟楼，出口在哪", "route", "clock-tower", "south-gate"),
    ("我在三教305，安全出口在哪", "not_found", "b-305", None),
    ("我在三教305，去这栋楼的大厅", "route", "b-305", "b-gate"),
    ("从三教305去大厅/1", "route", "b-305", "b-gate"),
    ("从三教305去大堂", "route", "b-305", "a-lobby"),
    ("从南门去大厅", "route", "south-gate", "a-lobby"),
    ("从学校大门到财务处/西门", "route", "west-gate", "a-113"),
    ("去明德报告厅/我就在这栋楼的大厅", "route", "b-gate", "b-109"),
    ("我在电梯口 去致远讲堂", "need_origin", None, "a-210"),
    ("西门到三教203/看错了是302", "choose", "west-gate", None),
    ("南门到A楼301/老师说是B楼", "route", "south-gate", "b-301"),
    ("去203/西门出发 B楼", "route", "west-gate", "b-203"),
    ("去203/从西门到B楼", "route", "west-gate", "b-gate"),
    ("自习室回三教拿东西 三教305", "route", "lib-306", "b-305"),
    ("三教201 从地库/带着推车 有无障碍的吗", "route", "a-parking", "b-201"),
    ("我在中楼这边去第一食堂怎么走/对", "route", "clock-tower", "hub-canteen"),
    ("从南门去校医院/对", "route", "south-gate", "hub-clinic"),
]
RETURNS = [
    ("东门到财务处/改去保卫处/还是原来那个", "route", "east-gate", "a-113"),
    ("东门到财务处/改去保卫处/还是原来那个/还是原来那个", "route", "east-gate", "a-111"),
    ("东门到财务处/改从南门出发/还是原来那个", "route", "east-gate", "a-113"),
    ("东门到财务处/那去999呢/去201/还是原来那个", "route", "east-gate", "a-113"),
    ("东门到财务处/算了不去了/还是原来那个", "route", "east-gate", "a-113"),
    ("东门到财务处/还是原来那个", "route", "east-gate", "a-113"),
]
# The last message is read with the intent and the roles that are shown, and with doubt.
MISREADINGS = [
    ("correct", "东门到财务处/不是[no:财务]是[no:保卫处]", "route", "east-gate", "a-111"),
    ("correct", "东门到财务处/是打[no:西门]来不是[no:东门]", "route", "west-gate", "a-113"),
    ("correct", "东门到财务处/不是[no:东门]也不是[no:西门]", "need_origin", None, "a-113"),
    ("correct", "东门到财务处/不是[no:西门]", "info", "east-gate", "a-113"),
    ("navigate", "东门到财务处/[to:东门]在哪，我在[from:南门]", "route", "south-gate", "east-gate"),
    ("navigate", "东门到财务处/[to:东门]见，我在[from:财务处]", "route", "a-113", "east-gate"),
    ("navigate", "从[from:东门]去[no:西门]，不是[no:西门]去[to:东门]", "route", "east-gate", "west-gate"),
    ("navigate", "东门去201/[option:三教]的，但我在[from:西门]", "route", "west-gate", "b-201"),
    ("navigate", "东门去201/我在[from:三教]", "choose", "b-gate", None),
    ("navigate", "从[from:东门]去[to:保卫处]顺路吗", "route", "east-gate", "a-111"),
    ("navigate", "[to:东门 201]", "choose", "east-gate", None),
    ("navigate", "[to:三教401 洗手间]", "route", "b-401", "b-4f-toilet"),
    ("navigate", "我在[from:三教401] 随便找[to:个厕所]", "route", "b-401", "b-4f-toilet"),
    ("navigate", "东门到三教205/[to:这栋楼的301]", "route", "east-gate", "b-301"),
    ("navigate", "大堂到三教205/[to:这栋楼的301]", "route", "a-lobby", "a-301"),
    ("navigate", "东门到三教205/[to:这栋楼的星巴克]", "not_found", "east-gate", None),
    ("navigate", "[from:琴房 西门]过去", "route", "west-gate", "a-music"),
    ("navigate", "专家到[from:东门]了 怎么带他们到[from:财务处]", "route", "east-gate", "a-113"),
    ("navigate", "[to:财务处]和[to:健身房]哪个关得晚", "need_origin", None, "a-113"),
    ("navigate", "[to:财务处]和[to:健身房]隔多远", "route", "a-113", "a-gym"),
    ("navigate", "送[from:试卷 教务处]到[to:保卫处]", "choose", None, "a-111"),
    ("navigate", "我车停在[from:B2停车场] 我在[from:财务处]", "route", "a-113", "a-parking"),
    ("navigate", "东门到财务处/[no:东门]关了 只能走西门", "route", "west-gate", "a-113"),
    ("navigate", "从[from:南门]到[to:A楼]上[to:厕所]", "route", "south-gate", "a-1f-toilet"),
    ("navigate", "我在[from:图书馆201]，咋[to:出去]", "route", "lib-201", "lib-gate"),
    ("navigate", "我在[from:图书馆201] 怎么[to:下楼出去]", "route", "lib-201", "lib-gate"),
    ("navigate", "我在[from:图书馆201]怎么[to:出这个楼]", "route", "lib-201", "lib-gate"),
    ("navigate", "从[from:图书馆201]怎么到[to:楼门口]", "route", "lib-201", "lib-gate"),
    ("navigate", "我在[from:钟楼]，想[to:出学校]", "choose", "clock-tower", None),
    ("navigate", "去财务处/我在[from:大门口]", "choose", None, "a-113"),
    ("navigate", "[to:实验楼]怎么走 我找机器人实验室 在[from:南门]", "route", "south-gate", "c-308"),
    ("navigate", "从[from:南门]去[to:实验楼]再去[via:机器人实验室]", "route", "south-gate", "c-gate"),
    ("navigate", "去[to:图书馆]，[from:琴房 南门]出发", "choose", None, "lib-gate"),
    ("ask_lift", "东门到财务处/走西门是不是更快", "route", "west-gate", "a-113"),
    ("repeat_route", "东门到财务处/医务室那条要多久", "off_topic", None, None),
    ("repeat_route", "东门到财务处/财务处那条要多久", "route", "east-gate", "a-113"),
    ("find_service", "哪儿能[deed:练琴]", "choose", None, None),
    ("find_service", "[deed:续]一下", "off_topic", None, None),
    ("find_service", "[deed:补卡周末]能办吗", "need_origin", None, "hub-202"),
]
LABEL = re.compile(r"\[(\w+):(.+?)\]")


def unlabelled(text):
    return LABEL.sub(r"\2", text)


def parts(labelled, spans):
    for found in LABEL.finditer(labelled):
        start = len(unlabelled(labelled[: found.start()]))
        end = start + len(found[2])
        inside = tuple(span for span in spans if start <= span.start and span.end <= end)
        yield Part(found[1], found[2], start, end, inside)


@pytest.fixture
def play(demo_campus, chat):
    def last(index, turns):
        teacher = chat(user=f"teacher{index}")
        response = [teacher.say(text) for text in turns.split("/")][-1]
        ends = ((response["state"].get(end) or {}).get("map_poi_id") for end in ("from", "to"))
        return turns, response["outcome"], *ends

    return lambda rows: [last(index, row[0]) for index, row in enumerate(rows)]


@pytest.fixture
def misread(monkeypatch):
    """Fixes the reading of one message, whatever the weights make of it."""

    def fix(labelled, skill="navigation", **fields):
        def read(text, *arguments, real=reader.read):
            reading = real(text, *arguments)
            if text != unlabelled(labelled):
                return reading
            return replace(reading, skill=skill, parts=tuple(parts(labelled, reading.spans)), **fields)

        monkeypatch.setattr(reader, "read", read)

    return fix


def test_what_was_given_up_is_not_walked_from_or_to(play):
    assert play(CHANGES) == CHANGES


def test_the_end_that_was_replaced_comes_back(play, misread):
    misread("还是原来那个", intent="navigate", flags=frozenset({"previous"}), confidence=1.0)
    assert play(RETURNS) == RETURNS


@pytest.mark.parametrize(
    ("skill", "intent", "confidence"),
    [
        ("navigation", "go_back", 0.8),
        ("navigation", "decline", 0.5),
        ("navigation", "describe_place", 0.5),
        ("outing", "swap_stop", 0.8),
    ],
)
def test_a_guess_that_no_word_bears_out_is_admitted(play, misread, skill, intent, confidence):
    misread("就那样走", skill, intent=intent, flags=frozenset(), confidence=confidence)
    rows = [("东门到财务处/就那样走", "off_topic", None, None)]
    assert play(rows) == rows


@pytest.mark.parametrize("row", MISREADINGS, ids=range(len(MISREADINGS)))
def test_a_reading_that_does_not_hang_together_is_put_right_or_asked_back(play, misread, row):
    intent, turns, *expected = row
    misread(turns.split("/")[-1], intent=intent, flags=frozenset(), confidence=0.8, detail_confidence=0.7)
    rows = [(unlabelled(turns), *expected)]
    assert play(rows) == rows


def test_an_errand_before_a_space_is_no_part_of_the_start(play, misread):
    labelled = "想去看病 [from:实验楼304]出发"
    misread(labelled, intent="navigate", flags=frozenset({"need:clinic"}), talk=frozenset(range(5)))
    rows = [(unlabelled(labelled), "route", "c-304", "hub-clinic")]
    assert play(rows) == rows


def test_a_name_that_talk_runs_into_is_offered(play, misread):
    misread("我不咋认路[to:保卫处]在哪", intent="navigate", flags=frozenset(), talk=frozenset(range(5)))
    rows = [
        ("我不咋认路保卫处在哪", "choose", None, None),
        ("我不咋认路保卫处在哪/对", "need_origin", None, "a-111"),
    ]
    assert play(rows) == rows


def test_a_name_that_runs_into_a_question_is_offered(play, misread):
    misread("[to:一餐晚]饭几点开始", intent="ask_about", topic="hours", flags=frozenset())
    rows = [("一餐晚饭几点开始/对", "info", None, "hub-canteen")]
    assert play(rows) == rows


def test_a_diet_asks_for_its_canteen(play, misread):
    misread("哪能吃到[diet:清真]的", intent="navigate", flags=frozenset({"diet:halal"}), confidence=0.5)
    rows = [("哪能吃到清真的", "need_origin", None, "hub-noodles")]
    assert play(rows) == rows


def test_one_doubtful_character_is_not_short_for_a_place(play, misread):
    misread("[to:小]智", intent="navigate", flags=frozenset(), confidence=0.5)
    assert play([("小智",)]) == [("小智", "off_topic", None, None)]


@pytest.mark.parametrize(
    ("marked", "start", "goal"),
    [
        ("我在大堂让我去[to:修B楼四零七]", "a-lobby", "b-407"),
        ("我在大堂[to:南门图书馆]", "a-lobby", "lib-gate"),
    ],
)
def test_a_name_after_a_verb_or_a_gate_is_offered(play, misread, marked, start, goal):
    misread(marked.replace("大堂", "[from:大堂]"), intent="navigate", flags=frozenset())
    said = re.sub(r"\[to:|]", "", marked)
    rows = [(said, "choose", start, None), (f"{said}/对", "route", start, goal)]
    assert play(rows) == rows


def test_an_errand_that_no_place_lists_does_not_hide_the_destination(play, misread):
    misread("从[from:南门]到[to:财务处]我来[deed:领奖杯]", intent="find_service", flags=frozenset())
    rows = [("从南门到财务处我来领奖杯", "route", "south-gate", "a-113")]
    assert play(rows) == rows
