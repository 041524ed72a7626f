"""Whatever is said, asked or imported gets an answer, and never an exception."""

import csv
import io
import logging
from pathlib import Path

import pytest
from django.db import transaction
from hypothesis import given
from hypothesis import strategies as st

from navigation.planning import plan_route
from spaces.models import ChangeSet
from spaces.resolving import MAX_CANDIDATES, look_up
from spaces.tables.files.sources import ImportOptions, SourceFile
from spaces.tables.importing import import_files
from tests.faults.inputs import quick

VOCABULARY = """
    从 到 去 在 我 的 不是 是 和 楼 层 号 负 第 个 最近的 怎么走 怎么回去 无障碍 详细 还有吗 换成 服务台
    洗手间 A B B2 3F 302 201 101 418 599 大堂 主楼 北院 致远讲唐 配电间 教工之家 停车场 这里 那里
    0 1 2 -1 ① ² ３０２ 〇 零 两 十 百 万 亿 ٣ ½ Ⅳ 99999999999999999999 ， ？ - . ( [ * \\ { % İ ß 😀 \u200b
"""
# The API refuses a NUL and a lone surrogate before any reader sees them.
TEXT = st.text(st.characters(codec="utf-8", exclude_characters="\x00"), min_size=1, max_size=40)
SENTENCES = (
    st.lists(st.sampled_from([*VOCABULARY.split(), " ", "\n"]), min_size=1, max_size=10).map("".join) | TEXT
)

ODD_CELLS = [
    *("", "\x00", "a\x00b", "长" * 400, "=1+1", "|、；", "a\nb", "²", "٣", "😀"),
    *("0", "-1", "nan", "inf", "1e308", "1e999", "9" * 30, "9" * 5000, "B" + "9" * 12, "负零层"),
    *("0001-01-01 00:00", "9999-12-31 23:59", "2026-02-30", "25:61-08:00", "周八 08:00-08:00"),
    *(
        "POLYGON EMPTY",
        "POINT (0 0)",
        "POLYGON ((0 0, nan 1, 1 1, 0 0))",
        "POLYGON ((0 0, 1 1, 1 0, 0 1, 0 0))",
    ),
    *("A 楼", "3F", "a-302", "a-gate", "building", "floor", "campus", "elevator", "private"),
]
CELLS = st.sampled_from(ODD_CELLS) | st.text(st.characters(codec="utf-8"), max_size=8)
EXAMPLES = {
    file.name: list(csv.DictReader(file.read_text().splitlines()))
    for file in sorted((Path(__file__).parents[1] / "examples/campus").glob("*.csv"))
}
MORE_COLUMNS = {"spaces.csv": ["campus", "space_id", "outline"]}
BEGINNINGS = [
    *(
        b"",
        b"\xef\xbb\xbf",
        b"\xff\xfe",
        b"PK\x03\x04",
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
        b"<html><table><tr><td>",
    ),
    *(
        b"<?xml version='1.0'?><osm>",
        b"\x00\x00\x00\x0d\n\tOSMHeader",
        b'{"type":"FeatureCollection","features":[',
    ),
    *(b"building,room_number\nA,", "楼栋\t房间号\n甲\t".encode("gbk"), b'poi_id,x,y\n"'),
]


@pytest.fixture(autouse=True)
def no_failure_is_swallowed(caplog):
    yield
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


def test_any_sentences_get_replies(example_campus, chat):
    @quick(80)
    @given(
        st.sampled_from(["你好", "从大堂去 302", "去 201", "去 501"]),
        st.lists(SENTENCES, min_size=1, max_size=3),
    )
    def run(opening, sentences):
        talk = chat("student")
        for sentence in (opening, *sentences):
            response = talk.say(sentence)
            assert response["reply"]
            assert response["outcome"] != "unavailable"  # what a reader or tool that raises turns into

    run()


def test_any_query_gets_an_answer_that_agrees_with_itself(example_campus, context):
    student = context("student")

    @quick(300)
    @given(SENTENCES, st.sampled_from([None, "from", "to"]))
    def run(query, hint):
        answer = look_up(student, query, hint=hint)
        assert len(answer["candidates"]) == min(answer["total"], MAX_CANDIDATES)
        assert answer["found"] == (answer["total"] > 0)
        assert (answer["space_id"] is not None) == (answer["total"] == 1)
        assert all(student.place(candidate["space_id"]) for candidate in answer["candidates"])

    run()


def assert_imported_or_refused(name, content):
    before = ChangeSet.objects.count()
    report = import_files([SourceFile(name, content)], ImportOptions())
    assert report.applied != bool(report.faults)
    assert report.applied or ChangeSet.objects.count() == before


def test_any_bytes_are_imported_or_refused(db):
    @quick(60)
    @given(st.sampled_from(BEGINNINGS), st.binary(max_size=60))
    def run(beginning, rest):
        assert_imported_or_refused("上传.csv", beginning + rest)

    run()


@pytest.mark.parametrize("name", EXAMPLES)
def test_any_cells_are_imported_or_refused_and_the_campus_still_answers(example_campus, context, name):
    columns = [*EXAMPLES[name][0], *MORE_COLUMNS.get(name, [])]

    @quick(25)
    @given(
        st.sampled_from(EXAMPLES[name]),
        st.dictionaries(st.sampled_from(columns), CELLS, min_size=1, max_size=2),
    )
    def run(row, changes):
        writer = csv.DictWriter(text := io.StringIO(), columns)
        writer.writeheader()
        writer.writerow(row | changes)
        with transaction.atomic():
            assert_imported_or_refused(name, text.getvalue().encode())
            look_up(context(), "302")
            plan_route(context(), "a-park", "b-201")
            transaction.set_rollback(True)

    run()
