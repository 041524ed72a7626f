"""A place that the user gives up is no end of the walk, and one that was replaced can be had back."""

import re
from dataclasses import replace

import pytest

from assistant.language import reader
from assistant.language.reading import Part

# Turns are separated by a slash; then the last outcome and its ends.
CHANGES = [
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
    ("保卫处位于何处", "need_origin", None, "a-111"),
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

    def fix(labelled, **fields):
        def read(text, *arguments, real=reader.read):
            reading = real(text, *arguments)
            if text != unlabelled(labelled):
                return reading
            return replace(reading, skill="navigation", parts=tuple(parts(labelled, reading.spans)), **fields)

        monkeypatch.setattr(reader, "read", read)

    return fix


def test_what_was_given_up_is_not_walked_from_or_to(play):
    assert play(CHANGES) == CHANGES


def test_the_end_that_was_replaced_comes_back(play, misread):
    misread("还是原来那个", intent="navigate", flags=frozenset({"previous"}), confidence=1.0)
    assert play(RETURNS) == RETURNS


def test_a_doubtful_way_back_needs_a_word_for_it(play, misread):
    misread("就那样走", intent="go_back", flags=frozenset(), confidence=0.8)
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


def test_one_doubtful_character_is_not_short_for_a_place(play, misread):
    misread("[to:小]智", intent="navigate", flags=frozenset(), confidence=0.5)
    assert play([("小智",)]) == [("小智", "off_topic", None, None)]
