"""A place that the user gives up is no end of the walk, and one that was replaced can be had back."""

from dataclasses import replace

import pytest

from assistant.language import reader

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
]
RETURNS = [
    ("东门到财务处/改去保卫处/还是原来那个", "route", "east-gate", "a-113"),
    ("东门到财务处/改去保卫处/还是原来那个/还是原来那个", "route", "east-gate", "a-111"),
    ("东门到财务处/改从南门出发/还是原来那个", "route", "east-gate", "a-113"),
    ("东门到财务处/那去999呢/去201/还是原来那个", "route", "east-gate", "a-113"),
    ("东门到财务处/算了不去了/还是原来那个", "route", "east-gate", "a-113"),
    ("东门到财务处/还是原来那个", "route", "east-gate", "a-113"),
]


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

    def fix(message, **fields):
        def read(text, *arguments, real=reader.read):
            reading = real(text, *arguments)
            return replace(reading, skill="navigation", parts=(), **fields) if text == message else reading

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
